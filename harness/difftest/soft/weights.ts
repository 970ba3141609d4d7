// The gradient by the networks' weights, through the program, the softmax, each layer and the encoder.
import { Random } from '../../../kernel/index.ts';
import { SoftTrainer, type SoftTrainerOptions } from '../../../kernel/internal.ts';
import type { Case, Finding } from '../case.ts';
import { abstain, allowance } from './allowance.ts';
import { compareWithDifferences } from './differences.ts';
import { specifiedCount } from './outputs.ts';
import { mergedOf, trialOf } from './trial.ts';

/** The softmax raises a lower probability to about this, and on purpose keeps the slope that it had. */
const LEAST_PROBABILITY = Math.exp(-25);

/** A step of a wave's frequency turns its phase by the step times the value, which has to stay small. */
const MOST_OBSERVED = 1000;

/** Of these starts of `--learner network`, the first has no waves and the others have some. */
const ATTEMPTS = [0, 2, 4];

export async function differenceNetworks(
  subject: Case,
  learner: SoftTrainerOptions['learner'],
): Promise<Finding> {
  const { example } = await trialOf(subject);
  // What took too long there would here too.
  await mergedOf(subject);
  const { program, seed } = subject;
  const random = new Random(seed + 3);
  const options = { seed, learner, attempt: random.pick(ATTEMPTS), checkpoint: allowance(8) };
  const trainer = new SoftTrainer(program, [example], options);
  const { loss, weights, slopes, rows } = trainer.gradient();
  if (rows.some(({ probabilities }) => probabilities.some((each) => each <= LEAST_PROBABILITY))) {
    abstain('a softmax is at its floor');
  }
  const isLarge = (value: number): boolean => Math.abs(value) > MOST_OBSERVED;
  if (learner === 'network' && rows.some(({ observed }) => observed.some(isLarge))) {
    abstain(`a hole observes a value beyond ±${MOST_OBSERVED}`);
  }

  const start = weights.map((vector) => [...vector]);
  const direction = weights.map((vector) => vector.map(() => random.around(1)));
  const terms = direction.flatMap((row, which) =>
    row.map((change, at) => change * slopes[which][at]),
  );
  const lossAt = (distance: number): number => {
    direction.forEach((row, which) =>
      row.forEach((change, at) => (weights[which][at] = start[which][at] + distance * change)),
    );
    return trainer.gradient().loss;
  };
  const cells = specifiedCount(example.output);
  return compareWithDifferences({ lossAt, loss, cells, terms });
}
