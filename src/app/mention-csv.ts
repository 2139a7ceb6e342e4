import { BYTE_ORDER_MARK, csvLine } from '../base/cells';
import { ROLE_NAMES } from '../protocol/decisions';
import { contextOf } from '../review/context';
import { NO_DETAILS, suggestionsFor } from '../review/suggestions';
import type { AnnotatedRecord } from '../text/record';
import { findLabel, nameOf, type Scheme } from '../text/scheme';
import { sameBounds, textOf } from '../text/span';

const HEADER = [
  'id',
  'title',
  'duplicate of',
  'outcome',
  'start',
  'end',
  'domain',
  'core area',
  'confidence',
  'role',
  'primary or secondary',
  'time points',
  'instrument',
  'harm',
  'long form',
  'sentence',
  'sentence labels',
];

export const CSV_OPENING: string = BYTE_ORDER_MARK + csvLine(HEADER);

/** A row for each outcome that the model found, or one row for a record with none. */
export function toCsv(record: AnnotatedRecord, scheme: Scheme): string {
  const { id, title, duplicateOf, text, outcomes } = record;
  const names = (ids: readonly string[]): string => ids.map((label) => nameOf(findLabel(scheme, label))).join('; ');
  const suggestions = suggestionsFor(record, scheme);
  const rows = outcomes.map((outcome) => {
    const { role, priority, timePoints, instrument, harm, longForm } =
      suggestions.find(({ span }) => span && sameBounds(span, outcome)) ?? NO_DETAILS;
    const { sentence } = contextOf(record, outcome);
    const details = [ROLE_NAMES[role], priority, timePoints.join('; '), instrument, harm ? 'yes' : 'no', longForm];
    return [
      outcome.text,
      outcome.start,
      outcome.end,
      names(outcome.labels),
      names(outcome.areas),
      outcome.confidence,
      ...details,
      textOf(text, sentence),
      sentence.labels.join('; '),
    ];
  });
  return (rows.length > 0 ? rows : [HEADER.slice(3).map(() => null)])
    .map((row) => csvLine([id, title, duplicateOf, ...row]))
    .join('');
}
