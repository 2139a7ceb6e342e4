import { type Span, textOf } from './span';

const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*|\S/gu;

/** Words are runs of letters and digits, or single other marks. */
export function wordsOf(text: string, within: Span = { start: 0, end: text.length }): Span[] {
  return Array.from(textOf(text, within).matchAll(WORD), (match) => ({
    start: within.start + match.index,
    end: within.start + match.index + match[0].length,
  }));
}

/** Text as databases agree on it: without case, accents, spaces or punctuation. */
export function comparable(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
