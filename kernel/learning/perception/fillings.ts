// From a student to the fillings of a model: rules and thresholds where those are as good, and else tables and networks.
import { maxIndex, sum } from 'd3-array';
import { observedTypes, outcomeType, perceives } from '../../core/holes.ts';
import { remembered } from '../../core/remembered.ts';
import { number } from '../../core/term.ts';
import { countIn } from '../../dvm/data.ts';
import type { Policy } from '../../dvm/exact/engine.ts';
import {
  allowedRuns,
  type AnyFilling,
  type Filling,
  valueOf,
  valuesOf,
} from '../../dvm/model/model.ts';
import { chooserOf } from '../../dvm/model/policy.ts';
import { Answers } from '../../dvm/perception/answers.ts';
import type { Thresholds } from '../../dvm/perception/perception.ts';
import { measurementsOf } from '../../dvm/perception/thresholds.ts';
import type { DecisionSite } from '../../dvm/steps.ts';
import type { Example } from '../../examples/example.ts';
import { type TableEntry, tableOf } from '../tables/tables.ts';
import type { Course } from './course.ts';
import { leadOver, marksOf } from './marks.ts';
import { askingsOf, type Reading, type Student } from './student.ts';
import type { Tally } from './tallies.ts';
import { fitTree, type Point } from './tree.ts';

/** Trains a sketch that has one hole, over integers. */
export type LearnRule = (sketch: string, examples: Example[]) => Filling;

/** A hole that observes more numbers than this keeps its network. */
const MOST_MEASUREMENTS = 32;

/** Thresholds and rules are fitted to lessons with this many arrays in all. */
const FITTED_ARRAYS = 20_000;

/** An entry of a table votes for its outcome once for each visit, up to this, so that a rule may overrule rare entries. */
const MOST_VOTES = 4;

/** In standard deviations. Whatever lags no further behind is as good. */
const LAG = 1;

interface Weighed extends Reading {
  readonly shares: Float64Array;
}

function weighed(reading: Reading): Weighed {
  const shares = new Float64Array(reading.logOdds.length);
  reading.likelihood.weigh(reading.example, reading.logOdds, shares);
  return { ...reading, shares };
}

function thresholdsFor(
  { walk }: Course,
  decision: number,
  lessons: readonly Weighed[],
): Thresholds {
  const { hole } = walk.executable.decisions[decision];
  const points = askingsOf(lessons, decision).map(
    ([{ example, shares }, { tuple, row, count }]): Point => ({
      measurements: measurementsOf(hole, example.data!, tuple),
      worth: shares.slice(row, row + count).map((share) => Math.max(0, share)),
    }),
  );
  const visited = points.filter(({ worth }) => sum(worth) > 0.01);
  return { kind: 'thresholds', tree: fitTree(visited, walk.outcomes[decision]) };
}

interface Entry extends TableEntry {
  readonly visits: number;
}

/** The entries that the lessons' runs probably reach. */
function entriesOf(
  course: Course,
  student: Student,
  decision: number,
  lessons: readonly Weighed[],
): Entry[] {
  const visits = new Map<Tally, Float64Array>();
  for (const [{ shares }, asking] of askingsOf(lessons, decision)) {
    const sums = remembered(
      visits,
      student.tallies.of(asking),
      () => new Float64Array(asking.count),
    );
    sums.forEach((_, at) => (sums[at] += shares[asking.row + at]));
  }
  const entries = [...visits].map(([{ tuple }, sums]) => ({
    decision,
    tuple: [...tuple],
    outcome: course.walk.outcomes[decision][maxIndex(sums)],
    visits: Math.round(sum(sums)),
  }));
  return entries.filter((entry) => entry.visits > 0);
}

/** A sketch that is nothing but a hole like this one, so that the learner of integers can be given the entries as examples. */
function sketchOf({ hole, shape }: DecisionSite): string {
  const names = hole.observed.map((_, at) => `v${at}`);
  const inputs = observedTypes(hole).map(({ spelling }, at) => `${spelling} ${names[at]};`);
  const runs = allowedRuns(shape);
  const range = runs?.length === 1 ? [`${runs[0].low}..${runs[0].high}`] : [];
  const asking =
    shape.kind === 'action'
      ? `<% observe(${names.join()}); decoder(choose(${shape.actions.map((_, at) => `y = ${at}`).join()})) %>`
      : `y = ??(${[...names, ...range].join()})`;
  return `${inputs.join(' ')} ${outcomeType(shape).spelling} y; void main() { ${asking}; }`;
}

function ruleFor(site: DecisionSite, entries: readonly Entry[], learn: LearnRule): Filling {
  const examples = entries.flatMap(({ tuple, outcome, visits }) => {
    const input = Object.fromEntries(
      valuesOf(site.hole, tuple).map((value, at) => [`v${at}`, value]),
    );
    return Array<Example>(Math.min(visits, MOST_VOTES)).fill({
      input,
      output: { y: valueOf(site.shape, outcome) },
    });
  });
  return learn(sketchOf(site), examples);
}

/** By decision, for all that was not kept. Without `learnRule`, networks and tables stay as they are. */
export function fillingsOf(
  course: Course,
  student: Student,
  learnRule?: LearnRule,
): Map<number, AnyFilling> {
  const { decisions } = course.walk.executable;
  const fillings = new Map<number, AnyFilling>(student.perceivers());
  const simplifiable = [...decisions.entries()].filter(([decision, { hole }]) =>
    perceives(hole)
      ? learnRule && fillings.has(decision) && sum(hole.shapes!, countIn) <= MOST_MEASUREMENTS
      : true,
  );
  if (simplifiable.length === 0) return fillings;
  let arrays = 0;
  const some = course.lessons.filter(
    (example) => (arrays += course.sizeOf(example)) <= FITTED_ARRAYS,
  );
  const lessons = student.read(some).map(weighed);
  const heldBack = student.read(course.heldBack);

  const isAsGood = (
    readings: readonly Reading[],
    decision: number,
    answer: (reading: Reading, tuple: Int32Array) => number,
  ): boolean => {
    const amended =
      (policy: Policy, reading: Reading): Policy =>
      (asked, observed) =>
        asked === decision ? answer(reading, observed) : policy(asked, observed);
    return leadOver(marksOf(course, readings, amended), marksOf(course, readings)) >= -LAG;
  };
  for (const [decision, site] of simplifiable) {
    if (perceives(site.hole)) {
      const answers = new Answers(site, thresholdsFor(course, decision, lessons));
      const holds = isAsGood(heldBack, decision, ({ example }, tuple) =>
        answers.to(example.data!, tuple),
      );
      if (holds) fillings.set(decision, answers.filling);
      continue;
    }
    const entries = entriesOf(course, student, decision, lessons);
    fillings.set(decision, tableOf(entries));
    if (entries.length === 0) continue;
    const rule: Filling | undefined =
      site.hole.observed.length === 0
        ? { kind: 'rule', rule: number(entries[0].outcome) }
        : learnRule && ruleFor(site, entries, learnRule);
    if (rule?.kind !== 'rule') continue;
    const choose = chooserOf(site, rule);
    if (isAsGood(heldBack, decision, (_, tuple) => choose(tuple))) fillings.set(decision, rule);
  }
  return fillings;
}
