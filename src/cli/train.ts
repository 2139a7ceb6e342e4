import path from 'node:path';
import { Command, Option } from 'commander';
import { completeConfig, readConfig, withAbsolutePaths } from '../app/config-file';
import { resumeTraining, startTraining } from '../app/train';
import { UsageError, UserError } from '../base/errors';
import { type Config, RECIPES } from '../protocol/config';
import { RUN_FILES } from '../protocol/run';
import { wholeNumber, withHardwareOptions } from './options';
import { progress } from './progress';
import { terminalListener } from './training-listener';

type TrainOptions = Partial<Config> & { config?: string; output?: string; resume?: string; model?: string };

async function configFrom({ config: file, model, ...flags }: Omit<TrainOptions, 'output' | 'resume'>): Promise<Config> {
  const given = withAbsolutePaths({ ...(model && { from: model }), ...flags }, '.');
  // Naming one starting point overrules the file's, of whatever kind.
  const start =
    (given.encoder ?? given.from ?? given.vectors) ? { encoder: undefined, from: undefined, vectors: undefined } : {};
  const config = { ...(given.from && { recipe: 'joint' }), ...(file && (await readConfig(file))), ...start, ...given };
  const missing = (['recipe', 'train', 'dev'] as const).filter((key) => !config[key]);
  if (missing.length > 0)
    throw new UsageError(
      `train needs ${missing.map((key) => `--${key}`).join(' and ')}, or a --config file that sets them.`,
    );
  return completeConfig(config, file ?? 'The options');
}

async function train({ output, resume, ...options }: TrainOptions): Promise<void> {
  const folder = resume ?? output;
  if (!folder) throw new UsageError('train needs --output DIR for a new run, or --resume DIR to carry one on.');
  const end = resume
    ? await resumeTraining(folder, terminalListener(), options)
    : await startTraining(folder, await configFrom(options), terminalListener());
  if (end === 'stopped')
    throw new UserError(`The run was stopped. Carry it on with: outcome-lens train --resume ${folder}`);
  progress.say(`Finished. The best model is in ${path.join(folder, RUN_FILES.model)}`);
}

export function trainCommand(): Command {
  const command = new Command('train')
    .description('train a model; DIR/model is the epoch that scored best on dev')
    .addOption(new Option('--recipe <name>', 'the method').choices(RECIPES))
    .option('--encoder <id|dir>', 'a Hugging Face id or a folder (default: all-MiniLM-L6-v2)')
    .addOption(new Option('--from <model>', 'start from a trained model instead of an encoder').conflicts('encoder'))
    .addOption(new Option('--model <dir>', 'the same as --from').conflicts(['encoder', 'from']))
    .addOption(new Option('--vectors <file>', 'a GloVe text file, for a BiLSTM encoder').conflicts(['encoder', 'from']))
    .option('--train <file...>', 'labelled records to learn from')
    .option('--dev <file...>', 'labelled records to choose the best epoch by')
    .option('--epochs <n>', 'passes over the training data', wholeNumber(1))
    .option('--seed <n>', 'fixes first weights, order and dropout', wholeNumber(0))
    .option('--config <file>', 'a JSON file of settings; options overrule it')
    .option('--output <dir>', "the run's folder")
    .addOption(
      new Option('--resume <dir>', 'carry on a run from its last checkpoint').conflicts([
        'config',
        'recipe',
        'encoder',
        'from',
        'train',
        'dev',
        'epochs',
        'seed',
      ]),
    );
  return withHardwareOptions(command).action(train);
}
