import { z } from 'zod';
import { offsetsOf } from '../base/lists';
import { sizeOf, type Weights } from '../graph/tensor';
import { decodeFloats, FLOAT_BYTES, type FloatType } from './stored-floats';

const length = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(length), data_offsets: z.tuple([length, length]) });
const headerSchema = z.object({ __metadata__: z.record(z.string(), z.string()).nullish() }).catchall(z.unknown());

export interface Safetensors {
  weights: Weights;
  metadata: Record<string, string>;
}

/** Reads the float tensors, and passes over the rest. */
export function readSafetensors(file: Buffer): Safetensors {
  const start = file.length < 8 ? Infinity : 8 + Number(file.readBigUInt64LE(0));
  if (start > file.length) throw new Error('it is cut off, or is not a safetensors file');
  const { __metadata__: metadata, ...entries } = headerSchema.parse(JSON.parse(file.toString('utf8', 8, start)));

  const weights: Weights = new Map();
  for (const [name, entry] of Object.entries(entries)) {
    const { dtype, shape, data_offsets: offsets } = entrySchema.parse(entry);
    if (!Object.hasOwn(FLOAT_BYTES, dtype)) continue;
    const bytes = file.subarray(start + offsets[0], start + offsets[1]);
    if (bytes.length !== sizeOf(shape) * FLOAT_BYTES[dtype as FloatType])
      throw new Error(`its tensor ${name} is cut off`);
    weights.set(name, { data: decodeFloats(bytes, dtype as FloatType), shape });
  }
  return { weights, metadata: metadata ?? {} };
}

export function writeSafetensors({ weights, metadata }: Safetensors): Buffer {
  const bodies = [...weights.values()].map(({ data }) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  const starts = offsetsOf(bodies.map((body) => body.length));
  const header: Record<string, object> = { __metadata__: metadata };
  [...weights].forEach(([name, { shape }], index) => {
    header[name] = { dtype: 'F32', shape, data_offsets: [starts[index], starts[index] + bodies[index].length] };
  });
  const json = Buffer.from(JSON.stringify(header));
  const size = Buffer.alloc(8);
  size.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([size, json, ...bodies]);
}
