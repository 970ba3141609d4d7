// The real numbers of one run. They take no cells of H. All globals of `float` lie end to end, in the order
// of their declarations and each row by row, and what an engine holds for a number or an array is its address
// in that sequence. So examples of one shape differ in nothing that an engine sees.
import { fail } from '../diagnostics/diagnostics.ts';

/** Some consecutive numbers. Those from a file are a view of its contents, which many examples may share. */
export interface Piece {
  readonly address: number;
  readonly numbers: ArrayLike<number>;
  /** How the example names them, if they come from a file. */
  readonly name?: string;
}

/** In the order of their addresses, without gaps. */
export type Data = readonly Piece[];

/** The position of the piece that holds an address. */
export function pieceAt(data: Data, address: number): number {
  let [low, high] = [0, data.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (data[middle].address <= address) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Fills `into` with the numbers from `address` on. */
export function copyData(data: Data, address: number, into: Float32Array): Float32Array {
  for (let piece = pieceAt(data, address), filled = 0; filled < into.length; piece++) {
    // Only IR that is written by hand can make up an address.
    if (address < 0 || piece >= data.length) {
      fail(undefined, `a hole observes floats at ${address}, which is outside the run's data`);
    }
    const { numbers, address: first } = data[piece];
    let from = address + filled - first;
    const end = Math.min(numbers.length, from + into.length - filled);
    while (from < end) into[filled++] = numbers[from++];
  }
  return into;
}

/** How many numbers an array of these lengths has. */
export function countIn(shape: readonly number[]): number {
  return shape.reduce((product, length) => product * length, 1);
}
