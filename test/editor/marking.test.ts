import assert from 'node:assert/strict';
import { useEditor } from '../support/editor';
import { SAMPLES } from '../support/exports';
import { eventually } from '../support/files';
import { isRunning, processesBelow } from '../support/processes';

describe('marking, in the real editor', () => {
  const wrapped =
    'PMID- 90000003\nTI  - Zinc 😀 in naïve adults.\nAB  - METHODS: Café 😀 owners were enrolled. The primary outcome was overall \n      survival. Adverse events were rare.\nAD  - Department of Blood Pressure and Mortality\nSO  - Invented J.\n';
  const editor = useEditor((editor) => {
    editor.file('wrapped.txt', wrapped.replaceAll('\n', '\r\n'));
    editor.file(
      'notes.txt',
      'The primary outcome was overall survival.\n\nThe secondary outcome was quality of life.\n',
    );
    editor.file('export.xml', SAMPLES['pubmed-xml']);
    editor.file('titles.csv', 'PMID,Title,Authors\n90000001,Zinc for asthma,Alpha A\n');
  });
  const texts = async () => (await editor.marks()).map(({ text }) => text);
  const noMarks = () => eventually('the marks to go', async () => (await texts()).length === 0);

  it('marks the example, with a different line for each core area', async () => {
    await editor.lens('Open Example');
    const marks = [
      await editor.mark('Mortality'),
      await editor.mark('blood pressure'),
      await editor.mark('quality of life'),
    ];
    assert.deepEqual(
      marks.map(({ line }) => line),
      ['double', 'solid', 'dashed'],
    );
    assert.ok((await editor.tags()).includes('Bkg'));
    await editor.status(/Outcome Lens · Default · CPU/);
  });

  it('explains an outcome and a sentence on hover', async () => {
    const outcome = await editor.hoverAt(await editor.mark('quality of life'));
    assert.match(
      await outcome.innerText(),
      /Global quality of life \(P30\)\s+Quality of life taken as a whole[^]*Core area: Life impact[^]*Confidence: \d+%[^]*Typed by: .*life/,
    );
    const { x, y } = await editor.mark('Mortality');
    const sentence = await editor.hoverAt({ x: x + 150, y });
    assert.match(
      await sentence.innerText(),
      /Population\s+\d+%[^]*Intervention[^]*Background[^]*Outcome\s+\d+%[^]*Study design[^]*Other/,
    );
    await editor.page.keyboard.press('Escape');
  });

  it('switches each layer off and on', async () => {
    await editor.lens('Toggle Outcome Marks');
    await noMarks();
    assert.notEqual((await editor.tags()).length, 0);
    await editor.lens('Toggle Outcome Marks');
    await editor.lens('Toggle Sentence Tags');
    await eventually('the tags to go', async () => (await editor.tags()).length === 0);
    await editor.mark('Mortality');
    await editor.lens('Toggle Sentence Tags');
  });

  it('hides outcomes below the confidence threshold', async () => {
    editor.configure({ 'outcomeLens.confidenceThreshold': 1 });
    await noMarks();
    editor.configure({ 'outcomeLens.confidenceThreshold': 0 });
    await editor.mark('Mortality');
  });

  it('marks a MEDLINE text file on opening: across a wrapped line, after emoji, and only in its prose', async () => {
    await editor.show('wrapped.txt');
    await editor.mark('survival');
    assert.deepEqual(await texts(), ['overall', 'survival', 'Adverse events']);
  });

  it('goes to the next and the previous outcome', async () => {
    await editor.lens('Next Outcome');
    await editor.status(/Ln 3,.*selected/);
    await editor.lens('Previous Outcome');
    await editor.status(/Ln 4,.*14 selected/);
  });

  it('marks again after an edit', async () => {
    await editor.page.keyboard.type('Serious infections');
    await eventually('the new words to be marked', async () => /infections/.test((await texts()).at(-1)));
    assert.ok(!(await editor.tags()).join().includes('duplicate'));
    await editor.run('File: Revert File');
  });

  it('lists records and their outcomes in the outline', async () => {
    await editor.mark('Adverse events');
    await editor.run('Go to Symbol in Editor');
    await editor.page.locator('.quick-input-list', { hasText: /Zinc.*overall survival/ }).waitFor();
    await editor.page.keyboard.press('Escape');
  });

  it('marks other files only when asked, in part or whole, and clears them', async () => {
    await editor.show('notes.txt');
    await noMarks();
    await editor.run('Expand Line Selection');
    await editor.lens('Mark Selection');
    await editor.mark('overall survival');
    assert.deepEqual(await texts(), ['overall survival']);
    await editor.lens('Mark This Document');
    await editor.mark('quality of life');
    await editor.lens('Clear Marks');
    await noMarks();
  });

  for (const victim of ['engine.js', 'server.js']) {
    it(`goes on marking after ${victim} is killed, and leaves no engine behind`, async function () {
      if (process.platform === 'win32') this.skip();
      await editor.show('notes.txt');
      await editor.lens('Mark This Document');
      await editor.mark('overall survival');
      const [engine] = processesBelow(editor.pid, 'engine.js');
      process.kill(processesBelow(editor.pid, victim)[0], 'SIGKILL');
      await eventually('the engine to end', () => !isRunning(engine));
      await editor.page.keyboard.press('Control+End');
      await editor.page.keyboard.type(`\nAfter ${victim.length} weeks, fatigue was lower.`);
      await editor.mark('fatigue');
      await editor.run('File: Revert File');
    });
  }

  it('shows a model that cannot be loaded in the status bar, until another is chosen', async () => {
    editor.configure({ 'outcomeLens.outcomeModel': 'nowhere' });
    await editor.status(/Outcome Lens · failed/);
    await editor.lens('Show Log');
    await editor.page.locator('.output-view', { hasText: /Cannot\sload\sthe\smodel/ }).waitFor();
    await editor.run('View: Toggle Panel Visibility');
    await editor.lens('Choose Model');
    await editor.pick('Default');
    await editor.status(/Default · CPU/);
    await editor.lens('Restart');
    await editor.mark('overall survival');
  });

  it('offers the reading view for XML, with the same marks and a way back to the source', async () => {
    await editor.show('export.xml');
    await editor.lens('Mark This Document');
    await editor
      .notice(/easier to read/)
      .getByRole('button', { name: 'Open Reading View' })
      .click();
    await editor.page
      .locator('.view-lines', { hasText: /\[2\]\sAlpha\s2020\s·\sInvented\sJournal\s·\sPMID\s90000002/ })
      .waitFor();
    const mark = await editor.mark('Adverse events');
    assert.match(await (await editor.hoverAt(mark)).innerText(), /Adverse effects/);
    await editor.page.mouse.click(mark.x, mark.y);
    await editor.lens('Go to Record in Source File');
    await editor.page.locator('.tab.active', { hasText: /^export\.xml$/ }).waitFor();
    await editor.status(/Ln 4, Col 1/);
  });

  it('says which export to choose when one has no abstracts', async () => {
    await editor.show('titles.csv');
    await editor.lens('Open Reading View');
    await editor.notice(/has no abstracts/).waitFor();
  });
});
