import { cell, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { range } from '../base/lists';
import { Chart, COLOURS, marginFor } from './chart';

export interface HeatCell {
  row: number;
  column: number;
  /** From 0 to 1. */
  strength: number;
  text: string;
}

interface HeatMapProps {
  title: string;
  description: string;
  rows: string[];
  columns: string[];
  cells: HeatCell[];
  /** The width and height of a cell. */
  size?: [number, number];
  /** A line under the chart that is saved with it. */
  legend?: string;
}

const LONGEST_LABEL = 38;

function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label;
}

/** Rows and columns are told by their place, since two may have the same name. */
export function HeatMap({
  title,
  description,
  rows,
  columns,
  cells,
  size: [cellWidth, cellHeight] = [52, 26],
  legend,
}: HeatMapProps): JSX.Element {
  const marginLeft = marginFor(rows);
  const marginTop = 16 + 0.75 * marginFor(columns);
  const marginRight = 0.7 * marginFor(columns.slice(-3));
  const marginBottom = legend ? 28 : 4;
  const place = { x: 'column', y: 'row' };
  return (
    <Chart
      title={title}
      description={description}
      data={JSON.stringify([rows, columns, cells])}
      options={() => ({
        width: Math.max(marginLeft + cellWidth * columns.length + marginRight, 6.2 * (legend?.length ?? 0)),
        height: marginTop + cellHeight * rows.length + marginBottom,
        marginLeft,
        marginTop,
        marginBottom,
        padding: 0.06,
        x: {
          type: 'band',
          axis: 'top',
          label: null,
          domain: range(columns.length),
          range: [marginLeft, marginLeft + cellWidth * columns.length],
          tickRotate: -45,
          tickSize: 0,
          tickFormat: (index: number) => shortened(columns[index]),
        },
        y: {
          type: 'band',
          label: null,
          domain: range(rows.length),
          tickSize: 0,
          tickFormat: (index: number) => shortened(rows[index]),
        },
        opacity: { type: 'identity' },
        marks: [
          cell(cells, {
            ...place,
            fill: COLOURS[0],
            fillOpacity: ({ strength }: HeatCell) => 0.05 + 0.55 * strength,
            title: ({ row, column }: HeatCell) => `${rows[row]} × ${columns[column]}`,
          }),
          text(
            cells.filter((each) => each.text),
            { ...place, text: 'text', pointerEvents: 'none' },
          ),
          legend ? text([legend], { frameAnchor: 'bottom-left', dx: -marginLeft, dy: 20 }) : null,
        ],
      })}
    />
  );
}
