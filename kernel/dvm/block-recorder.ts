// A machine that runs one block on symbolic values and writes down the steps that remain to be done
// at run time. It also checks the block, since IR may be written by hand: a stack never underflows,
// and addresses are only made by ADDRESS, so no run can reach outside a variable.
import type { BinaryOperator, UnaryOperator } from '../core/operators.ts';
import { counted, didYouMean, fail } from '../diagnostics/diagnostics.ts';
import { LIMITS } from '../diagnostics/limits.ts';
import type { Span } from '../diagnostics/source.ts';
import { type Effect, execute, lengthOfReference, type Machine } from './instructions.ts';
import type { Instruction } from './ir/ir.ts';
import type { Executable, Exit, Operand, Scalar, Step, StepBlock } from './steps.ts';
import { FIELDS, type Scope, type Stored } from './storage.ts';
import {
  isSameCell,
  type Slots,
  type StackShape,
  type Symbolic,
  SymbolicStack,
} from './symbolic-stacks.ts';

export interface RoutineContext extends Omit<Executable, 'routines'> {
  readonly routineNumbers: ReadonlyMap<string, number>;
  readonly frame: Scope;
  readonly slots: Slots;
  readonly isStart: boolean;
}

const ZERO: Operand = { space: 'constant', index: 0 };

export class BlockRecorder implements Machine<Symbolic> {
  readonly S = new SymbolicStack(() => this.reject('S has too few values for this'));
  readonly R = new SymbolicStack(() => this.reject('there is no such loop in progress'));
  private readonly steps: Step[] = [];
  private exit?: Exit;
  private refusal?: string;
  private span!: Span;

  constructor(
    private readonly context: RoutineContext,
    private readonly successors: number[],
    entry: StackShape,
  ) {
    entry.S.forEach((addressOf, depth) => this.S.push(this.carried('S', depth, addressOf)));
    entry.R.forEach((addressOf, depth) => this.R.push(this.carried('R', depth, addressOf)));
  }

  record(instructions: Instruction[]): { block: StepBlock; shape: StackShape } {
    for (let at = 0; at < instructions.length; at++) {
      const instruction = instructions[at];
      this.span = instruction.span;
      this.refusal = instruction.refusal;
      if (this.S.values.length + this.R.values.length > LIMITS.waitingValues) {
        this.reject(`more than ${counted(LIMITS.waitingValues, 'value')} are waiting here`);
      }
      this.context.slots.begin(this.S, this.R);
      execute(this, instruction);
    }
    if (!this.exit) this.jump();
    const shapeOf = (stack: SymbolicStack): StackShape['S'] =>
      stack.values.map(({ addressOf }) => addressOf);
    return {
      // A list that has grown has spare room, and its copy has none.
      block: { steps: this.steps.slice(), exit: this.exit! },
      shape: { S: shapeOf(this.S), R: shapeOf(this.R) },
    };
  }

  constant(value: number): Symbolic {
    return { operand: { space: 'constant', index: value } };
  }

  macro(name: string): Symbolic {
    const index = this.context.storage.macros.get(name);
    if (index === undefined || !this.context.ir.macros[index].value) {
      this.reject(`no macro '${name}' has a value`);
    }
    return { operand: { space: 'size', index } };
  }

  length(name: string, dimension: number): Symbolic {
    const stored = this.find(name);
    if (!stored.variable.dimensions[dimension]) {
      this.reject(`'${name}' has no dimension ${dimension}`);
    }
    return this.lengthsOf(stored)[dimension];
  }

  given(name: string): Symbolic {
    return { operand: { space: 'size', index: this.find(name).record + FIELDS.GIVEN } };
  }

  unary(operator: UnaryOperator, value: Symbolic): Symbolic {
    return this.computed((target) => ({
      kind: 'unary',
      target,
      operator,
      operand: this.integer(value),
    }));
  }

  binary(operator: BinaryOperator, first: Symbolic, second: Symbolic): Symbolic {
    const left = this.integer(first);
    const right = this.integer(second);
    return this.computed((target) => ({
      kind: 'binary',
      target,
      operator,
      left,
      right,
      span: this.span,
    }));
  }

  address(name: string): Symbolic {
    const array = this.findCells(name);
    const offset = this.offsetIn(array, array.variable.dimensions.length);
    const place =
      array.reference === undefined ? offset : this.binary('+', this.origin(name), offset!);
    return { addressOf: array, operand: place?.operand ?? ZERO };
  }

