import { range } from '../base/lists';
import { sum, transpose } from './shapes';
import { apply, type Tensor } from './tensor';

/** x W + b, for x [rows, in] and W [in, out]. It and both its gradients are one Gemm each. */
export function linear(x: Tensor, weight: Tensor, bias?: Tensor): Tensor {
  return apply('Gemm', bias ? [x, weight, bias] : [x, weight], {
    shape: [x.shape[0], weight.shape[1]],
    gradient: (dy) => [
      apply('Gemm', [dy, weight], { shape: x.shape, attributes: { transB: 1 } }),
      apply('Gemm', [x, dy], { shape: weight.shape, attributes: { transA: 1 } }),
      sum(dy, [0]),
    ],
  });
}

/** Transposes each matrix of a stack. */
export function flip(x: Tensor): Tensor {
  const rank = x.shape.length;
  return transpose(x, [...range(rank - 2), rank - 1, rank - 2]);
}

/** Multiplies two equally high stacks of matrices. */
export function matmul(a: Tensor, b: Tensor): Tensor {
  return apply('MatMul', [a, b], {
    shape: [...a.shape.slice(0, -1), ...b.shape.slice(-1)],
    gradient: (dy) => [matmul(dy, flip(b)), matmul(flip(a), dy)],
  });
}
