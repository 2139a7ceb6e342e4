import type { Feeds } from '../graph/tensor';
import type { Scheme } from '../text/scheme';
import { sentencesOf } from '../text/sentences';
import type { Lesson } from './network';
import { type Passage, passagesOf } from './passage';
import { feedTargets, isKnown, sentenceTarget, type Target } from './targets';

export interface SentenceExample<Input> {
  input: Input;
  target: Target;
}

interface SentenceModel<Input> extends Pick<Lesson, 'loss'> {
  /** One for each of the passage's sentences. */
  inputsOf: (passage: Passage) => Input[];
  feed: (inputs: Input[]) => Feeds;
}

/** The lesson of any model that takes one sentence at a time. Its loss reads the targets named "sentences". */
export function sentenceLesson<Input extends unknown[]>(
  scheme: Scheme,
  { inputsOf, feed, loss }: SentenceModel<Input>,
): Lesson<SentenceExample<Input>> {
  return {
    examples: (records) =>
      Promise.resolve(
        records.map(({ text, sentences }) =>
          passagesOf(text, sentencesOf(text, sentences))
            .flatMap((passage) =>
              inputsOf(passage).map((input, place) => ({
                input,
                target: sentenceTarget(scheme, sentences?.[passage.sentences[place].index]),
              })),
            )
            .filter(({ target }) => isKnown(target)),
        ),
      ),
    loss,
    feed: (batch) => ({
      ...feed(batch.map(({ input }) => input)),
      ...feedTargets(
        'sentences',
        batch.map(({ target }) => target),
      ),
    }),
    tokensIn: ({ input }) => input.length,
  };
}
