/** The headline scores, and what people call them. */
export const HEADLINE_NAMES = {
  exactF1: 'exact F1',
  wordF1: 'word F1',
  bioMacroF1: 'BIO macro F1',
  areaMacroF1: 'area macro F1',
  typedExactF1: 'typed exact F1',
  givenSpanMacroF1: 'area macro F1, given spans',
  rocAuc: 'ROC-AUC',
  rocAucProse: 'ROC-AUC, no headings',
  microF1: 'micro F1',
  macroF1: 'macro F1',
} as const;

export type HeadlineKey = keyof typeof HEADLINE_NAMES;
export const HEADLINE_KEYS = Object.keys(HEADLINE_NAMES) as HeadlineKey[];

/** From 0 to 100, or null where there was nothing to score. */
export type Headline = Record<HeadlineKey, number | null>;

/** The scores that there are, on one line. */
export function describeScores(scores: Partial<Headline>): string {
  return HEADLINE_KEYS.flatMap((key) =>
    typeof scores[key] === 'number' ? `${HEADLINE_NAMES[key]} ${scores[key].toFixed(1)}` : [],
  ).join('; ');
}
