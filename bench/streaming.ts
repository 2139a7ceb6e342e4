import path from 'node:path';
import { writeAtomically } from '../src/base/files';
import { range } from '../src/base/lists';
import { measured, type Row, SCRATCH, TINY_MODEL } from './measuring';

/** Invented records, all different, so that the finder of duplicates has to remember each. */
async function exportOf(count: number): Promise<string> {
  const file = path.join(SCRATCH, `${count}.ris`);
  const abstract =
    'We enrolled 120 adults with asthma. They received zinc or placebo. Mortality fell. Quality of life improved. '.repeat(
      2,
    );
  await writeAtomically(
    file,
    range(count)
      .map(
        (index) =>
          `TY  - JOUR\nTI  - Invented trial ${index}\nPY  - 2020\nDO  - 10.1000/inv.${index}\nAB  - ${abstract}\nN1  - ${'Notes. '.repeat(200)}\nER  - \n`,
      )
      .join(''),
  );
  return file;
}

export async function streamingRows(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const count of [500, 5000, 50_000]) {
    const { seconds, megabytes } = await measured(
      'annotate',
      await exportOf(count),
      '--model',
      TINY_MODEL,
      '--format',
      'jsonl',
      '--device',
      'cpu',
    );
    rows.push([
      `${count.toLocaleString('en')} records with a tiny model`,
      `${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB`,
    ]);
  }
  return rows;
}
