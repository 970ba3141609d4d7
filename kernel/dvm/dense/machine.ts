// The instruction table's machine with everything in the paper's three memories: return addresses
// are on R, and frames are in H above the globals. It never looks inside a value, so it runs on
// matrices, and on the integers that say how large those have to be.
import { DIVISION_BY_ZERO, outOfBounds } from '../../core/faults.ts';
import { BINARY, type BinaryOperator, UNARY, type UnaryOperator } from '../../core/operators.ts';
import type { Span } from '../../diagnostics/source.ts';
import {
  type Demand,
  type Effect,
  execute,
  isDemand,
  lengthOfReference,
  type Machine,
  type Stack,
  UNMET,
} from '../instructions.ts';
import { sourceName } from '../ir/ir.ts';
import { addressOf, type Layout, lengthsOf } from '../layout.ts';
import { FIELDS, type Stored } from '../storage.ts';
import type { Code } from './code.ts';

/** A function of one or two integers, which gives a message where it faults. */
export interface Operation {
  /** Within one program and layout, the same name is the same function. */
  readonly name: string;
  readonly apply: (...operands: number[]) => number | string;
}

/** What values are made of, and where they are kept. */
export interface Medium<Value> {
  readonly S: Stack<Value>;
  readonly R: Stack<Value>;
  /** The address just past the current frame. */
  frame: Value;
  /** Of the instruction in progress. */
  span?: Span;
  constant(value: number): Value;
  compute(operation: Operation, ...operands: Value[]): Value;
  load(address: Value): Value;
  store(address: Value, value: Value): void;
  clear(first: Value, count: number): void;
  output(effect: Exclude<Effect, Demand>, value: Value): void;
  /** Gives a value, or the number of an action. */
  decide(decision: number, observed: Value[]): Value;
  jump(place: number): void;
  /** Jumps to the place that `operation` gives. */
  branch(operation: Operation, operand: Value): void;
}

const RETURN: Operation = { name: 'return', apply: (place) => place };

export function frameSize({ executable }: Code, { sizes }: Layout, routine: number): number {
  const { scalarCount, arrayCells } = executable.storage.frames[routine];
  return scalarCount + sizes[arrayCells];
}

/** Runs the unit at one place. */
export class UnitMachine<Value> implements Machine<Value> {
  readonly S: Stack<Value>;
  readonly R: Stack<Value>;
  private readonly routine: number;
  private runsOn = true;

  constructor(
    private readonly medium: Medium<Value>,
    private readonly code: Code,
    private readonly layout: Layout,
    private readonly place: number,
  ) {
    ({ S: this.S, R: this.R } = medium);
    this.routine = code.units[place].routine;
  }

  run(): void {
    for (const instruction of this.code.units[this.place].instructions) {
      this.medium.span = instruction.span;
      execute(this, instruction);
    }
    if (this.runsOn) this.medium.jump(this.place + 1);
  }

  constant(value: number): Value {
    return this.medium.constant(value);
  }

  macro(name: string): Value {
    return this.constant(this.layout.sizes[this.code.executable.storage.macros.get(name)!]);
  }

  length(name: string, dimension: number): Value {
    return this.lengthsOf(this.find(name))[dimension];
  }

  given(name: string): Value {
    return this.constant(this.layout.sizes[this.find(name).record + FIELDS.GIVEN]);
  }

  unary(operator: UnaryOperator, operand: Value): Value {
    return this.medium.compute({ name: `unary ${operator}`, apply: UNARY[operator] }, operand);
  }

  binary(operator: BinaryOperator, left: Value, right: Value): Value {
    const { apply, divides } = BINARY[operator];
    const guarded: Operation['apply'] = (first, second) =>
      divides && second === 0 ? DIVISION_BY_ZERO : apply(first, second);
    return this.medium.compute({ name: operator, apply: guarded }, left, right);
  }

  address(name: string): Value {
    const stored = this.find(name);
    if (stored.reference !== undefined) return this.addressThrough(stored);
    const lengths = lengthsOf(this.layout, stored);
    if (lengths.length === 0) return this.firstCellOf(stored);
    const isGlobal = stored.space === 'global';
    const base = isGlobal ? addressOf(this.layout, stored) : 0;
    const apply: Operation['apply'] = (...indexes) => {
      const bad = indexes.findIndex((index, dimension) => index < 0 || index >= lengths[dimension]);
      return bad < 0
        ? base + indexes.reduce((row, column) => row * lengths[1] + column)
        : outOfBounds(indexes[bad], sourceName(stored.variable), lengths[bad]);
    };
    const indexes = this.take(lengths.length);
    const element = this.medium.compute({ name: `element ${stored.record}`, apply }, ...indexes);
    return isGlobal ? element : this.binary('+', this.firstCellOf(stored), element);
  }

  data(): Value {
    throw new Error('codeOf refuses a program with floats');
  }

  load(address: Value): Value {
    return this.medium.load(address);
  }

  store(address: Value, value: Value): void {
    this.medium.store(address, value);
  }

  clear(name: string): void {
    const stored = this.find(name);
    if (stored.reference !== undefined) this.medium.clear(this.slot(stored.reference), 2);
    else {
      this.medium.clear(this.firstCellOf(stored), this.layout.sizes[stored.record + FIELDS.COUNT]);
    }
  }

