// The examples as equations in the unknown constants, from runs of the sketch on symbols.
import { outcomeType } from '../../core/holes.ts';
import { writtenAs } from '../../core/operators.ts';
import { remembered } from '../../core/remembered.ts';
import { number } from '../../core/term.ts';
import { INT } from '../../core/types.ts';
import type { BoundExample } from '../../dvm/binding.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { allowedRuns, type Filling } from '../../dvm/model/model.ts';
import { answerOrNaN } from '../../dvm/model/policy.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import { type Decided, type Decider, filledDecider } from '../../solver/decisions.ts';
import { operandsOf, partsInOrder } from '../../solver/evaluate.ts';
import { type ExampleRun, runOnExample } from '../../solver/examples.ts';
import { type Formula, Formulas } from '../../solver/formulas.ts';
import type { Problem } from '../problem.ts';
import { answered, tableOf } from '../tables/tables.ts';
import { type Demand, simplified, Tape, type Values } from './tape.ts';

/** A constant, or an entry of a table that is asked about values which no unknown affects. */
export interface Unknown {
  readonly decision: number;
  readonly tuple: number[];
  readonly formula: Formula;
  readonly range: Range;
  /** The sketch shifts by it, or divides by it. */
  role?: 'count' | 'divisor';
  /** How many of its lowest bits the equations read. */
  bits: number;
}

/**
 * What each decision is taken as: to be solved for, filled, or else unknowable. An output that depends on
 * an unknowable decision gives no equation.
 */
export type Reading = readonly ('sought' | Filling | undefined)[];

/** For one example: the turns of a loop that depend on unknowns, and the formulas and statements in all. */
const LIMITS = { unroll: 64, steps: 1e5 };

/** A table with more entries than this is left to the other searches. */
const MOST_ENTRIES = 128;

/** Where some decision is unknowable, a solution is judged by the equations of so many examples. */
const MOST_JUDGES = 64;

export function isConstant({ hole, shape }: DecisionSite): boolean {
  return hole.observed.length === 0 && shape.kind === 'value';
}

/** Reads 32 bits as the range does. */
export function wrapInto({ low }: Range, bits: number): number {
  return low >= 0 ? bits >>> 0 : bits | 0;
}

export function nearestZero({ low, high }: Range): number {
  return Math.min(high, Math.max(low, 0));
}

/** The plainest value in the range that is congruent to this one. */
export function congruentIn(range: Range, value: number, modulus: number): number | undefined {
  const start = nearestZero(range);
  const above = start + ((((value - start) % modulus) + modulus) % modulus);
  const below = above - modulus;
  // A byte is 200 sooner than -56, but -3 sooner than 253.
  if (below >= range.low && (above > range.high || above > -8 * below)) return below;
  return above <= range.high ? above : undefined;
}

/** The unknown of `k`, `32 - k` or `k & 31`. */
function soleUnknownOf(formula: Formula): Formula {
  if (formula.kind !== 'binary' || !['+', '-', '&'].includes(formula.operator)) return formula;
  const open = operandsOf(formula).filter(({ kind }) => kind !== 'number');
  return open.length === 1 && open[0].kind === 'unknown' ? open[0] : formula;
}

/** One turn of an unknown's values, if it is only used as a shift's count or in a narrow type. */
function periodOf({ range, bits }: Unknown): Range | undefined {
  const count = 2 ** ([5, 8, 16].find((width) => bits <= width) ?? 32);
  const low = range.low < -count && count > 32 ? -count / 2 : 0;
  return bits > 0 && range.low <= 0 && range.high >= count
    ? { low, high: low + count - 1 }
    : undefined;
}

/** The plainest value in the range that the equations cannot tell from this one. */
function alikeIn(range: Range, unknown: Unknown, value: number): number {
  const period = periodOf(unknown);
  return congruentIn(range, value, period ? period.high - period.low + 1 : 2 ** 32)!;
}

