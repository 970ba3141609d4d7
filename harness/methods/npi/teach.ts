// Training a network on execution traces. An update costs as much as its longest sequence, so the
// programs that loop have updates of their own.
import { groups } from 'd3-array';
import type { Random } from '../../../kernel/index.ts';
import { fit } from '../neural/fit.ts';
import { Curriculum } from './curriculum.ts';
import { LONGEST_WITHOUT_LOOP } from './domain.ts';
import type { Network } from './network.ts';
import type { NpiSettings } from './settings.ts';
import type { Sequence } from './traces.ts';

const LOOP_BATCH = 16;
const EXAMINE_EVERY = 50;
/** Sequences of each program in an examination that only steers the curriculum. */
const SPOT_CHECK = 200;

/** Returns whether the network came to reproduce every sequence. */
export function teach(
  network: Network,
  sequences: readonly Sequence[],
  { steps, rate, rounds, batch, loopEvery }: NpiSettings,
  random: Random,
): boolean {
  const long = sequences.filter((sequence) => sequence.steps.length > LONGEST_WITHOUT_LOOP);
  const looping = new Set(long.map(({ program }) => program));
  const curricula = new Map(
    groups(sequences, ({ program }) => looping.has(program)).map(([loops, group]) => [
      loops,
      new Curriculum(group, random),
    ]),
  );
  const examine = (limit?: number): boolean =>
    [...curricula.values()].map((one) => one.examine(network, limit)).every(Boolean);

  let update = 0;
  for (let round = 0; round < rounds; round++) {
    fit(network.weights, {
      steps,
      rate,
      loss() {
        const loops = ++update % loopEvery === 0 && looping.size > 0;
        return network.loss(curricula.get(loops)!.draw(loops ? LOOP_BATCH : batch));
      },
      checkEvery: EXAMINE_EVERY,
      // A round is never cut short: a network that only just fits goes astray in long loops.
      hasConverged() {
        examine(SPOT_CHECK);
        return false;
      },
    });
    if (examine()) return true;
  }
  return false;
}
