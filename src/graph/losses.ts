import { multiply, negate, relu, softplus, subtract } from './arithmetic';
import { logSoftmax } from './normalising';
import { sum } from './shapes';
import type { Tensor } from './tensor';

// Each loss is a weighted sum. Weights of 1/n make it a mean, and a weight of 0 leaves out what was not labelled.

/** `weights` is zero except at each row's right class. */
export function crossEntropy(logits: Tensor, weights: Tensor): Tensor {
  return negate(sum(multiply(logSoftmax(logits), weights)));
}

export function binaryCrossEntropy(logits: Tensor, targets: Tensor, weights: Tensor): Tensor {
  return sum(multiply(subtract(softplus(logits), multiply(logits, targets)), weights));
}

/** The loss of a linear support vector machine, for targets of 0 or 1. */
export function squaredHinge(scores: Tensor, targets: Tensor, weights: Tensor): Tensor {
  const shortfall = relu(subtract(1, multiply(scores, subtract(multiply(targets, 2), 1))));
  return sum(multiply(multiply(shortfall, shortfall), weights));
}
