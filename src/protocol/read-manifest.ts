import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../base/errors';
import { readJson, shippedFile } from '../base/files';
import { type Manifest, MANIFEST_FILE, manifestSchema, MODEL_FORMAT_VERSION } from './manifest';
import { RUN_FILES } from './run';
import { refuseNewer, validated } from './validate';

export const MODEL_ADVICE = 'Copy or train the model again, or choose another.';

export function defaultModelFolder(): string {
  return shippedFile('models', 'default');
}

/** Takes a model's folder, or that of the run that made it. */
export async function readManifest(location: string): Promise<{ folder: string; manifest: Manifest }> {
  const folder = [location, path.join(location, RUN_FILES.model)].find((place) =>
    existsSync(path.join(place, MANIFEST_FILE)),
  );
  if (!folder) {
    const cause = existsSync(location) ? `it has no ${MANIFEST_FILE}` : 'it does not exist';
    throw new UserError(`Cannot load the model ${location}: ${cause}. Choose a folder that training wrote.`);
  }
  const file = path.join(folder, MANIFEST_FILE);
  const json = await readJson(file);
  refuseNewer(json, MODEL_FORMAT_VERSION, file);
  return { folder, manifest: validated(manifestSchema, json, file, MODEL_ADVICE) };
}
