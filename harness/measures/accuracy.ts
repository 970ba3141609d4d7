// The share of test examples whose whole output is right (section 3.3).
import { asShare, exactly } from './bounds.ts';
import { type Measure, readingOf } from './measure.ts';

/** The length must be among those tested. */
export function accuracyAt(length: number): Measure {
  return {
    name: `accuracy at length ${length}`,
    format: asShare,
    read: (runs) =>
      runs.map((run) =>
        readingOf(run, exactly(run.tests.find((test) => test.length === length)!.accuracy)),
      ),
  };
}