/** How many of the lowest bits of each part the demands depend on. */
function bitsRead(demands: readonly Demand[], parts: readonly Formula[]): Map<Formula, number> {
  const widths = new Map(demands.map(({ formula }) => [formula, 32]));
  const read = (part: Formula, width: number): unknown =>
    widths.set(part, Math.max(widths.get(part) ?? 0, Math.min(32, width)));
  for (const part of parts.toReversed()) {
    const width = widths.get(part) ?? 0;
    if (part.kind === 'conditional') {
      read(part.test, 32);
      read(part.ifTrue, width);
      read(part.ifFalse, width);
    } else if (part.kind === 'binary') {
      const [{ left, right }, operator] = [part, writtenAs(part.operator)];
      const known = right.kind === 'number' ? right.value : -1;
      if (operator === '<<' || operator === '>>') {
        read(left, operator === '<<' ? width : width + (known & 31));
        read(right, 5);
      } else {
        const own = ['+', '-', '*', '&', '|', '^'].includes(operator) ? width : 32;
        read(left, operator === '&' ? Math.min(own, 32 - Math.clz32(known)) : own);
        read(right, own);
      }
    }
  }
  return widths;
}

export class Equations {
  private readonly unknowns: Unknown[] = [];
  /** Some run asked an unknowable decision, so the equations say less than the examples do. */
  isPartial = false;
  /** Some run was cut short, so values that fit the examples may not fit the equations. */
  isCutShort = false;
  private readonly deciders: Decider[];
  private readonly byTuple = new Map<string, Unknown>();
  private readonly indexes = new Map<Formula, number>();
  private readonly tapes = new Map<BoundExample, Tape | undefined>();

  private latest?: readonly Unknown[];

  /** The problem must have its Core. */
  constructor(
    readonly problem: Problem,
    private readonly reading: Reading,
    readonly formulas = new Formulas((work) => problem.spend(work)),
  ) {
    const { decisions, fixed = [] } = problem.executable;
    this.deciders = decisions.map((site, at) => this.deciderFor(site, at, reading[at]));
    for (const { place, site, filling } of fixed.toSorted((a, b) => a.place - b.place)) {
      this.deciders.splice(place, 0, this.deciderFor(site, NaN, filling));
    }
  }

  readonly spend = (work: number): void => this.problem.spend(work);

  /** How many of the unknowns are entries of tables. */
  entries = 0;

  /** The tables are so large that they could fit the examples by heart. */
  get isUnderdetermined(): boolean {
    const { examples } = this.problem;
    const outputs = examples.length * examples[0].expected.values.length;
    return this.entries > Math.min(MOST_ENTRIES, outputs / 2);
  }

  run(example: BoundExample, inputs?: readonly Formula[]): ExampleRun {
    const { problem, deciders, formulas } = this;
    return runOnExample(problem, formulas, example, { deciders, ...LIMITS }, inputs);
  }

  /** The unknowns so far, without the values that differ only in unread bits. It is a new list after any change. */
  sought(): readonly Unknown[] {
    return (this.latest ??= this.unknowns.map((each) => ({
      ...each,
      range: periodOf(each) ?? each.range,
    })));
  }

  /** The values of the constants, which are given by decision, as `sought` has them. */
  narrowed(constants: readonly number[]): number[] {
    return this.sought().map(({ range, decision }, at) =>
      alikeIn(range, this.unknowns[at], constants[decision] ?? range.low),
    );
  }

  /** There is none for an example that is too long, or that says nothing about the unknowns. */
  tapeOf(example: BoundExample): Tape | undefined {
    return remembered(this.tapes, example, () => {
      const { formulas } = this;
      const run = this.run(example);
      this.isCutShort ||= run.isCutShort !== formulas.FALSE;
      if (run.finishes === formulas.FALSE) return undefined;
      const { values } = example.expected;
      const demands = this.knowable(
        simplified([
          ...run.outputs.map((formula, at) => ({ formula, value: values[at] })),
          { formula: run.finishes, value: 1 },
        ]),
      );
      const shape = `${example.input.values.length} ${demands.length}`;
      const indexOf = (unknown: Formula): number => this.indexes.get(unknown)!;
      return demands.length > 0 ? new Tape(demands, indexOf, shape, this.spend) : undefined;
    });
  }

  /** Unknowns that later examples have brought take their plainest values. */
  private completed(values: Values): number[] {
    return this.unknowns.map(({ range }, at) => values[at] ?? nearestZero(range));
  }

