import { add, exp, multiply, subtract } from './arithmetic';
import { sum } from './shapes';
import { apply, operation, type Tensor } from './tensor';

function sumOfLast(x: Tensor): Tensor {
  return sum(x, [x.shape.length - 1], true);
}

/** Along the last axis. */
export function softmax(x: Tensor): Tensor {
  return apply('Softmax', [x], { gradient: (dy, y) => [multiply(y, subtract(dy, sumOfLast(multiply(dy, y))))] });
}

/** Along the last axis. */
export function logSoftmax(x: Tensor): Tensor {
  return apply('LogSoftmax', [x], { gradient: (dy, y) => [subtract(dy, multiply(exp(y), sumOfLast(dy)))] });
}

/** Normalises each row of x [rows, width]. */
export function layerNorm(x: Tensor, gain: Tensor, bias: Tensor, epsilon: number): Tensor {
  const [rows, width] = x.shape;
  const meanOf = (values: Tensor): Tensor => multiply(sumOfLast(values), 1 / width);
  const results = [{ shape: x.shape }, { shape: [rows, 1] }, { shape: [rows, 1] }];
  return operation('LayerNormalization', [x, gain, bias], results, {
    attributes: { epsilon: { float: epsilon } },
    backward: ([dy], [, mean, inverseDeviation]) => {
      if (!dy) return [];
      const normal = multiply(subtract(x, mean), inverseDeviation);
      const dNormal = multiply(dy, gain);
      const explained = add(multiply(normal, meanOf(multiply(dNormal, normal))), meanOf(dNormal));
      return [multiply(subtract(dNormal, explained), inverseDeviation), sum(multiply(dy, normal), [0]), sum(dy, [0])];
    },
  })[0];
}
