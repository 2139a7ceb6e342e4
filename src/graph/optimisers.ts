import { add, divide, multiply, sqrt, subtract } from './arithmetic';
import { gradientsOf } from './gradients';
import {
  apply,
  type Feeds,
  floats,
  input,
  type NamedTensors,
  scalar,
  type Shape,
  type Tensor,
  type Weight,
} from './tensor';

const [BETA_1, BETA_2, EPSILON] = [0.9, 0.999, 1e-8];

export interface OptimiserSettings {
  optimiser: 'adamw' | 'sgd';
  weightDecay: number;
  /** The longest that the whole gradient may be. */
  clipNorm: number;
  learningRateOf(weightName: string): number;
}

/** One training step as a graph: it takes the weights and moments by name, and gives their next values. */
export interface Update {
  /** The next value of each weight and moment, under the name of the input that it replaces. */
  next: NamedTensors;
  /** The moments, which start at zero. */
  moments: Map<string, Shape>;
  /** The inputs that change with the step, counted from 1, and with the schedule's share of the full rate. */
  feed(step: number, rateShare: number): Feeds;
}

function clippingFactor(gradients: Tensor[], limit: number): Tensor {
  const squares = gradients.map((gradient) =>
    apply('ReduceSumSquare', [gradient], { shape: [], attributes: { keepdims: 0 } }),
  );
  return divide(limit, apply('Max', [sqrt(apply('Sum', squares)), scalar(limit)]));
}

/**
 * AdamW (Loshchilov and Hutter 2019) or plain SGD. Adam's moments are kept without their (1 - β) factors, which are
 * folded with the bias corrections into two scalars: that saves two passes over every weight.
 */
export function optimise(loss: Tensor, weights: readonly Weight[], settings: OptimiserSettings): Update {
  const [rateShare, correction, epsilon] = ['rateShare', 'correction', 'epsilon'].map((name) =>
    input(`optimiser.${name}`, []),
  );
  const gradients = gradientsOf(loss, weights);
  const clipping = clippingFactor(gradients, settings.clipNorm);
  const next: NamedTensors = {};
  const moments = new Map<string, Shape>();

  const accumulate = (name: string, decay: number, addend: Tensor): Tensor => {
    moments.set(name, addend.shape);
    return (next[name] = add(multiply(input(name, addend.shape), decay), addend));
  };

  weights.forEach((weight, index) => {
    const { name } = weight.source;
    const gradient = multiply(gradients[index], clipping);
    const rate = multiply(rateShare, settings.learningRateOf(name));
    let change = multiply(gradient, rate);
    if (settings.optimiser === 'adamw') {
      const first = accumulate(`moment1/${name}`, BETA_1, gradient);
      const second = accumulate(`moment2/${name}`, BETA_2, multiply(gradient, gradient));
      change = multiply(divide(first, add(sqrt(second), epsilon)), multiply(rate, correction));
    }
    const decays = weight.shape.length > 1 && settings.weightDecay > 0;
    next[name] = subtract(
      decays ? multiply(weight, subtract(1, multiply(rate, settings.weightDecay))) : weight,
      change,
    );
  });

  const feed = (step: number, share: number): Feeds => {
    const firstScale = (1 - BETA_1) / (1 - BETA_1 ** step);
    const secondScale = Math.sqrt((1 - BETA_2) / (1 - BETA_2 ** step));
    return {
      'optimiser.rateShare': floats([share], []),
      'optimiser.correction': floats([firstScale / secondScale], []),
      'optimiser.epsilon': floats([EPSILON / secondScale], []),
    };
  };
  return { next, moments, feed };
}
