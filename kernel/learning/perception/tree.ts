// Short trees of thresholds that give most measurements their outcomes. A tree grows by the split that gains most
// (CART: Breiman et al., 1984), and each limit is then moved to where the whole tree does best.
import { max, maxIndex, range, sum } from 'd3-array';
import type { ThresholdTree } from '../../dvm/perception/perception.ts';
import { outcomeOf } from '../../dvm/perception/thresholds.ts';

export interface Point {
  readonly measurements: readonly number[];
  /** How much each outcome is worth here, by its position. */
  readonly worth: Float64Array;
}

type Fork = Extract<ThresholdTree, { limit: number }>;
type Test = Pick<Fork, 'measurement' | 'limit'>;

/** More tests than this are not read at a glance. */
const MOST_TESTS = 7;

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

function bestTest(points: readonly Point[], sweep: Sweep): (Test & { score: number }) | undefined {
  let best: (Test & { score: number }) | undefined;
  for (const measurement of points[0]?.measurements.keys() ?? []) {
    const valueOf = (point: Point): number => point.measurements[measurement];
    const sorted = points.toSorted((first, second) => valueOf(first) - valueOf(second));
    const take = sweep();
    for (let at = 0; at + 1 < sorted.length; at++) {
      const [score, low, high] = [take(sorted[at]), valueOf(sorted[at]), valueOf(sorted[at + 1])];
      if (low === high || score <= (best?.score ?? -Infinity)) continue;
      best = {
        measurement,
        score,
        get limit() {
          return limitBetween(low, high);
        },
      };
    }
  }
  return best;
}

function parted(points: readonly Point[], { measurement, limit }: Test): Point[][] {
  return [true, false].map((side) =>
    points.filter(({ measurements }) => measurements[measurement] < limit === side),
  );
}

/** Its leaves hold positions of outcomes. */
class Grower {
  constructor(
    private readonly count: number,
    private readonly checkpoint?: () => void,
  ) {}

  leafFor(points: readonly Point[]): ThresholdTree {
    return { outcome: maxIndex(totalWorth(points, this.count)) };
  }

  /** The tree with one leaf split, and the gain in purity. */
  grown(tree: ThresholdTree, points: readonly Point[]): { tree: ThresholdTree; gain: number } {
    if ('limit' in tree) {
      const [low, high] = parted(points, tree);
      const [below, above] = [this.grown(tree.below, low), this.grown(tree.above, high)];
      return below.gain >= above.gain
        ? { tree: { ...tree, below: below.tree }, gain: below.gain }
        : { tree: { ...tree, above: above.tree }, gain: above.gain };
    }
    const all = totalWorth(points, this.count);
    const test = bestTest(points, () => {
      this.checkpoint?.();
      const [below, above] = [new Float64Array(this.count), all.slice()];
      return ({ worth }) => {
        worth.forEach(
          (each, at) => ([below[at], above[at]] = [below[at] + each, above[at] - each]),
        );
        return purity(below) + purity(above);
      };
    });
    if (!test) return { tree, gain: 0 };
    const [below, above] = parted(points, test).map((some) => this.leafFor(some));
    const { measurement, limit, score } = test;
    return { tree: { measurement, limit, below, above }, gain: score - purity(all) };
  }

  /** With each test chosen for the subtrees that it has, and without tests that change nothing. */
  tuned(tree: ThresholdTree, points: readonly Point[]): ThresholdTree {
    if (!('limit' in tree)) return points.length > 0 ? this.leafFor(points) : tree;
    const preference = ({ measurements, worth }: Point): number =>
      worth[outcomeOf(tree.below, measurements)] - worth[outcomeOf(tree.above, measurements)];
    // A point that fares the same on either side says nothing of where the limit lies.
    const concerned = points.filter(
      (point) =>
        outcomeOf(tree.below, point.measurements) !== outcomeOf(tree.above, point.measurements),
    );
    const moved = bestTest(concerned, () => {
      this.checkpoint?.();
      let total = 0;
      return (point) => (total += preference(point));
    });
    const isBetter = moved && moved.score >= sum(parted(concerned, tree)[0], preference) - 1e-9;
    const { measurement, limit } = isBetter ? moved : tree;
    const [low, high] = parted(points, { measurement, limit });
    const [below, above] = [this.tuned(tree.below, low), this.tuned(tree.above, high)];
    if (high.length === 0 || JSON.stringify(below) === JSON.stringify(above)) return below;
    return low.length === 0 ? above : { measurement, limit, below, above };
  }
}

function withOutcomes(tree: ThresholdTree, outcomes: readonly number[]): ThresholdTree {
  if (!('limit' in tree)) return { outcome: outcomes[tree.outcome] };
  return {
    ...tree,
    below: withOutcomes(tree.below, outcomes),
    above: withOutcomes(tree.above, outcomes),
  };
}

/** The first of the growing trees that the larger ones do not clearly beat. */
export function fitTree(
  points: readonly Point[],
  outcomes: readonly number[],
  checkpoint?: () => void,
): ThresholdTree {
  const grower = new Grower(outcomes.length, checkpoint);
  let grown = grower.leafFor(points);
  const trees = [grown];
  for (let tests = 0; tests < MOST_TESTS; tests++) {
    grown = grower.grown(grown, points).tree;
    trees.push(grower.tuned(grower.tuned(grown, points), points));
  }
  const errors = trees.map((tree) =>
    sum(points, ({ measurements, worth }) => max(worth)! - worth[outcomeOf(tree, measurements)]),
  );
  const least = Math.min(...errors);
  return withOutcomes(
    trees.find((_, at) => errors[at] <= least + Math.sqrt(least) + 0.5)!,
    outcomes,
  );
}
