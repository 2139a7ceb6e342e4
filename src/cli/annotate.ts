import { statSync } from 'node:fs';
import { Command, InvalidArgumentError, Option } from 'commander';
import { annotate, type AnnotateOptions } from '../app/annotate';
import { toJsonLines } from '../app/corpus-files';
import { type Engine, withEngine } from '../app/engine';
import { listFiles, type ReadRecord, readRecords } from '../app/reading';
import { ReadingSummary } from '../app/reading-summary';
import { UserError } from '../base/errors';
import { total } from '../base/lists';
import { counted } from '../base/wording';
import type { ReadOptions } from '../formats/format';
import { INPUT_FORMATS } from '../formats/read';
import { toTerminalText } from '../formats/terminal-text';
import { formatOption, modelChoice, type ModelOptions, withModelOptions } from './options';
import { refuseToOverwrite, wantsColour, writeOutput } from './output';
import { progress } from './progress';

type Options = ModelOptions & AnnotateOptions & ReadOptions & { format: 'text' | 'jsonl'; output?: string };

function parseShard(value: string): AnnotateOptions['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(value)?.slice(1).map(Number) ?? [0, 0];
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be I/N, with I from 1 to N.');
  return { index, count };
}

function parseThreshold(value: string): number {
  if (!(Number(value) >= 0 && Number(value) <= 1)) throw new InvalidArgumentError('It must be a number from 0 to 1.');
  return Number(value);
}

/** The number of records is not known until the end, so the bar shows how far through the files the reading is. */
async function* withProgress(records: AsyncIterable<ReadRecord>, files: string[]): AsyncGenerator<ReadRecord> {
  const sizes = files.map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  let count = 0;
  for await (const record of records) {
    const index = files.indexOf(record.file);
    progress.show(
      'Marking',
      total(sizes.slice(0, index)) + Math.min(record.place.end, sizes[index]),
      total(sizes),
      counted(++count, 'record'),
    );
    yield record;
  }
}

async function run(inputs: string[], options: Options): Promise<void> {
  const files = await listFiles(inputs);
  refuseToOverwrite(options.output, files);
  const summary = new ReadingSummary();
  const failures: string[] = [];
  const failure = (): UserError => new UserError(failures.join('\n'));
  const records = readRecords(
    files,
    options,
    { warn: (message) => progress.say(`Warning: ${message}`), fail: ({ message }) => failures.push(message) },
    summary,
  );

  async function* pieces(engine: Engine): AsyncGenerator<string> {
    for await (const record of annotate(withProgress(records, files), engine, options)) {
      yield options.format === 'jsonl'
        ? toJsonLines([record])
        : toTerminalText(record, engine.info.schemes, wantsColour(options.output));
    }
    if (summary.records === 0) throw failure();
  }
  await withEngine(modelChoice(options), (engine) => writeOutput(options.output, pieces(engine)));
  progress.say(summary.describe());
  if (failures.length > 0) throw failure();
}

export function annotateCommand(): Command {
  const command = new Command('annotate')
    .description('mark the outcomes and sentences of abstracts')
    .argument('<file...>', 'exports, folders of them, or - for standard input')
    .addOption(formatOption(['text', 'jsonl']))
    .option('--output <file>', 'write here instead of to standard output')
    .option('--threshold <confidence>', 'leave out outcomes with less confidence', parseThreshold)
    .option('--explain', "add each outcome's type scores and attention")
    .option('--keep-sentences', "use the input's sentence boundaries")
    .option('--shard <i/n>', 'take every nth record, starting with the ith', parseShard)
    .addOption(
      new Option('--input-format <format>', 'overrule the format told from the content').choices(INPUT_FORMATS),
    )
    .option('--title-column <name>', "a table's title column")
    .option('--abstract-column <name>', "a table's abstract column")
    .option('--id-column <name>', "a table's column of record ids");
  return withModelOptions(command).action(run);
}
