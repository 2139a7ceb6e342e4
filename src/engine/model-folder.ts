import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { UserError, withFile } from '../base/errors';
import { checksum, readBytes, writeAtomically, writeJson } from '../base/files';
import { PRETRAINED, WORD_EMBEDDINGS } from '../encoders/encoder';
import { readOnnxWeights } from '../graph/onnx-reader';
import { writeOnnx } from '../graph/onnx-writer';
import type { NamedTensors, Weights } from '../graph/tensor';
import type { Blueprint } from '../methods/create-network';
import { type NetworkArchitecture, type Task, tasksOf } from '../protocol/architecture';
import { type Manifest, MANIFEST_FILE } from '../protocol/manifest';
import { MODEL_ADVICE, readManifest } from '../protocol/read-manifest';

function vocabularyFile({ kind }: NetworkArchitecture): string {
  return kind === 'ngrams' ? 'ngrams.json' : 'tokenizer.json';
}

/** The word table and the layers' matrices: nearly all of a model's size and time. */
function isBulky(weightName: string): boolean {
  return weightName === WORD_EMBEDDINGS || (weightName.startsWith(`${PRETRAINED}.`) && weightName.endsWith('.weight'));
}

async function refuseLinkOutOf(folder: string, name: string): Promise<void> {
  const file = path.join(folder, name);
  const [home, target] = await withFile('read', file, () => Promise.all([realpath(folder), realpath(file)]));
  if (!target.startsWith(home + path.sep))
    throw new UserError(`${file} is a link to somewhere outside the model's folder. Put a copy in its place.`);
}

/** A model on disk. Every file is checked against the manifest as it is read. */
export class ModelFolder {
  private constructor(
    readonly folder: string,
    readonly manifest: Manifest,
  ) {}

  static async open(location: string): Promise<ModelFolder> {
    const { folder, manifest } = await readManifest(location);
    return new ModelFolder(folder, manifest);
  }

  /** This model if it has the task, or else the one that it inherited the task from. */
  async doing(task: Task): Promise<ModelFolder | undefined> {
    if (tasksOf(this.manifest.architecture).includes(task)) return this;
    const inherited = this.manifest.inherited?.[task];
    return inherited === undefined ? undefined : this.inner(inherited);
  }

  /** A member or an inherited model. */
  async inner(name: string): Promise<ModelFolder> {
    await refuseLinkOutOf(this.folder, name);
    return ModelFolder.open(path.join(this.folder, name));
  }

  async read(name: string): Promise<Buffer> {
    const file = path.join(this.folder, name);
    if (!existsSync(file)) throw new UserError(`The model file ${file} is missing. ${MODEL_ADVICE}`);
    await refuseLinkOutOf(this.folder, name);
    const content = await readBytes(file);
    if (checksum(content) !== this.manifest.files[name])
      throw new UserError(`The model file ${file} is damaged: its checksum is wrong. ${MODEL_ADVICE}`);
    return content;
  }

  async blueprint(): Promise<Blueprint> {
    const { architecture, schemes } = this.manifest;
    if (architecture.kind === 'ensemble')
      throw new UserError(`${this.folder} is an ensemble. Choose one of its members instead.`);
    return {
      architecture,
      schemes,
      vocabulary: JSON.parse((await this.read(vocabularyFile(architecture))).toString()) as object,
    };
  }

  get graphFiles(): string[] {
    return Object.keys(this.manifest.files).filter((name) => name.endsWith('.onnx'));
  }

  async weights(): Promise<Weights> {
    const graphs = await Promise.all(this.graphFiles.map((name) => this.read(name)));
    return new Map(graphs.flatMap((graph) => [...readOnnxWeights(graph)]));
  }
}

/** Writes a network's graphs and vocabulary, and returns their checksums for the manifest. */
export async function writeModelFiles(
  folder: string,
  blueprint: Blueprint,
  stages: Record<string, NamedTensors>,
  { weights, precision }: { weights: Weights; precision: Manifest['precision'] },
): Promise<Manifest['files']> {
  const files: Manifest['files'] = {};
  const write = async (name: string, content: Uint8Array | string): Promise<void> => {
    await writeAtomically(path.join(folder, name), content);
    files[name] = checksum(content);
  };
  await write(vocabularyFile(blueprint.architecture), JSON.stringify(blueprint.vocabulary));
  for (const [name, outputs] of Object.entries(stages)) {
    await write(`${name}.onnx`, writeOnnx(outputs, { weights, quantise: precision === 'int8' ? isBulky : undefined }));
  }
  return files;
}

export function writeManifest(folder: string, manifest: Manifest): Promise<void> {
  return writeJson(path.join(folder, MANIFEST_FILE), manifest);
}
