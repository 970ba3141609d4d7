// A first look at a sketch, by running some examples with random choices: what its holes observe, and
// how long a run may be taken to last.
import type { BoundExample } from '../dvm/binding.ts';
import type { Policy } from '../dvm/exact/engine.ts';
import { MOST_TURNS } from './evaluate.ts';
import type { Problem } from './problem.ts';
import type { Random } from './random.ts';
import { TupleIndex } from './tuples.ts';

const PROBES = 32;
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
      if (shortest < 64) break;
    }
    return shortest;
  }

  const largest = examples.reduce((best, each) =>
    each.layout.globalCells > best.layout.globalCells ? each : best,
  );
  const sample = random.shuffled(examples).slice(0, PROBES);
  let lengths = sample.map((example) => turnsOf(example, 2 ** 11)).filter(Number.isFinite);
  // More room is given only to a sketch whose runs are all long, or that has one much larger example.
  const isSpecial = sample.some(
    ({ layout }) => 2 * layout.globalCells < largest.layout.globalCells,
  );
  for (
    let limit = 2 ** 15, isDue = isSpecial || lengths.length < sample.length / 4;
    isDue && limit <= 2 ** 23;
    limit *= 16
  ) {
    const turns = turnsOf(largest, limit);
    isDue = !Number.isFinite(turns) && (lengths.length === 0 || limit < 2 ** 19);
    if (Number.isFinite(turns)) lengths = [...lengths, turns];
  }
  return { probed, turnLimit: Math.min(4 * Math.max(0, ...lengths) + 256, MOST_TURNS) };
}
