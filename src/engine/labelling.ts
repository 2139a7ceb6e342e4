import { maxBy, range, recordOf, rounded } from '../base/lists';
import type { SpanPrediction } from '../methods/network';
import { HEADING_LABEL } from '../text/piboso';
import type { Outcome, Sentence, SentenceSpan } from '../text/record';
import { idsOf, type Scheme, topLevel } from '../text/scheme';

export function roundedProbability(value: number): number {
  return rounded(value, 4);
}

/** The likeliest candidate and any other that reaches the threshold, likeliest first. */
function chosen(candidates: number[], scores: number[], threshold: number): number[] {
  if (candidates.length === 0) return [];
  const best = maxBy(candidates, (index) => scores[index]);
  return candidates
    .filter((index) => index === best || scores[index] >= threshold)
    .sort((a, b) => scores[b] - scores[a]);
}

/** With no scores, the sentence is a heading or has no words. */
export function labelSentence(span: SentenceSpan, scheme: Scheme, threshold: number, scores?: number[]): Sentence {
  const ids = idsOf(scheme.labels);
  if (!scores)
    return {
      ...span,
      labels: ids.filter((id) => id === HEADING_LABEL),
      scores: recordOf(ids, (id) => Number(id === HEADING_LABEL)),
    };
  const labels = chosen(range(ids.length), scores, threshold).map((index) => ids[index]);
  return { ...span, labels, scores: recordOf(ids, (_, index) => roundedProbability(scores[index])) };
}

/** Areas are settled first and labels within them, so that the two always agree. */
export function labelOutcome(scheme: Scheme, threshold: number, types: number[]): Pick<Outcome, 'labels' | 'areas'> {
  const { labels, parents } = scheme;
  const ids = idsOf([...labels, ...parents]);
  const areas = chosen(range(parents.length, labels.length), types, threshold).map((index) => ids[index]);
  const families = (parents.length > 0 ? areas : [undefined]).map((area) =>
    range(labels.length).filter((index) => labels[index].parent === area),
  );
  return { labels: families.flatMap((family) => chosen(family, types, threshold)).map((index) => ids[index]), areas };
}

export function explainOutcome(
  scheme: Scheme,
  { types, attention }: SpanPrediction,
): Pick<Outcome, 'scores' | 'attention'> {
  const ids = idsOf(topLevel(scheme));
  const first = scheme.parents.length > 0 ? scheme.labels.length : 0;
  return {
    scores: types && recordOf(ids, (_, index) => roundedProbability(types[first + index])),
    attention:
      attention && recordOf(ids, (_, index) => attention.map((word) => roundedProbability(word[first + index]))),
  };
}
