import assert from 'node:assert/strict';
import { gradientsOf } from '../../src/graph/gradients';
import { Scope } from '../../src/graph/scope';
import { sum } from '../../src/graph/shapes';
import { ancestry, constant, floats, isWeight } from '../../src/graph/tensor';
import { passagesOf } from '../../src/methods/passage';
import { earlyLogits, feedSentences, verdictOf } from '../../src/methods/piboso/sentence-head';
import { splitSentences } from '../../src/text/sentences';
import { assertClose, evaluate, randomValues } from '../support/graph';

describe('Early sentence heads', () => {
  it('count for half of the verdict between them', async () => {
    const [main, ...early] = [4, 1, -3].map((logit) => constant(floats([logit], [1, 1])));
    assertClose((await evaluate({ verdict: verdictOf({ main, early }) }, {})).verdict.data, [1.5], 1e-6);
  });

  it('learn themselves, and teach the encoder nothing', async () => {
    const text = 'We enrolled adults. Pain fell.';
    const passages = passagesOf(text, splitSentences(text));
    const scope = new Scope();
    const layer = scope.weight('layer', [passages[0].words.length, 4]);
    const loss = sum(earlyLogits(scope, layer, 2, 0));
    const feeds = feedSentences(passages);
    for (const { source, shape } of [layer, ...ancestry([loss]).filter(isWeight)])
      feeds[source.name] = randomValues(shape, source.name);
    const [ofLayer, ofCues] = gradientsOf(loss, [layer, scope.weight('cues.weight', [])]);
    const gradients = await evaluate({ ofLayer, ofCues }, feeds);
    assert.ok(gradients.ofLayer.data.every((value) => value === 0));
    assert.ok(gradients.ofCues.data.some((value) => value !== 0));
  });
});
