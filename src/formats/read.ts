import { buffer } from 'node:stream/consumers';
import { bibtex } from './bibtex';
import { cochrane } from './cochrane';
import { cslJson } from './csl-json';
import { decode, openBytes, peek, STANDARD_INPUT } from './decode';
import { delimited } from './delimited';
import { endnoteTagged } from './endnote-tagged';
import { endnoteXml } from './endnote-xml';
import type { Format, ReadItem, ReadOptions } from './format';
import { jsonLines } from './json-lines';
import { LIMITS, refuseLargerThan, withinLimits } from './limits';
import { type Chunks, LINE_END } from './lines';
import { markdown } from './markdown';
import { medline } from './medline';
import { ovid } from './ovid';
import { plainText } from './plain-text';
import { pubmedText } from './pubmed-text';
import { pubmedXml } from './pubmed-xml';
import { ris } from './ris';
import { webOfScience } from './web-of-science';
import { readWorkbook } from './xlsx';

/** In the order in which they are tried: the surer a format's signs, the earlier. */
export const EXPORT_FORMATS: Format[] = [
  pubmedXml,
  endnoteXml,
  cslJson,
  jsonLines,
  medline,
  ris,
  endnoteTagged,
  webOfScience,
  ovid,
  cochrane,
  bibtex,
  pubmedText,
  delimited,
];
const TEXT_FORMATS: Format[] = [...EXPORT_FORMATS, markdown, plainText];
const HEAD_LENGTH = 1 << 16;
/** No-break and thin spaces, as web pages leave them, and a stray NUL. One stands for one, so offsets hold. */
const ODD_SPACES = /[\0\u00a0\u2002-\u200a\u202f]/g;

export const INPUT_FORMATS: string[] = [...TEXT_FORMATS.map(({ name }) => name), 'tsv', 'xlsx'];

export interface Source {
  format: Pick<Format, 'name' | 'readable'>;
  items: AsyncIterable<ReadItem>;
}

function formatOf(head: string, fileName: string, options: ReadOptions): Format {
  const { inputFormat, titleColumn, abstractColumn } = options;
  if (inputFormat) return TEXT_FORMATS.find(({ name }) => name === inputFormat) ?? delimited;
  const recognises = (format: Format): boolean => format.recognises(head, fileName, options);
  const format = EXPORT_FORMATS.find(recognises);
  if (format) return format;
  if (/^\s*<(?:\?xml|!doctype|html)/i.test(head) || head.startsWith('{\\rtf')) {
    throw new Error(
      'it is a web page, rich text, or XML from neither PubMed nor EndNote. Export the records as RIS, MEDLINE or CSV',
    );
  }
  if (/\.json$/i.test(fileName)) return cslJson;
  if (titleColumn ?? abstractColumn ?? /\.[ct]sv$/i.test(fileName)) return delimited;
  return recognises(markdown) ? markdown : plainText;
}

async function* withPlainSpaces(chunks: Chunks): AsyncGenerator<string> {
  for await (const chunk of chunks) yield chunk.replace(ODD_SPACES, ' ');
}

/** Reads text that is already decoded, such as an editor's document. The format is told from the content. */
export async function openText(chunks: Chunks, fileName: string, options: ReadOptions = {}): Promise<Source> {
  const [head, whole] = await peek(chunks, HEAD_LENGTH);
  const format = formatOf(
    head.join('').slice(0, HEAD_LENGTH).replace(LINE_END, '\n').replace(ODD_SPACES, ' '),
    fileName,
    options,
  );
  return { format, items: withinLimits(format, format === jsonLines ? whole : withPlainSpaces(whole), options) };
}

/** Reads a file, or standard input, in any encoding, gzipped or not. */
export async function openFile(file: string, options: ReadOptions = {}): Promise<Source> {
  if (file !== STANDARD_INPUT) await refuseLargerThan(LIMITS.fileBytes, file);
  const [head, bytes] = await openBytes(file);
  if (options.inputFormat === 'xlsx' || head.toString('latin1', 0, 4) === 'PK\x03\x04') {
    return { format: { name: 'xlsx', readable: false }, items: readWorkbook(await buffer(bytes), options) };
  }
  return openText(decode(file, head, bytes), file, options);
}
