// An NPI's environment: rows of digits, and pointers that each slide along one row. The network sees
// only the symbols under the pointers, and changes the pad only through the arguments of ACT.

/** What lies beyond either end of a row. */
export const BLANK = 10;
/** The digits and the blank. */
export const SYMBOLS = 11;

/** A call's three integers, each below `ARGUMENT_VALUES`. */
export type Arguments = readonly [number, number, number];
export const ARGUMENT_VALUES = 10;
export const NO_ARGUMENTS: Arguments = [0, 0, 0];

const MOVE = 1;
const WRITE = 2;
const SWAP = 3;

/** Towards the row's last cell. */
export const FORWARD = 1;
export const BACK = 0;

export function move(pointer: number, direction: number): Arguments {
  return [MOVE, pointer, direction];
}

export function write(pointer: number, digit: number): Arguments {
  return [WRITE, pointer, digit];
}

export function swap(pointer: number, other: number): Arguments {
  return [SWAP, pointer, other];
}

export class ScratchPad {
  /** The row of each pointer. Two pointers may share one. */
  readonly rows: readonly number[][];
  private readonly places: number[];

  constructor(rows: readonly number[][]) {
    this.rows = rows;
    this.places = rows.map(() => 0);
  }

  read(pointer: number): number {
    const place = this.places[pointer];
    const row = this.rows[pointer];
    return place >= 0 && place < row.length ? row[place] : BLANK;
  }

  /** The symbol under each pointer. */
  observe(): number[] {
    return this.rows.map((_, pointer) => this.read(pointer));
  }

  /** The observation as one number. */
  fingerprint(): number {
    let result = 0;
    for (let pointer = 0; pointer < this.rows.length; pointer++) {
      result = result * SYMBOLS + this.read(pointer);
    }
    return result;
  }

  /** A network can ask for anything, so an action that makes no sense does nothing. */
  act([action, pointer, operand]: Arguments): void {
    if (pointer >= this.rows.length) return;
    if (action === MOVE && operand === FORWARD) this.places[pointer]++;
    else if (action === MOVE && operand === BACK) this.places[pointer]--;
    else if (action === WRITE) this.put(pointer, operand);
    else if (action === SWAP && operand < this.rows.length) this.exchange(pointer, operand);
  }

  private put(pointer: number, digit: number): void {
    if (this.read(pointer) !== BLANK) this.rows[pointer][this.places[pointer]] = digit;
  }

  private exchange(pointer: number, other: number): void {
    const first = this.read(pointer);
    const second = this.read(other);
    if (first === BLANK || second === BLANK) return;
    this.put(pointer, second);
    this.put(other, first);
  }
}
