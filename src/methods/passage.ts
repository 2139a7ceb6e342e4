import { chunks } from '../base/lists';
import type { SentenceSpan } from '../text/record';
import type { Span } from '../text/span';
import { wordsOf } from '../text/words';

/** Several times the longest real abstract. It bounds the memory that one run can take. */
const MOST_WORDS = 2000;

export interface PassageSentence {
  /** Its place among all the sentences of the text. */
  index: number;
  words: Span[];
}

/** What a model reads at once: as a rule, the whole of an abstract's prose. */
export interface Passage {
  text: string;
  sentences: PassageSentence[];
  words: Span[];
}

/** Headings are left out, because NICTA-PIBOSO's training set has none and no outcome lies in one. */
export function passagesOf(text: string, sentences: readonly SentenceSpan[]): Passage[] {
  const passages: Passage[] = [];
  sentences.forEach((sentence, index) => {
    for (const words of chunks(sentence.heading ? [] : wordsOf(text, sentence), MOST_WORDS)) {
      let passage = passages.at(-1);
      if (!passage || passage.words.length + words.length > MOST_WORDS)
        passages.push((passage = { text, sentences: [], words: [] }));
      passage.sentences.push({ index, words });
      passage.words.push(...words);
    }
  });
  return passages;
}
