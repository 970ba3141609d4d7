// The share of test examples whose whole output is right (section 3.3).
import { asShare, exactly } from './bounds.ts';
import { type Measure, readingOf } from './measure.ts';
import type { Run } from './runs.ts';

/** Without a length, the run's longest test. */
export function testAt({ tests }: Run, length?: number): Run['tests'][number] | undefined {
  return length === undefined ? tests.at(-1) : tests.find((test) => test.length === length);
}

/** A run that was not tested at the length has no reading. */
export function accuracyAt(length?: number): Measure {
  return {
    name: length === undefined ? 'accuracy on the longest test' : `accuracy at length ${length}`,
    format: asShare,
    read: (runs) =>
      runs.flatMap((run) => {
        const test = testAt(run, length);
        return test ? { ...readingOf(run, exactly(test.accuracy)), at: test.length } : [];
      }),
  };
}
