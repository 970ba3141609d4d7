// Whether the verdicts of many trainings can be believed.
import { groups, mean } from 'd3-array';
import type { Verdict } from '../../kernel/index.ts';
import { grouped, percent } from '../../kernel/internal.ts';
import { printColumns } from '../columns.ts';
import type { Trial } from './trial.ts';

/** A model counts as right from this accuracy on. */
const RIGHT = 0.98;

/** The shares of settled models that must be right, and of usual trainings that must be settled. */
const TARGETS = { right: 0.99, settled: 0.85 };

export interface Row {
  readonly verdict: Verdict;
  readonly models: number;
  readonly right: number;
  readonly meanAccuracy: number;
}

export interface Tally {
  readonly verdicts: Row[];
  readonly settled: { readonly models: number; readonly right: number };
  readonly usual: { readonly models: number; readonly settled: number };
  /** The models that were called settled, and are not right. */
  readonly overrated: Trial[];
  readonly isCalibrated: boolean;
}

export function tally(trials: readonly Trial[]): Tally {
  const isRight = ({ accuracy }: Trial): boolean => accuracy >= RIGHT;
  const called = trials.filter(({ verdict }) => verdict === 'settled');
  const settled = { models: called.length, right: called.filter(isRight).length };
  const [models, found] = [trials, called].map(
    (some) => some.filter(({ isUsual }) => isUsual).length,
  );
  const verdicts = groups(trials, ({ verdict }) => verdict).map(([verdict, some]) => ({
    verdict,
    models: some.length,
    right: some.filter(isRight).length,
    meanAccuracy: mean(some, ({ accuracy }) => accuracy)!,
  }));
  return {
    verdicts: verdicts.sort((first, second) => second.meanAccuracy - first.meanAccuracy),
    settled,
    usual: { models, settled: found },
    overrated: called.filter((trial) => !isRight(trial)),
    isCalibrated:
      settled.right >= TARGETS.right * settled.models && found >= TARGETS.settled * models,
  };
}

function printShare(part: number, whole: number, target: number): string {
  return `${grouped(part)} of ${grouped(whole)} (${percent(part / Math.max(1, whole))}; the target is ${percent(target)})`;
}

export function printTally({ verdicts, settled, usual, overrated }: Tally): string {
  const rows = verdicts.map(({ verdict, models, right, meanAccuracy }) => [
    verdict,
    grouped(models),
    grouped(right),
    percent(meanAccuracy),
  ]);
  return [
    printColumns([['verdict', 'models', 'right', 'mean accuracy'], ...rows]),
    `settled models that are right on ${percent(RIGHT)} of fresh inputs: ${printShare(settled.right, settled.models, TARGETS.right)}`,
    `settled at the usual number of examples: ${printShare(usual.settled, usual.models, TARGETS.settled)}`,
    ...overrated.map(
      ({ task, examples, seed, accuracy }) =>
        `overrated: ${task} from ${examples} examples, seed ${seed}, is right on ${percent(accuracy)}`,
    ),
    '',
  ].join('\n');
}
