import { indicesWithin, type Span } from './span';

/** Each word begins a span, is inside one, or is outside all. */
export const TAGS = ['B', 'I', 'O'] as const;
export type Tag = (typeof TAGS)[number];

export function tagWords(words: readonly Span[], spans: readonly Span[]): Tag[] {
  const tags = words.map((): Tag => 'O');
  for (const span of spans) {
    const { start, end } = indicesWithin(words, span);
    if (start < end) tags.fill('I', start, end)[start] = 'B';
  }
  return tags;
}

/** The runs of tags that make spans, as word indices. An I after an O opens a span. */
export function taggedRuns(tags: readonly Tag[]): Span[] {
  const runs: Span[] = [];
  tags.forEach((tag, index) => {
    const open = runs.at(-1);
    if (tag === 'I' && open?.end === index) open.end++;
    else if (tag !== 'O') runs.push({ start: index, end: index + 1 });
  });
  return runs;
}
