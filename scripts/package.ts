// Makes a VSIX that has one platform's ONNX Runtime: this platform's, or the one named, as in `npm run package -- win32-x64`.
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createVSIX } from '@vscode/vsce';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { out: { type: 'string' } } });
  const [target = `${process.platform}-${process.arch}`] = positionals;
  const binaries = `dist/node_modules/onnxruntime-node/bin/napi-v6/${target.replace('-', '/')}`;
  if (!existsSync(binaries)) throw new Error(`ONNX Runtime has no build for ${target}.`);

  const scratch = mkdtempSync(path.join(tmpdir(), 'outcome-lens-'));
  const ignoreFile = path.join(scratch, '.vscodeignore');
  writeFileSync(ignoreFile, `${readFileSync('.vscodeignore', 'utf8')}!${binaries}/**\n`);
  await createVSIX({
    target,
    ignoreFile,
    packagePath: values.out,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  rmSync(scratch, { recursive: true });
}

main().catch((error: unknown) => {
  console.error(String(error));
  process.exitCode = 1;
});
