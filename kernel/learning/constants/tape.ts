// What one example demands of the unknowns, as a list of operations that is quick to run many times.
import { BINARY } from '../../core/operators.ts';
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

  holds(values: Values): boolean {
    const results = this.run(values);
    return this.goals.every(({ at, value }) => results[at] === value);
  }
}
