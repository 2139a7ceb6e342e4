import { range, total } from '../base/lists';
import { add, multiply, negate } from './arithmetic';
import { withGradient } from './gradients';
import { gather } from './indexing';
import { flip, matmul } from './matrices';
import { softmax } from './normalising';
import type { Sequences } from './sequences';
import { concat, reshape, sum, unsqueeze, zerosLike } from './shapes';
import { ANY, constant, type Feeds, input, integers, type Tensor } from './tensor';

/** A last column of `values`, which broadcast to it. Opposite a column of ones, they are added to a matrix product. */
function withColumn(x: Tensor, values: Tensor | number): Tensor {
  return concat([x, add(zerosLike(x, [1], 3), values)], 3);
}

/** Multi-head self-attention within each of some sequences, with a gradient of its own for the sake of speed. */
export class SelfAttention {
  /** [sequences, 1, longest]: the row at each place. Padding takes the first, and is masked. */
  private readonly rows: Tensor = input('attention.rows', [ANY, 1, ANY], 'int32');
  /** [rows, heads]: where each head of a row stands in [sequences, heads, longest]. */
  private readonly places: Tensor;

  constructor(
    private readonly sequences: Sequences,
    private readonly heads: number,
  ) {
    this.places = input('attention.places', [ANY, heads], 'int32');
  }

  /**
   * From [rows, 3 × width] of queries, keys and values to [rows, width]. Passes over the grid of queries and keys cost
   * most, so what is added to it goes into the products, and softmax's gradient is that of Dao et al. (2022).
   * @param bias [heads, queries, keys]
   */
  attend(projected: Tensor, bias?: Tensor): Tensor {
    const [unscaled, key, value] = this.byHead(projected, 3);
    const scale = key.shape[3] ** -0.5;
    const query = multiply(unscaled, scale);
    const scores = matmul(withColumn(query, 1), flip(withColumn(key, unsqueeze(this.sequences.penalty(), [1, 3]))));
    const weights = softmax(bias ? add(scores, bias) : scores);
    const attended = matmul(weights, value);

    return withGradient(this.byRow(attended), bias ? [projected, bias] : [projected], (dy) => {
      const dAttended = multiply(this.byHead(dy, 1)[0], unsqueeze(this.sequences.mask, [1, 3]));
      const expected = sum(multiply(dAttended, attended), [3], true);
      const dScores = multiply(weights, matmul(withColumn(dAttended, negate(expected)), flip(withColumn(value, 1))));
      const dParts = [
        multiply(matmul(dScores, key), scale),
        matmul(flip(dScores), query),
        matmul(flip(weights), dAttended),
      ].map((part) => this.byRow(part));
      return [concat(dParts, 1), sum(dScores, [0])];
    });
  }

  feed(lengths: readonly number[]): Feeds {
    const { heads } = this;
    const longest = Math.max(...lengths);
    const rows = new Int32Array(lengths.length * longest);
    const places = new Int32Array(total(lengths) * heads);
    for (let sequence = 0, row = 0; sequence < lengths.length; sequence++) {
      for (let place = 0; place < lengths[sequence]; place++, row++) {
        rows[sequence * longest + place] = row;
        for (let head = 0; head < heads; head++)
          places[row * heads + head] = (sequence * heads + head) * longest + place;
      }
    }
    return {
      'attention.rows': { data: rows, shape: [lengths.length, 1, longest] },
      'attention.places': { data: places, shape: [total(lengths), heads] },
    };
  }

  /** [rows, parts × width] to parts of [sequences, heads, longest, headWidth]. One gather pads, splits and transposes. */
  private byHead(x: Tensor, parts: number): Tensor[] {
    const { heads } = this;
    const table = reshape(x, [ANY, x.shape[1] / parts / heads]);
    const firsts = multiply(this.rows, constant(integers([parts * heads], [])));
    return range(parts).map((part) =>
      gather(table, add(firsts, constant(integers(range(heads, part * heads), [heads, 1])))),
    );
  }

  private byRow(x: Tensor): Tensor {
    const headWidth = x.shape[3];
    return reshape(gather(reshape(x, [ANY, headWidth]), this.places), [ANY, this.heads * headWidth]);
  }
}
