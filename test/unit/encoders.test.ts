import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { recordOf } from '../../src/base/lists';
import { biLstm } from '../../src/encoders/bilstm';
import { loadPretrained } from '../../src/encoders/pretrained';
import { Tokeniser } from '../../src/encoders/tokeniser';
import { Transformer } from '../../src/encoders/transformer';
import { multiply, tanh } from '../../src/graph/arithmetic';
import { readOnnxWeights } from '../../src/graph/onnx-reader';
import { writeOnnx } from '../../src/graph/onnx-writer';
import { optimise } from '../../src/graph/optimisers';
import { Scope } from '../../src/graph/scope';
import { Sequences } from '../../src/graph/sequences';
import { sum } from '../../src/graph/shapes';
import { constant, floats } from '../../src/graph/tensor';
import { wordsOf } from '../../src/text/words';
import { TINY_ENCODER } from '../support/corpus';
import { fixture, jsonIn, scratchFolder } from '../support/files';
import { assertClose, compile } from '../support/graph';

describe('encoders, against PyTorch and the reference tokenisers', () => {
  for (const family of readdirSync(fixture('encoders'))) {
    const cases = jsonIn(fixture('encoders', family, 'expected.json'));

    it(`${family}: gives the same token ids`, async () => {
      const tokeniser = new Tokeniser((await loadPretrained(fixture('encoders', family))).tokeniser);
      for (const { text, ids } of cases) {
        const pieces = wordsOf(text).flatMap((word) => tokeniser.pieces(text, word));
        assert.deepEqual([tokeniser.opening, ...pieces, tokeniser.closing], ids);
      }
    });

    it(`${family}: gives the same states in a batch of unequal lengths, and alone`, async () => {
      const { shape, weights } = await loadPretrained(fixture('encoders', family));
      const encoder = new Transformer(shape);
      const run = await compile({ states: encoder.encode(new Scope(), 0).last }, { weights });
      const { states } = await run(encoder.feed(cases.map(({ ids }) => ids)));
      assertClose(
        states.data,
        cases.flatMap((expected) => expected.states),
        1e-4,
      );
      const fused = await compile({ states: encoder.encodeAlone(new Scope()).last }, { weights });
      assertClose((await fused(encoder.feed([cases[0].ids]))).states.data, cases[0].states, 1e-4, 'fused');
    });
  }

  it('a BiLSTM gives the same states', async () => {
    const { x, y, ...stored } = jsonIn(fixture('lstm.json'));
    const weights = new Map(Object.keys(stored).map((name) => [name, floats(stored[name].data, stored[name].shape)]));
    const sequences = new Sequences('rows');
    const run = await compile({ y: biLstm(new Scope(), constant(floats(x.data, x.shape)), sequences, 4) }, { weights });
    assertClose((await run(sequences.feed([4, 2]))).y.data, y.data, 1e-5);
  });

  it('AdamW with clipping takes the same steps', async () => {
    const [first, ...expected] = jsonIn(fixture('adamw.json'));
    const w = new Scope().weight('w', [2, 2]);
    const update = optimise(sum(multiply(tanh(w), w)), [w], {
      optimiser: 'adamw',
      weightDecay: 0.05,
      clipNorm: 1,
      learningRateOf: () => 0.1,
    });
    const names = Object.keys(update.next);
    const run = await compile(
      recordOf(
        names.map((name) => `next ${name}`),
        (_, index) => update.next[names[index]],
      ),
    );
    let state = recordOf(names, (name) => floats(name === 'w' ? first : [0, 0, 0, 0], [2, 2]));
    for (const [step, values] of expected.entries()) {
      const next = await run({ ...state, ...update.feed(step + 1, 1) });
      state = recordOf(names, (name) => next[`next ${name}`]);
      assertClose(state.w.data, values, 1e-5);
    }
  });

  it('the states that go into a layer are those of an encoder that ends before it', async () => {
    const { shape, weights } = await loadPretrained(TINY_ENCODER);
    const [{ ids }] = jsonIn(fixture('encoders', 'bert', 'expected.json'));
    const encoder = new Transformer(shape);
    const early = encoder.encodeAlone(new Scope()).earlier[1];
    const shorter = new Transformer({ ...shape, layers: 1 }).encode(new Scope(), 0).last;
    const states = await (await compile({ early, shorter }, { weights }))(encoder.feed([ids]));
    assertClose(states.early.data, states.shorter.data, 1e-4);
  });

  it('int8 weights give nearly the same states, and read back as floats', async () => {
    const { shape, weights } = await loadPretrained(TINY_ENCODER);
    const [{ ids, states }] = jsonIn(fixture('encoders', 'bert', 'expected.json'));
    const encoder = new Transformer(shape);
    const outputs = { states: encoder.encode(new Scope(), 0).last };
    const options = { weights, quantise: (name) => /words|weight/.test(name) };
    assertClose((await (await compile(outputs, options))(encoder.feed([ids]))).states.data, states, 0.08);
    const read = readOnnxWeights(writeOnnx(outputs, options));
    for (const [name, { data }] of weights) assertClose(read.get(name).data, data, 0.01, name);
    assert.notDeepEqual(read.get('encoder.words').data, weights.get('encoder.words').data);
  });

  it('a pickle that asks for a command is refused, and the command is not run', async () => {
    const folder = scratchFolder();
    const witness = path.join(folder, 'ran');
    const command = Buffer.from(`touch ${witness}`);
    const pickle = Buffer.concat([
      Buffer.from('\x80\x02cos\nsystem\nU', 'latin1'),
      Buffer.from([command.length]),
      command,
      Buffer.from('\x85R.', 'latin1'),
    ]);
    cpSync(fixture('encoders', 'roberta'), folder, { recursive: true });
    writeFileSync(path.join(folder, 'pytorch_model.bin'), zipSync({ 'archive/data.pkl': pickle }));
    await assert.rejects(loadPretrained(folder), /Cannot load the encoder/);
    assert.ok(!existsSync(witness));
  });

  for (const [family, file] of [
    ['bert', 'model.safetensors'],
    ['roberta', 'pytorch_model.bin'],
    ['bert-cased-legacy', 'pytorch_model.bin'],
  ]) {
    it(`${family}: a cut-off ${file} is refused with advice`, async () => {
      const folder = scratchFolder();
      cpSync(fixture('encoders', family), folder, { recursive: true });
      writeFileSync(path.join(folder, file), readFileSync(path.join(folder, file)).subarray(0, 20_000));
      await assert.rejects(loadPretrained(folder), /Download it again/);
    });
  }
});
