import { multiply } from './arithmetic';
import { gather } from './indexing';
import { apply, constant, type Floats, isWeight, type Tensor, type Values, type WeightSource } from './tensor';

/** The scales of the int8 weight `name` are stored as `name` + this. */
export const SCALE_SUFFIX = '.scale';

/** Without VNNI, x86 adds pairs of 8-bit products in 16 bits. Weights of 7 bits cannot make that saturate. */
const PRODUCT_LIMIT = 63;
const TABLE_LIMIT = 127;

interface Quantised {
  values: Values<Int8Array>;
  /** [rows, 1] or [columns]: what the values are multiplied by. */
  scales: Floats;
}

function scaleIndexer(shape: readonly number[], perRow: boolean): (index: number) => number {
  const columns = shape[1];
  return perRow ? (index) => Math.floor(index / columns) : (index) => index % columns;
}

function quantise({ data, shape }: Floats, perRow: boolean, limit: number): Quantised {
  const scaleIndex = scaleIndexer(shape, perRow);
  const scales = new Float32Array(shape[perRow ? 0 : 1]).fill(1e-12);
  for (let index = 0; index < data.length; index++) {
    scales[scaleIndex(index)] = Math.max(scales[scaleIndex(index)], Math.abs(data[index]) / limit);
  }
  const values = new Int8Array(data.length);
  for (let index = 0; index < data.length; index++) values[index] = Math.round(data[index] / scales[scaleIndex(index)]);
  return {
    values: { data: values, shape },
    scales: { data: scales, shape: perRow ? [scales.length, 1] : [scales.length] },
  };
}

export function dequantise({ values, scales }: Quantised): Floats {
  const scaleIndex = scaleIndexer(values.shape, scales.shape.length === 2);
  const data = new Float32Array(values.data.length);
  for (let index = 0; index < data.length; index++) data[index] = values.data[index] * scales.data[scaleIndex(index)];
  return { data, shape: values.shape };
}

/**
 * The int8 form of a matrix product or a table look-up, if `tensor` is one whose weight `valuesOf` offers.
 * `store` makes the tensor that holds named values in the file.
 */
export function quantisedForm(
  tensor: Tensor,
  valuesOf: (weight: WeightSource) => Floats | undefined,
  store: (name: string, values: Values) => Tensor,
): Tensor | undefined {
  if (tensor.source.kind !== 'operation') return undefined;
  const { operator, inputs } = tensor.source;
  const isLookUp = operator === 'Gather';
  if (!isLookUp && operator !== 'Gemm') return undefined;
  const weight = inputs[isLookUp ? 0 : 1];
  const original = isWeight(weight) && valuesOf(weight.source);
  if (!original) return undefined;

  const quantised = quantise(original, isLookUp, isLookUp ? TABLE_LIMIT : PRODUCT_LIMIT);
  const values = store(weight.source.name, quantised.values);
  const scales = store(weight.source.name + SCALE_SUFFIX, quantised.scales);
  if (isLookUp) {
    const rows = apply('Cast', [gather(values, inputs[1])], { type: 'float32', attributes: { to: 1 } });
    return multiply(rows, gather(scales, inputs[1]));
  }
  const zeroPoint = constant({ data: new Int8Array(1), shape: [] });
  return apply('com.microsoft:DynamicQuantizeMatMul', [inputs[0], values, scales, zeroPoint, ...inputs.slice(2)], {
    shape: tensor.shape,
  });
}
