import { type Random, seededRandom } from '../base/random';
import type { Dropout } from './dropout';
import { linear } from './matrices';
import { layerNorm } from './normalising';
import { type Floats, type Shape, sizeOf, type Tensor, type Weight } from './tensor';

type Initialiser = (random: Random) => number;

export const ZEROS: Initialiser = () => 0;

export function uniform(limit: number): Initialiser {
  return (random) => (2 * random() - 1) * limit;
}

export function initialValues({ source, shape }: Weight, seed: number): Floats {
  const { name, initial } = source;
  if (!initial) throw new Error(`The weight ${name} has to be loaded, but was not.`);
  const random = seededRandom(seed, 'weight', name);
  return { data: new Float32Array(sizeOf(shape)).map(() => initial(random)), shape };
}

/** Where a model definition gets its named weights. With no `Dropout`, the same definition builds the inference graph. */
export class Scope {
  constructor(
    private readonly noise?: Dropout,
    private readonly prefix: string = '',
    private readonly weights: Map<string, Weight> = new Map(),
  ) {}

  within(name: string): Scope {
    return new Scope(this.noise, `${this.prefix}${name}.`, this.weights);
  }

  weight(localName: string, shape: Shape, initial?: Initialiser): Weight {
    const name = this.prefix + localName;
    const weight = this.weights.get(name) ?? { source: { kind: 'weight', name, initial }, type: 'float32', shape };
    this.weights.set(name, weight);
    return weight;
  }

  /** A product with a learned matrix. */
  project(name: string, x: Tensor, width: number): Tensor {
    return linear(x, this.matrix(name, x, width));
  }

  /** A product with a learned matrix, plus a bias. */
  dense(name: string, x: Tensor, width: number): Tensor {
    return linear(x, this.matrix(name, x, width), this.weight(`${name}.bias`, [width], ZEROS));
  }

  normalise(name: string, x: Tensor, epsilon = 1e-5): Tensor {
    const shape = [x.shape[1]];
    return layerNorm(
      x,
      this.weight(`${name}.weight`, shape, () => 1),
      this.weight(`${name}.bias`, shape, ZEROS),
      epsilon,
    );
  }

  dropout(x: Tensor, rate: number): Tensor {
    return this.noise?.apply(x, rate) ?? x;
  }

  private matrix(name: string, x: Tensor, width: number): Weight {
    return this.weight(`${name}.weight`, [x.shape[1], width], uniform(x.shape[1] ** -0.5));
  }
}
