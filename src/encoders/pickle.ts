/** A Python name that a pickle refers to. It is only ever compared, never looked up or called. */
export class PythonName {
  constructor(readonly name: string) {}
}

/** A call that the pickle asks for, left undone. */
export class PythonCall {
  /** What was then set on the result, as on an OrderedDict. */
  readonly items = new Map<unknown, unknown>();

  constructor(
    readonly callee: unknown,
    readonly parameters: unknown,
  ) {}
}

export class PersistentId {
  constructor(readonly id: unknown) {}
}

/** Reads the opcodes that `torch.save` writes, of pickle protocols 2 to 4, as plain data. Nothing in the file is run. */
export class PickleReader {
  private stack: unknown[] = [];
  private readonly marks: unknown[][] = [];
  private readonly memo = new Map<number, unknown>();

  private readonly opcodes: Record<number, (() => unknown) | undefined> = {
    0x80: () => this.take(1), // PROTO
    0x95: () => this.take(8), // FRAME
    0x28: () => this.mark(), // MARK
    0x4e: () => this.stack.push(null), // NONE
    0x88: () => this.stack.push(true), // NEWTRUE
    0x89: () => this.stack.push(false), // NEWFALSE
    0x4a: () => this.stack.push(this.take(4).readInt32LE()), // BININT
    0x4b: () => this.stack.push(this.unsigned(1)), // BININT1
    0x4d: () => this.stack.push(this.unsigned(2)), // BININT2
    0x8a: () => this.stack.push(this.take(this.unsigned(1)).reduceRight((value, byte) => value * 256 + byte, 0)), // LONG1
    0x47: () => this.stack.push(this.take(8).readDoubleBE()), // BINFLOAT
    0x58: () => this.string(4), // BINUNICODE
    0x8c: () => this.string(1), // SHORT_BINUNICODE
    0x54: () => this.string(4), // BINSTRING
    0x55: () => this.string(1), // SHORT_BINSTRING
    0x29: () => this.stack.push([]), // EMPTY_TUPLE
    0x85: () => this.stack.push(this.stack.splice(-1)), // TUPLE1
    0x86: () => this.stack.push(this.stack.splice(-2)), // TUPLE2
    0x87: () => this.stack.push(this.stack.splice(-3)), // TUPLE3
    0x74: () => this.tuple(), // TUPLE
    0x5d: () => this.stack.push([]), // EMPTY_LIST
    0x61: () => this.append(this.stack.splice(-1)), // APPEND
    0x65: () => this.append(this.sinceMark()), // APPENDS
    0x7d: () => this.stack.push(new Map()), // EMPTY_DICT
    0x73: () => this.setItems(this.stack.splice(-2)), // SETITEM
    0x75: () => this.setItems(this.sinceMark()), // SETITEMS
    0x71: () => this.memo.set(this.unsigned(1), this.stack.at(-1)), // BINPUT
    0x72: () => this.memo.set(this.unsigned(4), this.stack.at(-1)), // LONG_BINPUT
    0x94: () => this.memo.set(this.memo.size, this.stack.at(-1)), // MEMOIZE
    0x68: () => this.stack.push(this.memo.get(this.unsigned(1))), // BINGET
    0x6a: () => this.stack.push(this.memo.get(this.unsigned(4))), // LONG_BINGET
    0x63: () => this.stack.push(new PythonName(`${this.line()}.${this.line()}`)), // GLOBAL
    0x93: () => this.stack.push(new PythonName(this.stack.splice(-2).join('.'))), // STACK_GLOBAL
    0x52: () => this.call(), // REDUCE
    0x81: () => this.call(), // NEWOBJ
    0x62: () => this.stack.pop(), // BUILD
    0x51: () => this.stack.push(new PersistentId(this.stack.pop())), // BINPERSID
  };

  constructor(
    private readonly bytes: Buffer,
    private position = 0,
  ) {}

  /** The next pickle. */
  read(): unknown {
    const STOP = 0x2e;
    for (let opcode = this.unsigned(1); opcode !== STOP; opcode = this.unsigned(1)) {
      const carryOut = this.opcodes[opcode];
      if (!carryOut) throw new Error('it is not a PyTorch weight file');
      carryOut();
    }
    return this.stack.pop();
  }

  take(length: number): Buffer {
    if (!(length >= 0 && this.position + length <= this.bytes.length)) throw new Error('it is cut off');
    return this.bytes.subarray(this.position, (this.position += length));
  }

  private unsigned(length: number): number {
    return this.take(length).readUIntLE(0, length);
  }

  private string(lengthBytes: number): void {
    this.stack.push(this.take(this.unsigned(lengthBytes)).toString());
  }

  private line(): string {
    return this.take(this.bytes.indexOf('\n', this.position) + 1 - this.position)
      .toString()
      .trimEnd();
  }

  private mark(): void {
    this.marks.push(this.stack);
    this.stack = [];
  }

  private sinceMark(): unknown[] {
    const items = this.stack;
    this.stack = this.marks.pop() ?? [];
    return items;
  }

  private tuple(): void {
    const items = this.sinceMark();
    this.stack.push(items);
  }

  private call(): void {
    const [callee, parameters] = this.stack.splice(-2);
    this.stack.push(new PythonCall(callee, parameters));
  }

  private append(items: unknown[]): void {
    const list = this.stack.at(-1);
    if (Array.isArray(list)) for (const item of items) list.push(item);
  }

  private setItems(keysAndValues: unknown[]): void {
    const target = this.stack.at(-1);
    const items = target instanceof PythonCall ? target.items : target;
    for (let index = 0; items instanceof Map && index < keysAndValues.length; index += 2)
      items.set(keysAndValues[index], keysAndValues[index + 1]);
  }
}
