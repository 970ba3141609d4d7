// What follows from a solution's being a machine whose states no example shows.
import { groups, range, sum } from 'd3-array';
import type { Filling } from '../../dvm/model/model.ts';
import { entropy } from '../rules/splits.ts';
import type { Solution } from '../solution.ts';
import type { TableEntry } from '../tables/tables.ts';
import type { Trial } from '../tables/trial.ts';
import { FEWEST_STATES, type Labels, labelsOf } from './labels.ts';
import { Tracer } from './traces.ts';

/** Tables this many times shorter than the outputs have not learned them by heart. */
const CONVINCING = 1.5;

/**
 * New inputs need an entry that a table lacks about as often as an example was alone in reading one.
 * Above this share a rule, which lacks none, is worth a long search.
 */
const MOST_ALONE = 0.02;

/** Whether each letter either permutes the states, as in a counter, or leads to one, as in a register. */
function looksComputed(transitions: readonly TableEntry[], { stateAt }: Labels): boolean {
  const letterOf = ({ decision, tuple }: TableEntry): string =>
    `${decision} ${tuple.filter((_, at) => at !== stateAt[decision]).join()}`;
  return groups(transitions, letterOf).every(([, entries]) =>
    [1, entries.length].includes(statesOf(entries)),
  );
}

function statesOf(transitions: readonly TableEntry[]): number {
  return new Set(transitions.map(({ outcome }) => outcome)).size;
}

function isFarShorterThanOutputs({ bits, trial }: Solution): boolean {
  const counts = new Map<number, number>();
  for (const { expected } of trial.problem.allExamples) {
    for (const value of expected.values) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return entropy(Float64Array.from(counts.values())) >= CONVINCING * bits;
}

/** The entries that give states, if the examples do not show those and some filling is a table. */
function hiddenTransitions(
  fillings: readonly Filling[],
  trial: Trial,
): { transitions: TableEntry[]; labels: Labels } | undefined {
  const { problem } = trial;
  const labels = fillings.some(({ kind }) => kind === 'table') ? labelsOf(problem) : undefined;
  if (!labels) return undefined;
  const transitions = labels.isState.flatMap((isState, decision) =>
    isState ? trial.reached(decision) : [],
  );
  if (statesOf(transitions) < FEWEST_STATES) return undefined;
  const tracer = new Tracer(problem, labels);
  const showsNone = tracer
    .traceOf(problem.examples[0])
    ?.every(({ letter, outcome }) => outcome === undefined || !tracer.letters[letter].givesState);
  return showsNone ? { transitions, labels } : undefined;
}

/** How much of the fillings' length says only which hidden state has which number: log₂ (n - 1)! for n states. */
export function numberingBits(fillings: readonly Filling[], trial: Trial): number {
  const { transitions = [] } = hiddenTransitions(fillings, trial) ?? {};
  const states = statesOf(
    transitions.filter(({ decision }) => fillings[decision].kind === 'table'),
  );
  return sum(range(1, states), (choices) => Math.log2(choices));
}

/**
 * Nothing unless the solution is a hidden machine that convincingly explains the examples. Its states
 * are numbered arbitrarily, so a long search for a rule that gives those numbers would be in vain.
 */
export function hiddenMachineOf(solution: Solution): { looksComputed: boolean } | undefined {
  const { fillings, unexplained, trial } = solution;
  const hidden = unexplained === 0 && hiddenTransitions(fillings, trial);
  if (!hidden || !isFarShorterThanOutputs(solution)) return undefined;
  const alone = trial.entries.flat().filter(({ readers }) => readers.size === 1);
  if (alone.length > MOST_ALONE * trial.problem.allExamples.length) return undefined;
  const hasRule = hidden.transitions.some(
    ({ decision, tuple }) => tuple.length > 0 && fillings[decision].kind === 'rule',
  );
  return { looksComputed: hasRule || looksComputed(hidden.transitions, hidden.labels) };
}
