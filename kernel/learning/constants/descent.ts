// Fits limits, rates and offsets as if they were real numbers, by least errors. It takes Levenberg–Marquardt
// steps, scans the unknowns that have no slope, and jumps out of local minima at random (iterated local
// search). Whole numbers are then sought in a box around the fit, as wide as the examples leave it.
import { writtenAs } from '../../core/operators.ts';
import { halveWithin } from './branch.ts';
import type { Attempt, Solving } from './method.ts';
import type { Operation, Tape } from './tape.ts';

/** Each piece of a price list needs a few examples. */
const EXAMPLES = 48;

/** Each step takes a run of the sample for each unknown. */
const MOST_UNKNOWNS = 24;

/** The most steps of one descent, and the jumps in vain for each unknown before it starts afresh. */
const [MOST_STEPS, JUMPS] = [24, 6];

/** Rounding alone may leave an error this large. A fit is polished if nearly all errors are smaller. */
const [CLOSE, MOST_FAR] = [2.5, 0.15];

/** The box reaches so many standard errors to each side, and is searched for so much work. */
const POLISHING = { errors: 4, work: 1e8 };

/** Measured. */
const WORK_PER_OPERATION = 10;

type Real = (left: number, right: number) => number;

/** A division loses half a unit on average. */
const REAL: Partial<Record<string, Real>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) =>
    left / (right || 1) - Math.sign(left * right) * (0.5 - 0.5 / Math.max(1, Math.abs(right))),
  '>>': (left, right) => (left + 0.5) / 2 ** right - 0.5,
  '<<': (left, right) => left * 2 ** right,
  '<': (left, right) => +(left < right),
  min: Math.min,
  max: Math.max,
};

/** A conversion to a narrow type is taken to change nothing. */
function realOf({ kind, apply }: Operation): Real | undefined {
  if (!apply || kind === 'number' || kind === 'unknown' || kind === 'conditional') return undefined;
  const rounded: Real = (left, right) =>
    kind === '&' && (right === 0xff || right === 0xffff)
      ? left
      : apply(Math.round(left), Math.round(right));
  return REAL[writtenAs(kind)] ?? rounded;
}

/** No slope leads through an exclusive or, unless that only denies a test. */
function isScrambled({ operations }: Tape): boolean {
  return operations.some(({ kind, second }) => kind === '^' && operations[second].first !== 1);
}

/** Solves `matrix · x = vector` for a positive definite matrix, by Gaussian elimination. */
function solved(matrix: readonly number[][], vector: readonly number[]): number[] {
  const rows = matrix.map((row, at) => [...row, vector[at]]);
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const times = row === pivot ? 0 : row[at] / pivot[at];
      for (let column = at; column < row.length; column++) row[column] -= times * pivot[column];
    }
  }
  return rows.map((row, at) => row.at(-1)! / row[at] || 0);
}

function damped(matrix: readonly number[][], damping: number): number[][] {
  return matrix.map((row, at) => row.with(at, row[at] * (1 + damping) + 1e-12));
}

interface Point {
  readonly values: readonly number[];
  /** One for each goal of each tape. */
  readonly errors: readonly number[];
  /** It grows like the errors' sizes, not their squares, so a wrong example pulls little. */
  readonly loss: number;
}

class Landscape {
  private readonly reals: (Real | undefined)[][];
  private readonly results: Float64Array;
  /** The examples' own numbers, among which limits and prices are likely to lie. */
  private readonly landmarks: number[];

  constructor(
    private readonly attempt: Attempt,
    private readonly tapes: readonly Tape[],
  ) {
    this.reals = tapes.map(({ operations }) => operations.map(realOf));
    this.results = new Float64Array(Math.max(...this.reals.map(({ length }) => length)));
    this.landmarks = tapes.flatMap(({ operations, goals }) => [
      ...operations.flatMap(({ kind, first }) => (kind === 'number' ? first : [])),
      ...goals.map(({ value }) => value),
    ]);
  }

  at(given: readonly number[]): Point {
    const { results, attempt } = this;
    const values = attempt.unknowns.map(({ range: { low, high } }, at) =>
      Math.min(high, Math.max(low, given[at])),
    );
    const errors: number[] = [];
    let loss = 0;
    this.tapes.forEach(({ operations, goals }, tape) => {
      const reals = this.reals[tape];
      for (let at = 0; at < operations.length; at++) {
        const { kind, first, second, third } = operations[at];
        const real = reals[at];
        if (real) results[at] = real(results[first], results[second]);
        else if (kind === 'conditional') results[at] = results[results[first] ? second : third];
        else results[at] = kind === 'number' ? first : values[first];
      }
      for (const { at, value } of goals) {
        errors.push(results[at] - value);
        loss += Math.sqrt(1 + (results[at] - value) ** 2) - 1;
      }
      attempt.spend(40 + WORK_PER_OPERATION * operations.length);
    });
    return { values, errors, loss: Number.isNaN(loss) ? Infinity : loss };
  }

