// Times the packaged extension in the real editor, for `npm run bench`. Prints its rows as JSON.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { median } from '../../bench/measuring';
import { range, recordOf, total } from '../../src/base/lists';
import { Editor } from '../support/editor';
import { scratchFile, scratchFolder } from '../support/files';
import { processesBelow } from '../support/processes';

const COLD_STARTS = 5;
const EDITS = 9;
const SETTLING_MS = 4000;
const EXPORT = 'search.nbib';
const DECORATED = '.view-line span[class*=TextEditorDecorationType]';

/**
 * An extension that logs the gaps between its own ticks, from the moment that VS Code has taken in a document. With each
 * goes the time that the host worked in it: for the rest, it was waiting for a core.
 */
function blockMonitor(log) {
  const folder = scratchFolder();
  const manifest = { name: 'monitor', publisher: 'test', version: '1.0.0', engines: { vscode: '^1.80.0' } };
  scratchFile('package.json', { ...manifest, main: 'main.js', activationEvents: ['*'] }, folder);
  scratchFile(
    'main.js',
    `exports.activate = () => {
      const clocks = () => ({ wall: performance.now(), ...process.cpuUsage() });
      let last = clocks();
      require('vscode').workspace.onDidOpenTextDocument(() => (last = clocks()));
      setInterval(() => {
        const now = clocks();
        const gap = now.wall - last.wall;
        const block = Math.min(gap, (now.user + now.system - last.user - last.system) / 1000);
        if (gap > 5) require('fs').appendFileSync(${JSON.stringify(log)}, JSON.stringify({ gap, block }) + '\\n');
        last = clocks();
      }, 1);
    };`,
    folder,
  );
  return folder;
}

function longestPauses(log) {
  const lines = readFileSync(log, 'utf8').trim();
  assert.ok(lines, 'The monitor is not running.');
  const pauses = lines.split('\n').map((line) => JSON.parse(line));
  return recordOf(['gap', 'block'], (key) => Math.max(...pauses.map((pause) => pause[key])));
}

function treeMemory(editor) {
  const pids = ['server.js', 'engine.js'].flatMap((bundle) => processesBelow(editor.pid, bundle));
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', pids.join()], { encoding: 'utf8' });
  return total(sizes.trim().split(/\s+/).map(Number)) / 1024;
}

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

function openExport({ page }) {
  return page.locator('.explorer-item', { hasText: EXPORT }).click();
}

function allMarked({ page }) {
  return page.waitForFunction(
    () =>
      [...document.querySelectorAll('.statusbar-item')].some((item) =>
        /(\d\d+) of \1 records marked/.test(item.getAttribute('aria-label')),
      ),
    null,
    { polling: 50, timeout: 600_000 },
  );
}

async function activationTime(editor) {
  const { page } = editor;
  const viewport = page.viewportSize();
  // The list draws only the rows that fit, and puts the quickest last.
  await page.setViewportSize({ ...viewport, height: 2 * viewport.height });
  await editor.run('Developer: Show Running Extensions');
  const row = page.locator('.runtime-extensions-editor .extension', { hasText: /Outcome Lens.*Activation/s });
  const [, time] = /Activation: (\d+)ms/.exec(await row.innerText());
  await page.setViewportSize(viewport);
  return Number(time);
}

/** In a new editor, so that no server is running and nothing is in the cache. */
async function coldStart(log) {
  const editor = new Editor();
  editor.file(EXPORT, readFileSync(process.argv[2]));
  editor.file('first.txt', 'A file that is not marked.');
  const { page } = await editor.open({ developed: blockMonitor(log) });
  await page.waitForTimeout(SETTLING_MS);
  await editor.show('first.txt');
  const activation = await activationTime(editor);
  await editor.show('first.txt');
  await page.waitForTimeout(SETTLING_MS);
  assert.deepEqual(processesBelow(editor.pid, 'server.js'), [], 'A server is running already.');

  writeFileSync(log, '');
  await openExport(editor);
  const text = await timed(() =>
    page.waitForFunction(() => document.querySelector('.view-lines')?.textContent.includes('PMID')),
  );
  const marks = await timed(() => page.waitForFunction((selector) => document.querySelector(selector), DECORATED));
  return { editor, activation, text, marks, ...longestPauses(log) };
}

async function typing(editor) {
  const { page } = editor;
  await editor.select('RESULTS: ');
  await page.keyboard.press('ArrowRight');
  const times = [];
  for (const index of range(EDITS)) {
    await page.waitForTimeout(700);
    const before = await page.locator(DECORATED).count();
    await page.keyboard.insertText(`It rose by ${index}. `);
    const isFresh = ([selector, count]) => document.querySelectorAll(selector).length !== count;
    times.push(await timed(() => page.waitForFunction(isFresh, [DECORATED, before])));
  }
  await editor.run('File: Revert File');
  return median(times);
}

async function main() {
  const log = scratchFile('gaps', '');
  const starts = [];
  while (starts.length < COLD_STARTS) {
    await starts.at(-1)?.editor.close();
    starts.push(await coldStart(log));
  }
  const { editor } = starts.at(-1);
  const typical = (key) => median(starts.map((start) => start[key]));

  writeFileSync(log, '');
  let memory = 0;
  const watcher = setInterval(() => (memory = Math.max(memory, treeMemory(editor))), 3000);
  const whole = starts.at(-1).text + starts.at(-1).marks + (await timed(() => allMarked(editor)));
  clearInterval(watcher);
  const marking = longestPauses(log);
  const edit = await typing(editor);

  await editor.run('View: Close All Editors');
  await editor.lens('Restart');
  await editor.page.waitForTimeout(SETTLING_MS);
  await openExport(editor);
  const again = await timed(() => allMarked(editor));
  await editor.page.waitForTimeout(SETTLING_MS);
  writeFileSync(log, '');
  await editor.page.waitForTimeout(whole);
  const idle = longestPauses(log);
  await editor.close();

  const seconds = (time) => `${(time / 1000).toFixed(2)} s`;
  const pauses = (key) => [typical(key), marking[key], idle[key]].map((time) => `${time.toFixed(0)} ms`).join(', ');
  console.log(
    JSON.stringify([
      ['cold start: VS Code shows the text', seconds(typical('text'))],
      ['cold start: from then to the first marks', seconds(typical('marks'))],
      ['end of typing to fresh marks', `${edit.toFixed(0)} ms`],
      ['all records, and again from the cache', `${seconds(whole)}, ${seconds(again)}: ${(whole / again).toFixed(0)}×`],
      ['activation', `${typical('activation')} ms`],
      ['longest block of the host: starting, marking, idle', pauses('block')],
      ['the same, with its waits for a core', pauses('gap')],
      ['memory of server and engine while marking', `${memory.toFixed(0)} MB`],
    ]),
  );
}

void main();
