// How well holes do on some examples when each takes its likeliest outcome, and whether one way beats another.
import { sum } from 'd3-array';
import type { BoundExample } from '../../dvm/binding.ts';
import { type Policy, refuse } from '../../dvm/exact/engine.ts';
import { highest } from '../../dvm/model/network.ts';
import type { Course } from './course.ts';
import type { Reading } from './student.ts';

export function likeliest({ walk }: Course, { likelihood, logOdds }: Reading): Policy {
  const { askings } = likelihood;
  return (decision, observed) => {
    const width = walk.executable.decisions[decision].hole.observed.length;
    const number = askings.find(decision, observed.subarray(0, width));
    if (number === undefined) refuse(() => ({ message: 'the soft engine left this way out' }));
    const { row, count } = askings.all[number];
    return walk.outcomes[decision][highest(logOdds, row, count)];
  };
}

/** A run that faults gets all wrong. */
export function wrongCells(
  { engine, walk }: Course,
  example: BoundExample,
  policy: Policy,
): number {
  const hasEnded = engine.run(example, policy, walk.turnLimit);
  return hasEnded ? engine.wrongCells(example) : example.expected.values.length;
}

/** The wrong cells of each. */
export function marksOf(course: Course, readings: readonly Reading[]): number[] {
  return readings.map((each) => wrongCells(course, each.example, likeliest(course, each)));
}

/** By how many standard deviations the first marks are better, example by example (the sign test). */
export function leadOver(first: readonly number[], second: readonly number[]): number {
  const signs = first.map((wrong, at) => Math.sign(second[at] - wrong));
  return sum(signs) / Math.sqrt(Math.max(1, sum(signs, Math.abs)));
}
