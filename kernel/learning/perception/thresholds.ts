// Thresholds for a hole over a few measurements. Trees are grown on what the network and the outputs together say that
// each answer was. Each is then put in the network's place, and its limits are moved to mend the examples that it misses.
import { cross, least, range, sum } from 'd3-array';
import type { HoleShape } from '../../core/holes.ts';
import { countIn } from '../../dvm/data.ts';
import type { Asking } from '../../dvm/diagram/diagram.ts';
import type { Thresholds, ThresholdTree } from '../../dvm/perception/perception.ts';
import { measurementsOf, outcomeOf } from '../../dvm/perception/thresholds.ts';
import type { Course } from './course.ts';
import { leadOver, marksOf } from './marks.ts';
import { askingsOf, type Student, type Weighed } from './student.ts';
import { Grower, type Point, type Subject } from './tree.ts';

/** More tests than this are not read at a glance. A hole with more outcomes may have one leaf for each, up to the second. */
const MOST_TESTS = [7, 15];

/** Differences are tried among so many floats at most. */
const MOST_PAIRED = 8;

/** The lessons that are used have so many edges and arrays in all, and trees are grown on so many values of subjects. */
const MOST = { edges: 2 ** 21, arrays: 20_000, values: 60_000 };

const ROUNDS = 4;

/** The logarithm of the probability that a tree is wrong at one asking, while its limits are moved. */
const LOG_SLIP = -9;

/** An asking that a run is less likely to make says nothing. */
const LEAST_VISIT = 0.01;

/** In standard deviations: by so much a longer tree must be better, unless it makes no mistake. */
const CLEAR_LEAD = 2;

/** The measurements by themselves, and then with the differences of the floats if those are few. */
function subjectListsOf({ types, shapes }: HoleShape): Subject[][] {
  const areReal = shapes!.flatMap((shape, at) =>
    Array<boolean>(countIn(shape)).fill(types![at] === 'float'),
  );
  const plain = areReal.map((_, measurement) => ({ measurement }));
  const floats = range(areReal.length).filter((at) => areReal[at]);
  if (floats.length < 2 || floats.length > MOST_PAIRED) return [plain];
  const pairs = cross(floats, floats, (measurement, minus) => ({ measurement, minus }));
  return [plain, [...plain, ...pairs.filter(({ measurement, minus }) => measurement < minus)]];
}

function lengthOf(tree: ThresholdTree): number {
  if (!('limit' in tree)) return 0;
  return (tree.minus === undefined ? 1 : 1.5) + lengthOf(tree.below) + lengthOf(tree.above);
}

function withOutcomes(tree: ThresholdTree, outcomes: readonly number[]): ThresholdTree {
  if (!('limit' in tree)) return { outcome: outcomes[tree.outcome] };
  return {
    ...tree,
    below: withOutcomes(tree.below, outcomes),
    above: withOutcomes(tree.above, outcomes),
  };
}

class Fitting {
  readonly readings: Weighed[];
  private readonly asked: { reading: Weighed; asking: Asking; measurements: number[] }[];

  constructor(course: Course, student: Student, decision: number) {
    let [edges, arrays] = [0, 0];
    const end = course.lessons.findIndex(
      (example) =>
        (edges += course.likelihoods.of(example).size) > MOST.edges ||
        (arrays += course.sizeOf(example)) > MOST.arrays,
    );
    this.readings = student.weigh(
      end < 0 ? course.lessons : course.lessons.slice(0, end + 1),
      new Map(),
    );
    const { hole } = course.walk.executable.decisions[decision];
    this.asked = askingsOf(this.readings, decision).map(([reading, asking]) => ({
      reading,
      asking,
      measurements: measurementsOf(hole, reading.example.data!, asking.tuple),
    }));
  }

  /** With `isUnbiased`, an outcome is worth what the example would gain from it, whatever the hole's own odds are. */
  points(isUnbiased: boolean): Point[] {
    return this.asked.flatMap(
      ({ reading: { shares, logOdds }, asking: { row, count }, measurements }) => {
        const own = shares.slice(row, row + count).map((share) => Math.max(0, share));
        const worth = isUnbiased
          ? own.map((share, at) => share / Math.exp(logOdds[row + at]))
          : own;
        const [visits, total] = [sum(own), sum(worth)];
        return visits < LEAST_VISIT
          ? []
          : { measurements, worth: worth.map((each) => (each * visits) / total) };
      },
    );
  }

  /** Puts the tree in the network's place, and gives the logarithm of the lessons' likelihood. */
  adopt(tree: ThresholdTree): number {
    for (const { reading, asking, measurements } of this.asked) {
      reading.logOdds.fill(LOG_SLIP, asking.row, asking.row + asking.count);
      reading.logOdds[asking.row + outcomeOf(tree, measurements)] = 0;
    }
    return sum(this.readings, ({ example, likelihood, logOdds, shares }) =>
      likelihood.weigh(example, logOdds, shares.fill(0)),
    );
  }
}

function polished(tree: ThresholdTree, fitting: Fitting, grower: Grower): ThresholdTree {
  let best = { tree, score: fitting.adopt(tree) };
  for (let round = 0; round < ROUNDS; round++) {
    const next = grower.tuned(best.tree, fitting.points(true));
    const score = fitting.adopt(next);
    const hasGained = score > best.score + 1e-3;
    if (score > best.score - 1e-3) best = { tree: next, score };
    if (!hasGained) break;
  }
  return best.tree;
}

/** The shortest tree that the others do not clearly beat. */
export function fitThresholds(course: Course, student: Student, decision: number): Thresholds {
  const { executable, checkpoint } = course.walk;
  const outcomes = course.walk.outcomes[decision];
  const [fitting, grower] = [
    new Fitting(course, student, decision),
    new Grower(outcomes.length, checkpoint),
  ];
  const points = fitting.points(false);
  const most = Math.max(MOST_TESTS[0], Math.min(outcomes.length - 1, MOST_TESTS[1]));
  const grown = subjectListsOf(executable.decisions[decision].hole).flatMap((subjects) =>
    grower.trees(points.slice(0, MOST.values / subjects.length), subjects, most),
  );
  const candidates = [...new Map(grown.map((tree) => [JSON.stringify(tree), tree])).values()].map(
    (first) => {
      const tree = polished(first, fitting, grower);
      fitting.adopt(tree);
      return { tree, marks: marksOf(course, fitting.readings) };
    },
  );
  const best = least(candidates, ({ marks }) => sum(marks))!;
  const isFaultless = sum(best.marks) === 0;
  const good = candidates.filter(({ marks }) => leadOver(best.marks, marks) <= CLEAR_LEAD);
  // Where no example need be wrong, one is worth a little more than a test. Otherwise mistakes only break a tie.
  const { tree } = least(
    good,
    (each) => lengthOf(each.tree) + sum(each.marks) * (isFaultless ? 1.1 : 1e-9),
  )!;
  return { kind: 'thresholds', tree: withOutcomes(tree, outcomes) };
}
