import { range, total } from '../base/lists';
import { ANY, apply, integerList, operation, scalar, type Shape, type Tensor } from './tensor';

/** In `reshape`, leaves a dimension as it is. */
export const SAME = 0;

export function shapeOf(x: Tensor): Tensor {
  return apply('Shape', [x], { shape: [x.shape.length], type: 'int64' });
}

/** Zeros with the dimensions of `x`, and then those of `more`. Only the first `rank` of `x` count. */
export function zerosLike(x: Tensor, more: Shape = [], rank: number = x.shape.length): Tensor {
  const leading = apply('Shape', [x], { shape: [rank], type: 'int64', attributes: { end: rank } });
  const dimensions = more.length > 0 ? concat([leading, integerList(more)], 0) : leading;
  return apply('Expand', [scalar(0), dimensions], { shape: [...x.shape.slice(0, rank), ...more] });
}

export function reshape(x: Tensor, shape: Shape): Tensor {
  return apply('Reshape', [x, integerList(shape)], {
    shape: shape.map((length, axis) => (length === SAME ? x.shape[axis] : length)),
    gradient: (dy) => [apply('Reshape', [dy, shapeOf(x)], { shape: x.shape })],
  });
}

/** Inserts a dimension of 1 at each of `axes`, which are counted in the result. */
export function unsqueeze(x: Tensor, axes: readonly number[]): Tensor {
  const lengths = [...x.shape];
  const shape = range(x.shape.length + axes.length).map((axis) => (axes.includes(axis) ? 1 : lengths.splice(0, 1)[0]));
  return apply('Unsqueeze', [x, integerList(axes)], {
    shape,
    gradient: (dy) => [apply('Squeeze', [dy, integerList(axes)], { shape: x.shape })],
  });
}

export function transpose(x: Tensor, order: readonly number[]): Tensor {
  return apply('Transpose', [x], {
    shape: order.map((axis) => x.shape[axis]),
    attributes: { perm: order },
    gradient: (dy) => [
      transpose(
        dy,
        order.map((_, axis) => order.indexOf(axis)),
      ),
    ],
  });
}

export function concat(parts: readonly Tensor[], axis: number): Tensor {
  const lengths = parts.map((part) => part.shape[axis]);
  return apply('Concat', parts, {
    shape: parts[0].shape.with(axis, lengths.includes(ANY) ? ANY : total(lengths)),
    attributes: { axis },
    gradient: (dy) => split(dy, lengths, axis),
  });
}

export function split(x: Tensor, lengths: readonly number[], axis: number): Tensor[] {
  const results = lengths.map((length) => ({ shape: x.shape.with(axis, length) }));
  return operation('Split', [x, integerList(lengths)], results, {
    attributes: { axis },
    backward: (gradients, parts) => [
      concat(
        parts.map((part, index) => gradients[index] ?? zerosLike(part)),
        axis,
      ),
    ],
  });
}

/** Adds up along `axes`, which stay as dimensions of 1 if `keep` is set. */
export function sum(x: Tensor, axes: readonly number[] = range(x.shape.length), keep = false): Tensor {
  const summed = keep ? [1] : [];
  return apply('ReduceSum', [x, integerList(axes)], {
    shape: x.shape.flatMap((length, axis) => (axes.includes(axis) ? summed : [length])),
    attributes: { keepdims: Number(keep) },
    gradient: (dy) => [apply('Expand', [keep ? dy : unsqueeze(dy, axes), shapeOf(x)], { shape: x.shape })],
  });
}
