import type { Scheme } from './scheme';

/** The label of section headings, in any scheme that has it. */
export const HEADING_LABEL = 'other';

/** The sentence labels of Kim et al. (2011). */
export const PIBOSO: Scheme = {
  name: 'PIBOSO',
  parents: [],
  labels: [
    { id: 'population', name: 'Population', description: 'Who or what was studied.' },
    { id: 'intervention', name: 'Intervention', description: 'What was done to them.' },
    { id: 'background', name: 'Background', description: 'What was known before, and why the study was made.' },
    { id: 'outcome', name: 'Outcome', description: 'What was found.' },
    { id: 'study design', name: 'Study design', description: 'What kind of study it was.' },
    { id: HEADING_LABEL, name: 'Other', description: 'None of the rest.' },
  ],
};
