// Local search over tables: change an entry that a failing example reads, and keep the change unless it
// makes things worse. Unlike the solver, it can live with examples that nothing explains. Many short
// climbs from random tables do better here than annealing does.
import type { Filling } from '../../dvm/model/model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import type { Finder } from '../search.ts';
import { tableOf } from './tables.ts';
import { Trial } from './trial.ts';

/** A climb ends after this many moves in vain, for each change that the tables allow. */
const PATIENCE = 3;
const MOST_PATIENCE = 5000;

export function annealers(problem: Problem, random: Random): Finder[] {
  return [{ share: 1, finding: climbTables(problem, random) }];
}

/** Yields the tables at the end of each climb. */
function* climbTables(problem: Problem, random: Random): Generator<Filling[] | undefined, void> {
  const { outcomes, examples } = problem;
  for (;;) {
    const trial = new Trial(problem, (decision) => random.pick(outcomes[decision]));
    const changes = outcomes.reduce(
      (total, { length }, decision) => total + trial.reached(decision).length * length,
      0,
    );
    const patience = Math.min(PATIENCE * changes, MOST_PATIENCE);
    for (let inVain = 0; inVain < patience && trial.unexplained > 0; inVain++) {
      let example = random.below(examples.length);
      while (trial.penalties[example] === 0) example = (example + 1) % examples.length;
      const entry = random.pick(trial.reads[example]);
      const outcome = entry && random.pick(outcomes[entry.decision]);
      problem.spend(500);
      if (!entry || outcome === entry.outcome) continue;
      const change = trial.changeIf(entry, outcome, [...entry.readers], 0);
      if (change <= 0) trial.set(entry, outcome);
      if (change < 0) inVain = 0;
      yield;
    }
    yield outcomes.map((_, decision) => tableOf(trial.reached(decision)));
  }
}
