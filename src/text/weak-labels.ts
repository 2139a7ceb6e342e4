import type { LabelledSentence } from './record';
import { splitSentences } from './sentences';
import { textOf } from './span';

type Known = Record<string, 0 | 1>;

const NOT_FINDINGS: Known = { background: 0, outcome: 0 };

/** What a section's heading tells of its sentences' PIBOSO labels. The first match counts, and the rest stay unknown. */
const SECTIONS: [RegExp, Known][] = [
  [/regist|funding|supplementary/i, { ...NOT_FINDINGS, population: 0, intervention: 0, 'study design': 0, other: 1 }],
  [/(?:method|measure).*(?:result|finding)/i, { background: 0 }],
  [/result|finding|conclusion|interpretation/i, { background: 0, outcome: 1, other: 0 }],
  [/objective|aim|purpose/i, { outcome: 0 }],
  [/background|introduction|context|importance/i, { background: 1, outcome: 0 }],
  [/^(?:participants|patients|subjects|population)$/i, { ...NOT_FINDINGS, population: 1, other: 0 }],
  [/^interventions?$/i, { ...NOT_FINDINGS, intervention: 1, other: 0 }],
  [/method|design|setting/i, NOT_FINDINGS],
];

/** NICTA-PIBOSO has no titles, and a model that has seen none takes them for background. */
function ofTitle(title: string): Known {
  return {
    background: 0,
    other: 0,
    ...(/\brandomi[sz]ed\b.*\b(?:trial|study)\b/i.test(title) && { 'study design': 1 }),
  };
}

/** The sentences of a structured abstract, each with the scores that its heading settles. */
export function weaklyLabelled(text: string): LabelledSentence[] {
  const sentences = splitSentences(text);
  let known: Known | undefined;
  return sentences.map((sentence, index) => {
    const words = textOf(text, sentence);
    if (sentence.heading) {
      known = SECTIONS.find(([pattern]) => pattern.test(words))?.[1];
      return sentence;
    }
    const isTitle = index === 0 && (text[sentence.end] === '\n' || sentences[1]?.heading);
    return { ...sentence, scores: isTitle ? ofTitle(words) : known };
  });
}
