// Points to try a property on: all of them, a spread of them, and simpler ones than a given one.
import { everyNode } from '../../core/queries.ts';
import type { Range } from '../../dvm/model/tuples.ts';
import type { Point, Subject } from './subject.ts';

/** A seeded stream of random choices. */
export interface Draws {
  below(count: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** One array, changed in place. Each cell starts from the value nearest to 0. */
export function* everyPoint({ ranges }: Subject): Generator<Point> {
  const first = ranges.map(({ low, high }) => Math.max(low, Math.min(high, 0)));
  const point = [...first];
  const stepsWithoutCarry = ({ low, high }: Range, cell: number): boolean =>
    (point[cell] = point[cell] === high ? low : point[cell] + 1) !== first[cell];
  do yield point;
  while (ranges.some(stepsWithoutCarry));
}

/** The numbers that the program mentions. Its behaviour is likeliest to change next to these. */
export function numbersIn({ core }: Subject): number[] {
  const numbers = everyNode(core).flatMap((node) => (node.kind === 'number' ? node.value : []));
  return [...new Set(numbers)];
}

/** Most values are below 2 to the power of `bits`, or else are next to one of `likely` or to an end of their range. */
export function drawPoint(
  subject: Subject,
  random: Draws,
  bits: number,
  likely: readonly number[] = [],
): Point {
  const likelyShare = likely.length > 0 ? random.below(3) : 0;
  const negativeShare = random.below(3);
  const values: number[] = [];
  for (const { low, high } of subject.ranges) {
    if (random.below(2) < likelyShare) {
      values.push(
        random.pick(random.below(4) ? likely : [low, high]) + random.pick([0, 0, 0, 0, 1, -1]),
      );
    } else if (values.length > 0 && random.below(10) === 0) values.push(random.pick(values));
    else {
      values.push(random.below(2 ** bits) * (low < 0 && random.below(4) < negativeShare ? -1 : 1));
    }
  }
  // Assumptions often put values in order.
  if (random.below(5) === 0) values.sort((first, second) => first - second);
  return subject.pointOf((cell) => values[cell]);
}

/** Points with values of all sizes, half of them small. */
export function* spreadOfPoints(
  subject: Subject,
  random: Draws,
  count: number,
  likely: readonly number[],
): Generator<Point> {
  for (let drawn = 0; drawn < count; drawn++) {
    yield drawPoint(
      subject,
      random,
      drawn % 2 ? 1 + random.below(32) : 2 + random.below(3),
      likely,
    );
  }
}

/** Each of them is nearer to zero in the first cell in which it differs. */
function* simplerThan(point: Point, cell: number): Generator<Point> {
  const value = point[cell];
  const nearer = value < 0 ? [0, -value] : [0];
  for (let step = Math.trunc(value / 2); step !== 0; step = Math.trunc(step / 2)) {
    nearer.push(value - step);
  }
  // Values that must be equal, stand at some distance or keep their sum can only move together.
  const isShared = point.indexOf(value) !== point.lastIndexOf(value);
  for (const other of nearer) {
    yield point.with(cell, other);
    if (isShared) yield point.map((each) => (each === value ? other : each));
    const step = value - other;
    if (cell + 1 < point.length && point[cell + 1] !== 0) {
      yield point.with(cell, other).with(cell + 1, point[cell + 1] + step);
    }
    const follows = (each: number): boolean => each / step >= 1;
    if (other !== -value) yield point.map((each) => (follows(each) ? each - step : each));
  }
}

/** A point of small values that still passes `test`, found within so much work. */
export function shrunk(
  subject: Subject,
  start: Point,
  test: (point: Point) => boolean,
  work: number,
): Point {
  const lastWork = subject.work + work;
  let point = start;
  const takes = (other: Point): boolean => {
    const fits = subject.types.every(
      ({ low, high }, cell) => other[cell] >= low && other[cell] <= high,
    );
    if (!fits || subject.work > lastWork || !test(other)) return false;
    point = other;
    return true;
  };
  // Many programs only compare their values.
  const ranks = new Map(
    [...new Set(start)].sort((first, second) => first - second).map((value, rank) => [value, rank]),
  );
  if (ranks.size > 2) takes(start.map((value) => ranks.get(value)!));
  for (let before; before !== point;) {
    before = point;
    for (let cell = 0; cell < point.length && subject.work <= lastWork; cell++) {
      if (point[cell] === 0) continue;
      for (const other of simplerThan(point, cell)) if (takes(other)) break;
    }
  }
  return point;
}
