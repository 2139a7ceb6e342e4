import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { total } from '../src/base/lists';
import { defaultThreads } from '../src/base/threads';

export type Row = [measure: string, figure: string];

export const EXPORT = 'exports/large-medline-rcts.txt';
export const TINY_MODEL = 'test/fixtures/format-1/run/model';
export const SCRATCH: string = mkdtempSync(path.join(tmpdir(), 'outcome-lens-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

export function peer(task: string, ...parameters: (string | number)[]): number {
  const command = [path.join(__dirname, 'peer.py'), task, defaultThreads(), ...parameters].map(String);
  return Number(
    execFileSync(process.env.PYTHON ?? 'python3', command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] }),
  );
}

/** The resident memory of a process and those below it, in MB. */
function memoryOf(root: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/).map(Number));
  const family = (pid: number): number[] => [
    pid,
    ...rows.flatMap(([own, parent]) => (parent === pid ? family(own) : [])),
  ];
  const pids = family(root);
  return total(rows.map(([own, , size]) => (pids.includes(own) ? size : 0))) / 1024;
}

/** Runs the command line to its end. */
export async function measured(...parameters: string[]): Promise<{ seconds: number; megabytes: number }> {
  const began = performance.now();
  const child = spawn(process.execPath, ['dist/cli.js', ...parameters], { stdio: 'ignore' });
  let megabytes = 0;
  const timer = setInterval(() => (megabytes = Math.max(megabytes, memoryOf(child.pid ?? 0))), 500);
  const [status] = (await once(child, 'close')) as [number];
  clearInterval(timer);
  if (status !== 0) throw new Error(`outcome-lens ${parameters.join(' ')} failed.`);
  return { seconds: (performance.now() - began) / 1000, megabytes };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