  refer(name: string, variable: string): void {
    const reference = this.find(name);
    this.extentOf(variable, reference).forEach((value, at) =>
      this.store(this.slot(reference.reference! + at), value),
    );
  }

  origin(name: string): Value {
    const stored = this.find(name);
    return stored.reference === undefined
      ? this.firstCellOf(stored)
      : this.load(this.slot(stored.reference));
  }

  effect(effect: Effect, operand: Value): void {
    if (isDemand(effect)) {
      this.medium.compute({ name: effect, apply: (test) => test || UNMET[effect] }, operand);
    } else this.medium.output(effect, operand);
  }

  jump(label: string): void {
    this.leave().jump(this.placeOf(label));
  }

  jumpIfZero(test: Value, label: string): void {
    const [target, next] = [this.placeOf(label), this.place + 1];
    this.branch(test, (value) => (value === 0 ? target : next));
  }

  /** A32, and a new frame. */
  call(name: string, referents: string[]): void {
    const { executable, routines } = this.code;
    const callee = executable.ir.routines.findIndex((routine) => routine.name === name);
    const { parameterCount } = executable.ir.routines[callee];
    const parameters = [...executable.storage.frames[callee].variables.values()].slice(
      0,
      parameterCount,
    );
    const [values, names] = [
      this.take(parameterCount - referents.length).values(),
      referents.values(),
    ];
    const passed = parameters.flatMap((each) =>
      each.variable.isReference
        ? this.extentOf(names.next().value!, each)
        : [values.next().value as Value],
    );
    const size = frameSize(this.code, this.layout, callee);
    this.medium.frame = this.fromFrame(size);
    passed.forEach((value, slot) => this.store(this.fromFrame(slot - size), value));
    const others = size - passed.length;
    if (others > 0) this.medium.clear(this.fromFrame(-others), others);
    this.R.push(this.constant(this.place + 1));
    this.leave().jump(routines[callee].entry);
  }

  /** A33. */
  return(result: Value): void {
    this.S.push(result);
    this.medium.frame = this.fromFrame(-frameSize(this.code, this.layout, this.routine));
    this.leave().branch(RETURN, this.R.pop());
  }

  /** A40. */
  halt(): void {
    this.leave().jump(this.place);
  }

  decide(decision: number, labels?: string[]): void {
    const { hole } = this.code.executable.decisions[decision];
    const outcome = this.medium.decide(decision, this.take(hole.observed.length));
    if (!labels) return this.S.push(outcome);
    const places = labels.map((label) => this.placeOf(label));
    this.branch(outcome, (action) => places[action] ?? 'there is no such action');
  }

  private slot(index: number): Value {
    return this.fromFrame(index - frameSize(this.code, this.layout, this.routine));
  }

  private lengthsOf(stored: Stored): Value[] {
    return lengthsOf(this.layout, stored).map((length, dimension) =>
      dimension === 0 && stored.reference !== undefined
        ? this.load(this.slot(stored.reference + 1))
        : this.constant(length),
    );
  }

  /** What the slots of `reference` hold when it stands for the variable. */
  private extentOf(name: string, reference: Stored): Value[] {
    const [, width] = lengthsOf(this.layout, reference).map((length) => this.constant(length));
    return [
      this.origin(name),
      lengthOfReference<Value>(this, this.lengthsOf(this.find(name)), width),
    ];
  }

  private addressThrough(stored: Stored): Value {
    const { variable, record } = stored;
    const lengths = this.lengthsOf(stored);
    const apply: Operation['apply'] = (index, length) =>
      index >= 0 && index < length ? index : outOfBounds(index, sourceName(variable), length);
    const [row, column] = this.take(lengths.length).map((index, dimension) =>
      this.medium.compute({ name: `inside ${record}`, apply }, index, lengths[dimension]),
    );
    const offset =
      lengths.length > 1 ? this.binary('+', this.binary('*', row, lengths[1]), column) : row;
    return this.binary('+', this.origin(variable.name), offset);
  }

  private leave(): Medium<Value> {
    this.runsOn = false;
    return this.medium;
  }

  private branch(operand: Value, apply: Operation['apply']): void {
    this.leave().branch({ name: `branch ${this.place}`, apply }, operand);
  }

  private placeOf(label: string): number {
    return this.code.routines[this.routine].labels.get(label)!;
  }

  /** The top `count` values of S, the deepest first. */
  private take(count: number): Value[] {
    return Array.from({ length: count }, () => this.S.pop()).reverse();
  }

  private find(name: string): Stored {
    const { frames, globals } = this.code.executable.storage;
    return frames[this.routine].variables.get(name) ?? globals.variables.get(name)!;
  }

  private fromFrame(distance: number): Value {
    const { medium } = this;
    const shift: Operation = { name: `shift ${distance}`, apply: (end) => end + distance };
    return distance === 0 ? medium.frame : medium.compute(shift, medium.frame);
  }

  /** A frame holds its scalars and then its arrays. */
  private firstCellOf(stored: Stored): Value {
    const offset = addressOf(this.layout, stored);
    if (stored.space === 'global') return this.constant(offset);
    const { scalarCount } = this.code.executable.storage.frames[this.routine];
    const size = frameSize(this.code, this.layout, this.routine);
    return this.fromFrame(offset + (stored.index < 0 ? scalarCount : 0) - size);
  }
}
