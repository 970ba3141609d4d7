// Files that hold one array of numbers: NumPy's `.npy`, and the IDX of MNIST and its like.
import type * as Npy from 'npyjs';
import { loadCodec } from '../contents.ts';

/** The types whose every value is a `float` too. */
export type Numbers = Uint8Array | Int8Array | Uint16Array | Int16Array | Float32Array;

export interface NumberArray {
  readonly kind: 'array';
  readonly shape: readonly number[];
  /** Row by row. */
  readonly numbers: Numbers;
}

function productOf(shape: readonly number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}

function checkCount(shape: readonly number[], count: number): void {
  if (count === productOf(shape)) return;
  throw new Error(
    `its header promises ${productOf(shape)} numbers, but ${Math.floor(count)} follow`,
  );
}

/** In Fortran's order the first index runs fastest. pandas hands NumPy its tables so. */
function inRowOrder(numbers: Numbers, shape: readonly number[]): Numbers {
  const ordered = numbers.slice();
  let next = 0;
  function copy(dimension: number, first: number, stride: number): void {
    if (dimension === shape.length) return void (ordered[next++] = numbers[first]);
    for (let index = 0; index < shape[dimension]; index++) {
      copy(dimension + 1, first + index * stride, stride * shape[dimension]);
    }
  }
  if (numbers.length > 0) copy(0, 0, 1);
  return ordered;
}

const KEPT_TYPES = /^([ui][12]|f[24])$/;
const ROUNDED_TYPES = /^(b1|[ui][48]|f8)$/;

export function decodeNpy(bytes: Uint8Array): NumberArray {
  const isWhole = bytes.byteLength === bytes.buffer.byteLength;
  const buffer = (isWhole ? bytes : new Uint8Array(bytes)).buffer as ArrayBuffer;
  const { data, shape, dtype, fortranOrder } = loadCodec<typeof Npy>('npyjs').parse(buffer);
  let numbers = data as Numbers;
  if (ROUNDED_TYPES.test(dtype)) {
    const wide = numbers;
    numbers = new Float32Array(wide.length);
    for (let at = 0; at < wide.length; at++) numbers[at] = Number(wide[at]);
  } else if (!KEPT_TYPES.test(dtype)) {
    throw new Error(`its elements are of the type ${dtype}, and not real numbers`);
  }
  checkCount(shape, numbers.length);
  return { kind: 'array', shape, numbers: fortranOrder ? inRowOrder(numbers, shape) : numbers };
}

/** By the third byte of an IDX file: the bytes in an element, and how to read one. */
const IDX_TYPES = new Map<
  number,
  [number, `get${'Uint8' | `Int${8 | 16 | 32}` | `Float${32 | 64}`}`]
>([
  [0x08, [1, 'getUint8']],
  [0x09, [1, 'getInt8']],
  [0x0b, [2, 'getInt16']],
  [0x0c, [4, 'getInt32']],
  [0x0d, [4, 'getFloat32']],
  [0x0e, [8, 'getFloat64']],
]);

export function isIdx([first, second, type]: Uint8Array): boolean {
  return first === 0 && second === 0 && IDX_TYPES.has(type);
}

/** Two zeros, the type, the rank, the lengths and the elements, all big-endian. npm has no maintained reader of it. */
export function decodeIdx(bytes: Uint8Array): NumberArray {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const [[size, get], rank = 0] = [IDX_TYPES.get(bytes[2])!, bytes.at(3)];
  const start = 4 + 4 * rank;
  if (bytes.length < start) throw new Error('its header is cut short');
  const shape = Array.from({ length: rank }, (_, at) => view.getUint32(4 + 4 * at));
  const count = (bytes.length - start) / size;
  checkCount(shape, count);
  const numbers =
    get === 'getUint8'
      ? new Uint8Array(bytes.buffer, bytes.byteOffset + start, count)
      : new Float32Array(count).map((_, at) => view[get](start + at * size));
  return { kind: 'array', shape, numbers };
}
