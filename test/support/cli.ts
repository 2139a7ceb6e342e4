import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { parseLines, ROOT } from './files';

export const CLI = path.join(ROOT, 'dist', 'cli.js');

/** Starts the built command line. It does not block, so a test's own server can answer it. */
export function launch(parameters, { input = '', env = {}, cwd = ROOT, detached = false, under = [] } = {}) {
  const [program, ...rest] = [...under, process.execPath, CLI, ...parameters.map(String)];
  const child = spawn(program, rest, {
    cwd,
    detached,
    env: { ...process.env, ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  child.stdin.on('error', () => undefined).end(input);
  return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export async function succeeds(parameters, options?) {
  const result = await launch(parameters, options).ended;
  assert.equal(result.status, 0, result.stderr);
  return result;
}

export async function failsWith(status, message, parameters, options?) {
  const result = await launch(parameters, options).ended;
  assert.match(result.stderr, message);
  assert.doesNotMatch(result.stderr, /^\s+at /m, 'a stack trace was shown');
  assert.equal(result.status, status);
  return result;
}

export const jsonFrom = async (...parameters) =>
  JSON.parse((await succeeds([...parameters, '--format', 'json'])).stdout);
export const annotated = async (...parameters) =>
  parseLines((await succeeds(['annotate', ...parameters, '--format', 'jsonl'])).stdout);
