import { dot as dots, gridY, line, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { counted } from '../base/wording';
import type { Metric } from '../protocol/trainer';
import { Chart, COLOURS } from './chart';

export interface Curve {
  name: string;
  points: { epoch: number; value: number }[];
}

export function curveOf(
  name: string,
  metrics: readonly Metric[],
  valueOf: (metric: Metric) => number | null | undefined,
): Curve {
  return {
    name,
    points: metrics.flatMap((metric) =>
      typeof valueOf(metric) === 'number' ? { epoch: metric.epoch, value: valueOf(metric) ?? 0 } : [],
    ),
  };
}

const SYMBOLS = ['circle', 'square', 'triangle', 'diamond', 'star', 'cross'] as const;
const KEY_ROW = 16;

/** Lines by epoch. Each has a symbol as well as a colour, and the key is part of the picture, so that it is saved with it. */
export function Curves({
  title,
  curves,
  epochs,
  empty,
}: {
  title: string;
  curves: Curve[];
  epochs?: number;
  empty: string;
}): JSX.Element {
  const drawn = curves.filter(({ points }) => points.length > 0);
  if (drawn.length === 0)
    return (
      <section>
        <h2>{title}</h2>
        <p class="hint">{empty}</p>
      </section>
    );
  const keyHeight = drawn.length > 1 ? KEY_ROW * drawn.length : 0;
  const marks = drawn.flatMap(({ name, points }, index) => {
    const colour = COLOURS[index % COLOURS.length];
    const symbol = SYMBOLS[index % SYMBOLS.length];
    const inKey = { frameAnchor: 'top-left', dy: KEY_ROW * index - keyHeight } as const;
    return [
      line(points, { x: 'epoch', y: 'value', stroke: colour }),
      points.length < 40 &&
        dots(points, {
          x: 'epoch',
          y: 'value',
          fill: colour,
          symbol,
          title: ({ value }: Curve['points'][number]) => `${name}: ${value.toFixed(2)}`,
        }),
      keyHeight > 0 && [
        dots([0], { ...inKey, fill: colour, symbol }),
        text([name], { ...inKey, dx: 10, lineAnchor: 'middle' }),
      ],
    ].filter((mark) => mark !== false);
  });
  const description = drawn
    .map(
      ({ name, points }) =>
        `${name}: ${counted(points.length, 'point')}, the last at ${points[points.length - 1].value.toFixed(2)}`,
    )
    .join('; ');
  return (
    <Chart
      title={title}
      description={`${title}. ${description}`}
      data={JSON.stringify(drawn)}
      options={() => ({
        height: 220 + keyHeight,
        marginTop: 12 + keyHeight,
        marginBottom: 36,
        x: { label: 'epoch', ...(epochs && { domain: [0, epochs] }) },
        y: { label: null, nice: true },
        marks: [gridY(), ...marks],
      })}
    />
  );
}
