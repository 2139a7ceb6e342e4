import type { Label, Scheme } from './scheme';

const CORE_AREAS: Label[] = [
  { id: 'Mortality', description: 'Whether people lived or died, and for how long.' },
  { id: 'Physiological', description: 'What happened in the body: signs, symptoms, diseases and measurements.' },
  { id: 'Life impact', description: 'How people function and feel in daily life, and how they find their care.' },
  { id: 'Resource use', description: 'What the condition and its care cost in money, hospital time or effort.' },
  { id: 'Adverse effects', description: 'Harms of a treatment, spoken of in general terms.' },
];

const BODY_SYSTEMS: string[] = [
  'Blood and lymphatic system outcomes',
  'Cardiac outcomes',
  'Congenital, familial and genetic outcomes',
  'Endocrine outcomes',
  'Ear and labyrinth outcomes',
  'Eye outcomes',
  'Gastrointestinal outcomes',
  'General outcomes',
  'Hepatobiliary outcomes',
  'Immune system outcomes',
  'Infection and infestation outcomes',
  'Injury and poisoning outcomes',
  'Metabolism and nutrition outcomes',
  'Musculoskeletal and connective tissue outcomes',
  'Outcomes relating to neoplasms: benign, malignant and unspecified (including cysts and polyps)',
  'Nervous system outcomes',
  'Pregnancy, puerperium and perinatal outcomes',
  'Renal and urinary outcomes',
  'Reproductive system and breast outcomes',
  'Psychiatric outcomes',
  'Respiratory, thoracic and mediastinal outcomes',
  'Skin and subcutaneous tissue outcomes',
  'Vascular outcomes',
];

function domain(number: number, parent: string, name: string, description?: string): Label {
  return { id: `P${number}`, name, description, parent };
}

/** Domains 2 to 24, which EBM-COMET does not tell apart: it calls them all P0. */
export const PHYSIOLOGICAL_DOMAINS: Label[] = BODY_SYSTEMS.map((name, index) =>
  domain(index + 2, 'Physiological', name),
);

/** The outcome taxonomy of Dodd et al. (2018), J Clin Epidemiol 96:84-92. */
export const COMET: Scheme = {
  name: 'COMET',
  parents: CORE_AREAS,
  labels: [
    domain(0, 'Physiological', 'Physiological/clinical', 'A sign, symptom, disease event or measurement of the body.'),
    domain(1, 'Mortality', 'Mortality/survival', 'Death from any or a named cause, or how long people survived.'),
    domain(25, 'Life impact', 'Physical functioning', 'Moving about, sleeping and managing everyday activities.'),
    domain(26, 'Life impact', 'Social functioning', 'Getting on with others and taking part in social life.'),
    domain(27, 'Life impact', 'Role functioning', 'Being able to work, study or care for a family.'),
    domain(28, 'Life impact', 'Emotional functioning/wellbeing', 'Mood, worry, confidence and coping.'),
    domain(29, 'Life impact', 'Cognitive functioning', 'Memory, attention, knowledge and beliefs.'),
    domain(30, 'Life impact', 'Global quality of life', 'Quality of life taken as a whole.'),
    domain(31, 'Life impact', 'Perceived health status', 'How healthy people judge themselves to be.'),
    domain(32, 'Life impact', 'Delivery of care', 'Whether care was taken up, tolerated and found satisfactory.'),
    domain(33, 'Life impact', 'Personal circumstances', "Effects on people's money, home and surroundings."),
    domain(34, 'Resource use', 'Economic', 'Costs, and value for money.'),
    domain(35, 'Resource use', 'Hospital', 'Admissions, and time spent in hospital.'),
    domain(36, 'Resource use', 'Need for further intervention', 'More medicine, surgery or other care being needed.'),
    domain(37, 'Resource use', 'Societal/carer burden', 'The load on carers and on society.'),
    domain(38, 'Adverse effects', 'Adverse events/effects', 'Harms in general. A named harm goes in its own domain.'),
  ],
};