  guess(): number {
    const { random } = this.attempt;
    return random.below(3) > 0
      ? random.pick(this.landmarks)
      : Math.round(2 ** (10 * random.fraction()));
  }

  /** The normal equations, in which each error is weighted down by its size. */
  private curvature({ values, errors }: Point): { matrix: number[][]; vector: number[] } {
    const slopes = values.map((value, at) => {
      const step = value < this.attempt.unknowns[at].range.high ? 1e-3 : -1e-3;
      const moved = this.at(values.with(at, value + step)).errors;
      const back = this.at(values.with(at, value + 2 * step)).errors;
      // A jump is no slope.
      return errors.map((error, goal) => {
        const [near, far] = [moved[goal] - error, back[goal] - moved[goal]];
        return (Math.abs(near) < Math.abs(far) ? near : far) / step;
      });
    });
    const weights = errors.map((error) => 1 / Math.sqrt(1 + error ** 2));
    const dot = (first: readonly number[], second: readonly number[]): number =>
      weights.reduce((total, weight, at) => total + weight * first[at] * second[at], 0);
    this.attempt.spend(5 * errors.length * values.length ** 2);
    return {
      matrix: slopes.map((first) => slopes.map((second) => dot(first, second))),
      vector: slopes.map((slope) => -dot(slope, errors)),
    };
  }

  /** Moves one unknown by steps that halve, from the size of the examples' numbers down to 1. */
  private scanned(point: Point, at: number): Point {
    for (let step = Math.abs(point.values[at]) / 2 + 4; step >= 0.5; step /= 2) {
      for (const move of [step, -step]) {
        const next = this.at(point.values.with(at, Math.round(point.values[at] + move)));
        if (next.loss < point.loss) point = next;
      }
    }
    return point;
  }

  *descend(point: Point): Generator<undefined, Point> {
    for (let [step, damping] = [0, 1e-4]; step < MOST_STEPS; step++) {
      yield;
      const before = point;
      const { matrix, vector } = this.curvature(point);
      for (let tries = 0; tries < 6 && point === before; tries++) {
        const moves = solved(damped(matrix, damping), vector);
        const next = this.at(point.values.map((value, at) => value + moves[at]));
        if (next.loss < point.loss) [point, damping] = [next, damping / 30];
        else damping = Math.max(1e-6, 30 * damping);
      }
      if (point.loss < 0.95 * before.loss) continue;
      for (const at of matrix.keys()) if (matrix[at][at] === 0) point = this.scanned(point, at);
      if (!(point.loss < 0.99 * before.loss)) break;
    }
    return point;
  }

  /** Whole solutions near the point, for the tapes that it comes close to. */
  *polish(point: Point): Generator<readonly number[] | undefined> {
    const { attempt, tapes } = this;
    let goal = 0;
    const sample = tapes.filter(({ goals }) =>
      point.errors.slice(goal, (goal += goals.length)).every((error) => Math.abs(error) < CLOSE),
    );
    if (sample.length < (1 - MOST_FAR) * tapes.length) return;
    const { matrix } = this.curvature(point);
    const box = attempt.unknowns.map(({ range: { low, high } }, at) => {
      const unit = point.values.map((_, other) => +(other === at));
      const variance = matrix[at][at] > 0 ? solved(damped(matrix, 1e-12), unit)[at] : 0;
      const value = point.values[at];
      const reach =
        0.5 +
        Math.min(POLISHING.errors * Math.sqrt(Math.abs(variance) / 12), 4096 + Math.abs(value));
      return {
        low: Math.max(low, Math.ceil(value - reach)),
        high: Math.min(high, Math.floor(value + reach)),
      };
    });
    const lastWork = attempt.problem.work + POLISHING.work;
    for (const values of halveWithin({ ...attempt, sample }, box)) {
      yield values;
      if (values) return;
      if (attempt.problem.work > lastWork) break;
    }
    yield point.values.map(Math.round);
  }
}

export function* descent(attempt: Attempt): Solving {
  const { unknowns, sample, random } = attempt;
  if (unknowns.length > MOST_UNKNOWNS || sample.some(isScrambled)) return false;
  yield* attempt.atLeast(EXAMPLES);
  let landscape = new Landscape(attempt, [...sample]);
  let point = yield* landscape.descend(landscape.at(unknowns.map(() => landscape.guess())));
  for (let [jumps, isNew] = [0, true]; jumps < JUMPS * unknowns.length; jumps++) {
    const size = sample.length;
    if (isNew) yield* landscape.polish(point);
    let start = point.values;
    if (sample.length > size) [landscape, jumps] = [new Landscape(attempt, [...sample]), 0];
    else {
      do start = start.with(random.below(start.length), landscape.guess());
      while (random.below(3) === 0);
    }
    const next = yield* landscape.descend(landscape.at(start));
    isNew = sample.length > size || next.loss < 0.98 * point.loss;
    if (isNew) [point, jumps] = [next, 0];
  }
  return false;
}
