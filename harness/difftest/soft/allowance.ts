// How a check gives up on a case. Work is counted in checkpoints and never by the clock, so a seed
// abstains on every machine or on none.
import type { Abstention, Case, Check, Finding } from '../case.ts';

/** The engines reach one every few milliseconds. */
const MOST_CHECKPOINTS = 4;

class Abstaining extends Error {}

export function abstain(reason: string): never {
  throw new Abstaining(reason);
}

/** A `checkpoint` that abstains once it has been called too often. */
export function allowance(most = MOST_CHECKPOINTS): () => void {
  let calls = 0;
  return () => {
    if (++calls > most) abstain('it would take too long');
  };
}

/** A check whose `find` may call `abstain`. */
export function checkOf(name: string, find: (subject: Case) => Finding | Promise<Finding>): Check {
  async function check(subject: Case): Promise<Finding | Abstention> {
    try {
      return await find(subject);
    } catch (thrown) {
      if (thrown instanceof Abstaining) return { abstains: thrown.message };
      throw thrown;
    }
  }
  return { name, check };
}
