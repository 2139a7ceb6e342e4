import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { UserError, withFile } from '../base/errors';
import type { Floats } from '../graph/tensor';
import { wordPieceDefinition } from './tokeniser';

const SPECIAL_TOKENS = ['[UNK]', '[CLS]', '[SEP]'];
/** GloVe files are in order of frequency. Beyond this many, only the words of the training data are kept. */
const COMMON_WORDS = 100_000;

/** Reads a GloVe or word2vec text file as an embedding table, and a tokeniser of whole words to go with it. */
export function loadWordVectors(
  file: string,
  needed: ReadonlySet<string>,
): Promise<{ table: Floats; tokeniser: object }> {
  return withFile('read', file, async () => {
    const vectors = new Map<string, Float32Array>();
    let [width, number] = [0, 0];
    for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
      const isCountLine = ++number === 1 && /^\d+ \d+\s*$/.test(line);
      if (isCountLine || !line.trim() || (number > COMMON_WORDS && !needed.has(line.slice(0, line.search(/[ \t]/)))))
        continue;
      const fields = line
        .replace(/^\ufeff/, '')
        .replace(/[ \t]+$/, '')
        .split(/[ \t]/);
      width ||= fields.length - 1;
      const vector = Float32Array.from(fields.slice(-width), Number);
      if (width === 0 || fields.length <= width || !vector.every(Number.isFinite)) {
        throw new UserError(
          `${file}, line ${number}: expected a word and ${width || 'its'} numbers. Give a GloVe text file, unpacked.`,
        );
      }
      const word = fields.slice(0, -width).join(' ');
      if (!vectors.has(word) && !SPECIAL_TOKENS.includes(word)) vectors.set(word, vector);
    }
    if (vectors.size === 0) throw new UserError(`${file} has no word vectors. Give a GloVe text file, unpacked.`);

    const words = [...SPECIAL_TOKENS, ...vectors.keys()];
    const data = new Float32Array(words.length * width);
    [...vectors.values()].forEach((vector, index) => data.set(vector, (SPECIAL_TOKENS.length + index) * width));
    return { table: { data, shape: [words.length, width] }, tokeniser: wordPieceDefinition(words) };
  });
}
