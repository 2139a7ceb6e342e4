import { range } from '../base/lists';
import { sum, unsqueeze } from './shapes';
import { apply, integerList, scalar, type Shape, type Tensor } from './tensor';

type Operand = Tensor | number;

function broadcastShape(a: Shape, b: Shape): Shape {
  return range(Math.max(a.length, b.length), -Math.max(a.length, b.length)).map((axis) => {
    const [left = 1, right = 1] = [a.at(axis), b.at(axis)];
    return left === 1 || right === 1 ? left * right : Math.max(left, right);
  });
}

/** Undoes broadcasting: an operand that was used many times collects the gradient of each use. */
function sumTo(gradient: Tensor, shape: Shape): Tensor {
  const added = gradient.shape.length - shape.length;
  const ranked = added > 0 ? sum(gradient, range(added)) : gradient;
  const stretched = range(shape.length).filter((axis) => shape[axis] === 1 && ranked.shape[axis] !== 1);
  return stretched.length > 0 ? sum(ranked, stretched, true) : ranked;
}

function binary(
  operator: string,
  gradients: (dy: Tensor, a: Tensor, b: Tensor, y: Tensor) => [Tensor, Tensor],
): (a: Operand, b: Operand) => Tensor {
  return (...operands) => {
    const [a, b] = operands.map((operand) => (typeof operand === 'number' ? scalar(operand) : operand));
    return apply(operator, [a, b], {
      shape: broadcastShape(a.shape, b.shape),
      gradient: (dy, y) => gradients(dy, a, b, y).map((gradient, index) => sumTo(gradient, [a, b][index].shape)),
    });
  };
}

function unary(operator: string, gradient: (dy: Tensor, x: Tensor, y: Tensor) => Tensor): (x: Tensor) => Tensor {
  return (x) => apply(operator, [x], { gradient: (dy, y) => [gradient(dy, x, y)] });
}

type Binary = (a: Operand, b: Operand) => Tensor;
type Unary = (x: Tensor) => Tensor;

export const add: Binary = binary('Add', (dy) => [dy, dy]);
export const subtract: Binary = binary('Sub', (dy) => [dy, negate(dy)]);
export const multiply: Binary = binary('Mul', (dy, a, b) => [multiply(dy, b), multiply(dy, a)]);
export const divide: Binary = binary('Div', (dy, _, b, y) => [divide(dy, b), negate(divide(multiply(dy, y), b))]);

export const negate: Unary = unary('Neg', (dy) => negate(dy));
export const exp: Unary = unary('Exp', (dy, _, y) => multiply(dy, y));
export const log: Unary = unary('Log', (dy, x) => divide(dy, x));
export const sqrt: Unary = unary('Sqrt', (dy, _, y) => divide(dy, multiply(y, 2)));
export const tanh: Unary = unary('Tanh', (dy, _, y) => multiply(dy, subtract(1, multiply(y, y))));
export const sigmoid: Unary = unary('Sigmoid', (dy, _, y) => multiply(dy, multiply(y, subtract(1, y))));
export const relu: Unary = unary('Relu', (dy, _, y) => multiply(dy, apply('Sign', [y])));
export const softplus: Unary = unary('Softplus', (dy, x) => multiply(dy, sigmoid(x)));

/** The greatest value along an axis. Where several tie for it, each gets the whole gradient. */
export function maximum(x: Tensor, axis: number): Tensor {
  return apply('ReduceMax', [x, integerList([axis])], {
    shape: x.shape.toSpliced(axis, 1),
    attributes: { keepdims: 0 },
    gradient: (dy, y) => {
      const isGreatest = add(apply('Sign', [subtract(x, unsqueeze(y, [axis]))]), 1);
      return [multiply(isGreatest, unsqueeze(dy, [axis]))];
    },
  });
}

/** x Φ(x), whose slope is Φ(x) + x φ(x). */
export const gelu: Unary = unary('Gelu', (dy, x) => {
  const z = multiply(x, Math.SQRT1_2);
  const bell = exp(subtract(Math.log(2 / Math.sqrt(Math.PI)), multiply(z, z)));
  const twiceTheSlope = add(add(apply('Erf', [z]), 1), multiply(z, bell));
  return multiply(multiply(dy, 0.5), twiceTheSlope);
});
