// A linear-chain conditional random field (Lafferty et al. 2001) over the tags of each sentence.
import { add, exp, log, multiply, relu, subtract } from '../graph/arithmetic';
import { gradientsOf } from '../graph/gradients';
import { linear } from '../graph/matrices';
import { logSoftmax, softmax } from '../graph/normalising';
import { scan } from '../graph/scan';
import { type Scope, ZEROS } from '../graph/scope';
import type { Sequences } from '../graph/sequences';
import { sum, transpose, unsqueeze, zerosLike } from '../graph/shapes';
import { constant, floats, type Tensor } from '../graph/tensor';
import { TAGS } from '../text/tags';

/** As a log weight. Any lower, and float32 would lose the other terms of a sum with it. */
const RULED_OUT = -50;
/** Adam moves a weight by about its rate at each step, and a short run has too few to take these far enough. */
const TRANSITION_SCALE = 5;

export class Crf {
  /** [from, to] */
  private readonly transitions: Tensor;

  constructor(
    scope: Scope,
    private readonly sentences: Sequences,
  ) {
    this.transitions = exp(multiply(scope.weight('transitions', [TAGS.length, TAGS.length], ZEROS), TRANSITION_SCALE));
  }

  /**
   * Minus the log of the chance that all the tags are right, summed over sentences.
   * @param wrong [words, tags]: 1 at each tag that a word cannot have, so nowhere for a word that was not labelled
   */
  loss(logits: Tensor, wrong: Tensor): Tensor {
    return subtract(this.logPartition(logits), this.logPartition(add(logits, multiply(wrong, RULED_OUT))));
  }

  /** [words, tags]. A tag's chance over all paths is the gradient of the log partition: forward-backward for free. */
  logMarginals(logits: Tensor): Tensor {
    const [marginals] = gradientsOf(this.logPartition(logits), [logits]);
    return log(add(relu(marginals), Math.exp(RULED_OUT)));
  }

  /** The forward algorithm, normalised at each word. Every sentence begins as if after an O. */
  private logPartition(logits: Tensor): Tensor {
    const { sentences } = this;
    const steps = [sentences.pad(logits), unsqueeze(sentences.mask, [2])].map((grid) => transpose(grid, [1, 0, 2]));
    const zeros = zerosLike(sentences.mask, [TAGS.length], 1);
    const opening = constant(floats(TAGS.map((tag) => (tag === 'O' ? 0 : RULED_OUT))));
    const [, normalisers] = scan(
      { initial: [add(zeros, opening), zeros], steps, shared: [this.transitions], reverse: false },
      ([before], [scores, present], [transitions]) => {
        const paths = add(log(linear(softmax(before), transitions)), scores);
        const after = logSoftmax(paths);
        return [after, multiply(subtract(paths, after), present)];
      },
    );
    // Each tag's column holds the same normaliser.
    return multiply(sum(normalisers), 1 / TAGS.length);
  }
}
