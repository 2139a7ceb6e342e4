import { dot as dots, frame, type Markish, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import type { MapPoint, Side } from '../protocol/alignment';
import type { AlignmentView } from '../protocol/lab';
import { Chart, COLOURS } from './chart';
import { Marked, Problem, Table } from './controls';
import { useCall } from './hooks';

export interface LabelPair {
  source: string;
  reference: string;
}

/** The heat map is a table of buttons, so that a keyboard and a screen reader can use it. */
export function Distances({
  view: { distances, nearest },
  chosen,
  onChoose,
}: {
  view: AlignmentView;
  chosen?: LabelPair;
  onChoose: (pair: LabelPair) => void;
}): JSX.Element {
  const sources = Object.keys(distances);
  const references = Object.keys(nearest.reference);
  const all = sources.flatMap((source) => Object.values(distances[source]));
  const least = Math.min(...all);
  const most = Math.max(...all);
  const cell = (source: string, reference: string): JSX.Element => {
    const distance = distances[source][reference];
    const marks = [
      nearest.reference[reference].label === source && 'nearest-in-row',
      nearest.source[source].label === reference && 'nearest-in-column',
    ];
    return (
      <button
        type="button"
        class={['heat', ...marks].filter(Boolean).join(' ')}
        style={{ '--strength': `${Math.round((50 * (most - distance)) / (most - least || 1))}%` }}
        aria-label={`${source} to ${reference}: ${distance.toFixed(3)}`}
        aria-pressed={chosen?.source === source && chosen.reference === reference}
        onClick={() => onChoose({ source, reference })}
      >
        {distance.toFixed(3)}
      </button>
    );
  };
  const rowsWith = <T,>(cellOf: (source: string, reference: string) => T): (T | string | undefined)[][] => [
    ['Reference', ...sources, 'Nearest', 'Margin'],
    ...references.map((reference) => [
      reference,
      ...sources.map((source) => cellOf(source, reference)),
      nearest.reference[reference].label,
      nearest.reference[reference].margin?.toFixed(3),
    ]),
    ['Nearest', ...sources.map((source) => nearest.source[source].label), '', ''],
    ['Margin', ...sources.map((source) => nearest.source[source].margin?.toFixed(3)), '', ''],
  ];
  return (
    <div>
      <Table
        caption="Cosine distances"
        rows={rowsWith(cell)}
        file={{ name: 'distances.csv', rows: rowsWith((source, reference) => distances[source][reference]) }}
      />
      <p class="hint">
        Bold is the nearest in its row, and underlined the nearest in its column. Choose a cell to see its spans.
      </p>
    </div>
  );
}

export function SpansBehind({ pair }: { pair: LabelPair }): JSX.Element {
  const { value, error } = useCall('spansBehind', pair);
  return (
    <section aria-live="polite">
      <Problem text={error} />
      {(['nearest', 'farthest'] as const)
        .filter((which) => value?.[which].length)
        .map((which) => (
          <>
            <h2>
              {pair.source} spans {which} {which === 'nearest' ? 'to' : 'from'} {pair.reference}
            </h2>
            <ul class="examples">
              {value?.[which].map((span) => (
                <li>
                  <small>{span.distance.toFixed(3)}</small> <Marked sentence={span.sentence} marks={[span]} />
                </li>
              ))}
            </ul>
          </>
        ))}
    </section>
  );
}

export function SpanMap({ view }: { view: AlignmentView }): JSX.Element {
  const sources = Object.keys(view.distances);
  const colourOf = ({ side, label }: MapPoint): string =>
    side === 'source' ? COLOURS[sources.indexOf(label) % COLOURS.length] : 'currentColor';
  const place = {
    x: 'x',
    y: 'y',
    fill: colourOf,
    symbol: ({ side }: MapPoint) => (side === 'source' ? 'circle' : 'square'),
  };
  const labels = (side: Side, dy: number): Markish =>
    text(
      view.centroids.filter((point) => point.side === side),
      {
        x: 'x',
        y: 'y',
        text: 'label',
        dy,
        fontWeight: 'bold',
        fill: 'currentColor',
        stroke: 'var(--vscode-editor-background)',
      },
    );
  return (
    <Chart
      title="Map of spans and centroids"
      description="Spans and label centroids on their first two principal components. The table of distances has the numbers."
      data={view}
      options={(width) => ({
        height: Math.min(width, 460),
        inset: 24,
        axis: null,
        color: { type: 'identity' },
        symbol: { type: 'identity' },
        marks: [
          frame({ strokeOpacity: 0.2 }),
          dots(view.spans, { ...place, r: 2, fillOpacity: 0.3 }),
          dots(view.centroids, { ...place, r: 6 }),
          labels('source', -13),
          labels('reference', 13),
          text(['● source   ■ reference'], { frameAnchor: 'bottom-left', dx: 6, dy: -6 }),
        ],
      })}
    />
  );
}
