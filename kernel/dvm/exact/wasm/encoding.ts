// As much of WebAssembly's binary format as programs over 32-bit integers need.

/** Bytes, nested as they were put together. */
export type Code = number | readonly Code[];

export const OP = {
  unreachable: 0x00,
  block: [0x02, 0x40],
  loop: [0x03, 0x40],
  if: [0x04, 0x40],
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  brTable: 0x0e,
  return: 0x0f,
  drop: 0x1a,
  select: 0x1b,
  eqz: 0x45,
  eq: 0x46,
  ne: 0x47,
  lt: 0x48,
  gt: 0x4a,
  le: 0x4c,
  ge: 0x4e,
  ltUnsigned: 0x49,
  gtUnsigned: 0x4b,
  leUnsigned: 0x4d,
  geUnsigned: 0x4f,
  countOnes: 0x69,
  add: 0x6a,
  sub: 0x6b,
  mul: 0x6c,
  div: 0x6d,
  divUnsigned: 0x6e,
  rem: 0x6f,
  remUnsigned: 0x70,
  and: 0x71,
  or: 0x72,
  xor: 0x73,
  shl: 0x74,
  shr: 0x75,
  shrUnsigned: 0x76,
  fill: [0xfc, 0x0b, 0x00],
  /** `i32x4.ne` and `i32x4.bitmask`. */
  maskOfUnequal: [0xfd, 0x38, 0xfd, 0xa4, 0x01],
} as const;

const I32 = 0x7f;

/** LEB128. */
export function unsigned(value: number): Code {
  return value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)];
}

function signed(value: number): Code {
  const isLast = value >= -0x40 && value < 0x40;
  return isLast ? value & 0x7f : [(value & 0x7f) | 0x80, signed(value >> 7)];
}

export const constant = (value: number): Code => [0x41, signed(value)];
export const get = (register: number): Code => [0x20, unsigned(register)];
export const set = (register: number): Code => [0x21, unsigned(register)];
export const call = (number: number): Code => [0x10, unsigned(number)];
export const plus = (value: Code, amount: number): Code => [value, constant(amount), OP.add];

/** Memory is counted in cells. An address is the cell `first`, plus `index` if there is one. */
export interface Address {
  readonly first: number;
  readonly index?: Code;
}

const bytesIn = (cells: Code): Code => [cells, constant(2), OP.shl];

export function load({ first, index = constant(0) }: Address): Code {
  return [bytesIn(index), 0x28, 2, unsigned(4 * first)];
}

export function store({ first, index = constant(0) }: Address, value: Code): Code {
  return [bytesIn(index), value, 0x36, 2, unsigned(4 * first)];
}

/** Filling calls out of the generated code, which costs as much as storing this many cells. */
const MOST_STORED = 128;

const FOUR_ZEROS = [0xfd, 0x0c, Array<number>(16).fill(0)];

export function loadFour({ first, index = constant(0) }: Address): Code {
  return [bytesIn(index), 0xfd, 0x00, 2, unsigned(4 * first)];
}

export function storeFour({ first, index = constant(0) }: Address, values: Code): Code {
  return [bytesIn(index), values, 0xfd, 0x0b, 2, unsigned(4 * first)];
}

export function clear({ first, index = constant(0) }: Address, count: number): Code {
  if (count > MOST_STORED) {
    return [bytesIn(plus(index, first)), constant(0), constant(4 * count), OP.fill];
  }
  if (count >= 4) {
    return [storeFour({ first, index }, FOUR_ZEROS), clear({ first: first + 4, index }, count - 4)];
  }
  return Array.from({ length: count }, (_, at) => store({ first: first + at, index }, constant(0)));
}

/** Every function takes integers and gives one. */
export interface Signature {
  readonly parameters: number;
}

export interface Definition extends Signature {
  /** Its parameters are the first of them. */
  readonly registers: number;
  readonly code: Code;
}

function bytesOf(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (const part of code) bytesOf(part, bytes);
  return bytes;
}

const vector = (items: readonly Code[]): Code => [unsigned(items.length), items];
const sized = (code: Code): Code => vector(bytesOf(code));
const name = (text: string): Code => vector([...text].map((letter) => letter.charCodeAt(0)));

/**
 * Functions are numbered through the imports and then the definitions. The module imports those and
 * its `memory` from `host`, and exports one definition as `start`.
 */
export function moduleOf(
  imports: Readonly<Record<string, Signature>>,
  definitions: readonly Definition[],
  start: number,
): Uint8Array {
  const names = Object.keys(imports);
  const types = [...Object.values(imports), ...definitions].map(({ parameters }) => [
    0x60,
    vector(Array<number>(parameters).fill(I32)),
    vector([I32]),
  ]);
  const imported = [
    ...names.map((each, type) => [name('host'), name(each), 0x00, unsigned(type)]),
    [name('host'), name('memory'), 0x02, 0x00, 0],
  ];
  const bodies = definitions.map(({ parameters, registers, code }) =>
    sized([vector([[unsigned(registers - parameters), I32]]), code, OP.unreachable, OP.end]),
  );
  const sections = {
    1: types,
    2: imported,
    3: definitions.map((_, index) => unsigned(names.length + index)),
    7: [[name('start'), 0x00, unsigned(names.length + start)]],
    10: bodies,
  };
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const contents = Object.entries(sections).map(([id, items]) => [+id, sized(vector(items))]);
  return Uint8Array.from(bytesOf([header, contents]));
}
