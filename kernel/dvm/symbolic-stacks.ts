// S and R while a block is being lowered: they hold the places of values, not values.
import type { Stack } from './instructions.ts';
import type { Operand, Scalar } from './steps.ts';
import type { Stored } from './storage.ts';

/** An integer, or an address: of a scalar, or of the element of an array at offset `operand`. */
export interface Symbolic {
  readonly addressOf?: Stored;
  readonly operand: Operand;
}

/** What is on the stacks between blocks, which all ways into a block must agree on. */
export interface StackShape {
  readonly S: (Stored | undefined)[];
  readonly R: (Stored | undefined)[];
}

export class SymbolicStack implements Stack<Symbolic> {
  readonly values: Symbolic[] = [];

  constructor(private readonly underflow: () => never) {}

  push(value: Symbolic): void {
    this.values.push(value);
  }

  pop(): Symbolic {
    return this.values.pop() ?? this.underflow();
  }

  peek(depth: number): Symbolic {
    return this.values[this.values.length - 1 - depth] ?? this.underflow();
  }

  /** The top `count` values, the deepest first. */
  take(count: number): Symbolic[] {
    if (count > this.values.length) this.underflow();
    return this.values.splice(this.values.length - count);
  }
}

export function isSameCell(first: Operand, second: Operand): boolean {
  return first.space === second.space && first.index === second.index;
}

type Purpose = 'S' | 'R' | 'temporary';

/** Hands out the slots of a frame that follow its named variables. */
export class Slots {
  private readonly kept: Record<Purpose, Scalar[]> = { S: [], R: [], temporary: [] };
  /** For each slot, the number of the last instruction that needed it. */
  private readonly needed: number[] = [];
  private instruction = 0;

  constructor(public count: number) {}

  /** The same slot for the same purpose and number, in every block. */
  for(purpose: Purpose, number: number): Scalar {
    return (this.kept[purpose][number] ??= { space: 'frame', index: this.count++ });
  }

  /** Begins an instruction, which may read whatever is on the stacks. */
  begin(S: SymbolicStack, R: SymbolicStack): void {
    this.instruction++;
    for (let at = 0; at < S.values.length; at++) this.need(S.values[at].operand);
    for (let at = 0; at < R.values.length; at++) this.need(R.values[at].operand);
  }

  /** A temporary that the current instruction does not need yet. */
  fresh(): Scalar {
    for (let number = 0; ; number++) {
      const slot = this.for('temporary', number);
      if (this.needed[slot.index] === this.instruction) continue;
      this.need(slot);
      return slot;
    }
  }

  private need({ space, index }: Operand): void {
    if (space === 'frame') this.needed[index] = this.instruction;
  }
}
