// What all calls of a run on symbols share: the state, the memory, and the ways in which the run may stop.
import type { Sizes } from '../core/constants.ts';
import type { Variable } from '../core/core.ts';
import { remembered } from '../core/remembered.ts';
import type { IntegerType } from '../core/types.ts';
import type { Span } from '../diagnostics/source.ts';
import type { Decider } from './decisions.ts';
import type { Formula, Formulas } from './formulas.ts';
import { type Region, State } from './paths.ts';

export interface SymbolicOptions {
  readonly sizes: Sizes<Variable>;
  /** The cells that the input gives to a global, row after row, if it gives any. Each must lie within its type. */
  given?(variable: Variable): readonly Formula[] | undefined;
  /** One for each decision. */
  readonly deciders?: readonly Decider[];
  /** The most turns of one loop, and calls of one routine within each other, that depend on unknowns. */
  readonly unroll: number;
  /** The most statements that it runs, formulas that it makes and cells that it holds, in all. Other work counts too. */
  readonly steps?: number;
}

/** A run ends here if `when` holds: with a fault, past `unroll`, or past `steps` or the deepest calls. */
export interface Stop {
  readonly kind: 'fault' | 'unroll' | 'size';
  readonly span: Span;
  readonly when: Formula;
}

/** A pointer. The `target` is the number of a variable's cells, or 0 for `NULL`. */
export interface Address {
  readonly target: Formula;
  readonly offset: Formula;
}

interface Cells extends Region {
  readonly type: IntegerType;
}

/** Measured: for a statement, apart from the formulas that it makes. */
const WORK_PER_STEP = 500;

/** For each cell that an address may name, apart from the formulas that choose it. */
const WORK_PER_VISIT = 50;

export class Machine {
  state: State;
  readonly stops: Stop[] = [];
  /** That none of the `stops` holds. */
  goesOn: Formula;
  /** How deep the statements and expressions in progress are nested, through all calls. */
  depth = 0;
  /** Of the latest statement. */
  span?: Span;
  private readonly targets = new Map<Formula, Cells>();
  private readonly choices = new Map<Formula, readonly Formula[]>();

  constructor(
    readonly formulas: Formulas,
    readonly options: SymbolicOptions,
  ) {
    this.state = new State(formulas);
    this.goesOn = formulas.TRUE;
  }

  step(span: Span): void {
    this.span = span;
    this.formulas.spend(WORK_PER_STEP);
    this.formulas.grow(1);
  }

  /** What follows a stop is computed all the same, and means nothing. That keeps the paths' conditions short. */
  stopIf(truth: Formula, kind: Stop['kind'], span: Span): void {
    const { formulas, state } = this;
    const settled = state.settled(truth);
    const stops = formulas.and(state.condition, settled);
    if (stops === formulas.FALSE) return;
    this.stops.push({ kind, span, when: formulas.and(this.goesOn, stops) });
    this.goesOn = formulas.and(this.goesOn, formulas.not(stops));
    if (settled === formulas.TRUE) this.leave();
  }

  require(truth: Formula, span: Span): void {
    this.stopIf(this.formulas.not(truth), 'fault', span);
  }

  /** Goes on where the value is not 0, and gives the state in which it is. */
  split(value: Formula): State {
    const { formulas, state } = this;
    const test = state.settled(formulas.truth(value));
    const otherwise = state.where(formulas.not(test));
    this.state = state.where(test);
    return otherwise;
  }

  /** Gives the state away, as a jump does. */
  leave(): State {
    return this.split(this.formulas.FALSE);
  }

  /** Takes back states that were split off. The latest goes first, so that their conditions cancel. */
  rejoin(states: readonly State[]): void {
    for (const state of states.toReversed()) [this.state] = state.merge(this.state);
  }

  allocate(length: number, type: IntegerType): Formula {
    if (length > 2) this.formulas.grow(length);
    const target = this.formulas.number(this.targets.size + 1);
    this.targets.set(target, { length, type });
    return target;
  }

  regionOf(target: Formula): Cells {
    return this.targets.get(target)!;
  }

  /** The targets that a pointer may have, but for `NULL`. */
  private choicesOf(target: Formula): readonly Formula[] {
    return remembered(this.choices, target, () => {
      const found = new Set([target]);
      for (const each of found) {
        if (each.kind === 'conditional') found.add(each.ifTrue).add(each.ifFalse);
        // A choice between 0 and 1 has been turned into a truth.
        else if (each.kind !== 'number') found.add(this.formulas.TRUE);
      }
      return [...found].filter((each) => this.targets.has(each));
    });
  }

  lengthOf(target: Formula): Formula {
    const { formulas } = this;
    return this.choicesOf(target).reduce((rest, choice) => {
      const length = formulas.number(this.regionOf(choice).length);
      return formulas.conditional(formulas.equal(target, choice), length, rest);
    }, formulas.FALSE);
  }

  /** Visits each cell that the address may name, with the truth that it does. It must name one. */
  private visit(
    { target, offset }: Address,
    action: (cells: Cells, at: number, isNamed: Formula) => void,
  ): void {
    const { formulas } = this;
    const choices = this.choicesOf(target);
    for (const choice of choices) {
      const cells = this.regionOf(choice);
      const isTarget = choices.length === 1 ? formulas.TRUE : formulas.equal(target, choice);
      const [first, last] = [Math.max(0, offset.low), Math.min(cells.length - 1, offset.high)];
      for (let at = first; at <= last; at++) {
        const isAt = first === last ? formulas.TRUE : formulas.equal(offset, formulas.number(at));
        if (isAt !== formulas.FALSE) action(cells, at, formulas.and(isTarget, isAt));
        formulas.spend(WORK_PER_VISIT);
      }
    }
  }

  load(address: Address, type: IntegerType): Formula {
    const { formulas, state } = this;
    let value: Formula | undefined;
    this.visit(address, (cells, at, isNamed) => {
      const cell = state.read(cells, at);
      const read = cells.type.name === type.name ? cell : formulas.convert(type, cell);
      value = formulas.conditional(isNamed, read, value ?? read);
    });
    return value ?? formulas.FALSE;
  }

  store(address: Address, value: Formula): void {
    const { formulas, state } = this;
    if (!state.isReached) return;
    this.visit(address, (cells, at, isNamed) => {
      const stored = formulas.convert(cells.type, value);
      state.write(cells, at, formulas.conditional(isNamed, stored, state.read(cells, at)));
    });
  }
}
