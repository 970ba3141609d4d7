// From a student to the fillings of a model: rules and thresholds where those are as good, and else tables and networks.
import { maxIndex, sum } from 'd3-array';
import { observedTypes, outcomeType, perceives } from '../../core/holes.ts';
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
import type { DecisionSite } from '../../dvm/steps.ts';
import type { Example } from '../../examples/example.ts';
import { type TableEntry, tableOf } from '../tables/tables.ts';
import type { Course } from './course.ts';
import { batchesOf } from './descent.ts';
import { leadOver, marksOf } from './marks.ts';
import type { Reading, Student } from './student.ts';
import type { Visits } from './tallies.ts';
import { fitThresholds } from './thresholds.ts';

/** Trains a sketch that has one hole, over integers. */
export type LearnRule = (sketch: string, examples: Example[]) => Filling;

/** A hole that observes more numbers than this keeps its network. */
const MOST_MEASUREMENTS = 32;

/** Rules are fitted to no more lessons than these hold. */
const FITTED_BATCHES = 300;

/** An entry of a table votes for its outcome once for each visit, up to this, so that a rule may overrule rare entries. */
const MOST_VOTES = 4;

/** In standard deviations. Whatever lags no further behind is as good. */
const LAG = 1;

interface Entry extends TableEntry {
  readonly visits: number;
}

/** The entries of all tables that the lessons' runs probably reach. */
function entriesOf(course: Course, student: Student): Entry[] {
  const visits: Visits = new Map();
  for (const batch of batchesOf(course, course.lessons).slice(0, FITTED_BATCHES)) {
    student.weigh(batch, visits);
  }
  const entries = [...visits].map(([{ decision, tuple }, sums]) => ({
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

function ruleFor(
  site: DecisionSite,
  entries: readonly Entry[],
  learn?: LearnRule,
): Filling | undefined {
  if (site.hole.observed.length === 0) return { kind: 'rule', rule: number(entries[0].outcome) };
  const examples = entries.flatMap(({ tuple, outcome, visits }) => {
    const input = Object.fromEntries(
      valuesOf(site.hole, tuple).map((value, at) => [`v${at}`, value]),
    );
    return Array<Example>(Math.min(visits, MOST_VOTES)).fill({
      input,
      output: { y: valueOf(site.shape, outcome) },
    });
  });
  return learn?.(sketchOf(site), examples);
}

/** Whether the held-back examples do as well if one decision is answered so. */
function isAsGood(
  course: Course,
  heldBack: readonly Reading[],
  decision: number,
  answer: (reading: Reading, tuple: Int32Array) => number,
): boolean {
  const amended =
    (policy: Policy, reading: Reading): Policy =>
    (asked, observed) =>
      asked === decision ? answer(reading, observed) : policy(asked, observed);
  return leadOver(marksOf(course, heldBack, amended), marksOf(course, heldBack)) >= -LAG;
}

/** By decision, for all that was not kept. Without `learnRule`, networks and tables stay as they are. */
export function fillingsOf(
  course: Course,
  student: Student,
  learnRule?: LearnRule,
): Map<number, AnyFilling> {
  const { decisions } = course.walk.executable;
  const fillings = new Map<number, AnyFilling>(student.perceivers());
  const measuring = [...fillings.keys()].filter(
    (decision) => learnRule && sum(decisions[decision].hole.shapes!, countIn) <= MOST_MEASUREMENTS,
  );
  const tallied = [...decisions.entries()].filter(([, { hole }]) => !perceives(hole));
  if (measuring.length + tallied.length === 0) return fillings;
  const heldBack = student.read(course.heldBack);

  for (const decision of measuring) {
    const answers = new Answers(decisions[decision], fitThresholds(course, student, decision));
    const answer = ({ example }: Reading, tuple: Int32Array): number =>
      answers.to(example.data!, tuple);
    if (isAsGood(course, heldBack, decision, answer)) fillings.set(decision, answers.filling);
  }
  const entries = tallied.length > 0 ? entriesOf(course, student) : [];
  for (const [decision, site] of tallied) {
    const own = entries.filter((entry) => entry.decision === decision);
    const rule = own.length > 0 ? ruleFor(site, own, learnRule) : undefined;
    const choose = rule?.kind === 'rule' && chooserOf(site, rule);
    const holds = choose && isAsGood(course, heldBack, decision, (_, tuple) => choose(tuple));
    fillings.set(decision, holds ? rule : tableOf(own));
  }
  return fillings;
}