  data(name: string, indexCount: number): Symbolic {
    const array = this.find(name);
    const { variable, space, index, record } = array;
    if (variable.type !== 'float') this.reject(`'${name}' is neither a global of float nor a view`);
    if (indexCount < 0 || indexCount > variable.dimensions.length) {
      this.reject(`'${name}' has ${counted(variable.dimensions.length, 'dimension')}`);
    }
    const first: Symbolic = {
      operand:
        space === 'frame' ? { space, index } : { space: 'size', index: record + FIELDS.BASE },
    };
    const offset = this.offsetIn(array, indexCount);
    return offset ? this.binary('+', first, offset) : first;
  }

  load(address: Symbolic): Symbolic {
    const array = this.addressed(address);
    // A scalar is read where it lies. `protect` copies it if it changes while this value is waiting.
    if (array.index >= 0) return { operand: { space: array.space, index: array.index } };
    return this.computed((target) => ({ kind: 'load', target, array, offset: address.operand }));
  }

  store(address: Symbolic, value: Symbolic): void {
    const [array, operand] = [this.addressed(address), this.integer(value)];
    if (array.index < 0) {
      return void this.steps.push({ kind: 'store', array, offset: address.operand, operand });
    }
    const target = { space: array.space, index: array.index };
    this.protect(target);
    this.steps.push({ kind: 'move', target, operand });
  }

  clear(name: string): void {
    const array = this.findCells(name);
    if (array.reference !== undefined) {
      this.setReference(array, [this.constant(0), this.constant(0)]);
    } else if (array.index >= 0) this.store({ addressOf: array, operand: ZERO }, { operand: ZERO });
    else this.steps.push({ kind: 'clear', array });
  }

  refer(name: string, variable: string): void {
    const reference = this.find(name);
    if (reference.reference === undefined) this.reject(`'${name}' is not a reference`);
    this.setReference(reference, this.extentOf(variable, reference));
  }

  origin(name: string): Symbolic {
    const array = this.findCells(name);
    if (array.reference !== undefined) {
      return { operand: { space: 'frame', index: array.reference } };
    }
    return this.computed((target) => ({ kind: 'locate', target, array }));
  }

  effect(effect: Effect, value: Symbolic): void {
    const { span, refusal } = this;
    this.steps.push({ kind: 'effect', effect, operand: this.integer(value), span, refusal });
  }

  jump(): void {
    this.exit = { kind: 'jump', ...this.leave([]) };
  }

  jumpIfZero(test: Symbolic): void {
    this.exit = { kind: 'branch', ...this.leave([test]) };
  }

  call(name: string, referents: string[]): void {
    const { routineNumbers, ir, storage } = this.context;
    const routine =
      routineNumbers.get(name) ??
      this.reject(`there is no function '${name}'`, didYouMean(name, routineNumbers.keys()));
    const { locals, parameterCount } = ir.routines[routine];
    const parameters = locals
      .slice(0, parameterCount)
      .map((each) => storage.frames[routine].variables.get(each.name)!);
    const wanted = parameters.filter(({ variable }) => variable.isReference).length;
    if (wanted !== referents.length) {
      this.reject(
        `'${name}' needs ${counted(wanted, 'variable')} after it, one for each reference`,
      );
    }
    const [values, names] = [this.S.take(parameterCount - wanted).values(), referents.values()];
    const leaving = this.leave(
      parameters.flatMap((each) =>
        each.variable.isReference ? this.extentOf(names.next().value!, each) : values.next().value!,
      ),
    );
    this.exit = { kind: 'call', routine, target: this.result(), ...leaving };
  }

  return(result: Symbolic): void {
    if (this.context.isStart) this.reject('there is nothing to return to', 'use HALT');
    if (this.S.values.length + this.R.values.length > 0) {
      this.reject('RET needs only the result on S, and no loop in progress');
    }
    this.exit = { kind: 'return', ...this.leave([result]) };
  }

  halt(): void {
    this.exit = { kind: 'halt', ...this.leave(this.S.values.slice(-1)) };
  }

  decide(decision: number, labels?: string[]): void {
    const { hole, shape } =
      this.context.decisions[decision] ?? this.reject(`there is no decision ${decision}`);
    if (labels?.length !== (shape.kind === 'action' ? shape.actions.length : undefined)) {
      this.reject(
        `decision ${decision} needs ${shape.kind === 'action' ? 'CHOOSE and a label for each action' : 'HOLE'}`,
      );
    }
    const leaving = this.leave(this.S.take(hole.observed.length));
    this.exit = {
      kind: 'decide',
      decision,
      target: labels ? undefined : this.result(),
      ...leaving,
    };
  }

  private reject(message: string, hint?: string): never {
    return fail(this.span, message, hint);
  }

