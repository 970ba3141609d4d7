// When a solution is a hidden machine that leaves little to look for.
import { groups } from 'd3-array';
import { entropy } from '../rules/splits.ts';
import type { Solution } from '../solution.ts';
import type { TableEntry } from '../tables/tables.ts';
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

/**
 * Nothing unless it explains the examples by a table of states that they do not show. Such states are
 * numbered arbitrarily, so a long search for a rule that gives those numbers would be in vain.
 */
export function hiddenMachineOf(solution: Solution): { looksComputed: boolean } | undefined {
  const { fillings, unexplained, trial } = solution;
  if (unexplained > 0 || fillings.every(({ kind }) => kind === 'rule')) return undefined;
  const { problem } = trial;
  const labels = labelsOf(problem);
  if (!labels) return undefined;
  const transitions = fillings.flatMap(({ kind }, decision) =>
    labels.isState[decision] && kind === 'table' ? trial.reached(decision) : [],
  );
  if (statesOf(transitions) < FEWEST_STATES || !isFarShorterThanOutputs(solution)) return undefined;
  const alone = trial.entries.flat().filter(({ readers }) => readers.size === 1);
  if (alone.length > MOST_ALONE * problem.allExamples.length) return undefined;
  const tracer = new Tracer(problem, labels);
  const isHidden = tracer
    .traceOf(problem.examples[0])
    ?.every(
      ({ letter, outcome }) =>
        outcome === undefined || !labels.isState[tracer.letters.tuples[letter][0]],
    );
  return isHidden ? { looksComputed: looksComputed(transitions, labels) } : undefined;
}
