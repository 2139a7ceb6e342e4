import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { succeeds } from '../support/cli';
import { inventedCorpus, manifestOfRun, TINY_ENCODER, tinyRun } from '../support/corpus';
import { useEditor } from '../support/editor';
import { eventually, jsonIn } from '../support/files';

describe('the side panel, in the real editor', () => {
  const editor = useEditor((editor) => {
    editor.file('train.jsonl', inventedCorpus(40));
    editor.file('dev.jsonl', [
      ...inventedCorpus(10, 'dev'),
      { text: 'We saw <img src=x> there.', outcomes: [{ start: 8, end: 22, labels: ['P0'] }] },
    ]);
    editor.file('broken.jsonl', '{"text": ');
    editor.file(
      'source.jsonl',
      inventedCorpus(20, 'source', {
        Mortality: 'Death',
        'Quality of life': '<b>Living</b>',
        'Adverse events': 'Harm',
      }),
    );
    editor.file('example.abstract', 'The primary outcome was quality of life.');
  });
  const [view, panel] = (['view', 'panel'] as const).map((which) => () => editor.webview(which));
  const button = (name) => panel().getByRole('button', { name, exact: true });
  const field = (label) => panel().getByLabel(label, { exact: true });
  const enter = async (label, text) => {
    await field(label).fill(String(text));
    await field(label).blur();
  };
  const lossPoints = async () =>
    Number(/(\d+) points?/.exec(await panel().getByRole('img', { name: /^Loss/ }).getAttribute('aria-label'))[1]);
  const runFolder = (name) => path.join(editor.folder, 'runs', name);

  async function assertAccessible(webview) {
    const frame = await (await webview.locator('body').elementHandle()).ownerFrame();
    await frame.evaluate(axe.source);
    const { violations } = await frame.evaluate('axe.run({ preload: false })');
    assert.deepEqual(
      violations
        .filter(({ impact }) => /serious|critical/.test(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }

  it('says what to do when there are no runs, and shows errors at their fields', async () => {
    await editor.run('Outcome Lens: Focus on Training View');
    await view().getByText('No runs yet').waitFor();
    await view().getByRole('button', { name: 'New Training Run' }).click();
    await button('Start').click();
    await panel()
      .locator('.field', { hasText: /Training data.*Add at least one file/ })
      .waitFor();
    await field('Training data').selectOption({ label: 'train.jsonl' });
    await field('Dev data').selectOption({ label: 'broken.jsonl' });
    await panel()
      .locator('.field', { hasText: /Dev data.*broken\.jsonl, line 1/ })
      .waitFor();
    await panel().getByText('More settings').click();
    await enter('Dropout', 'much');
    await panel()
      .locator('.field', { hasText: /Dropout.*expected number/ })
      .waitFor();
    await assertAccessible(panel());
  });

  it('starts a run from the form, after an estimate, and its curve grows', async () => {
    await button('Remove broken.jsonl').click();
    await field('Dev data').selectOption({ label: 'dev.jsonl' });
    const settings = {
      Encoder: TINY_ENCODER,
      Name: 'tiny',
      Dropout: 0.01,
      Epochs: 45,
      'Learning rate of the encoder': 0.01,
      'Learning rate of the heads': 0.01,
    };
    for (const [label, value] of Object.entries(settings)) await enter(label, value);
    await panel()
      .getByText(/Roughly .* nothing to download/)
      .waitFor();
    await button('Start').click();
    const first = await lossPoints();
    await eventually('the curve to grow', async () => (await lossPoints()) > first);
    await panel()
      .getByText(/running · \d+% · \d+ tokens\/s · .* left/)
      .waitFor();
  });

  it('stops and resumes it', async () => {
    await button('Stop').click();
    await panel()
      .getByText(/joint · stopped/)
      .waitFor();
    await button('Resume').click();
    await panel()
      .getByText(/joint · running/)
      .waitFor();
  });

  it('shows it as interrupted after a reload, and resumes to the model that train --config makes from the same file', async () => {
    await editor.reload();
    await view()
      .getByText(/joint · interrupted/)
      .waitFor();
    await view().getByRole('button', { name: 'Resume: tiny' }).click();
    const unbroken = path.join(editor.folder, 'elsewhere', 'unbroken');
    await succeeds(['train', '--config', path.join(runFolder('tiny'), 'config.json'), '--output', unbroken]);
    await eventually(
      'both runs to show as finished',
      async () =>
        (await view()
          .getByText(/joint · finished/)
          .count()) === 2,
    );
    assert.deepEqual(manifestOfRun(runFolder('tiny')).files, manifestOfRun(unbroken).files);
    await assertAccessible(view());
  }).timeout(400_000);

  it("shows its scores beside the current model's, and its errors as text", async () => {
    await view().getByRole('button', { name: 'tiny', exact: true }).click();
    await panel().getByRole('columnheader', { name: 'In use: Default' }).waitFor();
    await panel()
      .getByRole('row', { name: /F1: Mortality \d/ })
      .waitFor();
    await panel()
      .getByRole('img', { name: /Confusion of outcome types/ })
      .waitFor();
    await panel()
      .getByText(/^\d+ × /)
      .first()
      .click();
    await panel().locator('dd', { hasText: '<img src=x>' }).first().waitFor({ state: 'attached' });
    await assertAccessible(panel());
    await button('Save Scores on dev as CSV').click();
    await editor.answerPath(path.join(editor.folder, 'scores.csv'));
    await eventually(
      'the scores',
      () =>
        existsSync(path.join(editor.folder, 'scores.csv')) &&
        /"exact F1",\d/.test(readFileSync(path.join(editor.folder, 'scores.csv'), 'utf8')),
    );
  });

  it('uses the model, and goes back to the default in one click', async () => {
    await button('Use This Model').click();
    await editor.show('example.abstract');
    await editor.status(/Outcome Lens · tiny · CPU/);
    await view().getByRole('button', { name: 'Use Default Model', exact: true }).click();
    await editor.status(/Outcome Lens · Default · CPU/);
    await editor.mark('quality of life');
  });

  it('shows attention for the sentence under the cursor', async () => {
    await editor.lens('Show Attention');
    await panel()
      .getByRole('img', { name: /B: begins an outcome.*Life impact: (quality|of|life)/ })
      .waitFor();
    await assertAccessible(panel());
    await editor.run('View: Close All Editors');
  });

  it('compares runs, builds an ensemble, and asks before deleting it', async () => {
    await editor.lens('Compare Runs');
    await panel()
      .getByRole('img', { name: /Runs by epoch.*unbroken.*tiny/ })
      .waitFor();
    await assertAccessible(panel());
    await button('Build Ensemble').click();
    await panel()
      .getByText(/ensemble · finished/)
      .waitFor();
    await button('Delete').click();
    const dialog = editor.page.locator('.monaco-dialog-box', { hasText: 'Delete the run "ensemble"' });
    await dialog.waitFor();
    assert.ok(existsSync(runFolder('ensemble')));
    await dialog.getByRole('button', { name: 'Delete' }).click();
    await eventually('the folder to go', () => !existsSync(runFolder('ensemble')));
  });

  it('aligns two corpora, overrules a mapping, and goes on to merge and train', async () => {
    await editor.lens('Align Corpora');
    await field('Source').selectOption({ label: 'source.jsonl' });
    await field('Reference').selectOption({ label: 'train.jsonl' });
    await enter('Encoder', TINY_ENCODER);
    await button('Align').click();
    await panel()
      .getByRole('button', { name: /^<b>Living<\/b> to P30: 0\.\d{3}/ })
      .click();
    await panel().locator('.examples mark', { hasText: 'Quality of life' }).waitFor();
    await field('Harm maps to').selectOption('no type');
    await panel().getByRole('row', { name: 'no type 0 20 20' }).waitFor();
    await assertAccessible(panel());
    await button('Merge and Train').click();
    await panel()
      .getByText(path.join('corpora', 'merged', 'train.jsonl'))
      .waitFor();
    await panel()
      .getByText(/Roughly/)
      .waitFor();
    assert.equal(jsonIn(path.join(editor.folder, 'corpora', 'merged', 'mapping.json')).Harm, null);
  });
});

describe('Restricted Mode, in the real editor', () => {
  const editor = useEditor(async (editor) => {
    editor.file('example.abstract', 'The primary outcome was quality of life.');
    cpSync(path.join(await tinyRun(), 'model'), path.join(editor.folder, 'model'), { recursive: true });
    return { trusted: false, settings: { 'outcomeLens.outcomeModel': 'model' } };
  });

  it('marks with the default model, and asks for trust before a workspace model or training', async () => {
    await editor.show('example.abstract');
    await editor.mark('quality of life');
    await editor.status(/Outcome Lens · Default · CPU/);
    await editor.lens('Choose Model');
    await editor.pick('run');
    await editor.notice(/needs a trusted workspace/).waitFor();
    await editor.lens('New Training Run');
    await editor.webview('panel').getByRole('button', { name: 'Manage Workspace Trust' }).waitFor();
  });
});
