// Local search over tables, by simulated annealing: change an entry that a failing example reads, and
// keep the change if it does not make things much worse. Unlike the solver, it can live with examples
// that nothing explains.
import type { Filling } from '../model.ts';
import type { Problem } from '../problem.ts';
import type { Random } from '../random.ts';
import { tableOf } from '../solution.ts';
import { Trial } from './trial.ts';

/** The temperature falls from this share of an entry's stake to nothing in each round. */
const HEAT = 0.04;

/** Yields the best tables of each round, and each round is longer than the last. */
export function* annealTables(
  problem: Problem,
  random: Random,
): Generator<Filling[] | undefined, void> {
  for (let round = 0; ; round++) {
    const trial = new Trial(problem, (decision) => random.pick(problem.outcomes[decision]));
    const tables = (): Filling[] =>
      problem.outcomes.map((_, decision) => tableOf(trial.reached(decision)));
    const size = problem.outcomes.reduce(
      (total, { length }, decision) => total + trial.reached(decision).length * length,
      0,
    );
    const moves = Math.min(size, 5000) * (4 + 2 * round) + 20;
    const typicalPenalty = trial.penalty / Math.max(1, trial.unexplained);
    for (let move = 0; move < moves && trial.unexplained > 0; move++) {
      let example = random.below(problem.examples.length);
      while (trial.penalties[example] === 0) example = (example + 1) % problem.examples.length;
      const entry = random.pick(trial.reads[example]);
      const outcome = entry && random.pick(problem.outcomes[entry.decision]);
      problem.spend(500);
      if (!entry || outcome === entry.outcome) continue;
      const readers = [...entry.readers];
      const temperature =
        typicalPenalty * (0.2 + HEAT * readers.length ** 0.75) * (1 - move / moves);
      const tolerated = -temperature * Math.log(1 - random.fraction());
      if (trial.changeIf(entry, outcome, readers, tolerated) <= tolerated)
        trial.set(entry, outcome);
      yield;
    }
    yield tables();
  }
}