  /** The exact engine decides, where no decision is unknowable. */
  missed(values: Values, examples: readonly BoundExample[]): BoundExample[] {
    const { problem } = this;
    if (this.isPartial) {
      return examples
        .slice(0, MOST_JUDGES)
        .filter((each) => this.tapeOf(each)?.holds(this.completed(values)) === false);
    }
    const answerers = this.fillings(values).map((filling, decision) => {
      if (filling?.kind === 'rule' && filling.rule.kind === 'number') {
        const { value } = filling.rule;
        return () => value;
      }
      return filling ? answerOrNaN(problem.executable.decisions[decision], filling) : () => NaN;
    });
    const policy: Policy = (decision, observed) =>
      answered(answerers[decision](observed as ArrayLike<number> as number[]));
    return examples.filter((example) => !problem.explains(example, policy));
  }

  fillings(values: Values): (Filling | undefined)[] {
    const outcomes = this.completed(values);
    const entries = this.unknowns.map((unknown, at) => ({
      ...unknown,
      outcome: alikeIn(unknown.range, unknown, outcomes[at]) | 0,
    }));
    return this.reading.map((read, decision) => {
      if (read !== 'sought') return read;
      const own = entries.filter((entry) => entry.decision === decision);
      if (own.length === 0) return undefined;
      return own[0].tuple.length > 0
        ? tableOf(own)
        : { kind: 'rule', rule: number(own[0].outcome) };
    });
  }

  private deciderFor(site: DecisionSite, decision: number, read: Reading[number]): Decider {
    const { formulas } = this;
    const [range, ...others] = allowedRuns(site.shape) ?? [outcomeType(site.shape)];
    if (read !== 'sought' || others.length > 0) {
      const isReadable = typeof read === 'object' && read.kind !== 'network';
      return isReadable ? filledDecider(formulas, site, read) : () => this.unknowable();
    }
    return (observed) => {
      const tuple = observed.flatMap((each) => (each.kind === 'number' ? each.value : []));
      if (tuple.length < observed.length) return this.unknowable();
      const { formula } = remembered(this.byTuple, `${decision} ${tuple.join()}`, () => {
        const { low, high } = range;
        const unknown = {
          decision,
          tuple,
          range: { low, high },
          formula: formulas.unknown(range),
          bits: 0,
        };
        this.latest = undefined;
        this.indexes.set(unknown.formula, this.unknowns.push(unknown) - 1);
        this.entries += Math.sign(tuple.length);
        return unknown;
      });
      return { value: formula, isAnswered: formulas.TRUE };
    };
  }

  private unknowable(): Decided {
    this.isPartial = true;
    return { value: this.formulas.unknown(INT), isAnswered: this.formulas.TRUE };
  }

  /** Leaves out the demands that rest on an unknowable decision, and notes the roles of the unknowns. */
  private knowable(demands: readonly Demand[]): Demand[] {
    const unknowable = new Set<Formula>();
    const parts = partsInOrder(demands.map(({ formula }) => formula));
    this.spend(300 * parts.length);
    for (const part of parts) {
      const isForeign = part.kind === 'unknown' && !this.indexes.has(part);
      if (isForeign || operandsOf(part).some((each) => unknowable.has(each))) unknowable.add(part);
      if (part.kind !== 'binary') continue;
      const unknown = this.unknowns[this.indexes.get(soleUnknownOf(part.right)) ?? -1];
      const operator = writtenAs(part.operator);
      if (unknown && (operator === '<<' || operator === '>>')) unknown.role = 'count';
      if (unknown && (operator === '/' || operator === '%')) unknown.role ??= 'divisor';
    }
    const knowable = demands.filter(({ formula }) => !unknowable.has(formula));
    for (const [part, bits] of bitsRead(knowable, parts)) {
      const unknown = this.unknowns[this.indexes.get(part) ?? -1];
      if (!unknown || bits <= unknown.bits) continue;
      const period = periodOf(unknown);
      unknown.bits = bits;
      if (period?.high !== periodOf(unknown)?.high) this.latest = undefined;
    }
    return knowable;
  }
}
