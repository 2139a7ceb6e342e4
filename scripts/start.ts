// Prints the marked example, and opens it in VS Code with the extension if VS Code is there.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const example = path.resolve('media', 'example.abstract');
process.exitCode = spawnSync(process.execPath, ['dist/cli.js', 'annotate', example], { stdio: 'inherit' }).status ?? 1;

const copy = path.join(mkdtempSync(path.join(tmpdir(), 'outcome-lens-')), 'example.abstract');
copyFileSync(example, copy);
// On Windows `code` is a batch file, which only a shell can start.
const shell = process.platform === 'win32';
const parameters = [`--extensionDevelopmentPath=${process.cwd()}`, copy].map((parameter) =>
  shell ? `"${parameter}"` : parameter,
);
if (spawnSync('code', parameters, { shell, stdio: 'ignore' }).status !== 0) {
  console.error('To see this in VS Code, put "code" on the PATH, or run "npm run package" and install the VSIX.');
}
