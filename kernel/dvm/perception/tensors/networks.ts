// Batches of questions through perceivers, forwards and backwards. TensorFlow.js does the work, in two threads
// of its own. `backward` and `step` do not wait for them, so the caller can ready its next batch meanwhile.
import type { Backend } from '../../tensorflow.ts';
import type { Perceiver } from '../perception.ts';
import { NEGLIGIBLE } from './adamw.ts';
import { type Asked, Batch } from './batch.ts';
import type { Rows } from './orders.ts';
import { type Plan, planFor, shareOf, type Wiring, withWeights } from './plan.ts';
import { sampled } from './sampling.ts';
import { Threads } from './threads.ts';

export type { Asked };

/** Questions that are not kept go in batches of about this many numbers, which take 4 MB. */
const BATCH_NUMBERS = 2 ** 20;

/** Multiples of this, without their whole parts, fill the space from 0 to 1 evenly. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A batch that awaits its slopes. The threads keep nothing: they go forwards again for the rows that go backwards. */
interface Kept {
  readonly batch: Batch;
  readonly encoded: readonly Rows[];
  readonly features: Float32Array;
}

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
  private readonly kept = new Map<number, Kept>();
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
   * once. With `keeps` all are one batch, which awaits `backward`.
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
      const encoded = batch.inputs().map((inputs, at) => ({ chain: encoders[at], inputs }));
      const features = batch.gather(this.run(encoded));
      parts.push(head === undefined ? features : this.run([{ chain: head, inputs: features }])[0]);
      if (keeps) this.kept.set(which, { batch, encoded, features });
    } while (next < questions.length);
    return joined(parts);
  }

  /**
   * After `scores(which, …, true)`: takes the loss's slope by each score, and adds to the gradient. With `samples`,
   * convolutions pass over most arrays whose slopes are small. That is far quicker, and right on average.
   */
  backward(which: number, slopes: Float32Array, samples = false): void {
    const { head } = this.wirings[which];
    const kept = this.kept.get(which);
    if (!kept || slopes.length !== kept.batch.count * this.originals[which].outcomes.length) {
      throw new Error('the slopes are not those of scores that were kept');
    }
    this.kept.delete(which);
    slopes = slopes.map((slope) => (Math.abs(slope) < NEGLIGIBLE ? 0 : slope));
    if (head !== undefined) {
      [slopes] = this.run([{ chain: head, inputs: kept.features, slopes, toInputs: true }]);
    }
    const lessons = kept.batch.scatter(slopes).map((slopes, at): Rows => {
      const { chain, inputs } = kept.encoded[at];
      const { outputs, links } = this.plan.chains[chain];
      if (!samples || links[0]?.kind !== 'conv') return { chain, inputs, slopes };
      const phase = (this.plan.memory.steps[chain] * GOLDEN_RATIO) % 1;
      return { chain, ...sampled({ inputs, slopes }, outputs, phase) };
    });
    this.send(lessons);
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

  /** Gives each shard its share of the rows. */
  private send(batches: readonly Rows[]): void {
    for (const { chain, slopes } of batches) if (slopes) this.taught.add(chain);
    this.threads.send((shard) => ({
      kind: 'run',
      batches: batches.map((rows) => {
        const { inputs, outputs } = this.plan.chains[rows.chain];
        const [first, end] = shareOf(rows.inputs.length / inputs, shard);
        return {
          ...rows,
          inputs: rows.inputs.slice(first * inputs, end * inputs),
          slopes: rows.slopes?.slice(first * outputs, end * outputs),
        };
      }),
    }));
  }

  private run(batches: readonly Rows[]): Float32Array[] {
    this.send(batches);
    const replies = this.threads.finish(this.checkpoint);
    return batches.map((_, at) => joined(replies.map(({ results }) => results[at])));
  }
}
