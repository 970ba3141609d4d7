// The format of a `printf`, once it has been read.
import { INT, type IntegerType, promoted } from './types.ts';

export interface Field {
  readonly conversion: 'd' | 'u' | 'o' | 'x' | 'X' | 'c' | 's';
  /** Of `-`, `+` and `0`, those that have an effect. */
  readonly flags: string;
  /** A `*` takes it from an argument, and a negative one stands for the flag `-`. */
  readonly width?: number | '*';
  /** The most bytes of a text that are written. */
  readonly precision?: number;
}

/** Bytes that are written as they are, and fields. */
export type Format = readonly (readonly number[] | Field)[];

export function isField(piece: Format[number]): piece is Field {
  return 'conversion' in piece;
}

/** With which `printf` writes such a value in decimal. */
export function fieldFor(type: IntegerType): string {
  return promoted(type) === INT ? '%d' : '%u';
}

const NEWLINE = 10;

/** How a format leaves the line, if that is the same whatever it is given. */
export function endingOf(format: Format): 'closed' | 'open' | undefined {
  const last = format.at(-1);
  if (!last || isField(last)) return !last || 'cs'.includes(last.conversion) ? undefined : 'open';
  return last.at(-1) === NEWLINE ? 'closed' : 'open';
}

/** `%-8.3s` */
export function printField({ conversion, flags, width, precision }: Field): string {
  return `%${flags}${width ?? ''}${precision === undefined ? '' : `.${precision}`}${conversion}`;
}
