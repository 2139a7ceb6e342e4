import { unzipSync } from 'fflate';
import { z } from 'zod';
import { type Floats, sizeOf, type Weights } from '../graph/tensor';
import { PersistentId, PickleReader, PythonCall, PythonName } from './pickle';
import { decodeFloats, FLOAT_BYTES, type FloatType } from './stored-floats';

const FLOAT_STORAGES = new Map<string, FloatType>([
  ['torch.FloatStorage', 'F32'],
  ['torch.DoubleStorage', 'F64'],
  ['torch.HalfStorage', 'F16'],
  ['torch.BFloat16Storage', 'BF16'],
]);
const OTHER_STORAGE_BYTES = new Map([
  ['torch.LongStorage', 8],
  ['torch.IntStorage', 4],
  ['torch.ShortStorage', 2],
]);

const count = z.int().nonnegative();
const storageSchema = z.tuple([z.literal('storage'), z.instanceof(PythonName), z.string()], z.unknown());
const rebuildSchema = z.tuple([z.instanceof(PersistentId), count, z.array(count), z.array(count)], z.unknown());

/** A tensor as the pickle describes it: a view of a storage that is kept apart. */
interface View {
  key: string;
  storageType: string;
  offset: number;
  shape: number[];
  strides: number[];
}

function viewOf(value: unknown): View | undefined {
  if (!(value instanceof PythonCall && value.callee instanceof PythonName && Array.isArray(value.parameters)))
    return undefined;
  if (value.callee.name === 'torch._utils._rebuild_parameter') return viewOf(value.parameters[0]);
  if (!value.callee.name.startsWith('torch._utils._rebuild_tensor')) return undefined;
  const [storage, offset, shape, strides] = rebuildSchema.parse(value.parameters);
  const [, type, key] = storageSchema.parse(storage.id);
  return { key, storageType: type.name, offset, shape, strides };
}

function viewsIn(stateDict: unknown): [string, View][] {
  const items = stateDict instanceof PythonCall ? stateDict.items : stateDict;
  if (!(items instanceof Map)) throw new Error('it holds no table of weights');
  return [...(items as Map<unknown, unknown>)].flatMap(([name, value]): [string, View][] => {
    const view = viewOf(value);
    return view ? [[String(name), view]] : [];
  });
}

/** Checkpoints converted from TensorFlow keep their matrices transposed, by way of strides. */
function materialise(storage: Float32Array, { offset, shape, strides }: View): Floats {
  const last = shape.reduce((place, length, axis) => place + (length - 1) * strides[axis], offset);
  if (!(last < storage.length) || sizeOf(shape) > storage.length) throw new Error('a tensor lies outside its data');
  const data = new Float32Array(sizeOf(shape));
  let written = 0;
  const copy = (axis: number, start: number): void => {
    for (let index = 0; index < shape[axis]; index++) {
      if (axis === shape.length - 1) data[written++] = storage[start + index * strides[axis]];
      else copy(axis + 1, start + index * strides[axis]);
    }
  };
  if (shape.length === 0) data[0] = storage[offset];
  else if (data.length > 0) copy(0, offset);
  return { data, shape };
}

interface Archive {
  views: [string, View][];
  storages: Map<string, Uint8Array>;
}

/** Since PyTorch 1.6: a zip of one pickle, and a file for each storage. */
function readZipLayout(file: Buffer): Archive {
  const entries = Object.entries(unzipSync(file, { filter: ({ originalSize }) => originalSize <= 4 * file.length }));
  const pickle = entries.find(([name]) => name.endsWith('/data.pkl'))?.[1];
  if (!pickle) throw new Error('it is not a PyTorch weight file');
  const storages = new Map(entries.map(([name, bytes]) => [name.split('/data/').at(-1) ?? name, bytes]));
  return { views: viewsIn(new PickleReader(Buffer.from(pickle)).read()), storages };
}

/** Before that: three pickles about the file, the weights' pickle, a list of storage keys, then each storage. */
function readLegacyLayout(file: Buffer): Archive {
  const reader = new PickleReader(file);
  const [, , , stateDict, keys] = Array.from({ length: 5 }, () => reader.read());
  const views = viewsIn(stateDict);
  const types = new Map(views.map(([, { key, storageType }]) => [key, storageType]));
  const storages = new Map<string, Uint8Array>();
  for (const key of z.array(z.string()).parse(keys)) {
    const type = types.get(key) ?? '';
    const floatType = FLOAT_STORAGES.get(type);
    const width = floatType ? FLOAT_BYTES[floatType] : (OTHER_STORAGE_BYTES.get(type) ?? 1);
    storages.set(key, reader.take(Number(reader.take(8).readBigUInt64LE()) * width));
  }
  return { views, storages };
}

/** The float tensors of a `pytorch_model.bin`. */
export function readPyTorchFile(file: Buffer): Weights {
  const { views, storages } = file.toString('latin1', 0, 2) === 'PK' ? readZipLayout(file) : readLegacyLayout(file);
  const weights: Weights = new Map();
  for (const [name, view] of views) {
    const type = FLOAT_STORAGES.get(view.storageType);
    if (type) weights.set(name, materialise(decodeFloats(storages.get(view.key) ?? new Uint8Array(), type), view));
  }
  return weights;
}
