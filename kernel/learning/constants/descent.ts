// Fits limits, rates and offsets as if they were real numbers, by least errors. It takes Levenberg–Marquardt
// steps, scans the unknowns that have no slope, and jumps out of local minima at random (iterated local
// search). Whole numbers are then sought in a box around the fit, as wide as the examples leave it.
import { greatest, maxIndex, quantile, sort, sum } from 'd3-array';
import { writtenAs } from '../../core/operators.ts';
import { scatterOf } from '../scatter.ts';
import { halveWithin } from './branch.ts';
import { type Attempt, byDistanceFromZero, countOf, fitsSample, type Solving } from './method.ts';
import type { Operation, Tape, Values } from './tape.ts';

/** Each piece of a price list needs a few examples. */
const EXAMPLES = 48;

/** Each step takes a run of the sample for each unknown. */
const MOST_UNKNOWNS = 24;

/** The most steps of one descent, and the jumps in vain for each unknown before it starts afresh. */
const [MOST_STEPS, JUMPS] = [24, 6];

/** A guess comes from the worst of so many goals, and each jump begins with so many guesses for each unknown. */
const [TOURNAMENT, DRIFTS] = [6, 16];

/** A fit is polished if all but a few errors are within so many times the usual error of rounding. */
const [CLOSE, MOST_FAR] = [6, 0.15];

/** The box reaches so many standard errors to each side, up to a limit, and is searched for some work plus a share of all so far. */
const POLISHING = { errors: 2.5, reach: 2 ** 14, work: 1e7, share: 0.1 };

const REWEIGHTINGS = 100;

/** Measured. */
const WORK_PER_OPERATION = 10;

type Real = (left: number, right: number) => number;

/** A division loses half a unit on average. */
const REAL: Partial<Record<string, Real>> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / (right || 1) - Math.sign(left * right) / 2,
  '>>': (left, right) => (left + 0.5) / 2 ** right - 0.5,
  '<<': (left, right) => left * 2 ** right,
  '<': (left, right) => +(left < right),
  min: Math.min,
  max: Math.max,
};

/** With these numbers an operator converts to a narrow type, which is taken to change nothing. */
const [MASKS, SIGNS] = [
  [0xff, 0xffff],
  [0x80, 0x8000],
];

function realOf({ kind, apply }: Operation): Real | undefined {
  if (!apply || kind === 'number' || kind === 'unknown' || kind === 'conditional') return undefined;
  const rounded: Real = (left, right) => {
    if (kind === '&' && MASKS.includes(right)) return left;
    return kind === '^' && SIGNS.includes(right)
      ? left + right
      : apply(Math.round(left), Math.round(right));
  };
  return REAL[writtenAs(kind)] ?? rounded;
}

