import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT, scratchFile, scratchFolder } from '../support/files';

/** With none of the settings that npm hands down to its scripts, as a user's shell would have it. */
function shell(command, cwd) {
  const isOurs = (name) =>
    /^npm_(?:package|lifecycle|config_(?:onnxruntime|local_prefix|loglevel|allow))|^ONNXRUNTIME/i.test(name);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !isOurs(name)));
  return execSync(command, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

function installed(source) {
  const project = path.dirname(scratchFile('package.json', { private: true }));
  shell(`npm install --no-audit --no-fund "${source}"`, project);
  scratchFile('one.txt', 'The primary outcome was overall survival.', project);
  assert.match(shell('npx --no-install outcome-lens annotate one.txt', project), /\[overall survival \| Mortality\]/);
  return project;
}

describe('installing outside the checkout', function () {
  this.timeout(600_000);

  it('the npm pack file marks an abstract, and its API has types', () => {
    const folder = scratchFolder();
    shell(`npm pack --ignore-scripts --pack-destination "${folder}"`, ROOT);
    const project = installed(path.join(folder, readdirSync(folder)[0]));
    const program = `import { loadModel, type Outcome } from 'outcome-lens';
      const model = await loadModel();
      const outcomes: Outcome[] = (await model.annotate('The primary outcome was overall survival.')).outcomes;
      console.log(outcomes[0].areas[0]);
      await model.close();`;
    scratchFile('use.mts', program, project);
    shell(
      `node "${require.resolve('typescript/bin/tsc')}" --strict --module nodenext --target es2022 use.mts`,
      project,
    );
    assert.equal(shell('node use.mjs', project).trim(), 'Mortality');
  });

  it('a git URL marks an abstract', function () {
    if (!existsSync(path.join(ROOT, '.git'))) this.skip();
    installed(`git+${pathToFileURL(ROOT)}`);
  });
});
