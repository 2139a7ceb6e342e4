import { total } from '../../base/lists';
import type { Floats } from '../../graph/tensor';
import type { SentenceExample } from '../sentence-lesson';
import type { Features } from './ngrams';

/** Log probabilities of one class: its prior, then each n-gram's with add-one smoothing. */
function classModel(examples: readonly SentenceExample<Features>[], featureCount: number): Float64Array {
  const counts = new Float64Array(featureCount).fill(1);
  for (const { input } of examples) for (const { index, value } of input) counts[index] += value;
  const all = total(counts.subarray(1));
  return counts.map((count, index) => Math.log(index === 0 ? Math.max(examples.length, 1e-3) : count / all));
}

/** Multinomial naive Bayes, each label against the rest. Its log odds are linear in the counts: [features, labels]. */
export function naiveBayesWeights(
  examples: readonly SentenceExample<Features>[],
  [featureCount, labels]: readonly number[],
): Floats {
  const data = new Float32Array(featureCount * labels);
  for (let label = 0; label < labels; label++) {
    const [holds, lacks] = [1, 0].map((value) =>
      classModel(
        examples.filter(({ target }) => target[label] === value),
        featureCount,
      ),
    );
    holds.forEach((logProbability, index) => (data[index * labels + label] = logProbability - lacks[index]));
  }
  return { data, shape: [featureCount, labels] };
}
