import assert from 'node:assert/strict';
import { seededRandom } from '../../src/base/random';
import { openSession } from '../../src/engine/session';
import { writeOnnx } from '../../src/graph/onnx-writer';
import { sizeOf } from '../../src/graph/tensor';

export function randomValues(shape, seed = 'values') {
  const random = seededRandom(seed, ...shape);
  return { data: new Float32Array(sizeOf(shape)).map(() => 2 * random() - 1), shape };
}

export async function compile(outputs, options = {}) {
  return (await openSession(writeOnnx(outputs, options), { threads: 1 })).run;
}

export async function evaluate(outputs, feeds = {}, options = {}) {
  return (await compile(outputs, options))(feeds);
}

export function assertClose(actual, expected, tolerance, what = 'value') {
  assert.equal(actual.length, expected.length, `${what}: lengths differ`);
  for (let index = 0; index < expected.length; index++) {
    const close = Math.abs(actual[index] - expected[index]) <= tolerance * Math.max(1, Math.abs(expected[index]));
    assert.ok(close, `${what}[${index}] is ${actual[index]}, not ${expected[index]}`);
  }
}
