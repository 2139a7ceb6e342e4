import { DuplicateFinder } from '../../formats/duplicates';
import type { SourceRecord } from '../../formats/format';
import type { SourceEntry } from '../../review/record-keys';
import type { Marks } from '../../text/record';
import type { DocumentRecord } from '../document-reading';

export interface SourceFile {
  file: string;
  records: readonly DocumentRecord[];
}

export function entryOf(file: string, record: SourceRecord, marks: Marks | undefined): SourceEntry {
  const { id, title, content, citation, language, hasAbstract, place } = record;
  return {
    id,
    title,
    text: content.text,
    ...citation,
    language,
    hasAbstract,
    file,
    line: place.line,
    marked: marks !== undefined && !language,
    sentences: [],
    outcomes: [],
    ...marks,
  };
}

/** The records of several files as one set, in which every id is unique and every repeat names its original. */
export function entriesOf(
  sources: readonly SourceFile[],
  marksOf: (record: SourceRecord) => Marks | undefined,
): SourceEntry[] {
  const finder = new DuplicateFinder();
  const uses = new Map<string, number>();
  const firstByText = new Map<string, string>();
  return sources.flatMap(({ file, records }) =>
    records.map((record) => {
      const use = (uses.get(record.id) ?? 0) + 1;
      uses.set(record.id, use);
      const id = use > 1 ? `${record.id} (${use})` : record.id;
      const text = `${record.citation.pmid} ${record.content.text}`;
      const duplicateOf = finder.check({ ...record, id }) ?? firstByText.get(text);
      if (!firstByText.has(text)) firstByText.set(text, duplicateOf ?? id);
      return { ...entryOf(file, record, marksOf(record)), id, duplicateOf };
    }),
  );
}
