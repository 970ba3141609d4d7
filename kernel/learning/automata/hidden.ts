// When a solution is a hidden machine that leaves nothing to look for.
import { entropy } from '../rules/splits.ts';
import type { Solution } from '../solution.ts';
import { labelsOf } from './labels.ts';
import { Tracer } from './traces.ts';

/** Tables this many times shorter than the outputs have not learned them by heart. */
const CONVINCING = 2;

/** New inputs need an entry that a table lacks about as often as an example was alone in reading one. */
const MOST_ALONE = 0.005;

/**
 * Whether it is a table of states that no example shows, and far shorter than the outputs. Such states
 * are numbered arbitrarily, so a long search for a rule that gives those numbers would be in vain.
 */
export function isHiddenMachine({ fillings, bits, unexplained, trial }: Solution): boolean {
  if (unexplained > 0 || fillings.every(({ kind }) => kind === 'rule')) return false;
  const { problem } = trial;
  const labels = labelsOf(problem);
  if (!labels || fillings.some(({ kind }, at) => labels.isState[at] && kind === 'rule'))
    return false;
  const alone = trial.entries.flat().filter(({ readers }) => readers.size === 1);
  if (alone.length > MOST_ALONE * problem.allExamples.length) return false;
  const tracer = new Tracer(problem, labels);
  const isShown = tracer
    .traceOf(problem.examples[0])
    ?.some(
      ({ letter, outcome }) =>
        outcome !== undefined && labels.isState[tracer.letters.tuples[letter][0]],
    );
  if (isShown !== false) return false;
  const counts = new Map<number, number>();
  for (const { expected } of problem.allExamples) {
    for (const value of expected.values) counts.set(value, (counts.get(value) ?? 0) + 1);
  }
  return entropy(Float64Array.from(counts.values())) >= CONVINCING * bits;
}
