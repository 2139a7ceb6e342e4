import path from 'node:path';
import { UserError } from '../base/errors';
import { checksum } from '../base/files';
import { unique } from '../base/lists';
import type { Task } from '../protocol/architecture';
import type { ModelChoice, ModelInfo } from '../protocol/engine';
import { defaultModelFolder } from '../protocol/read-manifest';
import type { Team } from './marker';
import { loadModel, type Model } from './model';
import { ModelFolder } from './model-folder';
import { deviceOf } from './session';

/** Loads the chosen models, and the default one for any task that they lack. */
export async function assembleTeam(choice: ModelChoice): Promise<{ team: Team; info: ModelInfo }> {
  const fallback = defaultModelFolder();
  const loaded = new Map<string, Model>();
  const ownTasks: Task[] = [];

  const modelFor = async (task: Task, location: string = fallback): Promise<Model> => {
    const own = await (await ModelFolder.open(location)).doing(task);
    if (own) ownTasks.push(task);
    const source = own ?? (await ModelFolder.open(fallback));
    const key = path.resolve(source.folder);
    const model = loaded.get(key) ?? (await loadModel(source, choice));
    loaded.set(key, model);
    return model;
  };

  const team = {
    detect: await modelFor('detect', choice.outcomeModel),
    type: await modelFor('type', choice.outcomeModel),
    sentences: await modelFor('sentences', choice.sentenceModel),
  };
  const manifests = Object.values(team).map((model) => model.manifest);
  const outcomes = team.type.manifest.schemes.outcomes;
  const sentences = team.sentences.manifest.schemes.sentences;
  if (!outcomes || !sentences)
    throw new UserError(`The model in ${[...loaded.keys()].join(' or ')} has no label scheme. Train it again.`);
  const name = unique(manifests.map((manifest) => manifest.name)).join(' + ');
  const device = deviceOf(choice);
  return {
    team,
    info: {
      name,
      device,
      schemes: { outcomes, sentences },
      ownTasks,
      devScores: team.detect.manifest.devScores,
      fingerprint: checksum(JSON.stringify([manifests, device])),
    },
  };
}
