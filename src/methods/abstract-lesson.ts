import { offsetsOf, total } from '../base/lists';
import { add, multiply } from '../graph/arithmetic';
import { crossEntropy } from '../graph/losses';
import { Scope } from '../graph/scope';
import { ANY, type Feeds, type Floats, floats, input, type NamedTensors, type Tensor } from '../graph/tensor';
import type { Settings } from '../protocol/config';
import type { LabelledRecord } from '../text/record';
import { sentencesOf } from '../text/sentences';
import { indicesWithin, type Span } from '../text/span';
import { type Tag, TAGS, tagWords } from '../text/tags';
import { type AbstractHeads, feedPassages, feedSpans } from './abstract-heads';
import type { Lesson, Run } from './network';
import { type Passage, passagesOf } from './passage';
import { feedTargets, isKnown, multiLabelLoss, sentenceTarget, type Target, typeTarget } from './targets';
import type { Reading, WordEncoder } from './word-encoder';

interface Example {
  passage: Passage;
  reading: Reading;
  /** Null where outcomes were not labelled. */
  tags: (Tag | null)[];
  spans: { words: Span; target: Target }[];
  sentences: Target[];
  /** The word vectors, when the encoder is fixed and they need working out only once. */
  features?: Float32Array;
}

function goldTags(record: LabelledRecord, words: Span[]): (Tag | null)[] {
  const { outcomes, annotatedFrom = 0 } = record;
  return tagWords(words, outcomes ?? []).map((tag, index) =>
    outcomes && words[index].start >= annotatedFrom ? tag : null,
  );
}

function tagWeights(tags: (Tag | null)[]): Floats {
  const known = tags.filter((tag) => tag !== null).length;
  return floats(
    tags.flatMap((tag) => TAGS.map((option) => (option === tag ? 1 / known : 0))),
    [tags.length, TAGS.length],
  );
}

/** Trains the heads together. Each record teaches whichever of them it has labels for. */
export class AbstractLesson implements Lesson<Example> {
  constructor(
    private readonly encoder: WordEncoder,
    private readonly heads: AbstractHeads,
    private readonly settings: Settings,
  ) {}

  async examples(
    records: readonly LabelledRecord[],
    compile: (outputs: NamedTensors) => Promise<Run>,
  ): Promise<Example[][]> {
    const examples = records.map((record) =>
      passagesOf(record.text, sentencesOf(record.text, record.sentences))
        .map((passage) => this.example(record, passage))
        .filter((example) => this.teaches(example)),
    );
    if (this.settings.encoding === 'fixed') {
      const encode = await compile({ words: this.encoder.vectors(new Scope()) });
      for (const example of examples.flat())
        example.features = (await encode(this.encoder.feed([example.reading]))).words.data;
    }
    return examples;
  }

  loss(scope: Scope): Tensor {
    const { encoding, dropout, headDropout, typeLossWeight, sentenceLossWeight } = this.settings;
    const encoded =
      encoding === 'fixed' ? input('features', [ANY, this.encoder.width]) : this.encoder.vectors(scope, dropout);
    const { tags, typerInput } = this.heads.detect(scope, scope.dropout(encoded, headDropout));
    const types = this.heads.type(scope, typerInput);
    const sentences = this.heads.labelSentences(scope, encoded, headDropout);
    const losses = [
      tags && crossEntropy(tags.logits, input('tagWeights', tags.logits.shape)),
      types && multiply(multiLabelLoss('types', types.logits), typeLossWeight),
      sentences && multiply(multiLabelLoss('sentences', sentences), sentenceLossWeight),
    ];
    return losses.filter((loss) => loss !== undefined).reduce(add);
  }

  feed(batch: readonly Example[]): Feeds {
    const passages = batch.map(({ passage }) => passage);
    return {
      ...(this.settings.encoding === 'fixed'
        ? this.feedFeatures(batch)
        : this.encoder.feed(batch.map(({ reading }) => reading))),
      ...feedPassages(passages),
      tagWeights: tagWeights(batch.flatMap(({ tags }) => tags)),
      ...feedSpans(
        passages,
        batch.map(({ spans }) => spans.map(({ words }) => words)),
      ),
      ...feedTargets(
        'types',
        batch.flatMap(({ spans }) => spans.map(({ target }) => target)),
      ),
      ...feedTargets(
        'sentences',
        batch.flatMap(({ sentences }) => sentences),
      ),
    };
  }

  tokensIn({ reading }: Example): number {
    return total(reading.windows.map((window) => window.length));
  }

  private example(record: LabelledRecord, passage: Passage): Example {
    const { outcomes, sentences } = this.heads.schemes;
    const spans = (record.outcomes ?? [])
      .map((span) => ({
        words: indicesWithin(passage.words, span),
        target: outcomes ? typeTarget(outcomes, span) : [],
      }))
      .filter(({ words }) => words.start < words.end);
    // ONNX operators mishandle empty batches, so a passage with no span gets one that teaches nothing.
    const placeholder = { words: { start: 0, end: 1 }, target: outcomes ? typeTarget(outcomes, passage.words[0]) : [] };
    return {
      passage,
      reading: this.encoder.read(passage),
      tags: goldTags(record, passage.words),
      spans: spans.length > 0 ? spans : [placeholder],
      sentences: passage.sentences.map(({ index }) =>
        sentences ? sentenceTarget(sentences, record.sentences?.[index]) : [],
      ),
    };
  }

  private teaches({ tags, spans, sentences }: Example): boolean {
    const teachesTags = this.heads.architecture.detector !== undefined && tags.some((tag) => tag !== null);
    return teachesTags || spans.some(({ target }) => isKnown(target)) || sentences.some(isKnown);
  }

  private feedFeatures(batch: readonly Example[]): Feeds {
    const { width } = this.encoder;
    const lengths = batch.map(({ passage }) => passage.words.length);
    const data = new Float32Array(total(lengths) * width);
    offsetsOf(lengths).forEach((row, index) => data.set(batch[index].features ?? [], row * width));
    return { features: { data, shape: [total(lengths), width] } };
  }
}
