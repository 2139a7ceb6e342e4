import { range } from '../base/lists';
import type { Random } from '../base/random';

export type DataType = 'float32' | 'int32' | 'int64' | 'int8' | 'uint8';
export type Data = Float32Array | Int32Array | BigInt64Array | Int8Array | Uint8Array;

/** A dimension that is known only when the graph runs. It is never the 1 that broadcasts. */
export const ANY = -1;
export type Shape = readonly number[];

/** Actual numbers, as fed to a graph or read from one. */
export interface Values<D extends Data = Data> {
  data: D;
  shape: Shape;
}
export type Floats = Values<Float32Array>;
export type Feeds = Record<string, Values>;
export type Weights = Map<string, Floats>;

/** A value that a graph will compute. A graph is nothing more than its output tensors and what they lead back to. */
export interface Tensor<S extends Source = Source> {
  readonly source: S;
  readonly type: DataType;
  readonly shape: Shape;
}
export type NamedTensors = Record<string, Tensor>;

export type Source = { kind: 'input'; name: string } | { kind: 'constant'; values: Values } | WeightSource | Operation;

export interface WeightSource {
  kind: 'weight';
  name: string;
  /** Draws one first value. A weight without it must be loaded. */
  initial?: (random: Random) => number;
}
export type Weight = Tensor<WeightSource>;

export type Attribute = number | readonly number[] | string | { float: number } | Subgraph;

/** The body of a loop. `captured` are its stand-ins for tensors of the graph around it. */
export interface Subgraph {
  inputs: Tensor[];
  outputs: Tensor[];
  captured: Map<Tensor, Tensor>;
}

/** From the gradients of an operation's outputs to those of its inputs. */
export type Backward = (gradients: (Tensor | undefined)[], outputs: Tensor[]) => (Tensor | undefined)[];

export interface Operation {
  kind: 'operation';
  /** An ONNX operator, with its domain and a colon in front if it is not a standard one. */
  operator: string;
  inputs: readonly Tensor[];
  /** What the gradient flows to, where that is more than the operator's inputs. */
  dependencies: readonly Tensor[];
  attributes: Record<string, Attribute>;
  outputs: Tensor[];
  backward?: Backward;
}

interface Signature {
  shape: Shape;
  type?: DataType;
}

export function operation(
  operator: string,
  inputs: readonly Tensor[],
  results: readonly Signature[],
  options: Partial<Pick<Operation, 'attributes' | 'backward' | 'dependencies'>> = {},
): Tensor[] {
  const source: Operation = {
    kind: 'operation',
    operator,
    inputs,
    dependencies: inputs,
    attributes: {},
    outputs: [],
    ...options,
  };
  source.outputs = results.map(({ shape, type = inputs[0].type }) => ({ source, type, shape }));
  return source.outputs;
}

interface ApplyOptions extends Partial<Signature> {
  attributes?: Record<string, Attribute>;
  gradient?: (outputGradient: Tensor, output: Tensor) => (Tensor | undefined)[];
}

/** An operation with one output, which is like its first input unless said otherwise. */
export function apply(operator: string, inputs: readonly Tensor[], options: ApplyOptions = {}): Tensor {
  const { shape = inputs[0].shape, type, attributes = {}, gradient } = options;
  const backward: Backward | undefined = gradient && (([dy], [y]) => (dy ? gradient(dy, y) : []));
  return operation(operator, inputs, [{ shape, type }], { attributes, backward })[0];
}

export function input(name: string, shape: Shape, type: DataType = 'float32'): Tensor {
  return { source: { kind: 'input', name }, type, shape };
}

export function typeOf(data: Data): DataType {
  if (data instanceof Float32Array) return 'float32';
  if (data instanceof Int32Array) return 'int32';
  if (data instanceof Int8Array) return 'int8';
  return data instanceof Uint8Array ? 'uint8' : 'int64';
}

export function constant(values: Values): Tensor {
  return { source: { kind: 'constant', values }, type: typeOf(values.data), shape: values.shape };
}

export function scalar(value: number): Tensor {
  return constant(floats([value], []));
}

/** The int64 list in which ONNX takes shapes and axes. */
export function integerList(values: readonly number[]): Tensor {
  return constant({ data: BigInt64Array.from(values, BigInt), shape: [values.length] });
}

export function floats(data: ArrayLike<number>, shape: Shape = [data.length]): Floats {
  return { data: Float32Array.from(data), shape };
}

export function integers(data: ArrayLike<number>, shape: Shape = [data.length]): Values<Int32Array> {
  return { data: Int32Array.from(data), shape };
}

export function sizeOf(shape: Shape): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function hasShape(values: Floats | undefined, shape: Shape): values is Floats {
  return values?.shape.join() === shape.join();
}

export function rowsOf({ data, shape }: Floats): number[][] {
  const width = data.length / shape[0];
  return range(shape[0]).map((row) => range(width, row * width).map((index) => data[index]));
}

/** Every tensor that `outputs` depend on, themselves included, each after its own dependencies. */
export function ancestry(outputs: readonly Tensor[]): Tensor[] {
  const ordered = new Set<Tensor>();
  const visit = (tensor: Tensor): void => {
    if (ordered.has(tensor)) return;
    if (tensor.source.kind === 'operation') tensor.source.dependencies.forEach(visit);
    ordered.add(tensor);
  };
  outputs.forEach(visit);
  return [...ordered];
}

export function isWeight(tensor: Tensor): tensor is Weight {
  return tensor.source.kind === 'weight';
}
