// One thread's part of the work: some rows of each batch, and some weights of each step.
import type { Tensor } from '@tensorflow/tfjs';
import { remembered } from '../../../core/remembered.ts';
import { countIn } from '../../data.ts';
import type { Tf } from '../../tensorflow.ts';
import { descend } from './adamw.ts';
import type { Order, Rows } from './orders.ts';
import { type Pass, Passes } from './passes.ts';
import type { Plan } from './plan.ts';

/** Rows go through a chain a few at a time, so that no stage gives more numbers than this and they stay in the cache. */
const SLICE_NUMBERS = 2 ** 18;

export class Shard {
  private readonly maker: Passes;
  /** By chain, until its weights change. */
  private readonly passes = new Map<number, Pass[]>();

  constructor(
    private readonly tf: Tf,
    private readonly plan: Plan,
    private readonly position: number,
  ) {
    this.maker = new Passes(tf, plan.memory.weights, plan.memory.gradients[position]);
  }

  carryOut(order: Order): Float32Array[] {
    switch (order.kind) {
      case 'run':
        return order.batches.map((rows) => this.run(rows));
      case 'step':
        for (const [chain, steps] of order.steps) {
          for (const link of this.plan.chains[chain].links) {
            descend(this.plan.memory, link, this.position, order.rate, steps);
          }
          this.forget(chain);
        }
        return [];
      case 'reload':
        this.plan.chains.forEach((_, chain) => this.forget(chain));
        return [];
    }
  }

  private run({ chain, inputs, slopes, toInputs }: Rows): Float32Array {
    const { tf } = this;
    const { inputs: before, outputs: after, links } = this.plan.chains[chain];
    const passes = this.passesOf(chain);
    const count = inputs.length / before;
    const widest = Math.max(before, ...links.map((link) => countIn(link.after)));
    // An odd count keeps the rows of a transposed tensor from falling on the same lines of the cache.
    const perSlice = Math.ceil(count / Math.ceil((count * widest) / SLICE_NUMBERS)) | 1;
    const width = slopes ? (toInputs ? before : 0) : after;
    const results = new Float32Array(count * width);
    for (let first = 0; first < count; first += perSlice) {
      const end = Math.min(count, first + perSlice);
      const sliceOf = (numbers: Float32Array, each: number): Tensor =>
        tf.tensor(numbers.subarray(first * each, end * each), [end - first, each]);
      tf.tidy(() => {
        const values = [sliceOf(inputs, before)];
        for (const pass of passes) values.push(pass.forward(values.at(-1)!));
        let result = slopes ? sliceOf(slopes, after) : values.at(-1)!;
        for (let at = passes.length - 1; slopes && at >= 0; at--) {
          const flow = { input: values[at], output: values[at + 1], slopes: result };
          passes[at].learn?.(flow);
          if (at > 0 || toInputs) result = passes[at].backward(flow);
        }
        if (width > 0) results.set(this.maker.numbersOf(result), first * width);
      });
    }
    return results;
  }

  private passesOf(chain: number): Pass[] {
    return remembered(this.passes, chain, () => {
      let passes: Pass[] = [];
      this.tf.tidy(() => {
        passes = this.plan.chains[chain].links.map((link) => this.maker.of(link));
        return passes.flatMap(({ held }) => held ?? []);
      });
      return passes;
    });
  }

  private forget(chain: number): void {
    for (const { held } of this.passes.get(chain) ?? []) this.tf.dispose(held);
    this.passes.delete(chain);
  }
}
