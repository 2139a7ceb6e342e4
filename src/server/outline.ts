import { type DocumentSymbol, SymbolKind } from 'vscode-languageserver';
import { counted } from '../base/wording';
import { describeCitation } from '../text/citation';
import { findLabel, nameOf, topLevelTypes } from '../text/scheme';
import type { MarkedDocument } from './marked-document';
import type { Display } from './marking-queue';

const LONGEST_NAME = 100;

/** The editor refuses a whole outline if one name in it is blank. */
function symbolName(text: string): string {
  const name = text.slice(0, LONGEST_NAME).replace(/\s+/g, ' ').trim() || 'Untitled';
  return text.length > LONGEST_NAME ? `${name}…` : name;
}

export function outlineOf(document: MarkedDocument, display: Display | undefined): DocumentSymbol[] {
  return document.records.map((record) => {
    const marks = document.marksOf(record);
    const children = (display?.outcomesOf(marks) ?? []).flatMap((outcome): DocumentSymbol[] => {
      const [range, scheme] = [document.wholeRangeOf(record, outcome), display?.schemes.outcomes];
      if (!range || !scheme) return [];
      const detail = topLevelTypes(scheme, outcome)
        .map((id) => nameOf(findLabel(scheme, id)))
        .join(', ');
      return [{ name: symbolName(outcome.text), detail, kind: SymbolKind.Field, range, selectionRange: range }];
    });
    const { firstAuthor, year } = record.citation;
    const detail = [describeCitation({ firstAuthor, year }), marks && counted(children.length, 'outcome')]
      .filter(Boolean)
      .join(' · ');
    const range = document.rangeOf(record.place);
    return {
      name: symbolName(record.title || record.content.text),
      detail,
      kind: SymbolKind.File,
      range,
      selectionRange: { start: range.start, end: range.start },
      children,
    };
  });
}
