// Writes one function of Minor from top to bottom. Whatever no run can come to is dropped at the end.
import { successors } from '../flow/graph.ts';
import type { Heading, Label } from '../languages/code.ts';
import type {
  MinorBlock,
  MinorExit,
  MinorFunction,
  MinorStatement,
  Read,
  Value,
} from '../languages/minor.ts';
import type { Pseudo } from '../languages/rtl.ts';
import { CELL_SIZES, constant, element, FRAME, leaf } from '../languages/terms.ts';

/** The address that lies a fixed number of cells after `base`, which has cells of the same `size`. */
export function displaced(base: Value, count: number, size: number): Value {
  if (base.kind === 'element' && base.index.kind === 'constant') {
    return displaced(base.base, (base.index.value + count) | 0, size);
  }
  return count === 0 ? base : element(base, constant(count), size);
}

export class Builder {
  readonly parameters: Pseudo[];
  private registers = 0;
  private arrayBytes = 0;
  private readonly blocks: MinorBlock[] = [];
  private statements: MinorStatement[] = [];
  /** The block that each label has been put on. */
  private readonly positions: number[] = [];

  /** `line` goes with all that is written from now on. */
  constructor(
    parameterCount: number,
    public line: number,
  ) {
    this.parameters = Array.from({ length: parameterCount }, () => this.variable());
  }

  variable(): Pseudo {
    return this.registers++;
  }

  /** The address of a new local array, whose cells have `size` bytes. */
  array(length: number, size: number): Value {
    const [start, alignment] = [this.arrayBytes, CELL_SIZES[0]];
    this.arrayBytes += Math.ceil((length * size) / alignment) * alignment;
    return displaced(FRAME, start / size, size);
  }

  label(): Label {
    return this.positions.push(-1) - 1;
  }

  /** Puts the label here. */
  place(label: Label): void {
    if (this.statements.length > 0 || this.blocks.length === 0) this.jump(label);
    this.positions[label] = this.blocks.length;
  }

  assign(place: Read, value: Value): void {
    const { line } = this;
    this.statements.push(
      typeof place === 'number'
        ? { kind: 'assign', line, result: place, value }
        : { kind: 'store', line, cell: place, value },
    );
  }

  /** A new variable with this value. */
  copy(value: Value): Value {
    const variable = this.variable();
    this.assign(variable, value);
    return leaf(variable);
  }

  /** The value in a form that costs nothing to use twice. */
  held(value: Value): Value {
    const isVariable = value.kind === 'leaf' && typeof value.leaf === 'number';
    return isVariable || value.kind === 'constant' ? value : this.copy(value);
  }

  call(callee: string, operands: readonly Value[], result?: Pseudo): void {
    this.statements.push({ kind: 'call', line: this.line, callee, operands, result });
  }

  jump(target: Label): void {
    this.end({ kind: 'jump', line: this.line, target });
  }

  branch(test: Value, ifTrue: Label, ifFalse: Label): void {
    if (test.kind === 'constant') this.jump(test.value ? ifTrue : ifFalse);
    else this.end({ kind: 'branch', line: this.line, test, ifTrue, ifFalse });
  }

  leave(...operands: Value[]): void {
    this.end({ kind: 'return', line: this.line, operands });
  }

  /** Calls a function that does not come back. */
  stop(callee: string, operands: readonly Value[]): void {
    this.call(callee, operands);
    this.end({ kind: 'stop', line: this.line, operands: [] });
  }

  /** What `write` writes runs only if the test holds. */
  when(test: Value, write: () => void): void {
    const [inside, after] = [this.label(), this.label()];
    this.branch(test, inside, after);
    this.place(inside);
    write();
    this.place(after);
  }

  /** The last block must have been ended. */
  finish(heading: Omit<Heading, 'arrayBytes'>): MinorFunction {
    const { parameters, registers, positions, arrayBytes } = this;
    const reached = new Set([0]);
    for (const position of reached) {
      for (const label of successors(this.blocks[position].exit)) reached.add(positions[label]);
    }
    const kept = [...reached].sort((first, second) => first - second);
    const numbers = new Map(kept.map((position, number) => [position, number]));
    const numberOf = (label: Label): Label => numbers.get(positions[label])!;
    const renumbered = (exit: MinorExit): MinorExit => {
      if (exit.kind === 'jump') return { ...exit, target: numberOf(exit.target) };
      if (exit.kind !== 'branch') return exit;
      return { ...exit, ifTrue: numberOf(exit.ifTrue), ifFalse: numberOf(exit.ifFalse) };
    };
    const blocks = kept
      .map((position) => this.blocks[position])
      .map(({ statements, exit }) => ({ statements, exit: renumbered(exit) }));
    return { ...heading, arrayBytes, parameters, registers, blocks };
  }

  private end(exit: MinorExit): void {
    this.blocks.push({ statements: this.statements, exit });
    this.statements = [];
  }
}
