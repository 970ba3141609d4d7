// Whether a model that leaves examples unexplained has found anything at all.
import { max, rollup } from 'd3-array';
import type { BoundExample } from '../../dvm/binding.ts';

/** A model that explains a smaller share of the examples has found next to nothing. */
const LEAST_SHARE = 0.5;

/** Whether it explains most examples, and clearly more than always giving the commonest output would. */
export function beatsGuessing(examples: readonly BoundExample[], explained: number): boolean {
  const { length } = examples;
  if (explained === length) return true;
  const counts = rollup(
    examples,
    (alike) => alike.length,
    ({ expected }) => expected.values.join(),
  );
  const guessed = max(counts.values())!;
  // That is two standard deviations of the guess's score.
  const luck = 2 * Math.sqrt(guessed * (1 - guessed / length));
  return explained > Math.max(LEAST_SHARE * length, guessed + luck);
}
