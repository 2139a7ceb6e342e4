import { onnx } from 'onnx-proto';
import { quantisedForm } from './quantise';
import {
  ANY,
  type Attribute,
  type DataType,
  type NamedTensors,
  type Operation,
  type Subgraph,
  type Tensor,
  typeOf,
  type Values,
  type Weights,
} from './tensor';

const OPSETS: onnx.IOperatorSetIdProto[] = [
  { domain: '', version: 20 },
  { domain: 'com.microsoft', version: 1 },
];
const IR_VERSION = 9;
const ELEMENT_TYPES: Record<DataType, number> = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };

export interface WriteOptions {
  /** The weights to store in the file. Any other weight becomes an input under its own name. */
  weights?: Weights;
  /** Which of the stored matrices and tables are kept as int8. */
  quantise?: (weightName: string) => boolean;
}

/** The nodes of one graph: the main one, or the body of a loop. */
interface Block {
  nodes: onnx.INodeProto[];
  names: Map<Tensor, string>;
  /** The names that its outputs must have. Renaming a value afterwards would copy it. */
  reserved?: Map<Tensor, string>;
}

function describe(name: string, { type, shape }: Tensor): onnx.IValueInfoProto {
  const dim = shape.map((length) => (length === ANY ? {} : { dimValue: length }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[type], shape: { dim } } } };
}

class OnnxWriter {
  private readonly inputs = new Map<string, onnx.IValueInfoProto>();
  private readonly stored = new Map<string, onnx.ITensorProto>();
  private readonly constantNames = new Map<Values, string>();
  private count = 0;

  constructor(private readonly options: WriteOptions) {}

  write(outputs: NamedTensors): onnx.IGraphProto {
    const reserved = new Map(Object.entries(outputs).map(([name, tensor]) => [tensor, name]));
    const block: Block = { nodes: [], names: new Map(), reserved };
    const output = Object.entries(outputs).map(([name, tensor]) => this.output(name, tensor, block));
    return {
      name: 'main',
      node: block.nodes,
      input: [...this.inputs.values()],
      initializer: [...this.stored.values()],
      output,
    };
  }

  private output(name: string, tensor: Tensor, block: Block): onnx.IValueInfoProto {
    const source = this.nameOf(tensor, block);
    if (source !== name) block.nodes.push({ opType: 'Identity', input: [source], output: [name] });
    return describe(name, tensor);
  }

  private nameOf(tensor: Tensor, block: Block): string {
    const name = block.names.get(tensor) ?? this.emit(tensor, block);
    block.names.set(tensor, name);
    return name;
  }

  private emit(tensor: Tensor, block: Block): string {
    const { source } = tensor;
    if (source.kind === 'operation') {
      const int8 = this.int8Form(tensor);
      return int8 ? this.nameOf(int8, block) : this.emitOperation(source, block)[source.outputs.indexOf(tensor)];
    }
    if (source.kind === 'constant') {
      return this.constantNames.get(source.values) ?? this.store(`#${this.count++}`, source.values);
    }
    const values = source.kind === 'weight' && this.options.weights?.get(source.name);
    if (values) return this.store(source.name, values);
    this.inputs.set(source.name, describe(source.name, tensor));
    return source.name;
  }

  private emitOperation({ operator, inputs, attributes, outputs }: Operation, block: Block): string[] {
    const [opType, domain] = operator.split(':').reverse();
    const input = inputs.map((tensor) => this.nameOf(tensor, block));
    const attribute = Object.entries(attributes).map(([name, value]) => ({ name, ...this.attribute(value, block) }));
    const output = outputs.map((tensor) => block.reserved?.get(tensor) ?? `#${this.count++}`);
    outputs.forEach((tensor, index) => block.names.set(tensor, output[index]));
    block.nodes.push({ opType, domain, input, output, attribute });
    return output;
  }

  private attribute(value: Attribute, block: Block): onnx.IAttributeProto {
    const { INT, INTS, FLOAT, STRING, GRAPH } = onnx.AttributeProto.AttributeType;
    if (typeof value === 'number') return { type: INT, i: value };
    if (typeof value === 'string') return { type: STRING, s: new TextEncoder().encode(value) };
    if ('float' in value) return { type: FLOAT, f: value.float };
    return 'captured' in value ? { type: GRAPH, g: this.subgraph(value, block) } : { type: INTS, ints: [...value] };
  }

  private subgraph({ inputs, outputs, captured }: Subgraph, outer: Block): onnx.IGraphProto {
    const block: Block = { nodes: [], names: new Map(inputs.map((tensor) => [tensor, `#${this.count++}`])) };
    for (const [standIn, tensor] of captured) block.names.set(standIn, this.nameOf(tensor, outer));
    const input = inputs.map((tensor) => describe(this.nameOf(tensor, block), tensor));
    const output = outputs.map((tensor) => this.output(`#${this.count++}`, tensor, block));
    return { name: `#${this.count++}`, node: block.nodes, input, output };
  }

  private int8Form(tensor: Tensor): Tensor | undefined {
    const { weights, quantise } = this.options;
    return quantisedForm(
      tensor,
      ({ name }) => (quantise?.(name) ? weights?.get(name) : undefined),
      (name, values) => {
        this.store(name, values);
        return { source: { kind: 'constant', values }, type: typeOf(values.data), shape: values.shape };
      },
    );
  }

  private store(name: string, values: Values): string {
    const { data, shape } = values;
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.stored.set(name, { name, dataType: ELEMENT_TYPES[typeOf(data)], dims: [...shape], rawData });
    this.constantNames.set(values, name);
    return name;
  }
}

/** Writes the graph that leads to `outputs` as an ONNX file. Names that start with # are the writer's own. */
export function writeOnnx(outputs: NamedTensors, options: WriteOptions = {}): Uint8Array {
  const graph = new OnnxWriter(options).write(outputs);
  return onnx.ModelProto.encode({
    irVersion: IR_VERSION,
    producerName: 'outcome-lens',
    opsetImport: OPSETS,
    graph,
  }).finish();
}
