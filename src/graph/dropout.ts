import { randomIndex, seededRandom } from '../base/random';
import { add, multiply } from './arithmetic';
import { gather } from './indexing';
import { reshape } from './shapes';
import { ANY, apply, constant, type Feeds, input, integers, type Tensor } from './tensor';

/** A prime, so that any stride visits every mask before it repeats one. */
const POOL_SIZE = 4093;

function integer(value: number): Tensor {
  return constant(integers([value], []));
}

/**
 * Dropout that is a function of (seed, step), because ONNX Runtime's own random state cannot be saved.
 * Each row takes a mask from a fixed pool; where each site starts in the pool, and its stride, change every step.
 */
export class Dropout {
  private readonly pools = new Map<string, Tensor>();
  private sites = 0;

  constructor(private readonly seed: number) {}

  /** For x [rows, width]. */
  apply(x: Tensor, rate: number): Tensor {
    if (rate === 0) return x;
    const site = this.sites++;
    const [start, stride] = ['start', 'stride'].map((part) => input(`dropout.${site}.${part}`, [], 'int32'));
    const rowCount = apply(
      'Cast',
      [reshape(apply('Shape', [x], { shape: [1], type: 'int64', attributes: { end: 1 } }), [])],
      { type: 'int32', attributes: { to: 6 } },
    );
    const rows = apply('Range', [integer(0), rowCount, integer(1)], { shape: [ANY] });
    const indices = apply('Mod', [add(multiply(rows, stride), start), integer(POOL_SIZE)]);
    return multiply(x, gather(this.pool(x.shape[1], rate), indices));
  }

  feed(step: number): Feeds {
    const random = seededRandom(this.seed, 'dropout', step);
    const feeds: Feeds = {};
    for (let site = 0; site < this.sites; site++) {
      feeds[`dropout.${site}.start`] = integers([randomIndex(random, POOL_SIZE)], []);
      feeds[`dropout.${site}.stride`] = integers([1 + randomIndex(random, POOL_SIZE - 1)], []);
    }
    return feeds;
  }

  private pool(width: number, rate: number): Tensor {
    const key = `${width} ${rate}`;
    let pool = this.pools.get(key);
    if (!pool) {
      const random = seededRandom(this.seed, 'masks', key);
      const data = new Float32Array(POOL_SIZE * width).map(() => (random() < rate ? 0 : 1 / (1 - rate)));
      this.pools.set(key, (pool = constant({ data, shape: [POOL_SIZE, width] })));
    }
    return pool;
  }
}
