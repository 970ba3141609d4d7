// The baseline that learns from inputs and outputs alone, with no sketch: an LSTM. It is told how
// many digits to write, so it never loses an example by stopping at the wrong place.
import { Random } from '../../../kernel/index.ts';
import { loadTensorFlow, type Tf } from '../../../kernel/internal.ts';
import type { Learned, Lesson, Method } from '../method.ts';
import { fit } from '../neural/fit.ts';
import { Weights } from '../neural/weights.ts';
import { ENCODINGS } from './encodings.ts';
import { type LayoutName, layoutOf, type Sequence } from './layouts.ts';
import { type Network, NETWORKS } from './networks.ts';

export type Seq2seqSettings = {
  readonly layout: LayoutName;
  readonly encoding: keyof typeof ENCODINGS;
  readonly units: number;
  readonly batch: number;
  /** At most so many updates. */
  readonly steps: number;
  readonly rate: number;
  /** Training stops once its loss for each digit of the training examples is below this. */
  readonly tolerance: number;
};

/** The loss is averaged over about so many updates, in whole rounds of the lengths. */
const CHECK_EVERY = 50;
const DECODED_AT_ONCE = 512;

/** A training that took all its steps has still converged if it gets this share of its first examples right. */
const FITTED = { share: 0.99, examples: 2000 };

/** A `Learned` is never closed, so its tensors go when it is collected. */
const abandoned = new FinalizationRegistry((weights: Weights) => weights.dispose());

function byLength(sequences: readonly Sequence[]): Sequence[][] {
  const groups: Sequence[][] = [];
  for (const sequence of sequences) (groups[sequence.source.length] ??= []).push(sequence);
  return Object.values(groups);
}

/** Each round has one minibatch of every length, in a new order. */
function* minibatches(
  groups: readonly Sequence[][],
  size: number,
  random: Random,
): Generator<Sequence[], never> {
  for (;;) {
    for (const group of random.shuffled(groups)) {
      yield group.length <= size ? group : Array.from({ length: size }, () => random.pick(group));
    }
  }
}

function countWritten(tf: Tf, network: Network, sequences: readonly Sequence[]): number {
  let count = 0;
  for (const group of byLength(sequences)) {
    for (let start = 0; start < group.length; start += DECODED_AT_ONCE) {
      const batch = group.slice(start, start + DECODED_AT_ONCE);
      const sources = batch.map(({ source }) => source);
      const written = tf.tidy(() => network.write(sources, batch[0].target.length));
      count += batch.filter(({ target }, item) =>
        target.every((digit, step) => written[step][item] === digit),
      ).length;
    }
  }
  return count;
}

async function learn({ task, examples, seed, settings }: Lesson): Promise<Learned> {
  const { layout, encoding, units, batch, steps, rate, tolerance } = settings as Seq2seqSettings;
  const layOut = layoutOf(task.name, layout);
  const groups = byLength(examples.map(layOut));
  const { tf } = await loadTensorFlow();
  const random = new Random(seed);
  const weights = new Weights(tf, random.fork());
  const fields = groups[0][0].source[0].length;
  const network = NETWORKS[layout](weights, { encoding: ENCODINGS[encoding], fields, units });
  abandoned.register(network, weights);

  const batches = minibatches(groups, batch, random);
  const { converged: stoppedEarly } = fit(weights, {
    steps,
    rate,
    loss: () => network.loss(batches.next().value),
    checkEvery: groups.length * Math.ceil(CHECK_EVERY / groups.length),
    hasConverged: (meanLoss) => meanLoss < tolerance,
  });
  const countCorrect: Learned['countCorrect'] = (tests) =>
    countWritten(tf, network, tests.map(layOut));
  const first = examples.slice(0, FITTED.examples);
  return {
    converged: stoppedEarly || countCorrect(first) >= FITTED.share * first.length,
    countCorrect,
  };
}

export const seq2seq: Method = {
  name: 'seq2seq',
  usesTensorFlow: true,
  learn,
};
