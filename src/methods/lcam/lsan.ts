// The label-specific attention network of Xiao et al. (2019), which the LCAM paper compares its classifier with.
import { add, divide, multiply, relu, sigmoid } from '../../graph/arithmetic';
import { flip, matmul } from '../../graph/matrices';
import { type Scope, uniform, ZEROS } from '../../graph/scope';
import type { Sequences } from '../../graph/sequences';
import { concat, reshape, split, sum } from '../../graph/shapes';
import { ANY, type Tensor } from '../../graph/tensor';
import { additiveScores, type Decision, softmaxOverWords } from './lcam';

/** @param h [words, k] from a BiLSTM: the forward half, then the backward half */
export function lsan(scope: Scope, h: Tensor, spans: Sequences, labels: number, attentionSize: number): Decision {
  const width = h.shape[1];
  const attend = (weights: Tensor, x: Tensor): Tensor =>
    reshape(matmul(flip(spans.pad(weights)), spans.pad(x)), [ANY, x.shape[1]]); // [spans × labels, …]

  const attention = softmaxOverWords(additiveScores(scope, h, labels, attentionSize), spans);
  const bySelf = attend(attention, h);
  const halves = split(h, [width / 2, width / 2], 1);
  const byLabel = concat(
    halves.map((half) => attend(scope.project('labelEmbeddings', half, labels), half)),
    1,
  );

  const alpha = sigmoid(scope.dense('selfGate', bySelf, 1));
  const beta = sigmoid(scope.dense('labelGate', byLabel, 1));
  const fused = divide(add(multiply(alpha, bySelf), multiply(beta, byLabel)), add(add(alpha, beta), 1e-6));
  const hidden = reshape(relu(scope.dense('hidden', fused, width)), [ANY, labels, width]);
  const scores = sum(multiply(hidden, scope.weight('prediction.weight', [labels, width], uniform(width ** -0.5))), [2]);
  return { logits: add(scores, scope.weight('prediction.bias', [labels], ZEROS)), attention };
}
