import type { JSX } from 'preact';
import { maxBy, range } from '../base/lists';
import type { SentenceAttention } from '../protocol/lab';
import { HeatMap } from './heat-map';

/** Words run down the page, because a sentence is longer than the panel is wide. */
export function AttentionPage({ attention }: { attention: SentenceAttention | null }): JSX.Element {
  const { words = [], rows = [] } = attention ?? {};
  const cells = rows.flatMap(({ weights }, column) =>
    weights.flatMap((weight, row) =>
      weight === null ? [] : { row, column, strength: weight, text: String(Math.round(100 * weight)) },
    ),
  );
  const heaviest = rows.map(
    ({ label, weights }) => `${label}: ${words[maxBy(range(weights.length), (index) => weights[index] ?? 0)]}`,
  );
  return (
    <>
      <h1>Attention</h1>
      {!attention && <p>Put the cursor in a sentence of a marked abstract.</p>}
      {attention && rows.length === 0 && (
        <p>This model has no label-word attention. Choose one of the joint or lcam recipe.</p>
      )}
      {rows.length > 0 && (
        <>
          <p class="hint">
            In percent. Each word shares its attention among the three tags, and each type shares its attention among
            the words of an outcome. It follows the cursor.
          </p>
          <HeatMap
            title="Word by label"
            description={`Attention by word and label. The heaviest words are, for ${heaviest.join('; ')}.`}
            rows={words}
            columns={rows.map(({ label }) => label)}
            cells={cells}
            size={[34, 20]}
          />
        </>
      )}
    </>
  );
}
