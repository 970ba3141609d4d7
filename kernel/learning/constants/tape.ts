// What one example demands of the unknowns, as a list of operations that is quick to run many times.
import { BINARY } from '../../core/operators.ts';
import { remembered } from '../../core/remembered.ts';
import { operandsOf, partsInOrder } from '../../solver/evaluate.ts';
import { deniedBy, type Formula, type FormulaOperator } from '../../solver/formulas.ts';
import { isTruth } from '../../solver/ranges.ts';

/** One for each unknown, within its range. */
export type Values = readonly number[];

/** The formula must have this value. */
export interface Demand {
  readonly formula: Formula;
  readonly value: number;
}

/** `first`, `second` and `third` are earlier operations. For a leaf, `first` is its value or its unknown. */
export interface Operation {
  readonly kind: 'number' | 'unknown' | 'conditional' | FormulaOperator;
  readonly apply?: (left: number, right: number) => number;
  readonly first: number;
  readonly second: number;
  readonly third: number;
}

export interface Goal {
  /** The operation that must give the value. */
  readonly at: number;
  readonly value: number;
  /** It is a comparison, and so says little about the numbers that it compares. */
  readonly isTest: boolean;
}

/** Measured: what it takes to run one operation. */
const WORK_PER_OPERATION = 8;

/** Measured: a tape is compiled `after` so many tries have taken as long as that does. V8 optimises no longer one. */
const COMPILING = { after: 2e4, longest: 600, work: 1e5, workPerOperation: 1.2 };

type Seeker = (values: Values, first: number, last: number, step: number) => number | undefined;

/** Demands on its parts that say the same, so that `crc == stored` being 1 becomes a demand on `crc`. */
function impliedBy({ formula, value }: Demand): Demand[] | undefined {
  const on = (part: Formula, wanted: number): Demand => ({ formula: part, value: wanted });
  if (formula.kind === 'number') return formula.value === value ? [] : undefined;
  if (formula.kind === 'conditional') {
    const { test, ifTrue, ifFalse } = formula;
    const canGive = ({ low, high }: Formula): boolean => low <= value && value <= high;
    if (!canGive(ifFalse)) return [on(test, 1), on(ifTrue, value)];
    return canGive(ifTrue) ? undefined : [on(test, 0), on(ifFalse, value)];
  }
  if (formula.kind !== 'binary' || value >>> 0 > 1) return undefined;
  const { operator, left, right } = formula;
  if (deniedBy(formula)) return [on(left, 1 - value)];
  if (operator === '==' && value === 1 && right.kind === 'number') return [on(left, right.value)];
  const needsBoth = operator === (value === 1 ? '&' : '|') && isTruth(left) && isTruth(right);
  return needsBoth ? [on(left, value), on(right, value)] : undefined;
}

/** The same demands, in their order, each on the smallest parts that it can be put on. */
export function simplified(demands: readonly Demand[]): Demand[] {
  const [pending, simple] = [demands.toReversed(), [] as Demand[]];
  const seen = new Set<string>();
  for (let demand = pending.pop(); demand; demand = pending.pop()) {
    if (seen.size === seen.add(`${demand.formula.id}=${demand.value}`).size) continue;
    const implied = impliedBy(demand);
    if (implied) pending.push(...implied.toReversed());
    else simple.push(demand);
  }
  return simple;
}

export class Tape {
  readonly operations: Operation[];
  readonly goals: Goal[];
  /** Those that it reads. */
  readonly unknowns: ReadonlySet<number>;
  /** What each operation gave in the latest run. */
  readonly results: Int32Array;
  private readonly seekers = new Map<number, Seeker>();
  /** How many values `seek` has been asked to try. */
  private seekings = 0;

  constructor(
    readonly demands: readonly Demand[],
    indexOfUnknown: (unknown: Formula) => number,
    /** Examples with the same one have inputs of the same lengths. */
    readonly shape: string,
    readonly spend: (work: number) => void,
  ) {
    const parts = partsInOrder(demands.map(({ formula }) => formula));
    const places = new Map(parts.map((part, at) => [part, at]));
    this.operations = parts.map((part) => {
      const [place = 0, second = 0, third = 0] = operandsOf(part).map((each) => places.get(each)!);
      const first =
        part.kind === 'number'
          ? part.value
          : part.kind === 'unknown'
            ? indexOfUnknown(part)
            : place;
      const kind = part.kind === 'binary' ? part.operator : part.kind;
      const apply = part.kind === 'binary' ? BINARY[part.operator].apply : undefined;
      return { kind, apply, first, second, third };
    });
    this.goals = demands.map(({ formula, value }) => ({
      at: places.get(formula)!,
      value,
      isTest: formula.kind === 'binary' && BINARY[formula.operator].compares === true,
    }));
    this.unknowns = new Set(parts.filter(({ kind }) => kind === 'unknown').map(indexOfUnknown));
    this.results = new Int32Array(parts.length);
    spend(3000 + 400 * parts.length);
  }

  run(values: Values): Int32Array {
    const { operations, results } = this;
    for (let at = 0; at < operations.length; at++) {
      const { kind, apply, first, second, third } = operations[at];
      if (apply) results[at] = apply(results[first], results[second]);
      else if (kind === 'conditional') results[at] = results[results[first] ? second : third];
      else results[at] = kind === 'number' ? first : values[first];
    }
    this.spend(30 + WORK_PER_OPERATION * operations.length);
    return results;
  }

  /** The first value of one unknown, from its present one in steps up to `last`, for which the tape holds. */
  seek(values: Values, unknown: number, last: number, step: number): number | undefined {
    const { length } = this.operations;
    const first = values[unknown];
    this.seekings += (last - first) / step + 1;
    const isCompiled = this.seekings > COMPILING.after && length > 0 && length <= COMPILING.longest;
    if (!isCompiled) {
      const tried = [...values];
      while (tried[unknown] <= last && !this.holds(tried)) tried[unknown] += step;
      return tried[unknown] <= last ? tried[unknown] : undefined;
    }
    const found = remembered(this.seekers, unknown, () => this.compiled(unknown))(
      values,
      first,
      last,
      step,
    );
    this.spend(
      60 + (((found ?? last) - first) / step + 1) * (2 + COMPILING.workPerOperation * length),
    );
    return found;
  }

  /** The text has only numbers from the tape, and nothing from a sketch. */
  private compiled(unknown: number): Seeker {
    const { operations, goals } = this;
    const lines = operations.map(({ kind, apply, first, second, third }, at) => {
      if (apply) return `r${at} = apply${at}(r${first}, r${second})`;
      if (kind === 'conditional') return `r${at} = r${first} ? r${second} : r${third}`;
      return `r${at} = (${kind === 'number' ? first : first === unknown ? 'value' : `values[${first}]`}) | 0`;
    });
    const text = `const ${operations.map((_, at) => `apply${at} = operations[${at}].apply`).join()};
      return (values, value, last, step) => {
        for (; value <= last; value += step) {
          const ${lines.join()};
          if (${goals.map(({ at, value }) => `r${at} === ${value}`).join(' && ')}) return value;
        }
      };`;
    this.spend(COMPILING.work * operations.length);
    // eslint-disable-next-line @typescript-eslint/no-implied-eval -- it is several times quicker than `run`
    return (new Function('operations', text) as (all: Operation[]) => Seeker)(operations);
  }

  holds(values: Values): boolean {
    const results = this.run(values);
    return this.goals.every(({ at, value }) => results[at] === value);
  }
}
