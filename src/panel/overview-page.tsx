import { barX, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { unique } from '../base/lists';
import { MATRIX_STATES, type MatrixState, type Overview } from '../protocol/review';
import { Chart, COLOURS, marginFor } from './chart';
import { asOptions, Button, Field, Problem, Select } from './controls';
import { HeatMap } from './heat-map';
import { useCall } from './hooks';
import { call } from './host';

const SIZES = ['20', '40', '80'];
const LOOKS: Record<MatrixState, { strength: number; text: string }> = {
  'result reported': { strength: 1, text: '●' },
  'named only': { strength: 0.45, text: '○' },
  'not found in the abstract': { strength: 0, text: '' },
  'no abstract': { strength: 0, text: '–' },
  'not reviewed': { strength: 0, text: '?' },
};

function DomainChart({ domains }: Pick<Overview, 'domains'>): JSX.Element {
  const areas = unique(domains.map(({ area }) => area));
  const place = { x: 'studies', y: 'name' };
  return (
    <Chart
      title="Studies by domain"
      description={domains.map(({ name, studies }) => `${name}: ${studies}`).join('; ')}
      data={domains}
      options={(width) => ({
        width: Math.min(width, 720),
        height: 40 + 17 * domains.length,
        marginLeft: marginFor(
          domains.map(({ name }) => name),
          width / 2,
        ),
        marginRight: 32,
        x: { axis: 'top', label: null, tickFormat: (count: number) => (Number.isInteger(count) ? String(count) : '') },
        y: {
          label: null,
          tickSize: 0,
          domain: domains.map(({ name }) => name),
          tickFormat: (name: string) => name.replace(/:.*| outcomes$/, ''),
        },
        color: { type: 'identity' },
        marks: [
          barX(domains, {
            ...place,
            fill: ({ area }: Overview['domains'][number]) => COLOURS[areas.indexOf(area) % COLOURS.length],
            title: 'area',
          }),
          text(domains, { ...place, text: 'studies', dx: 4, textAnchor: 'start' }),
        ],
      })}
    />
  );
}

export function OverviewPage(): JSX.Element {
  const [size, setSize] = useState(SIZES[0]);
  const { value: overview, error } = useCall('overview', { outcomes: Number(size) }, { every: 4000 });
  const cells = overview?.studies.flatMap(({ states }, row) =>
    states.map((state, column) => ({ row, column, ...LOOKS[state] })),
  );
  return (
    <>
      <header>
        <h1>Outcome Overview</h1>
        <Button look="primary" label="Export Outcome Table" onClick={() => call('command', { name: 'exportTable' })} />
      </header>
      <Problem text={error} />
      {overview?.outcomes.length === 0 && (
        <p>No outcomes yet. Open an export of abstracts, and they will show here as they are marked.</p>
      )}
      {overview && cells && overview.outcomes.length > 0 && (
        <>
          <p class="hint">{overview.note}</p>
          <div class="columns">
            <div>
              <Field label="Commonest outcomes to show">
                {(wiring) => <Select {...wiring} value={size} options={asOptions(SIZES)} onChange={setSize} />}
              </Field>
              <HeatMap
                title="Study by outcome"
                description={`${overview.studies.length} studies by ${overview.outcomes.length} outcomes. The exported table has every cell.`}
                rows={overview.studies.map(({ label }) => label)}
                columns={overview.outcomes}
                cells={cells}
                size={[20, 17]}
                legend={MATRIX_STATES.map((state) => `${LOOKS[state].text || 'empty:'} ${state}`).join('   ')}
              />
            </div>
            <DomainChart domains={overview.domains} />
          </div>
        </>
      )}
    </>
  );
}
