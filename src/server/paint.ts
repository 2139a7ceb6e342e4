import type { Paint } from '../protocol/editor';
import { findLabel, nameOf, type Scheme, typeIndex } from '../text/scheme';
import type { MarkedDocument } from './marked-document';
import type { Display } from './marking-queue';

/** Records this near the screen are painted too, so that scrolling finds them ready. */
export const PAINT_MARGIN = 6;

const SHORT_NAMES = new Map([
  ['population', 'Pop'],
  ['intervention', 'Int'],
  ['background', 'Bkg'],
  ['outcome', 'Out'],
  ['study design', 'Design'],
]);

function tagText(scheme: Scheme, labels: readonly string[]): string {
  return labels.map((id) => SHORT_NAMES.get(id) ?? nameOf(findLabel(scheme, id)).slice(0, 12)).join('+');
}

/** The marks near the screen. The host's work is thereby the same for 5,000 records as for five. */
export function paintOf(document: MarkedDocument, display: Display | undefined): Paint {
  const paint: Paint = { uri: document.text.uri, version: document.text.version, outcomes: [], tags: [], headings: [] };
  if (!display) return paint;
  for (const record of document.recordsInView(PAINT_MARGIN)) {
    const marks = document.marksOf(record);
    for (const outcome of display.outcomesOf(marks)) {
      paint.outcomes.push({
        ranges: document.rangesOf(record, outcome),
        style: typeIndex(display.schemes.outcomes, outcome),
      });
    }
    for (const sentence of marks?.sentences ?? []) {
      const ranges = document.rangesOf(record, sentence);
      if (sentence.heading) paint.headings.push(...ranges);
      else if (ranges.length > 0)
        paint.tags.push({ range: ranges[0], text: tagText(display.schemes.sentences, sentence.labels) });
    }
  }
  return paint;
}
