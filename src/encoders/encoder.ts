import type { Scope } from '../graph/scope';
import { Sequences } from '../graph/sequences';
import { ANY, type Feeds, input, integers, type Tensor } from '../graph/tensor';

/** The prefix of every pretrained weight's name. */
export const PRETRAINED = 'encoder';
export const WORD_EMBEDDINGS = `${PRETRAINED}.words`;

export const tokenIds: Tensor = input('tokens', [ANY], 'int32');
/** Tokens, by the sequence that the encoder reads them in. */
export const windows: Sequences = new Sequences('windows');

/** Each is [tokens, width]. */
export interface States {
  last: Tensor;
  /** What went into each layer, so the first is the embeddings. */
  earlier: Tensor[];
}

export interface Encoder {
  readonly width: number;
  /** For the sequences laid end to end. */
  encode(scope: Scope, dropout: number): States;
  /** The same for a single sequence at inference, where that can be done more quickly on the CPU. */
  encodeAlone?(scope: Scope): States;
  feed(sequences: readonly number[][]): Feeds;
}

export function feedTokens(sequences: readonly number[][]): Feeds {
  return { tokens: integers(sequences.flat()), ...windows.feed(sequences.map((sequence) => sequence.length)) };
}
