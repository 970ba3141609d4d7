// What a program prints, as a cell's standard output.
import type { Cell } from './protocol/evaluator.ts';

/** The bytes of one character may arrive in two writes. */
export function writerTo(cell: Cell): (bytes: Uint8Array) => void {
  const decoder = new TextDecoder();
  return (bytes) => cell.stream('stdout', decoder.decode(bytes, { stream: true }));
}
