import { maxBy, recordOf, rounded } from '../../base/lists';
import type { Alignment, Nearest } from '../../protocol/alignment';
import { findLabel, type Scheme } from '../../text/scheme';

/** A choice is unclear if the runner-up is less than this share farther off. */
const CLEAR_MARGIN = 0.05;

function nearestOf(labels: readonly string[], distanceTo: (label: string) => number): Nearest {
  const [label, runnerUp] = labels.toSorted((a, b) => distanceTo(a) - distanceTo(b));
  return {
    label,
    distance: distanceTo(label),
    margin: labels.length > 1 ? rounded(distanceTo(runnerUp) - distanceTo(label), 6) : null,
  };
}

/**
 * Each reference label picks its nearest source label. A source label takes the area of the closest one that picked it;
 * if none did, that of its own nearest, and it is then unsure. So is one for which the two directions disagree.
 */
export function mapLabels(
  distances: Alignment['distances'],
  scheme: Scheme,
): Pick<Alignment, 'mapping' | 'unsure' | 'nearest'> {
  const sources = Object.keys(distances);
  const references = Object.keys(distances[sources[0]]);
  const nearest = {
    source: recordOf(sources, (source) => nearestOf(references, (reference) => distances[source][reference])),
    reference: recordOf(references, (reference) => nearestOf(sources, (source) => distances[source][reference])),
  };
  const closestPicker = (source: string): string | undefined => {
    const pickers = references.filter((reference) => nearest.reference[reference].label === source);
    return pickers.length > 0 ? maxBy(pickers, (reference) => -distances[source][reference]) : undefined;
  };
  const isClear = ({ distance, margin }: Nearest): boolean => margin === null || margin > CLEAR_MARGIN * distance;

  const areaOf = (reference: string): string => findLabel(scheme, reference).parent ?? reference;
  const mapping = recordOf(sources, (source) => areaOf(closestPicker(source) ?? nearest.source[source].label));
  const unsure = sources.filter((source) => {
    const picker = closestPicker(source);
    return (
      picker === undefined ||
      !isClear(nearest.reference[picker]) ||
      areaOf(nearest.source[source].label) !== mapping[source]
    );
  });
  return { mapping, unsure, nearest };
}
