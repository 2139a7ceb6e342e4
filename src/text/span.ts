import { firstWhere } from '../base/lists';

/** A stretch of text in UTF-16 code units, end exclusive. */
export interface Span {
  start: number;
  end: number;
}

export function textOf(text: string, span: Span): string {
  return text.slice(span.start, span.end);
}

export function boundsOf({ start, end }: Span): Span {
  return { start, end };
}

export function sharedLength(a: Span, b: Span): number {
  return Math.max(0, Math.min(a.end, b.end) - Math.max(a.start, b.start));
}

export function overlaps(a: Span, b: Span): boolean {
  return sharedLength(a, b) > 0;
}

export function sameBounds(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

export function contains(span: Span, offset: number): boolean {
  return span.start <= offset && offset < span.end;
}

export function byPosition(a: Span, b: Span): number {
  return a.start - b.start || a.end - b.end;
}

export function trimmed(text: string, span: Span): Span {
  const inner = textOf(text, span);
  const start = span.end - inner.trimStart().length;
  return { start, end: start + inner.trim().length };
}

/** The indices of those `pieces`, which are in order and apart, that `span` overlaps. */
export function indicesWithin(pieces: readonly Span[], span: Span): Span {
  return {
    start: firstWhere(pieces, (piece) => piece.end > span.start),
    end: firstWhere(pieces, (piece) => piece.start >= span.end),
  };
}

/** Those `pieces`, which are in order and apart, that `span` overlaps. */
export function piecesWithin<T extends Span>(pieces: readonly T[], span: Span): T[] {
  const { start, end } = indicesWithin(pieces, span);
  return pieces.slice(start, end);
}

/** A stretch of text as its marks, which are in order and apart, and the plain text between them. */
export function interleaved<Mark extends Span, T>(
  text: string,
  within: Span,
  marks: readonly Mark[],
  plain: (words: string) => T,
  marked: (mark: Mark) => T,
): T[] {
  const inside = piecesWithin(marks, within);
  const pieces = inside.flatMap((mark, index) => [
    plain(text.slice(inside[index - 1]?.end ?? within.start, mark.start)),
    marked(mark),
  ]);
  return [...pieces, plain(text.slice(inside.at(-1)?.end ?? within.start, within.end))];
}
