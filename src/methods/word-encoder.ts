import { chunks, offsetsOf, total } from '../base/lists';
import { BiLstmEncoder } from '../encoders/bilstm';
import type { Encoder } from '../encoders/encoder';
import type { Tokeniser } from '../encoders/tokeniser';
import { Transformer } from '../encoders/transformer';
import { gather } from '../graph/indexing';
import type { Scope } from '../graph/scope';
import { ANY, type Feeds, type Floats, input, integers, type Tensor } from '../graph/tensor';
import type { AbstractArchitecture } from '../protocol/architecture';
import type { Device } from '../protocol/devices';
import type { Run } from './network';
import type { Passage } from './passage';

/** Words, each as its tokens. */
type Stretch = number[][];

/** A passage as the encoder sees it. */
export interface Reading {
  windows: number[][];
  /** For each word, where its first token is among those of all the windows. */
  firstTokens: number[];
}

function tokensIn(stretch: Stretch): number {
  return total(stretch.map((word) => word.length));
}

/** Halves an over-long sentence until its parts fit. */
function fitted(sentence: Stretch, room: number): Stretch[] {
  if (tokensIn(sentence) <= room) return [sentence];
  return chunks(sentence, Math.ceil(sentence.length / 2)).flatMap((half) => fitted(half, room));
}

/** Joins sentences into windows of about equal length, which pad less and leave no sentence without context. */
function joined(sentences: Stretch[], room: number): Stretch[] {
  const windows: Stretch[] = [];
  let left = total(sentences.map(tokensIn));
  let [length, target] = [0, 0];
  for (const sentence of sentences) {
    const size = tokensIn(sentence);
    const restFits = length + left <= room;
    if (windows.length === 0 || length + size > room || (!restFits && length + size / 2 > target)) {
      windows.push([]);
      length = 0;
      target = left / Math.ceil(left / room);
    }
    windows[windows.length - 1].push(...sentence);
    length += size;
    left -= size;
  }
  return windows;
}

/** Gives each word of a passage a vector: the encoder's output at its first token. */
export class WordEncoder {
  readonly width: number;
  private readonly encoder: Encoder;

  constructor(
    private readonly layout: Pick<AbstractArchitecture, 'encoder' | 'unit' | 'window'>,
    private readonly tokeniser: Tokeniser,
  ) {
    this.encoder =
      layout.encoder.kind === 'transformer' ? new Transformer(layout.encoder) : new BiLstmEncoder(layout.encoder);
    this.width = this.encoder.width;
  }

  read({ text, sentences }: Passage): Reading {
    const { tokeniser } = this;
    const room = this.layout.window - 2;
    const parts = sentences.flatMap(({ words }) =>
      fitted(
        words.map((word) => tokeniser.pieces(text, word)),
        room,
      ),
    );
    const stretches = this.layout.unit === 'sentence' ? parts : joined(parts, room);
    const windows = stretches.map((words) => [tokeniser.opening, ...words.flat(), tokeniser.closing]);
    const starts = offsetsOf(windows.map((window) => window.length));
    const firstTokens = stretches.flatMap((words, index) =>
      offsetsOf(words.map((word) => word.length)).map((offset) => starts[index] + 1 + offset),
    );
    return { windows, firstTokens };
  }

  /** [words, width] */
  vectors(scope: Scope, dropout = 0): Tensor {
    return gather(this.encoder.encode(scope, dropout), input('firstTokens', [ANY], 'int32'));
  }

  /** [tokens, width], for one window at inference. */
  window(scope: Scope, device: Device): Tensor {
    return (device === 'cpu' ? this.encoder.encodeAlone?.(scope) : undefined) ?? this.encoder.encode(scope, 0);
  }

  /** The words' vectors, from running the `window` graph on one window after another, so that none is padded. */
  async infer(passage: Passage, run: Run): Promise<Floats> {
    const { windows, firstTokens } = this.read(passage);
    const { width } = this;
    const data = new Float32Array(firstTokens.length * width);
    let [word, start] = [0, 0];
    for (const window of windows) {
      const { states } = await run(this.encoder.feed([window]));
      for (; firstTokens[word] < start + window.length; word++) {
        const row = (firstTokens[word] - start) * width;
        data.set(states.data.subarray(row, row + width), word * width);
      }
      start += window.length;
    }
    return { data, shape: [firstTokens.length, width] };
  }

  feed(readings: readonly Reading[]): Feeds {
    const starts = offsetsOf(readings.map((reading) => tokensIn(reading.windows)));
    return {
      ...this.encoder.feed(readings.flatMap((reading) => reading.windows)),
      firstTokens: integers(
        readings.flatMap((reading, index) => reading.firstTokens.map((token) => starts[index] + token)),
      ),
    };
  }
}
