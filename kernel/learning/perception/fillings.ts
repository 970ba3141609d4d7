// From a student to the fillings of a model: rules and thresholds where those are as good, and else tables and networks.
import { maxIndex, sum } from 'd3-array';
import { perceives } from '../../core/holes.ts';
import { countIn, type Data } from '../../dvm/data.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import { type AnyFilling, type Filling, isPerception } from '../../dvm/model/model.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import { Answers } from '../../dvm/perception/answers.ts';
import type { Random } from '../random.ts';
import { tableOf } from '../tables/tables.ts';
import type { Course } from './course.ts';
import { batchesOf } from './descent.ts';
import { learnOverIntegers } from './integers.ts';
import { leadOver, likeliest, wrongCells } from './marks.ts';
import type { Reading, Student } from './student.ts';
import type { Visits } from './tallies.ts';
import { fitThresholds } from './thresholds.ts';

/** For the search for rules. Without it, networks and tables stay as they are. */
export interface Simplifying {
  readonly random: Random;
  readonly work: number;
}

/** A hole that observes more numbers than this keeps its network. */
const MOST_MEASUREMENTS = 32;

/** Tables are read off the lessons in so many batches, and rules are fitted to those in fewer. */
const BATCHES = { tables: 300, rules: 60 };

/** In standard deviations. What lags less than this on the held-back examples is as good. */
const LAG = 1;

/** Each has the entries that the lessons' runs probably reach. */
function tablesOf(course: Course, student: Student, decisions: readonly number[]): Filling[] {
  const visits: Visits = new Map();
  for (const batch of batchesOf(course, course.lessons).slice(0, BATCHES.tables)) {
    student.weigh(batch, visits);
  }
  const entries = [...visits].flatMap(([{ decision, tuple }, sums]) =>
    sum(sums) < 0.5
      ? []
      : { decision, tuple: [...tuple], outcome: course.walk.outcomes[decision][maxIndex(sums)] },
  );
  return decisions.map((own) => tableOf(entries.filter(({ decision }) => decision === own)));
}

/** How the examples do if some decisions get these fillings, and the others their likeliest outcomes. */
function marksWith(
  course: Course,
  readings: readonly Reading[],
  fillings: ReadonlyMap<number, AnyFilling>,
): number[] {
  const answerers = course.walk.executable.decisions.map((site, decision) => {
    const filling = fillings.get(decision);
    if (!filling) return undefined;
    if (!isPerception(filling)) return chooserOf(site, filling);
    const answers = new Answers(site, filling);
    return (observed: Int32Array, data: Data) => answers.to(data, observed);
  });
  return readings.map((reading) => {
    const usual = likeliest(course, reading);
    const policy: Policy = (decision, observed) =>
      answerers[decision]?.(observed, reading.example.data!) ?? usual(decision, observed);
    return wrongCells(course, reading.example, policy);
  });
}

/** By decision, for all that was not kept. */
export function fillingsOf(
  course: Course,
  student: Student,
  simplifying?: Simplifying,
): Map<number, AnyFilling> {
  const { decisions } = course.walk.executable;
  const perceivers = student.perceivers();
  const heldBack = student.read(course.heldBack);
  const tallied = [...decisions.keys()].filter((at) => !perceives(decisions[at].hole));
  const forTallied = (fillings: readonly Filling[]): [number, Filling][] =>
    tallied.map((at, nth) => [at, fillings[nth]]);
  const tables = tallied.length > 0 ? tablesOf(course, student, tallied) : [];

  let chosen = new Map<number, AnyFilling>(forTallied(tables));
  const lessons = (): Reading[] => {
    const held = new Set(course.heldBack);
    const all = [...course.lessons, ...course.impossible.filter((example) => !held.has(example))];
    return student.read(
      batchesOf(course, simplifying!.random.shuffled(all)).slice(0, BATCHES.rules).flat(),
    );
  };
  // One mistake more among the held-back examples may be luck, but not if the lessons speak against it too.
  const offer = (changes: [number, AnyFilling][]): void => {
    const changed = new Map([...chosen, ...changes]);
    const leadOn = (readings: readonly Reading[]): number =>
      leadOver(marksWith(course, readings, changed), marksWith(course, readings, chosen));
    const isAsGood = heldBack.length > 0 && leadOn(heldBack) > -LAG;
    if (isAsGood || leadOn([...heldBack, ...lessons()]) >= 0) chosen = changed;
  };
  if (simplifying && tallied.length > 0) {
    offer(
      forTallied(
        learnOverIntegers(course, lessons(), tables, simplifying.random, simplifying.work),
      ),
    );
  }
  for (const decision of simplifying ? perceivers.keys() : []) {
    if (sum(decisions[decision].hole.shapes!, countIn) > MOST_MEASUREMENTS) continue;
    offer([[decision, fitThresholds(course, student, decision)]]);
  }
  return new Map([...perceivers, ...chosen]);
}
