// Passes over the lessons, until the plan ends or the held-back examples stop improving.
import { sum } from 'd3-array';
import type { BoundExample } from '../../dvm/binding.ts';
import { Random } from '../random.ts';
import type { Course } from './course.ts';
import { marksOf } from './marks.ts';
import { BATCH } from './schedule.ts';
import type { Knowledge, Student } from './student.ts';

/**
 * The plan is `passes` over the lessons. Few lessons get more, so as to make `leastSteps`, or `leastWork` if steps are
 * cheap. Large networks and many lessons get fewer, so as to stay within `mostWork`, which takes a few minutes. Work is
 * in multiplications forwards.
 */
const PLAN = {
  passes: 10,
  leastPasses: 2,
  mostPasses: 1000,
  leastSteps: 1000,
  leastWork: 6e10,
  mostWork: 1.2e12,
};

/** What a step costs whatever its size, and what an edge of a diagram does, in those multiplications. */
const WORK = { step: 1e7, edge: 200 };

/** How often the held-back examples are tried in one plan. */
const CHECKS = 24;

/**
 * After this share of the plan without a gain, the rest of the schedule is run in the `hurry` share. A gain is more
 * cells right, or a loss that is lower by `gain` for each array.
 */
const STOPPING = { patience: 0.3, hurry: 0.1, gain: 0.002 };

/** A held-back example that is wrongly labelled adds at most this to the loss, for each array. */
const MOST_SURPRISE = 7;

interface Check {
  readonly loss: number;
  readonly wrongCells: number;
  readonly correct: number;
}

/** All that a descent needs to go on as if it had never stopped. It is plain data. */
export interface Standing {
  pass: number;
  batch: number;
  /** Of the schedule, from 0 to 1. */
  share: number;
  /** How many times faster than planned the schedule is run. */
  speed: number;
  checks: number;
  gainedAt: number;
  latest?: Check;
  /** The least so far. */
  records: Omit<Check, 'correct'>;
  lowest?: Check & { readonly knowledge: Knowledge };
}

export interface Stage {
  readonly standing: Standing;
  readonly knowledge: Knowledge;
}

interface Step {
  readonly loss: number;
  /** How many it has learned from, and how many are still to come. */
  readonly examples: number;
  readonly examplesLeft: number;
}

export interface Descending {
  readonly seed: number;
  readonly budget: number;
  readonly from?: Stage;
  readonly onStep: (standing: Readonly<Standing>, step: Step) => void;
  readonly onStage: (stage: Stage) => void;
}

function plannedPasses(course: Course, student: Student): number {
  const steps = batchesOf(course, course.lessons).length;
  const work = student.cost + WORK.step * steps + WORK.edge * course.edges;
  const wanted = Math.max(PLAN.leastSteps / steps, student.cost > 0 ? PLAN.leastWork / work : 0);
  const forSteps = Math.min(PLAN.mostPasses, wanted);
  const affordable = Math.max(PLAN.leastPasses, PLAN.mostWork / work);
  const usual = student.cost > 0 ? PLAN.passes : PLAN.leastPasses;
  return Math.min(Math.max(usual, forSteps), affordable);
}

export function batchesOf(course: Course, examples: readonly BoundExample[]): BoundExample[][] {
  const batches: BoundExample[][] = [];
  let size = Infinity;
  for (const example of examples) {
    if (size + course.sizeOf(example) > BATCH) [size] = [0, batches.push([])];
    size += course.sizeOf(example);
    batches.at(-1)!.push(example);
  }
  return batches;
}

function check(course: Course, student: Student): Check {
  const readings = student.read(course.heldBack);
  const marks = marksOf(course, readings);
  const losses = readings.map(({ example, likelihood, logOdds }) =>
    Math.min(MOST_SURPRISE, -likelihood.weigh(example, logOdds) / course.sizeOf(example)),
  );
  const correct = marks.filter((wrong) => wrong === 0).length;
  return { loss: sum(losses) / Math.max(1, losses.length), wrongCells: sum(marks), correct };
}

function takeStock(standing: Standing, course: Course, student: Student): void {
  const { loss, wrongCells } = (standing.latest = check(course, student));
  const { records, lowest, share } = standing;
  if (loss < (lowest?.loss ?? Infinity)) {
    standing.lowest = { ...standing.latest, knowledge: student.save() };
  }
  if (loss < records.loss - STOPPING.gain || wrongCells < records.wrongCells) {
    standing.gainedAt = share;
    standing.records = {
      loss: Math.min(loss, records.loss),
      wrongCells: Math.min(wrongCells, records.wrongCells),
    };
  } else if (standing.speed === 1 && share - standing.gainedAt > STOPPING.patience) {
    standing.speed = Math.max(1, (1 - share) / STOPPING.hurry);
  }
}

/** Leaves the student at its best. */
export function descend(course: Course, student: Student, descending: Descending): void {
  const { seed, budget, from, onStep, onStage } = descending;
  const planned = budget * plannedPasses(course, student) * course.lessons.length;
  const records = { loss: Infinity, wrongCells: Infinity };
  const start = { pass: 0, batch: 0, share: 0, speed: 1, checks: 0, gainedAt: 0, records };
  const standing: Standing = { ...(from?.standing ?? start) };
  if (from) student.load(from.knowledge);
  for (; standing.share < 1; standing.pass++, standing.batch = 0) {
    const batches = batchesOf(course, new Random(seed + standing.pass).shuffled(course.lessons));
    while (standing.batch < batches.length && standing.share < 1) {
      const batch = batches[standing.batch++];
      const loss = student.learn(batch, standing.share);
      standing.share = Math.min(1, standing.share + (standing.speed * batch.length) / planned);
      if (standing.share * CHECKS >= standing.checks + 1) {
        if (course.heldBack.length > 0) takeStock(standing, course, student);
        standing.checks = Math.floor(standing.share * CHECKS);
        onStage({ standing: { ...standing }, knowledge: student.save() });
      }
      const examplesLeft = ((1 - standing.share) * planned) / standing.speed;
      onStep(standing, { loss, examples: batch.length, examplesLeft });
      course.walk.checkpoint?.();
    }
  }
  const { latest, lowest } = standing;
  if (lowest && lowest.wrongCells <= latest!.wrongCells) student.load(lowest.knowledge);
}
