export type Cell = string | number | null | undefined;

export interface Sheet {
  name: string;
  /** Stands above the header. */
  note: string;
  header: string[];
  rows: Cell[][];
}

/** Excel needs it to read a CSV file as UTF-8. */
export const BYTE_ORDER_MARK = '\ufeff';

/** An apostrophe keeps a spreadsheet from taking text for a formula. */
export function csvLine(cells: readonly Cell[]): string {
  const field = (cell: Cell): string =>
    typeof cell === 'string'
      ? `"${cell.replace(/^(?=\s*[=+@-]|[\t\r])/, "'").replaceAll('"', '""')}"`
      : String(cell ?? '');
  return `${cells.map(field).join(',')}\r\n`;
}
