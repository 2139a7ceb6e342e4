// Label alignment, from Abaho et al. (2021): a label's vector is the centroid of its spans' vectors.
import { groupBy, recordOf, rounded } from '../../base/lists';
import { centroid, cosineDistance, type Vector } from '../../base/vectors';
import type { AlignmentDetail, Side } from '../../protocol/alignment';
import type { Scheme } from '../../text/scheme';
import type { Span } from '../../text/span';
import { mapLabels } from './mapping';
import { planeOf } from './projection';

/** A span with several labels is one of these for each. */
export interface EmbeddedSpan extends Span {
  record: number;
  label: string;
  /** The mean of its words' vectors, encoded in their sentence. */
  vector: Vector;
}

const SIDES: Side[] = ['source', 'reference'];

function centroidsOf(spans: readonly EmbeddedSpan[]): { label: string; vector: Vector; count: number }[] {
  return [...groupBy(spans, ({ label }) => label)]
    .map(([label, members]) => ({
      label,
      vector: centroid(members.map(({ vector }) => vector)),
      count: members.length,
    }))
    .sort((a, b) => a.label.localeCompare(b.label, 'en', { numeric: true }));
}

export function alignLabels(spans: Record<Side, EmbeddedSpan[]>, referenceScheme: Scheme): AlignmentDetail {
  const centroids = recordOf(SIDES, (side) => centroidsOf(spans[side]));
  const toOtherSide = (side: Side, vector: Vector): Record<string, number> =>
    Object.fromEntries(
      centroids[side === 'source' ? 'reference' : 'source'].map((other) => [
        other.label,
        rounded(cosineDistance(vector, other.vector), 6),
      ]),
    );
  const distances = Object.fromEntries(
    centroids.source.map(({ label, vector }) => [label, toOtherSide('source', vector)]),
  );
  const place = planeOf(SIDES.flatMap((side) => centroids[side].map(({ vector }) => vector)));
  return {
    distances,
    ...mapLabels(distances, referenceScheme),
    counts: recordOf(SIDES, (side) => Object.fromEntries(centroids[side].map(({ label, count }) => [label, count]))),
    centroids: SIDES.flatMap((side) => centroids[side].map(({ label, vector }) => ({ side, label, ...place(vector) }))),
    spans: SIDES.flatMap((side) =>
      spans[side].map(({ vector, ...span }) => ({
        ...span,
        side,
        ...place(vector),
        distances: Object.values(toOtherSide(side, vector)),
      })),
    ),
  };
}