/** No slope leads through an exclusive or, unless that converts or denies a test. */
function isScrambled({ operations }: Tape): boolean {
  return operations.some(
    ({ kind, second }) =>
      kind === '^' &&
      (operations[second].kind !== 'number' || ![1, ...SIGNS].includes(operations[second].first)),
  );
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
  /** For each goal, the example's own numbers, among which limits and prices are likely to lie. */
  private readonly landmarks: { value: number; numbers: number[] }[];

  constructor(
    private readonly attempt: Attempt,
    private readonly tapes: readonly Tape[],
  ) {
    this.reals = tapes.map(({ operations }) => operations.map(realOf));
    this.results = new Float64Array(Math.max(...this.reals.map(({ length }) => length)));
    this.landmarks = tapes.flatMap(({ operations, goals }) => {
      const numbers = operations.flatMap(({ kind, first }) => (kind === 'number' ? first : []));
      return goals.map(({ value }) => ({ value, numbers }));
    });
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

  /** A small number, or one from an example. That is likely to be one which the point gets wrong. */
  guess(point?: Point): number {
    const { random } = this.attempt;
    const goals = Array.from({ length: TOURNAMENT }, () => random.below(this.landmarks.length));
    const { value, numbers } =
      this.landmarks[greatest(goals, (goal) => Math.abs(point?.errors[goal] ?? 0))!];
    return (
      random.pick([
        value,
        random.pick(numbers) + random.below(2),
        Math.round(2 ** (10 * random.fraction())),
      ]) || 1
    );
  }

  /** Keeps each guess that does no harm, so a branch that no example takes is ready when its limit moves. */
  drifted(point: Point): Point {
    const { random } = this.attempt;
    for (let count = DRIFTS * point.values.length; count > 0; count--) {
      const next = this.at(point.values.with(random.below(point.values.length), this.guess(point)));
      if (next.loss <= point.loss) point = next;
    }
    return point;
  }

  /** For each unknown, how each error changes with it. */
  private slopes({ values, errors }: Point, held: readonly number[] = []): number[][] {
    return values.map((value, at) => {
      if (held.includes(at)) return errors.map(() => 0);
      const step = value < this.attempt.unknowns[at].range.high ? 1e-3 : -1e-3;
      const moved = this.at(values.with(at, value + step)).errors;
      const back = this.at(values.with(at, value + 2 * step)).errors;
      // A jump is no slope.
      return errors.map((error, goal) => {
        const [near, far] = [moved[goal] - error, back[goal] - moved[goal]];
        return (Math.abs(near) < Math.abs(far) ? near : far) / step;
      });
    });
  }

  /** The normal equations. Unless `weights` are given, each error is weighted down by its size. */
  private curvature(
    { errors }: Point,
    slopes: readonly number[][],
    weights = errors.map((error) => 1 / Math.sqrt(1 + error ** 2)),
  ): { matrix: number[][]; vector: number[] } {
    const dot = (first: readonly number[], second: readonly number[]): number =>
      weights.reduce((total, weight, at) => total + weight * first[at] * second[at], 0);
    this.attempt.spend(5 * errors.length * slopes.length ** 2);
    return {
      matrix: slopes.map((first) => slopes.map((second) => dot(first, second))),
      vector: slopes.map((slope) => -dot(slope, errors)),
    };
  }

  /** Moves an unknown that has no slope, such as a limit, for as long as its nearest effect is for the better. */
  private scanned(point: Point, at: number): Point {
    const moved = (by: number): Point =>
      this.at(point.values.with(at, Math.round(point.values[at] + by)));
    const reach = Math.abs(point.values[at]) / 2 + 4;
    for (const sign of [1, -1]) {
      // The shortest move that is known to change the loss, and the longest that is known not to.
      for (
        let [step, idle, changing] = [reach, 0, Infinity];
        changing - idle > 1 && idle < reach;
      ) {
        const next = moved(sign * step);
        if (next.loss < point.loss) [point, idle, changing] = [next, 0, Infinity];
        else if (next.loss === point.loss) idle = step;
        else changing = step;
        step = changing < Infinity ? (idle + changing) / 2 : idle > 0 ? 2 * idle : step;
      }
    }
    return point;
  }

  /** The `held` unknowns stay as they are, and the others adapt to them. */
  *descend(point: Point, held: readonly number[] = []): Generator<undefined, Point> {
    for (let [step, damping] = [0, 1e-4]; step < MOST_STEPS; step++) {
      yield;
      const before = point;
      const { matrix, vector } = this.curvature(point, this.slopes(point, held));
      for (let tries = 0; tries < 6 && point === before; tries++) {
        const moves = solved(damped(matrix, damping), vector);
        const next = this.at(point.values.map((value, at) => value + moves[at]));
        if (next.loss < point.loss) [point, damping] = [next, damping / 30];
        else damping = Math.max(1e-6, 30 * damping);
      }
      if (point.loss < 0.95 * before.loss) continue;
      if (held.length > 0) break;
      for (const at of matrix.keys()) if (matrix[at][at] === 0) point = this.scanned(point, at);
      if (!(point.loss < 0.99 * before.loss)) break;
    }
    return point;
  }

  /** The usual error from reading the operators as real ones, which is at least that of one rounding. */
  private noiseAt(point: Point): number {
    const { values, errors } = this.at(point.values.map(Math.round));
    const exact = this.tapes.flatMap((tape) => {
      const results = tape.run(values);
      return tape.goals.map(({ at, value }) => results[at] - value);
    });
    return Math.max(
      0.3,
      quantile(errors, 0.7, (error, goal) => Math.abs(error - exact[goal]))!,
    );
  }

  /**
   * Where the largest of the errors below `far` is least, by Lawson's reweighting. An error of rounding is
   * bounded, so this closes in on the truth with the number of examples, and least errors only with its root.
   */
  private evenest(point: Point, slopes: readonly number[][], far: number): number[] {
    let weights = point.errors.map((error) => +(Math.abs(error) < far));
    let moves: number[] = [];
    for (let round = 0; round < REWEIGHTINGS; round++) {
      const { matrix, vector } = this.curvature(point, slopes, weights);
      moves = solved(damped(matrix, 1e-12), vector);
      const total = sum(weights);
      weights = point.errors.map((error, goal) => {
        const left = error + sum(moves, (move, at) => move * slopes[at][goal]);
        return (weights[goal] * Math.abs(left)) / total;
      });
    }
    return point.values.map((value, at) => value + moves[at]);
  }

  private isNear({ errors }: Point): boolean {
    const values = this.landmarks.map(({ value }) => value);
    return scatterOf(errors, values) !== undefined;
  }

  /** Rounds the unknown that matters most, lets the others make up for that, and so on. */
  private *rounded(point: Point): Generator<undefined, Values> {
    const { matrix } = this.curvature(point, this.slopes(point));
    const held: number[] = [];
    for (const at of sort(matrix.keys(), (each) => -matrix[each][each])) {
      held.push(at);
      const moved = this.at(point.values.with(at, Math.round(point.values[at])));
      point = yield* this.descend(moved, held);
    }
    return point.values;
  }

  /** Whole solutions near the point, for the tapes that it comes close to. It ends early, with true, if one is answered with another example. */
  *polish(point: Point): Generator<Values | undefined, boolean> {
    const { attempt, tapes } = this;
    const noise = this.noiseAt(point);
    let goal = 0;
    const sample = tapes.filter(({ goals }) =>
      point.errors
        .slice(goal, (goal += goals.length))
        .every((error) => Math.abs(error) < CLOSE * noise),
    );
    if (sample.length < (1 - MOST_FAR) * tapes.length) {
      if (this.isNear(point)) yield yield* this.rounded(point);
      return false;
    }
    const slopes = this.slopes(point);
    const { matrix } = this.curvature(point, slopes);
    const { values: centre } = point;
    const covariances = centre.map((_, at) =>
      solved(
        damped(matrix, 1e-12),
        centre.map((_, other) => +(other === at && matrix[at][at] > 0)),
      ),
    );
    const box = attempt.unknowns.map(({ range: { low, high } }, at) => {
      const spread = POLISHING.errors * Math.sqrt(noise * Math.abs(covariances[at][at]));
      const reach = 0.5 + Math.min(spread, POLISHING.reach);
      return {
        low: Math.max(low, Math.ceil(centre[at] - reach)),
        high: Math.min(high, Math.floor(centre[at] + reach)),
      };
    });
    // The others follow the loosest unknown, as a numerator does its denominator.
    const loosest = maxIndex(box, countOf);
    const shares = covariances[loosest].map((each, _, all) => each / all[loosest] || 0);
    for (const through of [this.evenest(point, slopes, CLOSE * noise), centre]) {
      for (const value of byDistanceFromZero(box[loosest])) {
        const values = through.map((each, at) =>
          Math.round(each + shares[at] * (value - through[loosest])),
        );
        const isAllowed = attempt.unknowns.every(
          ({ range }, at) => values[at] >= range.low && values[at] <= range.high,
        );
        attempt.spend(200);
        if (isAllowed && fitsSample({ ...attempt, sample }, values)) {
          yield values;
          if (attempt.sample.length > tapes.length) return true;
        }
      }
    }
    const lastWork = attempt.problem.work + POLISHING.work + POLISHING.share * attempt.problem.work;
    for (const values of halveWithin({ ...attempt, sample }, box)) {
      yield values;
      if (values && attempt.sample.length > tapes.length) return true;
      if (attempt.problem.work > lastWork) break;
    }
    yield yield* this.rounded(point);
    return false;
  }
}

export function* descent(attempt: Attempt): Solving {
  const { unknowns, sample, random, known } = attempt;
  if (unknowns.length > MOST_UNKNOWNS || sample.some(isScrambled)) return false;
  yield* attempt.atLeast(EXAMPLES);
  let landscape = new Landscape(attempt, [...sample]);
  let point = yield* landscape.descend(
    landscape.at(known ?? unknowns.map(() => landscape.guess())),
  );
  for (
    let [jumps, isNew, record] = [0, true, point.loss];
    jumps < JUMPS * unknowns.length;
    jumps++
  ) {
    const size = sample.length;
    const isSolved: boolean = isNew && (yield* landscape.polish(point));
    if (sample.length > size) {
      landscape = new Landscape(attempt, [...sample]);
      point = yield* landscape.descend(landscape.at(point.values));
      record = point.loss;
      if (isSolved) {
        jumps = 0;
        continue;
      }
    }
    if (known) break;
    point = landscape.drifted(point);
    const moved = random.below(unknowns.length);
    // It is held for a start, so that the others do not draw it back.
    const jumped = landscape.at(point.values.with(moved, landscape.guess(point)));
    const next = yield* landscape.descend(yield* landscape.descend(jumped, [moved]));
    isNew = next.loss < 0.95 * record;
    if (next.loss < point.loss) point = next;
    if (isNew) [record, jumps] = [next.loss, 0];
  }
  return false;
}