  private find(name: string): Stored {
    const locals = this.context.frame.variables;
    const globals = this.context.storage.globals.variables;
    const stored = locals.get(name) ?? globals.get(name);
    return (
      stored ??
      this.reject(
        `'${name}' is not declared`,
        didYouMean(name, [...locals.keys(), ...globals.keys()]),
      )
    );
  }

  private findCells(name: string): Stored {
    const stored = this.find(name);
    if (stored.variable.type !== 'float') return stored;
    return this.reject(
      `'${name}' is of float, and has no cells`,
      'DATA gives its address, for a hole to observe',
    );
  }

  /** Takes so many indexes from S, and checks them. Gives how far into the array they lead, if there are any. */
  private offsetIn(array: Stored, indexCount: number): Symbolic | undefined {
    const [indexes, lengths] = [this.S.take(indexCount), this.lengthsOf(array)];
    indexes.forEach((index, dimension) => {
      const length = lengths[dimension].operand;
      this.steps.push({
        kind: 'check',
        index: this.integer(index),
        length,
        array,
        span: this.span,
      });
    });
    if (indexCount === 0) return undefined;
    return lengths.slice(1).reduce((offset, length, at) => {
      const [rows, index] = [this.binary('*', offset, length), indexes.at(at + 1)];
      return index ? this.binary('+', rows, index) : rows;
    }, indexes[0]);
  }

  private lengthsOf({ variable, record, reference }: Stored): Symbolic[] {
    return variable.dimensions.map((_, dimension) => ({
      operand:
        dimension === 0 && reference !== undefined
          ? { space: 'frame', index: reference + 1 }
          : { space: 'size', index: record + FIELDS.LENGTHS + dimension },
    }));
  }

  /** What the slots of `reference` hold when it stands for the variable. */
  private extentOf(name: string, reference: Stored): Symbolic[] {
    const [, width] = this.lengthsOf(reference);
    return [
      this.origin(name),
      lengthOfReference<Symbolic>(this, this.lengthsOf(this.find(name)), width),
    ];
  }

  private setReference({ reference }: Stored, extent: Symbolic[]): void {
    extent.forEach(({ operand }, at) => {
      const target: Scalar = { space: 'frame', index: reference! + at };
      this.protect(target);
      this.steps.push({ kind: 'move', target, operand });
    });
  }

  private integer({ addressOf, operand }: Symbolic): Operand {
    return addressOf ? this.reject('this needs an integer, not an address') : operand;
  }

  private addressed({ addressOf }: Symbolic): Stored {
    return addressOf ?? this.reject('this needs an address, not an integer');
  }

  private computed(step: (target: Scalar) => Step): Symbolic {
    const target = this.context.slots.fresh();
    this.steps.push(step(target));
    return { operand: target };
  }

  /** Before `cell` is written, gives a copy of it to whatever is still waiting to read it. */
  private protect(cell: Scalar, alsoWaiting: Symbolic[] = []): void {
    let copy: Operand | undefined;
    for (const values of [this.S.values, this.R.values, alsoWaiting]) {
      for (let depth = 0; depth < values.length; depth++) {
        if (!isSameCell(values[depth].operand, cell)) continue;
        copy ??= this.computed((target) => ({ kind: 'move', target, operand: cell })).operand;
        values[depth] = { ...values[depth], operand: copy };
      }
    }
  }

  /** Between blocks, each depth of each stack has its own slot. A scalar's address needs none. */
  private carried(name: 'S' | 'R', depth: number, addressOf: Stored | undefined): Symbolic {
    const isScalar = addressOf !== undefined && addressOf.index >= 0;
    return { addressOf, operand: isScalar ? ZERO : this.context.slots.for(name, depth) };
  }

  private settle(name: 'S' | 'R', stack: Symbolic[], alsoWaiting: Symbolic[]): void {
    for (let depth = 0; depth < stack.length; depth++) {
      const settled = this.carried(name, depth, stack[depth].addressOf);
      if (isSameCell(settled.operand, stack[depth].operand)) continue;
      const target = settled.operand as Scalar;
      this.protect(target, alsoWaiting);
      this.steps.push({ kind: 'move', target, operand: stack[depth].operand });
      stack[depth] = settled;
    }
  }

  /** Moves the stacks into their slots, and gives what every exit has. */
  private leave(values: Symbolic[]): Pick<Exit, 'next' | 'operands' | 'span'> {
    this.settle('S', this.S.values, values);
    this.settle('R', this.R.values, values);
    return {
      next: this.successors,
      operands: values.map((value) => this.integer(value)),
      span: this.span,
    };
  }

  /** The slot for a value that the exit leaves on S. */
  private result(): Scalar {
    const target = this.context.slots.for('S', this.S.values.length);
    this.S.push({ operand: target });
    return target;
  }
}
