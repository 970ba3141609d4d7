// Short trees of thresholds that give most measurements their outcomes. A tree grows by the split that gains most
// (CART: Breiman et al., 1984), and each limit is then moved to where the whole tree does best.
import { maxIndex, range, sum } from 'd3-array';
import type { ThresholdTree } from '../../dvm/perception/perception.ts';
import { outcomeOf, subjectOf } from '../../dvm/perception/thresholds.ts';

export interface Point {
  readonly measurements: readonly number[];
  /** How much each outcome is worth here, by its position. */
  readonly worth: Float64Array;
}

/** A measurement, or the difference of two. */
export type Subject = Parameters<typeof subjectOf>[0];

type Test = Subject & { readonly limit: number };

/** The number with the fewest digits that is above `low` and at most `high`, as near their middle as may be. */
export function limitBetween(low: number, high: number): number {
  if (low < 0 && high >= 0) return 0;
  const roundings = range(1, 10).map((digits) =>
    Math.fround(Number(((low + high) / 2).toPrecision(digits))),
  );
  return roundings.find((limit) => low < limit && limit <= high) ?? high;
}

function totalWorth(points: readonly Point[], count: number): Float64Array {
  const totals = new Float64Array(count);
  for (const { worth } of points) worth.forEach((each, at) => (totals[at] += each));
  return totals;
}

/** It is higher where one outcome has most of the worth (Gini's index). */
function purity(totals: Float64Array): number {
  let [all, squares] = [1e-12, 0];
  for (const each of totals) [all, squares] = [all + each, squares + each * each];
  return squares / all;
}

/** Takes points into `below` one at a time, and gives the score of that parting. */
type Sweep = () => (point: Point) => number;

function bestTest(
  points: readonly Point[],
  subjects: readonly Subject[],
  sweep: Sweep,
): { test: Test; score: number } | undefined {
  let best: { subject: Subject; low: number; high: number } | undefined;
  let score = -Infinity;
  for (const subject of subjects) {
    const values = points.map(({ measurements }) => subjectOf(subject, measurements));
    const order = range(points.length).sort((first, second) => values[first] - values[second]);
    const take = sweep();
    for (let at = 0; at + 1 < order.length; at++) {
      const [own, low, high] = [take(points[order[at]]), values[order[at]], values[order[at + 1]]];
      if (low < high && own > score) [best, score] = [{ subject, low, high }, own];
    }
  }
  return best && { test: { ...best.subject, limit: limitBetween(best.low, best.high) }, score };
}

function parted(points: readonly Point[], test: Test): Point[][] {
  return [true, false].map((side) =>
    points.filter(({ measurements }) => subjectOf(test, measurements) < test.limit === side),
  );
}

/** The leaves of its trees hold positions among `count` outcomes. */
export class Grower {
  constructor(
    private readonly count: number,
    private readonly checkpoint?: () => void,
  ) {}

  leafFor(points: readonly Point[]): ThresholdTree {
    return { outcome: maxIndex(totalWorth(points, this.count)) };
  }

  /** The tree with one leaf split, and the gain in purity. */
  grown(
    tree: ThresholdTree,
    points: readonly Point[],
    subjects: readonly Subject[],
  ): { tree: ThresholdTree; gain: number } {
    if ('limit' in tree) {
      const [low, high] = parted(points, tree);
      const [below, above] = [
        this.grown(tree.below, low, subjects),
        this.grown(tree.above, high, subjects),
      ];
      return below.gain >= above.gain
        ? { tree: { ...tree, below: below.tree }, gain: below.gain }
        : { tree: { ...tree, above: above.tree }, gain: above.gain };
    }
    const all = totalWorth(points, this.count);
    const best = bestTest(points, subjects, () => {
      this.checkpoint?.();
      const [below, above] = [new Float64Array(this.count), all.slice()];
      return ({ worth }) => {
        for (let at = 0; at < worth.length; at++) {
          below[at] += worth[at];
          above[at] -= worth[at];
        }
        return purity(below) + purity(above);
      };
    });
    if (!best) return { tree, gain: 0 };
    const [below, above] = parted(points, best.test).map((some) => this.leafFor(some));
    return { tree: { ...best.test, below, above }, gain: best.score - purity(all) };
  }

  /** With each test chosen for the subtrees that it has, and without tests that change nothing. Without `subjects`, only limits move. */
  tuned(
    tree: ThresholdTree,
    points: readonly Point[],
    subjects?: readonly Subject[],
  ): ThresholdTree {
    if (!('limit' in tree)) return points.length > 0 ? this.leafFor(points) : tree;
    const preference = ({ measurements, worth }: Point): number =>
      worth[outcomeOf(tree.below, measurements)] - worth[outcomeOf(tree.above, measurements)];
    // A point that fares the same on either side says nothing of where the limit lies.
    const concerned = points.filter(
      (point) =>
        outcomeOf(tree.below, point.measurements) !== outcomeOf(tree.above, point.measurements),
    );
    const { measurement, minus, limit } = tree;
    const moved = bestTest(concerned, subjects ?? [{ measurement, minus }], () => {
      this.checkpoint?.();
      let total = 0;
      return (point) => (total += preference(point));
    });
    const isBetter = moved && moved.score >= sum(parted(concerned, tree)[0], preference) - 1e-9;
    const test = isBetter ? moved.test : { measurement, minus, limit };
    const [low, high] = parted(points, test);
    const [below, above] = [
      this.tuned(tree.below, low, subjects),
      this.tuned(tree.above, high, subjects),
    ];
    if (high.length === 0 || JSON.stringify(below) === JSON.stringify(above)) return below;
    return low.length === 0 ? above : { ...test, below, above };
  }

  /** One with each number of tests up to `most`. */
  trees(points: readonly Point[], subjects: readonly Subject[], most: number): ThresholdTree[] {
    let grown = this.leafFor(points);
    const trees = [grown];
    while (trees.length <= most) {
      grown = this.grown(grown, points, subjects).tree;
      trees.push(this.tuned(grown, points, subjects));
    }
    return trees;
  }
}
