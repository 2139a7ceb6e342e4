import { execFileSync, spawnSync } from 'node:child_process';

/** The ids of the processes below `root` that run a bundle, such as `engine.js`. */
export function processesBelow(root, bundle) {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((line) => /(\d+) +(\d+) (.*)/.exec(line));
  const below = (parent) => rows.filter((row) => row[2] === String(parent)).flatMap((row) => [row, ...below(row[1])]);
  return below(root)
    .filter((row) => row[3].includes(`dist/${bundle}`))
    .map((row) => Number(row[1]));
}

export function isRunning(pid) {
  return /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' }).stdout.trim());
}
