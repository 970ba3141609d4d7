// A first look at a sketch, by running some examples with random choices: what its holes observe, and
// how long a run may be taken to last.
import type { BoundExample } from '../dvm/binding.ts';
import type { Policy } from '../dvm/exact/engine.ts';
import { MOST_TURNS } from '../dvm/misses.ts';
import { TupleIndex } from '../dvm/model/tuples.ts';
import type { Problem } from './problem.ts';
import type { Random } from './random.ts';

const PROBES = 32;

/** In turns: for each example, for the largest, and for that one if no other run has ended. */
const LIMITS = { first: 2 ** 11, largest: 2 ** 20, lastResort: 2 ** 25 };

const MOST_TUPLES = 2 ** 12;

/** A hole's tuples are taken from the start of a run, since a long random walk strays far from any real one. */
const MOST_TUPLES_A_RUN = 256;

export function probe(
  {
    examples,
    engine,
    executable,
    outcomes,
  }: Pick<Problem, 'examples' | 'engine' | 'executable' | 'outcomes'>,
  random: Random,
): Pick<Problem, 'probed' | 'turnLimit'> {
  const probed = executable.ir.holes.map(({ observed }) => new TupleIndex(observed.length));
  let quotas: number[];
  const policy: Policy = (decision, observed) => {
    const { holeIndex } = executable.decisions[decision];
    if (probed[holeIndex].tuples.length < quotas[holeIndex]) probed[holeIndex].add(observed);
    return random.pick(outcomes[decision]);
  };

  /** The shortest of a few runs. One that is long only because of its choices does not count. */
  function turnsOf(example: BoundExample, limit: number): number {
    let shortest = Infinity;
    for (let run = 0; run < 3; run++) {
      quotas = probed.map(({ tuples }) => Math.min(MOST_TUPLES, tuples.length + MOST_TUPLES_A_RUN));
      engine.run(example, policy, Math.min(limit, shortest));
      if (!engine.ranOutOfTurns) shortest = engine.turns;
      if (shortest < 64 || limit === LIMITS.lastResort) break;
    }
    return shortest;
  }

  const largest = examples.reduce((best, each) =>
    each.layout.globalCells > best.layout.globalCells ? each : best,
  );
  const sample = random.shuffled(examples).slice(0, PROBES);
  const lengths = sample.map((example) => turnsOf(example, LIMITS.first)).filter(Number.isFinite);
  // An endless run costs its whole limit. So only the largest example gets more room, and only if most
  // runs were cut short or it is much larger than others.
  const isOutsized = sample.some(
    ({ layout }) => 2 * layout.globalCells < largest.layout.globalCells,
  );
  if (isOutsized || lengths.length < sample.length / 4) {
    const turns = turnsOf(largest, lengths.length > 0 ? LIMITS.largest : LIMITS.lastResort);
    if (Number.isFinite(turns)) lengths.push(turns);
  }
  return { probed, turnLimit: Math.min(4 * Math.max(0, ...lengths) + 256, MOST_TURNS) };
}
