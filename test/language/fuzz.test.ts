// No text makes one of our four parsers crash, hang or show a stack trace.
import { expect, test } from '@jest/globals';
import { fuzz } from './fuzz/fuzzer.ts';
import { magicsTarget } from './fuzz/magics.ts';
import { irTarget, sketchTarget } from './fuzz/programs.ts';
import { wireTarget } from './fuzz/wire.ts';

const A_DAY = 86_400_000;

test.each([
  ['sketch', sketchTarget, 1000],
  ['ir', irTarget, 1000],
  ['magics', magicsTarget, 400],
  ['wire', wireTarget, 1000],
])(
  'the parser of %s',
  async (name, target, quickRuns) => {
    const { finds, runs, accepted, endings } = await fuzz(name, await target(), quickRuns);
    expect(finds).toEqual({});
    // A search that is always refused, or always for one reason, has tried very little.
    expect(accepted).toBeGreaterThan(runs / 20);
    expect(endings).toBeGreaterThan(5);
  },
  process.env.HNCP_FUZZ_SECONDS ? A_DAY : undefined,
);
