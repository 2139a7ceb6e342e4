import assert from 'node:assert/strict';
import { withDefaults } from '../../src/protocol/recipes';
import { textOf } from '../../src/text/span';
import { augmented } from '../../src/training/swap-outcomes';
import { COMET_PHRASES, inventedCorpus } from '../support/corpus';

const swapped = (records, settings = {}, corpus = {}) =>
  augmented(
    { name: 'corpus', records, ...corpus },
    withDefaults({ recipe: 'joint', train: [], dev: [], epochs: 3, swapOutcomes: 0.9, ...settings }),
  );

describe('swapping outcomes', () => {
  const records = inventedCorpus(20);

  it('puts another outcome of the same type in its place, and moves every later span with the text', () => {
    const around = ({ text, sentences, outcomes }) =>
      sentences.map((sentence) => {
        const inside = outcomes.find(({ start }) => start === sentence.start);
        return [text.slice(inside?.end ?? sentence.start, sentence.end), sentence.labels, inside?.labels];
      });
    const copies = swapped(records).records;
    for (const [index, copy] of copies.entries()) {
      assert.deepEqual(around(copy), around(records[index % 20]));
      for (const span of copy.outcomes) assert.deepEqual(span.labels, [COMET_PHRASES[textOf(copy.text, span)]]);
    }
    assert.ok(copies.filter(({ text }, index) => text !== records[index % 20].text).length > 10);
  });

  it('makes a copy for each time that an abstract is taken, the same for the same seed', () => {
    const { records: copies, perEpoch } = swapped(records);
    assert.deepEqual([copies.length, perEpoch], [60, 20]);
    assert.notDeepEqual(copies.slice(0, 20), copies.slice(20, 40));
    assert.deepEqual(swapped(records).records, copies);
    assert.notDeepEqual(swapped(records, { seed: 2 }).records, copies);
    assert.equal(swapped(records, {}, { perEpoch: 15, untilEpoch: 2 }).records.length, 40);
    assert.equal(swapped(records, { swapOutcomes: 0 }).records, records);
  });

  it("leaves an outcome within an instrument's name, and keeps a sentence's capital", () => {
    const record = {
      id: '1',
      text: 'Worry fell on the Beck Depression Inventory, as did low mood.',
      outcomes: [
        { start: 0, end: 5 },
        { start: 23, end: 33 },
        { start: 52, end: 60 },
      ],
      instruments: [{ start: 18, end: 43 }],
    };
    const copies = swapped([record], { epochs: 30 }).records;
    for (const { text, instruments } of copies) assert.equal(textOf(text, instruments[0]), 'Beck Depression Inventory');
    assert.deepEqual(
      new Set(copies.map(({ text, outcomes }) => textOf(text, outcomes[0]))),
      new Set(['Worry', 'Depression', 'Low mood']),
    );
  });
});
