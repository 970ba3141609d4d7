// The format of a `printf`, once it has been read.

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

/** `%-8.3s` */
export function printField({ conversion, flags, width, precision }: Field): string {
  return `%${flags}${width ?? ''}${precision === undefined ? '' : `.${precision}`}${conversion}`;
}
