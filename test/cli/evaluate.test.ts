import assert from 'node:assert/strict';
import { range } from '../../src/base/lists';
import { seededRandom } from '../../src/base/random';
import { calibrationError, fitCalibration } from '../../src/evaluation/calibration';
import { recordOfSentences } from '../../src/formats/corpora/importer';
import { calibrated } from '../../src/text/calibration';
import { annotated, failsWith, jsonFrom, succeeds } from '../support/cli';
import { DEV_FILE, inventedCorpus, tinyRun } from '../support/corpus';
import { fixture, jsonIn, scratchFile } from '../support/files';
import { assertClose } from '../support/graph';

const reference = jsonIn(fixture('scores.json'));
const [gold, predicted, typed] = ['gold', 'predicted', 'typed'].map((name) =>
  scratchFile(`${name}.jsonl`, reference[name]),
);

function assertScores(actual, expected) {
  for (const key of Object.keys(expected)) assertClose([actual[key]], [expected[key]], 1e-5, key);
}

describe('evaluate', () => {
  it("gives scikit-learn's and seqeval's numbers, each within its interval", async () => {
    const report = await jsonFrom('evaluate', gold, '--predictions', predicted);
    assertScores(report, reference.headline);
    for (const key of Object.keys(reference.headline))
      assert.ok(report.intervals[key][0] < report[key] && report[key] < report.intervals[key][1], key);
    assert.equal(report.spans.exact.support, reference.gold.flatMap(({ outcomes }) => outcomes).length);
  });

  it("gives each label's F1 an interval, from the draws that hold the label", async () => {
    const record = (id, label) => ({ id, text: 'It fell.', sentences: [{ start: 0, end: 8, labels: [label] }] });
    const file = (name, labels) =>
      scratchFile(
        name,
        labels.map((label, index) => record(`r${index}`, label)),
      );
    const right = file('right.jsonl', ['population', 'outcome', 'outcome', 'other']);
    const given = file('given.jsonl', ['population', 'outcome', 'other', 'other']);
    const { byLabel } = (await jsonFrom('evaluate', right, '--predictions', given)).detail.sentences;
    assert.deepEqual(byLabel.population.f1Interval, [100, 100]);
    assert.deepEqual(byLabel.outcome.f1Interval, [0, 100]);
    assert.equal(byLabel.background.f1Interval, undefined);
  });

  it("gives scikit-learn's numbers for types on given spans, and null for what was not predicted", async () => {
    const report = await jsonFrom('evaluate', gold, '--predictions', typed);
    assertScores(report.ranking, reference.ranking);
    assertScores(report, { givenSpanMacroF1: reference.givenSpanMacroF1 });
    assert.equal(report.rocAuc, null);
  });

  it('finds a real difference between two systems, and none between a system and itself', async () => {
    const against = async (rival) =>
      (await jsonFrom('evaluate', gold, '--predictions', predicted, '--compare', rival)).comparison.exactF1;
    assert.deepEqual(await against(predicted), { difference: 0, interval: [0, 0], p: 1 });
    const { difference, p } = await against(gold);
    assert.ok(Math.abs(difference - (reference.headline.exactF1 - 100)) < 1e-3 && p < 0.01);
  });

  it("sorts span errors into the paper's kinds", async () => {
    const text = 'hospitalised death, hospital stay, disease-free survival (DFS), pain, aspirin, cost';
    const spans = (...phrases) =>
      phrases.map((phrase) => ({
        start: text.lastIndexOf(phrase),
        end: text.lastIndexOf(phrase) + phrase.length,
        labels: ['P0'],
      }));
    const right = scratchFile('gold.jsonl', [
      { text, outcomes: spans('hospitalised death', 'hospital stay', 'disease-free survival (DFS)', 'pain', 'cost') },
    ]);
    const found = scratchFile('found.jsonl', [
      {
        text,
        outcomes: [
          ...spans('death', 'hospital', 'stay', 'disease-free survival', 'aspirin'),
          { ...spans('cost')[0], labels: ['P34'] },
        ],
      },
    ]);
    const { errors, typedExactF1, exactF1 } = await jsonFrom('evaluate', right, '--predictions', found);
    assert.deepEqual(Object.keys(errors), [
      'partial',
      'split',
      'droppedAbbreviation',
      'missed',
      'wrongType',
      'spurious',
    ]);
    assert.deepEqual([Math.round(exactF1), typedExactF1], [18, 0]);
    assert.match(
      (await succeeds(['evaluate', right, '--predictions', found])).stdout,
      /gold "hospitalised death".*predicted "death"/,
    );
  });

  it('refuses predictions that leave a record out', async () => {
    const some = scratchFile('some.jsonl', inventedCorpus(3, 'dev'));
    await failsWith(1, /no prediction for record dev-3/, ['evaluate', DEV_FILE, '--predictions', some]);
  });

  it("naive Bayes gives scikit-learn's probabilities", async () => {
    const { sentences, holds, scores } = reference.bayes;
    const file = scratchFile(
      'bayes.jsonl',
      sentences.map((text, index) =>
        recordOfSentences(String(index), [{ text, labels: [holds[index] ? 'outcome' : 'other'] }]),
      ),
    );
    const records = await annotated(
      file,
      '--model',
      await tinyRun({ recipe: 'naive-bayes', train: [file], dev: [file] }),
    );
    assertClose(
      records.map((record) => record.sentences[0].scores.outcome),
      scores,
      2e-4,
    );
  });
});

describe('calibration', () => {
  it('brings scores that are too sure back to their true rates', () => {
    const random = seededRandom('calibration');
    const cases = range(4000)
      .map(random)
      .map((chance) => ({ label: '', holds: random() < chance, score: calibrated(chance, { slope: 3, shift: 1 }) }));
    const fitted = fitCalibration(cases);
    assertClose([fitted.slope, fitted.shift], [1 / 3, -1 / 3], 0.07);
    assert.ok(calibrationError(cases) > 0.1);
    assert.ok(calibrationError(cases.map((item) => ({ ...item, score: calibrated(item.score, fitted) }))) < 0.03);
  });
});
