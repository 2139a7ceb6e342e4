import { groupBy, range, total } from '../base/lists';

/** The score that one label got in one case, and whether it holds there. */
export interface Scored {
  label: string;
  score: number;
  holds: boolean;
}

/** The chance, out of 100, that a label that holds outscores one that does not. A tie counts half. */
export function rocAuc(cases: readonly Scored[]): number | null {
  const sortedScores = (holds: boolean): Float64Array =>
    Float64Array.from(
      cases.filter((item) => item.holds === holds),
      (item) => item.score,
    ).sort();
  const positives = sortedScores(true);
  const negatives = sortedScores(false);
  if (positives.length === 0 || negatives.length === 0) return null;
  let [below, notAbove, wins] = [0, 0, 0];
  for (const score of positives) {
    while (negatives[below] < score) below++;
    while (negatives[notAbove] <= score) notAbove++;
    wins += (below + notAbove) / 2;
  }
  return (100 * wins) / (positives.length * negatives.length);
}

/** How right each rank is, best score first. Tied labels share their ranks. */
function gainsByRank(labels: readonly Scored[]): number[] {
  const ties = groupBy(
    labels.toSorted((a, b) => b.score - a.score),
    (label) => label.score,
  );
  return [...ties.values()].flatMap((tied) => tied.map(() => tied.filter((label) => label.holds).length / tied.length));
}

export function precisionAt(n: number, labels: readonly Scored[]): number {
  return (100 * total(gainsByRank(labels).slice(0, n))) / n;
}

export function ndcgAt(n: number, labels: readonly Scored[]): number {
  const discounted = (gains: number[]): number =>
    total(gains.slice(0, n).map((gain, rank) => gain / Math.log2(rank + 2)));
  return (
    (100 * discounted(gainsByRank(labels))) / discounted(range(labels.filter((label) => label.holds).length).fill(1))
  );
}
