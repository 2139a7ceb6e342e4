import type { Row } from 'exceljs';
import { range } from '../base/lists';
import { headerStrength, missingHeader, MOST_ROWS_ABOVE_HEADER, recordFromRow } from './columns';
import type { ReadItem, ReadOptions } from './format';
import { MappedText } from './mapped-text';

function textsOf(row: Row): string[] {
  return range(row.cellCount, 1).map((column) => {
    const cell = row.getCell(column);
    if (cell.master !== cell) return '';
    return cell.value instanceof Date ? cell.value.toISOString().slice(0, 10) : cell.text;
  });
}

/** Reads every sheet that has a header. A workbook is not text, so its records map to no offsets. */
export async function* readWorkbook(bytes: Buffer, options: ReadOptions): AsyncGenerator<ReadItem> {
  // Loaded late, because it is large and most runs never need it.
  const { default: excel } = await import('exceljs');
  const workbook = await new excel.Workbook().xlsx.load(new Uint8Array(bytes).buffer).catch(() => undefined);
  if (!workbook?.worksheets.length)
    throw new Error('it is not an Excel workbook, or it is damaged. Save it again as .xlsx or CSV');

  let found = false;
  for (const sheet of workbook.worksheets) {
    const top = range(Math.min(sheet.rowCount, MOST_ROWS_ABOVE_HEADER), 1).map((number) =>
      textsOf(sheet.getRow(number)),
    );
    const headerIndex = [1, 0]
      .map((least) => top.findIndex((cells) => headerStrength(cells, options) > least))
      .find((index) => index >= 0);
    if (headerIndex === undefined) continue;
    found = true;
    for (let line = headerIndex + 2; line <= sheet.rowCount; line++) {
      const cells = textsOf(sheet.getRow(line)).map((text) => MappedText.added(text));
      yield* recordFromRow(top[headerIndex], cells, { line, start: 0, end: 0 }, options);
    }
  }
  if (!found) yield missingHeader(options);
}
