import { range } from '../../base/lists';
import { biLstm } from '../../encoders/bilstm';
import type { Scope } from '../../graph/scope';
import { Sequences } from '../../graph/sequences';
import { concat } from '../../graph/shapes';
import { ANY, type Feeds, floats, input, type Tensor } from '../../graph/tensor';
import type { Passage } from '../passage';

const CONTEXT_WIDTH = 192;
const PLACE_WIDTH = 15;

const wordsBySentence = new Sequences('sentenceWords');
const sentencesByAbstract = new Sequences('abstractSentences');

/** How far through the abstract a sentence is, its tenth, and whether it is one of the first or last two. */
function placeOf(index: number, count: number): number[] {
  const tenth = Math.floor((10 * index) / count);
  const edges = [0, 1, count - 2, count - 1];
  return [
    index / count,
    ...range(10).map((which) => Number(which === tenth)),
    ...edges.map((edge) => Number(edge === index)),
  ];
}

/** The joint model's sentence labeller. A BiLSTM over the abstract's sentences lets each one see its neighbours. */
export function sentenceLogits(scope: Scope, words: Tensor, labels: number, dropout: number): Tensor {
  const own = concat([wordsBySentence.mean(words), input('sentencePlaces', [ANY, PLACE_WIDTH])], 1); // [sentences, k + places]
  const context = biLstm(scope.within('context'), scope.dropout(own, dropout), sentencesByAbstract, CONTEXT_WIDTH);
  return scope.dense('prediction', scope.dropout(concat([own, context], 1), dropout), labels);
}

export function feedSentences(passages: readonly Passage[]): Feeds {
  const places = passages.flatMap(({ sentences }) => sentences.map((_, index) => placeOf(index, sentences.length)));
  return {
    ...wordsBySentence.feed(passages.flatMap(({ sentences }) => sentences.map(({ words }) => words.length))),
    ...sentencesByAbstract.feed(passages.map(({ sentences }) => sentences.length)),
    sentencePlaces: floats(places.flat(), [places.length, PLACE_WIDTH]),
  };
}
