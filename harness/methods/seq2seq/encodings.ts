// How the LSTM sees a digit. One-hot is the usual way. The plain number is what the default learner
// of HNCP starts from, and it lets few examples go much further, so the baseline may have it too.
import type { Tensor2D } from '@tensorflow/tfjs';
import type { Tf } from '../../../kernel/internal.ts';
import { NONE, oneHot } from '../neural/classes.ts';

export const DIGITS = 10;

/** A row of digits for each item, where `NONE` becomes zeros. */
type Rows = readonly (readonly number[])[];

export interface Encoding {
  /** The columns that one digit takes. */
  readonly width: number;
  encode(tf: Tf, rows: Rows): Tensor2D;
}

function asClasses(tf: Tf, rows: Rows): Tensor2D {
  const sizes = rows[0].map(() => DIGITS);
  return oneHot(tf, rows, sizes);
}

function asNumbers(tf: Tf, rows: Rows): Tensor2D {
  const centred = rows.flat().map((digit) => (digit === NONE ? 0 : (digit - (DIGITS - 1) / 2) / 2));
  return tf.tensor2d(Float32Array.from(centred), [rows.length, rows[0].length]);
}

export const ENCODINGS = {
  'one-hot': { width: DIGITS, encode: asClasses },
  number: { width: 1, encode: asNumbers },
  both: {
    width: DIGITS + 1,
    encode: (tf, rows) => tf.concat([asClasses(tf, rows), asNumbers(tf, rows)], 1),
  },
} satisfies Record<string, Encoding>;
