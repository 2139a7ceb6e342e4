import { divide } from '../graph/arithmetic';
import { crossEntropy } from '../graph/losses';
import { type Feeds, floats, input, type Tensor } from '../graph/tensor';
import type { Span } from '../text/span';
import { type Tag, TAGS, tagWords } from '../text/tags';
import type { Crf } from './crf';

/** A tag for each word, or null where the layer was not labelled. */
export type TagTargets = (Tag | null)[];

export function tagTargets(words: readonly Span[], spans: readonly Span[] | undefined, labelledFrom = 0): TagTargets {
  return tagWords(words, spans ?? []).map((tag, index) => (spans && words[index].start >= labelledFrom ? tag : null));
}

/** The mean loss over the known tags that `feedTags` gives under the same name. */
export function tagLoss(name: string, logits: Tensor, crf?: Crf): Tensor {
  if (!crf) return crossEntropy(logits, input(`${name}.weights`, logits.shape));
  return divide(crf.loss(logits, input(`${name}.wrong`, logits.shape)), input(`${name}.known`, []));
}

export function feedTags(name: string, tags: TagTargets): Feeds {
  const known = tags.filter((tag) => tag !== null).length;
  const weights = tags.flatMap((tag) => TAGS.map((option) => (option === tag ? 1 / known : 0)));
  const wrong = tags.flatMap((tag) => TAGS.map((option) => Number(tag !== null && option !== tag)));
  const shape = [tags.length, TAGS.length];
  return {
    [`${name}.weights`]: floats(weights, shape),
    [`${name}.wrong`]: floats(wrong, shape),
    [`${name}.known`]: floats([Math.max(known, 1)], []),
  };
}
