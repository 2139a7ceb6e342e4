import type { Citation } from '../text/citation';
import type { SentenceSpan } from '../text/record';
import type { Span } from '../text/span';
import type { Chunks } from './lines';
import type { MappedText } from './mapped-text';

/** Where something stands in its file. In a spreadsheet, `line` is the row. */
export interface Place extends Span {
  line: number;
}

export interface SourceRecord {
  /** The PMID, else the DOI, else a digest of the title and year: the same in every export. */
  id: string;
  title: string;
  /** The title, a line break, then the abstract. */
  content: MappedText;
  hasAbstract: boolean;
  /** An ISO 639-3 code, given only when the text is not in English. */
  language?: string;
  citation: Citation;
  /** The boundaries that the input gave. */
  sentences?: SentenceSpan[];
  place: Place;
}

/** Something that could not be read. It costs one record at most. */
export interface Problem {
  line: number;
  problem: string;
}

export type ReadItem = SourceRecord | Problem;

export interface ReadOptions {
  inputFormat?: string;
  titleColumn?: string;
  abstractColumn?: string;
  idColumn?: string;
}

export interface Format {
  name: string;
  /** Whether people can read the file as it stands, or are better served by the reading view. */
  readable: boolean;
  /** @param head the start of the file, with plain line feeds */
  recognises(head: string, fileName: string, options: ReadOptions): boolean;
  read(chunks: Chunks, options: ReadOptions): AsyncIterable<ReadItem>;
}

export function isProblem(item: ReadItem): item is Problem {
  return 'problem' in item;
}
