// The code under test may throw or never end. Either is an answer, and neither ends the testing.
import { createContext, Script } from 'node:vm';
import { HncpError } from '../../kernel/index.ts';

export interface Crash {
  readonly crash: string;
}

const MOST_MILLISECONDS = 60_000;

const [CALL, CONTEXT] = [new Script('work()'), createContext()];

export function crashOf(thrown: unknown): Crash {
  const verb = thrown instanceof HncpError ? 'refused' : 'threw';
  return { crash: `it ${verb}: ${(thrown as Partial<Error> | undefined)?.message}` };
}

/** Only a script can be stopped from outside, so the work is called from one. */
export async function attempt<Result>(
  work: () => Result | Promise<Result>,
): Promise<Result | Crash> {
  try {
    CONTEXT.work = work;
    return await (CALL.runInContext(CONTEXT, { timeout: MOST_MILLISECONDS }) as Result);
  } catch (thrown) {
    return crashOf(thrown);
  }
}

/** One at a time. */
export async function attemptEach<Item, Result>(
  items: readonly Item[],
  work: (item: Item, at: number) => Result | Promise<Result>,
): Promise<(Result | Crash)[]> {
  const results: (Result | Crash)[] = [];
  for (const [at, item] of items.entries()) results.push(await attempt(() => work(item, at)));
  return results;
}
