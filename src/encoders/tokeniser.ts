import { Tokenizer } from '@huggingface/tokenizers';
import { LRUCache } from 'lru-cache';
import type { Span } from '../text/span';

/** Bounds on one word, so that a run of junk costs little and always fits in a window. */
const [MOST_CHARACTERS, MOST_PIECES] = [101, 24];

/**
 * Turns words into token ids one at a time. The library gives no offsets, and this way every token
 * belongs to exactly one of our words.
 */
export class Tokeniser {
  /** The tokens around a sequence, such as [CLS] and [SEP]. */
  readonly opening: number;
  readonly closing: number;
  private readonly inner: Tokenizer;
  private readonly cache = new LRUCache<string, number[]>({ max: 30_000 });

  /** @param definition the content of a `tokenizer.json` */
  constructor(definition: object) {
    this.inner = new Tokenizer(definition, {});
    [this.opening, this.closing] = this.inner.encode('').ids;
  }

  /** At least one token for each word. */
  pieces(text: string, word: Span): number[] {
    // Byte-level vocabularies spell a word differently after a space.
    const space = /\s/.test(text.charAt(word.start - 1)) ? ' ' : '';
    const spelling = space + text.slice(word.start, Math.min(word.end, word.start + MOST_CHARACTERS));
    let ids = this.cache.get(spelling);
    if (!ids) {
      ids = this.inner.encode(spelling, { add_special_tokens: false }).ids.slice(0, MOST_PIECES);
      if (ids.length === 0) ids = [this.inner.model?.unk_token_id ?? this.closing];
      this.cache.set(spelling, ids);
    }
    return ids;
  }
}

/** The `tokenizer.json` that a BERT-style `vocab.txt` stands for. */
export function wordPieceDefinition(vocabulary: readonly string[], statedLowercase?: boolean): object {
  // BioBERT and GloVe state no case, but only a cased vocabulary has capitalised words.
  const lowercase = statedLowercase ?? !vocabulary.some((piece) => /^[A-Z][a-z]/.test(piece));
  const vocab = Object.fromEntries(vocabulary.map((piece, id) => [piece, id]));
  return {
    added_tokens: [],
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      strip_accents: null,
      lowercase,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: { type: 'BertProcessing', cls: ['[CLS]', vocab['[CLS]']], sep: ['[SEP]', vocab['[SEP]']] },
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      max_input_chars_per_word: 100,
      vocab,
    },
  };
}
