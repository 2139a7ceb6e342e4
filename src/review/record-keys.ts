import { checksum } from '../base/files';
import { groupBy, unique } from '../base/lists';
import type { AnnotatedRecord } from '../text/record';
import { comparable } from '../text/words';

/** A record of a review's sources, with its marks if it has any yet. */
export interface SourceEntry extends AnnotatedRecord {
  file: string;
  line: number;
  hasAbstract: boolean;
  /** False until the model has read it, and for good if it is not in English. */
  marked: boolean;
}

const EDGE_LETTERS = 80;

function digest(text: string): string {
  return checksum(text).slice(0, 10);
}

const known = new WeakMap<AnnotatedRecord, string[]>();

/** Ways to tell a record again, surest first. */
export function keysOf(record: AnnotatedRecord): string[] {
  const keys = known.get(record) ?? freshKeys(record);
  known.set(record, keys);
  return keys;
}

/** Text with no identifier is told by either end, so that it survives an edit. */
function freshKeys({ text, title, pmid, doi, year }: AnnotatedRecord): string[] {
  const letters = comparable(text);
  const identifiers = [pmid && `pmid:${pmid}`, doi && `doi:${doi.toLowerCase()}`].filter((key): key is string =>
    Boolean(key),
  );
  const ends =
    identifiers.length > 0
      ? []
      : [`start:${digest(letters.slice(0, EDGE_LETTERS))}`, `end:${digest(letters.slice(-EDGE_LETTERS))}`];
  return [
    `text:${digest(`${letters} ${pmid ?? ''}`)}`,
    ...identifiers,
    ...(title ? [`title:${digest(`${comparable(title)} ${year ?? ''}`)}`] : []),
    ...ends,
  ];
}

/** Finds the records that a decision's keys stand for: those that have the surest key that any has. */
export function recordFinder<T extends { keys: string[] }>(records: readonly T[]): (keys: readonly string[]) => T[] {
  const byKey = groupBy(
    records.flatMap((record) => record.keys.map((key) => ({ key, record }))),
    ({ key }) => key,
  );
  const identifier = (keys: readonly string[], kind: string): string | undefined =>
    keys.find((key) => key.startsWith(kind));
  return (keys) => {
    const contradicts = (record: T): boolean =>
      unique([keys, record.keys].flatMap((some) => identifier(some, 'pmid:') ?? [])).length > 1;
    for (const key of keys) {
      const found = (byKey.get(key) ?? []).map(({ record }) => record).filter((record) => !contradicts(record));
      // Different abstracts may well open or close with the same words.
      const isAmbiguous = /^(?:start|end):/.test(key) && unique(found.map((record) => record.keys[0])).length > 1;
      if (found.length > 0 && !isAmbiguous) return found;
    }
    return [];
  };
}
