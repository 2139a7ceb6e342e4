import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { range } from '../../src/base/lists';
import { annotated, CLI } from '../support/cli';
import { medlineRecord, SECOND } from '../support/exports';
import { fixture, parseLines, ROOT, scratchFile } from '../support/files';

const MODEL = fixture('format-1', 'run', 'model');

describe("the manual's recipes for many machines", () => {
  const search = scratchFile(
    'search.ris',
    range(11, 1)
      .map((pmid) => medlineRecord({ ...SECOND, pmid, title: `Invented trial ${pmid}` }))
      .join(''),
  );
  const cwd = path.dirname(search);
  const installed = scratchFile(
    'outcome-lens',
    `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@" --model "${MODEL}"\n`,
  );
  const run = (parameters, env = {}) =>
    execFileSync('bash', parameters, {
      cwd,
      stdio: 'pipe',
      env: { ...process.env, ...env, HOME: cwd, PATH: `${path.dirname(installed)}:${process.env.PATH}` },
    });
  const marksIn = (name) => parseLines(readFileSync(path.join(cwd, name), 'utf8'));
  let whole;

  before(async function () {
    if (process.platform === 'win32') this.skip();
    chmodSync(installed, 0o755);
    whole = await annotated(search, '--model', MODEL);
    assert.equal(whole.length, 11);
  });

  it('GNU parallel gives the marks of one process, in order', function () {
    if (process.platform !== 'linux' || (spawnSync('parallel', ['--version']).error && !process.env.CI)) this.skip();
    const manual = readFileSync(path.join(ROOT, 'docs', 'performance.md'), 'utf8');
    run(['-ec', /```sh\n(parallel [^`]*)```/.exec(manual)[1]]);
    assert.deepEqual(marksIn('marks.jsonl'), whole);
  });

  it("the Slurm script's tasks mark every record once between them", () => {
    for (const task of ['1', '2']) {
      const slurm = { SLURM_ARRAY_TASK_ID: task, SLURM_ARRAY_TASK_COUNT: '2', SLURM_CPUS_PER_TASK: '1' };
      run([path.join(ROOT, 'scripts', 'annotate.slurm'), search], slurm);
    }
    const marks = [...marksIn('marks-1.jsonl'), ...marksIn('marks-2.jsonl')];
    assert.deepEqual(
      marks.sort((a, b) => a.id - b.id),
      whole,
    );
  });
});
