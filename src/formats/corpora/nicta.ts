import type { LabelledRecord } from '../../text/record';
import { readText } from '../decode';
import { DelimitedRow } from '../delimited-row';
import { isBlank, lineBatches } from '../lines';
import { type Importer, type Note, recordOfSentences, type SentenceRow } from './importer';

const HEADER = /^\W*Prediction"?([,;\t])"?Label"?\1"?Document"?\1"?Sentence/i;

/** The sentences of each document. `text` is empty in a file that has only the labels. */
export async function readNictaRows(file: string, note: Note): Promise<Map<string, SentenceRow[]>> {
  const documents = new Map<string, Map<number, SentenceRow>>();
  let separator: string | undefined;
  for await (const lines of lineBatches(readText(file))) {
    for (const line of lines.filter((line) => !isBlank(line))) {
      const header = HEADER.exec(line.text);
      if (header || !separator) {
        separator = header?.[1];
        continue;
      }
      const [holds, label, id, number, text = ''] = new DelimitedRow(separator)
        .add(line)
        .cells.map((cell) => cell.text.trim());
      if (!/^[01]$/.test(holds) || !/^\d+$/.test(number)) {
        note(`line ${line.number} is not a 0 or 1, a label, a document and a sentence number`);
        continue;
      }
      const sentences = documents.get(id) ?? new Map<number, SentenceRow>();
      const sentence = sentences.get(Number(number)) ?? { text, labels: [] };
      if (holds === '1') sentence.labels = [...sentence.labels, label.toLowerCase()].sort();
      documents.set(id, sentences.set(Number(number), sentence));
    }
  }
  return new Map(
    [...documents].map(([id, sentences]) => [
      id,
      [...sentences].sort(([a], [b]) => a - b).map(([, sentence]) => sentence),
    ]),
  );
}

async function read(file: string, note: Note): Promise<LabelledRecord[]> {
  const documents = [...(await readNictaRows(file, note))];
  const textless = documents.flatMap(([, sentences]) => sentences).filter(({ text }) => !text).length;
  if (textless > 0) note(`${textless} sentences have no text`);
  return documents
    .map(([id, sentences]) =>
      recordOfSentences(
        id,
        sentences.filter(({ text }) => text),
      ),
    )
    .filter(({ text }) => text);
}

/** NICTA-PIBOSO's CSV, with a row for each label of each sentence. */
export const nicta: Importer = {
  name: 'nicta-piboso',
  recognises: (_, head) => head.split(/[\r\n]+/, 20).some((line) => HEADER.test(line)),
  read,
};
