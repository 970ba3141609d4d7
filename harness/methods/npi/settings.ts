// The choices that the NPI leaves open, checked, since a job carries them as plain data.
import * as v from 'valibot';
import { HncpError } from '../../../kernel/index.ts';
import type { Settings } from '../method.ts';

const count = v.pipe(v.number(), v.integer(), v.minValue(1));
const amount = v.pipe(v.number(), v.finite(), v.minValue(0));

const SCHEMA = v.strictObject({
  /** Units in the encoder's hidden layer. */
  encoder: count,
  /** Units in the LSTM. */
  units: count,
  /** The weight in the loss of the encoder's squared weights. */
  decay: amount,
  /** The weight in the loss of the LSTM's mean squared cell after a sequence. */
  cellPenalty: amount,
  /** Updates in a round, over which the learning rate rises to `rate` and falls to zero. */
  steps: count,
  rate: amount,
  /** Rounds follow each other, up to this many, until every trace is reproduced. */
  rounds: count,
  /** Sequences in an update on the programs that have only short calls. */
  batch: count,
  /** One update in so many is on the other programs, which loop. */
  loopEvery: v.pipe(count, v.minValue(2)),
});

export type NpiSettings = Readonly<v.InferOutput<typeof SCHEMA>>;

export function readSettings(settings: Settings): NpiSettings {
  const { success, output, issues } = v.safeParse(SCHEMA, settings);
  if (success) return output;
  const [issue] = issues;
  throw new HncpError({ message: `npi's setting ${v.getDotPath(issue)}: ${issue.message}` });
}
