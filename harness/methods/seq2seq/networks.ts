// The network of each layout. Whatever it is given at once is all of one length.
import type { Scalar, Tensor2D } from '@tensorflow/tfjs';
import { crossEntropy, likeliest, NONE } from '../neural/classes.ts';
import { Linear } from '../neural/linear.ts';
import { Lstm, type State } from '../neural/lstm.ts';
import type { Weights } from '../neural/weights.ts';
import { DIGITS, type Encoding } from './encodings.ts';
import type { LayoutName, Sequence } from './layouts.ts';

type Source = Sequence['source'];

export interface Network {
  loss(batch: readonly Sequence[]): Scalar;
  /** The digits written at each of `steps` steps, one for each source. */
  write(sources: readonly Source[], steps: number): number[][];
}

export interface Shape {
  readonly encoding: Encoding;
  /** How many digits it reads at a step. */
  readonly fields: number;
  readonly units: number;
}

/** Few inputs are other than zero, so their weights start large. */
const INPUT_REACH = 1;

/** From a list for each item to a list for each step. */
function byStep<Entry>(items: readonly (readonly Entry[])[]): Entry[][] {
  return items[0].map((_, step) => items.map((item) => item[step]));
}

/** An LSTM over digits. It starts from zeros unless it is given a state. */
class Reader {
  private readonly lstm: Lstm;

  constructor(
    private readonly weights: Weights,
    private readonly shape: Shape,
  ) {
    this.lstm = new Lstm(weights, shape.fields * shape.encoding.width, shape.units, INPUT_REACH);
  }

  run(
    sources: readonly Source[],
    first = this.lstm.start(sources.length),
  ): ReturnType<Lstm['run']> {
    return this.lstm.run(this.encode(byStep(sources).flat()), first);
  }

  step(rows: Source, state = this.lstm.start(rows.length)): State {
    return this.lstm.step(this.encode(rows), state);
  }

  private encode(rows: Source): Tensor2D {
    return this.shape.encoding.encode(this.weights.tf, rows);
  }
}

function targetsOf(batch: readonly Sequence[]): number[] {
  return byStep(batch.map(({ target }) => target)).flat();
}

/** The decoder starts from the encoder's last state, and reads the digit that it last wrote. */
function encoderDecoder(weights: Weights, shape: Shape): Network {
  const { tf } = weights;
  const encoder = new Reader(weights, shape);
  const decoder = new Reader(weights, { ...shape, fields: 1 });
  const writer = new Linear(weights, shape.units, DIGITS);
  const alone = (digits: readonly number[]): Source => digits.map((digit) => [digit]);
  return {
    loss(batch) {
      const { last } = encoder.run(batch.map(({ source }) => source));
      const written = batch.map(({ target }) => alone([NONE, ...target.slice(0, -1)]));
      return crossEntropy(tf, writer.apply(decoder.run(written, last).outputs), targetsOf(batch));
    },
    write(sources, steps) {
      let state: State | undefined;
      for (const rows of byStep(sources)) state = encoder.step(rows, state);
      let digits = sources.map(() => NONE);
      return Array.from({ length: steps }, () => {
        state = decoder.step(alone(digits), state);
        return (digits = likeliest(tf, writer.apply(state.hidden)));
      });
    },
  };
}

function aligned(weights: Weights, shape: Shape): Network {
  const { tf } = weights;
  const reader = new Reader(weights, shape);
  const writer = new Linear(weights, shape.units, DIGITS);
  return {
    loss(batch) {
      const { outputs } = reader.run(batch.map(({ source }) => source));
      return crossEntropy(tf, writer.apply(outputs), targetsOf(batch));
    },
    write(sources) {
      let state: State | undefined;
      return byStep(sources).map((rows) => {
        state = reader.step(rows, state);
        return likeliest(tf, writer.apply(state.hidden));
      });
    },
  };
}

export const NETWORKS: Record<LayoutName, (weights: Weights, shape: Shape) => Network> = {
  'encoder-decoder': encoderDecoder,
  aligned,
};
