import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { UserError, withFile } from '../base/errors';
import { checksum, readBytes } from '../base/files';
import type { Weights } from '../graph/tensor';
import type { Blueprint } from '../methods/create-network';
import { type NetworkArchitecture, type Task, tasksOf } from '../protocol/architecture';
import type { Manifest } from '../protocol/manifest';
import { MODEL_ADVICE, readManifest } from '../protocol/read-manifest';

export function vocabularyFile({ kind }: NetworkArchitecture): string {
  return kind === 'ngrams' ? 'ngrams.json' : 'tokenizer.json';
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
    const { readOnnxWeights } = await import('../graph/onnx-reader');
    const graphs = await Promise.all(this.graphFiles.map((name) => this.read(name)));
    return new Map(graphs.flatMap((graph) => [...readOnnxWeights(graph)]));
  }
}
