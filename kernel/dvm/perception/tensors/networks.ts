// Batches of questions through perceivers, forwards and backwards. TensorFlow.js does the work, in two threads
// of its own. `backward` and `step` do not wait for them, so the caller can ready its next batch meanwhile.
import type { Backend } from '../../tensorflow.ts';
import type { Perceiver } from '../perception.ts';
import { NEGLIGIBLE } from './adamw.ts';
import { type Asked, Batch } from './batch.ts';
import type { Rows } from './orders.ts';
import { type Plan, planFor, shareOf, type Wiring, withWeights } from './plan.ts';
import { Threads } from './threads.ts';

export type { Asked };

/** Questions that are not kept go in batches of about this many numbers, which take 4 MB. */
const BATCH_NUMBERS = 2 ** 20;

function joined(parts: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(parts.reduce((total, { length }) => total + length, 0));
  let filled = 0;
  for (const part of parts) {
    whole.set(part, filled);
    filled += part.length;
  }
  return whole;
}

/** A decimal of few digits that is the same number of 32 bits. Nine are always enough. */
export function shortDecimal(single: number): number {
  for (let digits = 6; ; digits++) {
    const decimal = Number(single.toPrecision(digits));
    if (digits === 9 || Math.fround(decimal) === single) return decimal;
  }
}

export class Networks {
  private readonly plan: Plan;
  private readonly wirings: readonly Wiring[];
  private readonly threads: Threads;
  /** By network, the batch that awaits its slopes. */
  private readonly kept = new Map<number, Batch>();
  /** The chains that have a gradient. */
  private readonly taught = new Set<number>();
  private knownBackend: Backend | undefined;

  constructor(
    private readonly originals: readonly Perceiver[],
    private readonly checkpoint?: () => void,
  ) {
    ({ plan: this.plan, wirings: this.wirings } = planFor(originals));
    this.threads = new Threads(this.plan);
    // This starts the threads, which then load while the caller prepares.
    this.reload();
  }

  get backend(): Backend {
    if (this.knownBackend) return this.knownBackend;
    this.reload();
    return (this.knownBackend = this.threads.finish(this.checkpoint)[0].backend);
  }

  /**
   * A row of scores for each question, end to end. An array that several questions of a batch observe is encoded
   * once. With `keeps` all are one batch, which is kept for `backward`.
   */
  scores(which: number, questions: readonly Asked[], keeps = false): Float32Array {
    const { encoders, head } = this.wirings[which];
    const parts: Float32Array[] = [];
    let next = 0;
    do {
      const batch = new Batch(this.originals[which]);
      while (next < questions.length && (keeps || batch.size < BATCH_NUMBERS)) {
        batch.add(questions[next++]);
      }
      if (keeps) this.kept.set(which, batch);
      const features = batch.gather(this.forward(encoders, batch.inputs(), keeps));
      parts.push(head === undefined ? features : this.forward([head], [features], keeps)[0]);
    } while (next < questions.length);
    return joined(parts);
  }

  /** After `scores(which, …, true)`: takes the loss's slope by each score, and adds to the gradient. */
  backward(which: number, slopes: Float32Array): void {
    const { encoders, head } = this.wirings[which];
    const batch = this.kept.get(which);
    if (!batch || slopes.length !== batch.count * this.originals[which].outcomes.length) {
      throw new Error('the slopes are not those of scores that were kept');
    }
    this.kept.delete(which);
    slopes = slopes.map((slope) => (Math.abs(slope) < NEGLIGIBLE ? 0 : slope));
    if (head !== undefined) {
      this.sendBackward([head], [slopes], true);
      [slopes] = this.results();
    }
    this.sendBackward(encoders, batch.scatter(slopes), false);
  }

  /** One step of AdamW on all networks that have had a `backward` since the last. It clears the gradient. */
  step(rate: number): void {
    const counts = this.plan.memory.steps;
    const steps = new Map([...this.taught].map((chain) => [chain, ++counts[chain]]));
    this.taught.clear();
    this.threads.send(() => ({ kind: 'step', rate, steps }));
  }

  /** In the order of the weights, with which `save` begins. */
  gradient(): Float32Array {
    this.threads.finish();
    return this.plan.memory.gradients.reduce((sum, part) => sum.map((x, at) => x + part[at]));
  }

  /** The weights and the optimiser's state, from which training goes on bit for bit. */
  save(): Float32Array {
    return joined(this.state());
  }

  /** It also clears the gradient. */
  load(saved: Float32Array): void {
    const parts = this.state();
    if (saved.length !== parts.reduce((total, { length }) => total + length, 0)) {
      throw new Error('the saved state is that of other networks');
    }
    let taken = 0;
    for (const part of parts) part.set(saved.subarray(taken, (taken += part.length)));
    for (const gradient of this.plan.memory.gradients) gradient.fill(0);
    this.taught.clear();
    this.kept.clear();
    this.reload();
  }

  /** With the present weights. */
  perceivers(): Perceiver[] {
    const [weights] = this.state();
    let taken = 0;
    return this.originals.map((perceiver) =>
      withWeights(perceiver, ({ length }) =>
        Array.from(weights.subarray(taken, (taken += length)), shortDecimal),
      ),
    );
  }

  /** Ends the threads at once, even in the middle of a step. */
  close(): void {
    this.threads.stop();
  }

  /** Once the threads have finished with it. No checkpoint is called, so an interrupted training can still be saved. */
  private state(): Float32Array[] {
    this.threads.finish();
    const { weights, means, squares, steps } = this.plan.memory;
    return [weights, means, squares, steps];
  }

  private reload(): void {
    this.threads.send(() => ({ kind: 'reload' }));
  }

  private forward(
    chains: readonly number[],
    inputs: readonly Float32Array[],
    keeps: boolean,
  ): Float32Array[] {
    this.threads.send((shard) => {
      return { kind: 'forward', batches: this.shares(chains, inputs, 'inputs', shard), keeps };
    });
    return this.results();
  }

  private sendBackward(
    chains: readonly number[],
    slopes: readonly Float32Array[],
    toInputs: boolean,
  ): void {
    for (const chain of chains) this.taught.add(chain);
    this.threads.send((shard) => {
      return { kind: 'backward', batches: this.shares(chains, slopes, 'outputs', shard), toInputs };
    });
  }

  /** A shard's rows of what goes into or comes out of each chain. */
  private shares(
    chains: readonly number[],
    wholes: readonly Float32Array[],
    side: 'inputs' | 'outputs',
    shard: number,
  ): Rows[] {
    return chains.map((chain, at) => {
      const width = this.plan.chains[chain][side];
      const [first, end] = shareOf(wholes[at].length / width, shard);
      return { chain, numbers: wholes[at].slice(first * width, end * width) };
    });
  }

  /** Of the last order, for each of its chains. */
  private results(): Float32Array[] {
    const replies = this.threads.finish(this.checkpoint);
    return replies[0].results.map((_, at) => joined(replies.map(({ results }) => results[at])));
  }
}
