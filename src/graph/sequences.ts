import { total } from '../base/lists';
import { divide, multiply, subtract } from './arithmetic';
import { gather, pick, place } from './indexing';
import { sum } from './shapes';
import { ANY, type Feeds, input, type Tensor } from './tensor';

/** Far enough below any score that softmax gives it no weight. */
const NEVER = -1e4;

/**
 * How the rows of a matrix group into sequences: tokens into windows, words into sentences, sentences into abstracts.
 * Rows stay packed end to end, so dense layers never compute on padding; only what needs a grid pads them.
 */
export class Sequences {
  /** [sequences, longest]: 1 where there is a row. */
  readonly mask: Tensor;
  private readonly places: Tensor;
  private readonly owners: Tensor;

  constructor(private readonly name: string) {
    this.mask = input(`${name}.mask`, [ANY, ANY]);
    this.places = input(`${name}.places`, [ANY, 2], 'int64');
    this.owners = input(`${name}.owners`, [ANY], 'int32');
  }

  /** [rows, width] to [sequences, longest, width]. */
  pad(rows: Tensor): Tensor {
    return place(rows, this.places, this.mask);
  }

  unpad(grid: Tensor): Tensor {
    return pick(grid, this.places);
  }

  /** [rows, width] to [sequences, width]. */
  sum(rows: Tensor): Tensor {
    return sum(this.pad(rows), [1]);
  }

  mean(rows: Tensor): Tensor {
    return divide(this.sum(rows), sum(this.mask, [1], true));
  }

  /** Gives each row its sequence's vector: [sequences, width] to [rows, width]. */
  spread(vectors: Tensor): Tensor {
    return gather(vectors, this.owners);
  }

  /** [sequences, longest]: added to scores, it keeps a softmax off the padding. */
  penalty(): Tensor {
    return multiply(subtract(1, this.mask), NEVER);
  }

  feed(lengths: readonly number[]): Feeds {
    const longest = lengths.reduce((a, b) => Math.max(a, b), 1);
    const owners = new Int32Array(total(lengths));
    const places = new BigInt64Array(2 * owners.length);
    const mask = new Float32Array(lengths.length * longest);
    let row = 0;
    lengths.forEach((length, sequence) => {
      mask.fill(1, sequence * longest, sequence * longest + length);
      for (let position = 0; position < length; position++, row++) {
        owners[row] = sequence;
        places[2 * row] = BigInt(sequence);
        places[2 * row + 1] = BigInt(position);
      }
    });
    return {
      [`${this.name}.mask`]: { data: mask, shape: [lengths.length, longest] },
      [`${this.name}.places`]: { data: places, shape: [owners.length, 2] },
      [`${this.name}.owners`]: { data: owners, shape: [owners.length] },
    };
  }
}
