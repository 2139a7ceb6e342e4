import type { Hover, Position } from 'vscode-languageserver';
import { percentage } from '../base/wording';
import type { Outcome, Sentence } from '../text/record';
import { findLabel, type Label, nameOf, type Scheme, topLevelTypes } from '../text/scheme';
import { contains, sameBounds, textOf } from '../text/span';
import { wordsOf } from '../text/words';
import type { MarkedDocument } from './marked-document';
import type { MarkingQueue } from './marking-queue';

const BAR_LENGTH = 10;
const DECIDING_WORDS = 3;

/** Text from a file or a model folder must never become a link, an image or formatting. */
function literal(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>()#|~&!$@]|:(?=\/)|(?<=www)\./gi, '\\$&');
}

function labelLine(kind: string, label: Label): string {
  const name = label.name && /^P\d+$/.test(label.id) ? `${label.name} (${label.id})` : nameOf(label);
  return `${kind}: **${literal(name)}**${label.description ? ` — ${literal(label.description)}` : ''}`;
}

function decidingWords(scheme: Scheme, outcome: Outcome): string[] {
  const weights = outcome.attention?.[topLevelTypes(scheme, outcome)[0]] ?? [];
  const words = wordsOf(outcome.text).map((word, index) => ({
    text: textOf(outcome.text, word),
    weight: weights[index],
  }));
  if (weights.length < 2) return [];
  const heaviest = words.sort((a, b) => b.weight - a.weight).slice(0, DECIDING_WORDS);
  return [`Typed by: ${heaviest.map(({ text, weight }) => `${literal(text)} ${percentage(weight)}`).join(', ')}`];
}

function outcomeMarkdown(scheme: Scheme, outcome: Outcome): string {
  const [labelKind, parentKind] = scheme.name === 'COMET' ? ['Domain', 'Core area'] : ['Label', 'Group'];
  const lines = [
    ...outcome.labels.map((id) => labelLine(labelKind, findLabel(scheme, id))),
    ...outcome.areas.map((id) => labelLine(parentKind, { id: nameOf(findLabel(scheme, id)) })),
    `Confidence: **${percentage(outcome.confidence)}**`,
    ...decidingWords(scheme, outcome),
  ];
  return `**${literal(outcome.text)}**\n\n${lines.join('  \n')}`;
}

function sentenceMarkdown(scheme: Scheme, sentence: Sentence): string {
  const rows = scheme.labels.map((label) => {
    const [name, score] = [literal(nameOf(label)), sentence.scores[label.id]];
    const emphasis = sentence.labels.includes(label.id) ? '**' : '';
    return `| ${emphasis}${name}${emphasis} | ${emphasis}${percentage(score)}${emphasis} | ${'▮'.repeat(Math.round(score * BAR_LENGTH))} |`;
  });
  return [`| ${sentence.heading ? 'Heading' : 'Sentence'} | | |`, '|:--|--:|:--|', ...rows].join('\n');
}

export async function hoverAt(
  document: MarkedDocument,
  position: Position,
  queue: MarkingQueue,
): Promise<Hover | null> {
  const [{ record, offset }, { display }] = [document.locate(position), queue];
  if (!record || offset === undefined || !display) return null;
  const marks = document.marksOf(record);
  const outcome = display.outcomesOf(marks).find((span) => contains(span, offset));
  if (outcome) {
    const range = document.wholeRangeOf(record, outcome);
    const explained = (await queue.explain(record).catch(() => undefined))?.outcomes.find((span) =>
      sameBounds(span, outcome),
    );
    return {
      range,
      contents: { kind: 'markdown', value: outcomeMarkdown(display.schemes.outcomes, explained ?? outcome) },
    };
  }
  const sentence = marks?.sentences.find((span) => contains(span, offset));
  return sentence
    ? {
        range: document.wholeRangeOf(record, sentence),
        contents: { kind: 'markdown', value: sentenceMarkdown(display.schemes.sentences, sentence) },
      }
    : null;
}
