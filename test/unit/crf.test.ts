import { range, total } from '../../src/base/lists';
import { gradientsOf } from '../../src/graph/gradients';
import { Scope } from '../../src/graph/scope';
import { Sequences } from '../../src/graph/sequences';
import { rowsOf } from '../../src/graph/tensor';
import { Crf } from '../../src/methods/crf';
import { feedTags, tagLoss } from '../../src/methods/tag-targets';
import { TAGS } from '../../src/text/tags';
import { assertClose, evaluate, randomValues } from '../support/graph';

describe('a CRF, against the sum over every path', () => {
  const sentences = new Sequences('sentences');
  const scope = new Scope();
  const crf = new Crf(scope, sentences);
  const logits = scope.weight('logits', [5, 3]);
  const values = { logits: randomValues([5, 3], 'logits'), transitions: randomValues([3, 3], 'transitions') };
  const feeds = { ...values, ...sentences.feed([3, 2]) };

  const paths = range(3 ** 5).map((number) => range(5).map((word) => Math.floor(number / 3 ** word) % 3));
  const weightOf = (path) => {
    const before = (word) => (word === 0 || word === 3 ? TAGS.indexOf('O') : path[word - 1]);
    const [scores, transitions] = [rowsOf(values.logits), rowsOf(values.transitions)];
    return Math.exp(total(path.map((tag, word) => scores[word][tag] + 5 * transitions[before(word)][tag])));
  };
  const chanceOf = (holds, among = paths) => total(among.filter(holds).map(weightOf)) / total(among.map(weightOf));
  const marginals = (among = paths) =>
    range(5).flatMap((word) => range(3).map((tag) => chanceOf((path) => path[word] === tag, among)));

  it("gives each tag's chance", async () => {
    const { tags } = await evaluate({ tags: crf.logMarginals(logits) }, feeds);
    assertClose(tags.data.map(Math.exp), marginals(), 1e-4);
  });

  it('gives the loss and its gradient, with a word unlabelled', async () => {
    const tags = ['B', 'I', null, 'O', 'B'] as const;
    const fits = (path) => tags.every((tag, word) => tag === null || TAGS[path[word]] === tag);
    const loss = tagLoss('tags', logits, crf);
    const [gradient] = gradientsOf(loss, [logits]);
    const found = await evaluate({ loss, gradient }, { ...feeds, ...feedTags('tags', [...tags]) });
    assertClose(found.loss.data, [-Math.log(chanceOf(fits)) / 4], 1e-4);
    const given = marginals(paths.filter(fits));
    assertClose(
      found.gradient.data,
      marginals().map((chance, index) => (chance - given[index]) / 4),
      1e-4,
    );
  });
});
