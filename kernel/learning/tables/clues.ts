// Asks the examples about each entry of a decision: what if it were otherwise?
import { isUnknownConstant } from '../../core/holes.ts';
import { NOISE_BITS } from '../problem.ts';
import type { Random } from '../random.ts';
import { type Clue, regretOf } from '../rules/evidence.ts';
import { readOff } from '../rules/read-off.ts';
import type { Trial, TrialEntry } from './trial.ts';

/** An entry that more examples read is judged by a sample of them. */
const MOST_READERS = 12;

/** With more outcomes than this, only those that occur in the entry's own examples are tried. */
const MOST_OUTCOMES = 32;

const MOST_WORK = 2e8;

/** In bits: what an answer that is no outcome at all costs, beyond the worst that is. */
const FAULT_REGRET = 8;

/** Whether the decision has too many outcomes to try each. A constant has one entry, so there is time for all. */
function hasManyValues({ problem }: Trial, decision: number): boolean {
  const { shape, hole } = problem.executable.decisions[decision];
  if (shape.kind === 'action' || isUnknownConstant(hole)) return false;
  return problem.outcomes[decision].length > MOST_OUTCOMES;
}

function outcomesToTry(
  trial: Trial,
  entry: TrialEntry,
  readers: readonly number[],
): readonly number[] {
  const { problem } = trial;
  const all = problem.outcomes[entry.decision];
  if (!hasManyValues(trial, entry.decision)) return all;
  const nearby = readers.flatMap((reader) => problem.examples[reader].expected.values);
  const some = [...new Set([entry.outcome, ...nearby])].filter((value) => all.includes(value));
  return some.length > 0 ? some.slice(0, 4 * MOST_OUTCOMES) : all.slice(0, 1);
}

function clueAbout(trial: Trial, entry: TrialEntry, random: Random): Clue {
  const all = [...entry.readers];
  trial.problem.spend(500 + 30 * all.length);
  const readers = all.length > MOST_READERS ? random.shuffled(all).slice(0, MOST_READERS) : all;
  const tried = outcomesToTry(trial, entry, readers).map((outcome) => ({
    outcome,
    change:
      outcome === entry.outcome
        ? 0
        : (trial.changeIf(entry, outcome, readers) * all.length) / readers.length,
  }));
  // Among equals the present outcome stays first.
  tried.sort(
    (first, second) =>
      first.change - second.change ||
      +(second.outcome === entry.outcome) - +(first.outcome === entry.outcome),
  );
  // The first error in a model that has none costs more than later ones do.
  const toll = trial.unexplained === 0 ? NOISE_BITS / 2 : 0;
  for (const each of tried) each.change += Math.sign(each.change) * toll;
  const worst = tried.at(-1)!.change - tried[0].change;
  const listed = tried.length > MOST_OUTCOMES ? tried.slice(0, MOST_OUTCOMES) : tried;
  return {
    tuple: entry.tuple,
    outcomes: listed.map(({ outcome }) => outcome),
    regrets: listed.map(({ change }) => change - tried[0].change),
    otherwise: worst + FAULT_REGRET,
  };
}

/** `savings` has the bits of error that each of the outcomes which examples ask for would save. */
function clueFrom(trial: Trial, { tuple }: TrialEntry, savings: ReadonlyMap<number, number>): Clue {
  const ranked = [...savings].sort((first, second) => second[1] - first[1]);
  const [[, most]] = ranked;
  return {
    tuple,
    outcomes: ranked.map(([outcome]) => outcome),
    regrets: ranked.map(([, saving]) => most - saving),
    otherwise: most + (trial.unexplained === 0 ? NOISE_BITS / 2 : 0),
  };
}

/**
 * If there are too many entries to ask about, those that failing examples read come first. Among mistakes
 * they do not, since a rule would then be judged mainly on the noise.
 */
export function* gatherClues(
  trial: Trial,
  decision: number,
  random: Random,
): Generator<undefined, Clue[]> {
  const { problem, penalties } = trial;
  if (hasManyValues(trial, decision)) {
    const read = yield* readOff(trial, decision, random);
    if (read) return read.map(({ entry, savings }) => clueFrom(trial, entry, savings));
  }
  const entries = random.shuffled(trial.reached(decision));
  const isSuspect = ({ readers }: TrialEntry): boolean =>
    [...readers].some((reader) => penalties[reader] > 0);
  const suspects = problem.expectsMistakes ? [] : entries.filter(isSuspect).slice(0, 128);
  const clues: Clue[] = [];
  let spent = 0;
  for (const entry of new Set([...suspects, ...entries])) {
    const before = problem.work;
    clues.push(clueAbout(trial, entry, random));
    spent += problem.work - before;
    if (spent > MOST_WORK) break;
    if (clues.length % 16 === 0) yield;
  }
  return clues;
}

/** The regret of the outcomes that the entries have now. */
export function presentRegret(trial: Trial, decision: number, clues: readonly Clue[]): number {
  return clues.reduce(
    (total, clue) => total + regretOf(clue, trial.entry(decision, clue.tuple).outcome),
    0,
  );
}
