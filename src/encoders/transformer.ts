import { range } from '../base/lists';
import { add, gelu, multiply, relu } from '../graph/arithmetic';
import { gather } from '../graph/indexing';
import { flip, matmul } from '../graph/matrices';
import { softmax } from '../graph/normalising';
import type { Scope } from '../graph/scope';
import { reshape, SAME, split, transpose, unsqueeze } from '../graph/shapes';
import { ANY, apply, type Feeds, input, integers, type Tensor, type Values } from '../graph/tensor';
import type { TransformerShape } from '../protocol/architecture';
import { type Encoder, feedTokens, PRETRAINED, tokenIds, windows } from './encoder';

/** MPNet's buckets: one for each near distance, then wider and wider ones up to 128, in each direction. */
function distanceBuckets(length: number, buckets: number): Values {
  const side = buckets / 2;
  const exact = buckets / 4;
  const bucketOf = (distance: number): number =>
    distance < exact
      ? distance
      : Math.min(side - 1, exact + Math.floor((Math.log2(distance / exact) / Math.log2(128 / exact)) * exact));
  const table = range(length).flatMap((query) =>
    range(length).map((key) => bucketOf(Math.abs(key - query)) + (key > query ? side : 0)),
  );
  return integers(table, [length, length]);
}

/** From [tokens, 3 × width] of queries, keys and values to [tokens, width]. */
type Attention = (queryKeyValue: Tensor) => Tensor;

/** BERT and its relatives. Their differences in naming and embeddings are ironed out when their weights are loaded. */
export class Transformer implements Encoder {
  readonly width: number;

  constructor(private readonly shape: TransformerShape) {
    this.width = shape.width;
  }

  /** @param extra [tokens, embeddingWidth], added to the embeddings: the way to give the encoder new tokens */
  encode(root: Scope, dropout: number, extra?: Tensor): Tensor {
    const scope = root.within(PRETRAINED);
    const bias = this.attentionBias(scope);
    return this.layers(scope, this.embed(scope, dropout, extra), (projected) => this.attend(projected, bias), dropout);
  }

  /** One sequence needs no padding, which lets ONNX Runtime's fused attention take its quickest path. It has no gradient. */
  encodeAlone(root: Scope): Tensor {
    const { width, heads, relativeBuckets } = this.shape;
    if (relativeBuckets) return this.encode(root, 0);
    const scope = root.within(PRETRAINED);
    const attend = (projected: Tensor): Tensor => {
      const parts = split(unsqueeze(projected, [0]), [width, width, width], 2);
      return reshape(apply('com.microsoft:MultiHeadAttention', parts, { attributes: { num_heads: heads } }), [
        ANY,
        width,
      ]);
    };
    return this.layers(scope, this.embed(scope, 0), attend, 0);
  }

  feed(sequences: readonly number[][]): Feeds {
    const { relativeBuckets } = this.shape;
    const longest = Math.max(...sequences.map((sequence) => sequence.length));
    return {
      ...feedTokens(sequences),
      positions: integers(sequences.flatMap((sequence) => range(sequence.length))),
      ...(relativeBuckets && { buckets: distanceBuckets(longest, relativeBuckets) }),
    };
  }

  private embed(scope: Scope, dropout: number, extra?: Tensor): Tensor {
    const { vocabulary, positions, embeddingWidth, width, epsilon } = this.shape;
    const words = gather(scope.weight('words', [vocabulary, embeddingWidth]), tokenIds);
    const places = gather(scope.weight('positions', [positions, embeddingWidth]), input('positions', [ANY], 'int32'));
    const x = scope.dropout(
      scope.normalise('embeddingNorm', add(extra ? add(words, extra) : words, places), epsilon),
      dropout,
    );
    return embeddingWidth === width ? x : scope.dense('projection', x, width);
  }

  private attentionBias(scope: Scope): Tensor {
    const { relativeBuckets, heads } = this.shape;
    const padding = unsqueeze(windows.penalty(), [1, 2]); // [windows, 1, 1, keys]
    if (!relativeBuckets) return padding;
    const relative = gather(
      scope.weight('relativeBias', [relativeBuckets, heads]),
      input('buckets', [ANY, ANY], 'int32'),
    );
    return add(padding, transpose(relative, [2, 0, 1])); // [windows, heads, queries, keys]
  }

  private layers(scope: Scope, embedded: Tensor, attend: Attention, dropout: number): Tensor {
    return range(this.shape.layers).reduce(
      (x, layer) => this.layer(scope.within(String(layer)), x, attend, dropout),
      embedded,
    );
  }

  private layer(scope: Scope, x: Tensor, attend: Attention, dropout: number): Tensor {
    const { width, intermediate, epsilon, activation } = this.shape;
    const attended = scope.dense('attentionOutput', attend(scope.dense('queryKeyValue', x, 3 * width)), width);
    const y = scope.normalise('attentionNorm', add(x, scope.dropout(attended, dropout)), epsilon);
    const inner = { gelu, relu }[activation](scope.dense('intermediate', y, intermediate));
    return scope.normalise('outputNorm', add(y, scope.dropout(scope.dense('output', inner, width), dropout)), epsilon);
  }

  private attend(queryKeyValue: Tensor, bias: Tensor): Tensor {
    const { width, heads } = this.shape;
    const headWidth = width / heads;
    const projected = reshape(windows.pad(queryKeyValue), [SAME, SAME, 3 * heads, headWidth]);
    const [query, key, value] = split(transpose(projected, [0, 2, 1, 3]), [heads, heads, heads], 1); // [windows, heads, tokens, headWidth]
    const weights = softmax(add(matmul(multiply(query, headWidth ** -0.5), flip(key)), bias));
    return windows.unpad(reshape(transpose(matmul(weights, value), [0, 2, 1, 3]), [SAME, SAME, width]));
  }
}
