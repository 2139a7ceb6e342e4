// Times the packaged extension in the real editor, for `npm run bench`. Prints its rows as JSON.

import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { range, total } from '../../src/base/lists';
import { Editor } from '../support/editor';
import { scratchFile, scratchFolder } from '../support/files';
import { processesBelow } from '../support/processes';

const EDITS = 9;

/** An extension that does nothing but note the longest gap between its own ticks, and so the longest block of the host. */
function blockMonitor(log) {
  const folder = scratchFolder();
  scratchFile(
    'package.json',
    {
      name: 'monitor',
      publisher: 'test',
      version: '1.0.0',
      engines: { vscode: '*' },
      main: 'main.js',
      activationEvents: ['*'],
    },
    folder,
  );
  scratchFile(
    'main.js',
    `exports.activate = () => { let last = performance.now(); setInterval(() => { const gap = performance.now() - last; if (gap > 8) require('fs').appendFileSync(${JSON.stringify(log)}, gap + '\\n'); last = performance.now(); }, 2); };`,
    folder,
  );
  return folder;
}

function treeMemory(editor) {
  const pids = ['server.js', 'engine.js'].flatMap((bundle) => processesBelow(editor.pid, bundle));
  return (
    total(execFileSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' }).trim().split(/\s+/).map(Number)) /
    1024
  );
}

async function timed(start, until) {
  await start();
  const began = performance.now();
  await until();
  return performance.now() - began;
}

async function main() {
  const [editor, log] = [new Editor(), scratchFile('gaps', '')];
  editor.file('search.nbib', readFileSync(process.argv[2]));
  editor.file('first.txt', 'A file that is not marked.');
  const { page } = await editor.open({ developed: blockMonitor(log), settings: { 'outcomeLens.device': 'cpu' } });
  await editor.show('first.txt');
  await page.waitForTimeout(8000);
  writeFileSync(log, '');

  const open = () => page.locator('.explorer-item', { hasText: 'search.nbib' }).click();
  const firstMarks = () =>
    page.waitForFunction(() => document.querySelector('.view-line span[class*=TextEditorDecorationType]'));
  let memory = 0;
  const allMarked = async () => {
    const watcher = setInterval(() => (memory = Math.max(memory, treeMemory(editor))), 3000);
    await page.waitForFunction(
      () =>
        [...document.querySelectorAll('.statusbar-item')].some((item) =>
          /(\d\d+) of \1 records marked/.test(item.getAttribute('aria-label')),
        ),
      null,
      { polling: 50, timeout: 600_000 },
    );
    clearInterval(watcher);
  };
  const cold = await timed(open, firstMarks);
  const whole = cold + (await timed(() => undefined, allMarked));
  const gaps = readFileSync(log, 'utf8')
    .split('\n')
    .map(Number)
    .sort((a, b) => b - a);

  await editor.select('RESULTS: ');
  await page.keyboard.press('ArrowRight');
  const edits = [];
  for (const index of range(EDITS)) {
    await page.waitForTimeout(1000);
    const tags = () => page.locator('.view-line span[class*=TextEditorDecorationType]').count();
    const before = await tags();
    const more = () =>
      page.waitForFunction(
        (count) => document.querySelectorAll('.view-line span[class*=TextEditorDecorationType]').length !== count,
        before,
      );
    edits.push(await timed(() => page.keyboard.insertText(`It rose by ${index}. `), more));
  }
  await editor.run('File: Revert File');
  await editor.run('View: Close All Editors');
  await editor.lens('Restart');
  await page.waitForTimeout(3000);
  const again = await timed(open, allMarked);

  await editor.lens('Accept in Bulk');
  await editor.pick('Every outcome with a confidence of 50');
  await editor.status(/Saved to the review/);
  await editor.lens('Next Outcome');
  await editor.status(/selected/);
  const struckOut = () =>
    page.waitForFunction(() =>
      [...document.querySelectorAll('.view-line span')].some(
        (span) => getComputedStyle(span).textDecorationLine === 'line-through',
      ),
    );
  const decision = await timed(() => page.keyboard.press('Alt+Delete'), struckOut);

  await editor.run('Developer: Show Running Extensions');
  const activation = /Activation: (\d+)ms/.exec(
    await page.locator('.runtime-extensions-editor .extension', { hasText: 'Outcome Lens' }).innerText(),
  )[1];
  await editor.close();
  console.log(
    JSON.stringify([
      ['cold start to first marks', `${(cold / 1000).toFixed(2)} s`],
      ['end of typing to fresh marks (median)', `${edits.sort((a, b) => a - b)[EDITS >> 1].toFixed(0)} ms`],
      [
        'all records: the first time, and again from the cache',
        `${(whole / 1000).toFixed(1)} s, ${(again / 1000).toFixed(1)} s: ${(whole / again).toFixed(0)}×`,
      ],
      ['a decision, after thousands of others', `${decision.toFixed(0)} ms`],
      ['activation', `${activation} ms`],
      [
        'longest gaps in the extension host while marking',
        `${gaps
          .slice(0, 3)
          .map((gap) => gap.toFixed(0))
          .join(', ')} ms`,
      ],
      ['memory of server and engine while marking', `${memory.toFixed(0)} MB`],
    ]),
  );
}

void main();
