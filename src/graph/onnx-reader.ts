import { onnx } from 'onnx-proto';
import { dequantise, SCALE_SUFFIX } from './quantise';
import type { Floats, Weights } from './tensor';

function floatsOf({ rawData, dims }: onnx.ITensorProto): Floats {
  // Copied, because a float array must start on a multiple of four bytes.
  return { data: new Float32Array(new Uint8Array(rawData ?? []).buffer), shape: (dims ?? []).map(Number) };
}

/** The named weights of a file that `writeOnnx` wrote, as floats even where it stored them as int8. */
export function readOnnxWeights(file: Uint8Array): Weights {
  const stored = new Map(onnx.ModelProto.decode(file).graph?.initializer?.map((tensor) => [tensor.name ?? '', tensor]));
  const weights: Weights = new Map();
  for (const [name, tensor] of stored) {
    if (name.startsWith('#') || name.endsWith(SCALE_SUFFIX)) continue;
    const scales = stored.get(name + SCALE_SUFFIX);
    const values = {
      data: new Int8Array(scales ? (tensor.rawData ?? []) : []),
      shape: (tensor.dims ?? []).map(Number),
    };
    weights.set(name, scales ? dequantise({ values, scales: floatsOf(scales) }) : floatsOf(tensor));
  }
  return weights;
}
