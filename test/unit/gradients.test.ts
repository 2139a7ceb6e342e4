import assert from 'node:assert/strict';
import { biLstm } from '../../src/encoders/bilstm';
import { Transformer } from '../../src/encoders/transformer';
import {
  add,
  divide,
  exp,
  gelu,
  log,
  maximum,
  multiply,
  negate,
  relu,
  sigmoid,
  softplus,
  sqrt,
  subtract,
  tanh,
} from '../../src/graph/arithmetic';
import { Dropout } from '../../src/graph/dropout';
import { gradientsOf } from '../../src/graph/gradients';
import { gather } from '../../src/graph/indexing';
import { binaryCrossEntropy, crossEntropy, squaredHinge } from '../../src/graph/losses';
import { flip, linear, matmul } from '../../src/graph/matrices';
import { layerNorm, logSoftmax, softmax } from '../../src/graph/normalising';
import { scan } from '../../src/graph/scan';
import { Scope } from '../../src/graph/scope';
import { Sequences } from '../../src/graph/sequences';
import { concat, reshape, SAME, split, sum, transpose, unsqueeze } from '../../src/graph/shapes';
import { ancestry, ANY, constant, floats, integers, isWeight } from '../../src/graph/tensor';
import { classifySpans, detectSpans } from '../../src/methods/lcam/lcam';
import { lsan } from '../../src/methods/lcam/lsan';
import { assertClose, compile, evaluate, randomValues } from '../support/graph';

const STEP = 4e-3;
const groups = new Sequences('groups');
const switches = { attention: true, abstractContext: true, attentionSize: 3 };
const targets = constant(floats([1, 0, 0, 1, 1, 0], [2, 3]));
const shares = constant(floats([0.5, 0, 1, 1, 0.2, 2], [2, 3]));
const transformer = new Transformer({
  kind: 'transformer',
  vocabulary: 5,
  embeddingWidth: 3,
  width: 4,
  layers: 1,
  heads: 2,
  intermediate: 5,
  positions: 3,
  epsilon: 0.1,
  activation: 'gelu',
  relativeBuckets: 8,
});

/** Each case builds an output from weights: `w(...shape)` gives a new one. */
const cases = {
  'add, broadcasting both ways': (w) => add(w(2, 1, 3), w(4, 1)),
  subtract: (w) => subtract(w(2, 3), w(3)),
  multiply: (w) => multiply(w(2, 3), w(2, 1)),
  divide: (w) => divide(w(2, 3), add(w(3), 3)),
  negate: (w) => negate(w(3)),
  exp: (w) => exp(w(3)),
  log: (w) => log(add(w(3), 2)),
  sqrt: (w) => sqrt(add(w(3), 2)),
  tanh: (w) => tanh(w(3)),
  sigmoid: (w) => sigmoid(w(3)),
  relu: (w) => relu(w(7)),
  softplus: (w) => softplus(w(3)),
  gelu: (w) => gelu(multiply(w(9), 3)),
  maximum: (w) => maximum(w(2, 3, 4), 1),
  linear: (w) => linear(w(2, 3), w(3, 4), w(4)),
  'matmul and flip': (w) => matmul(w(2, 3, 4), flip(w(2, 5, 4))),
  softmax: (w) => softmax(w(2, 2, 3)),
  logSoftmax: (w) => logSoftmax(w(2, 3)),
  layerNorm: (w) => layerNorm(w(3, 5), w(5), w(5), 1e-5),
  reshape: (w) => reshape(w(2, 6), [SAME, ANY, 2]),
  unsqueeze: (w) => unsqueeze(w(2, 3), [0, 2]),
  transpose: (w) => transpose(w(2, 3, 4), [2, 0, 1]),
  concat: (w) => concat([w(2, 3), w(2, 1)], 1),
  'split, with a part unused': (w) => split(w(2, 5), [2, 3], 1)[1],
  sum: (w) => sum(w(2, 3, 4), [0, 2]),
  'gather, with a repeated row': (w) => gather(w(4, 3), constant(integers([2, 0, 2, 3], [2, 2]))),
  'place and pick': (w) => groups.unpad(tanh(groups.pad(w(5, 3)))),
  'the mean of sequences, spread back': (w) => groups.spread(groups.mean(w(5, 3))),
  'a tensor used twice': (w) => ((x) => multiply(x, tanh(x)))(w(4)),
  scan: (w) =>
    scan({ initial: [w(1, 3)], steps: [w(4, 1, 3)], shared: [w(3, 3)], reverse: false }, ([h], [x], [r]) => [
      tanh(add(x, linear(h, r))),
    ])[0],
  dropout: (w, scope) => scope.dropout(w(4, 5), 0.4),
  crossEntropy: (w) => crossEntropy(w(2, 3), shares),
  binaryCrossEntropy: (w) => binaryCrossEntropy(w(2, 3), targets, shares),
  squaredHinge: (w) => squaredHinge(multiply(w(2, 3), 2), targets, shares),
  'a BiLSTM over uneven sequences': (w, scope) => biLstm(scope, w(5, 3), groups, 4),
  'a transformer': (_, scope) => transformer.encode(scope, 0).last,
  "LCAM's two decoders": (w, scope) => {
    const { logits, rowsOfO } = detectSpans(scope.within('tags'), w(5, 4), groups, switches);
    return add(sum(tanh(logits)), classifySpans(scope, rowsOfO, groups, 2, switches).logits);
  },
  LSAN: (w, scope) => lsan(scope, w(5, 4), groups, 2, 3).logits,
};

describe('Gradients match finite differences', () => {
  for (const [name, build] of Object.entries(cases)) {
    it(name, async () => {
      const dropout = new Dropout(1);
      const scope = new Scope(dropout);
      let count = 0;
      const output = build((...shape) => scope.weight(`w${count++}`, shape), scope);
      const weights = ancestry([output]).filter(isWeight);
      const feeds = {
        ...groups.feed([3, 2]),
        ...transformer.feed([
          [1, 4, 1],
          [0, 2],
        ]),
        ...dropout.feed(1),
      };
      for (const { source, shape } of weights) feeds[source.name] = randomValues(shape, source.name);

      // A random projection, since a plain sum would hide gradients that cancel, as a softmax's do.
      const { shape } = (await evaluate({ output }, feeds)).output;
      const loss = sum(multiply(output, constant(randomValues(shape))));
      const gradients = gradientsOf(loss, weights);
      const analytic = await evaluate(Object.fromEntries(gradients.entries()), feeds);
      const forward = await compile({ loss });

      assert.ok(Object.values(analytic).some(({ data }) => data.some((value) => Math.abs(value) > 0.01)));
      for (const [index, { source }] of weights.entries()) {
        const { data } = feeds[source.name];
        const numeric = [];
        for (const [at, value] of [...data].entries()) {
          data[at] = value + STEP;
          const above = (await forward(feeds)).loss.data[0];
          data[at] = value - STEP;
          numeric.push((above - (await forward(feeds)).loss.data[0]) / (2 * STEP));
          data[at] = value;
        }
        assertClose(analytic[index].data, numeric, 3e-3, source.name);
      }
    });
  }
});
