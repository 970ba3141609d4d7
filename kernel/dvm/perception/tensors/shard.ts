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
  /** By chain and then by slice: the input, and what each stage gave. */
  private readonly kept = new Map<number, Tensor[][]>();

  constructor(
    private readonly tf: Tf,
    private readonly plan: Plan,
    private readonly position: number,
  ) {
    this.maker = new Passes(tf, plan.memory.weights, plan.memory.gradients[position]);
  }

  carryOut(order: Order): Float32Array[] {
    switch (order.kind) {
      case 'forward':
        return order.batches.map((rows) => this.forward(rows, order.keeps));
      case 'backward':
        return order.batches.map((rows) => this.backward(rows, order.toInputs));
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

  private forward({ chain, numbers }: Rows, keeps: boolean): Float32Array {
    const { tf } = this;
    const { inputs, outputs, links } = this.plan.chains[chain];
    const passes = this.passesOf(chain);
    const count = numbers.length / inputs;
    const widest = Math.max(inputs, ...links.map(({ after }) => countIn(after)));
    const perSlice = Math.ceil(count / Math.ceil((count * widest) / SLICE_NUMBERS));
    const results = new Float32Array(count * outputs);
    const slices: Tensor[][] = [];
    for (let first = 0; first < count; first += perSlice) {
      const slice = numbers.subarray(first * inputs, (first + perSlice) * inputs);
      tf.tidy(() => {
        const values = [tf.tensor(slice, [slice.length / inputs, inputs])];
        for (const pass of passes) values.push(pass.forward(values.at(-1)!));
        results.set(this.maker.numbersOf(values.at(-1)!), first * outputs);
        if (keeps) slices.push(values.map((value) => tf.keep(value)));
      });
    }
    if (keeps) {
      this.release(chain);
      this.kept.set(chain, slices);
    }
    return results;
  }

  private backward({ chain, numbers }: Rows, toInputs: boolean): Float32Array {
    const { tf } = this;
    const { inputs, outputs } = this.plan.chains[chain];
    const passes = this.passesOf(chain);
    const results = new Float32Array(toInputs ? (numbers.length / outputs) * inputs : 0);
    let first = 0;
    for (const values of this.kept.get(chain)!) {
      const [count] = values[0].shape;
      tf.tidy(() => {
        const given = numbers.subarray(first * outputs, (first + count) * outputs);
        let slopes = tf.tensor(given, [count, outputs]);
        for (let at = passes.length - 1; at >= 0; at--) {
          const flow = { input: values[at], output: values[at + 1], slopes };
          passes[at].learn?.(flow);
          if (at > 0 || toInputs) slopes = passes[at].backward(flow);
        }
        if (toInputs) results.set(this.maker.numbersOf(slopes), first * inputs);
      });
      first += count;
    }
    this.release(chain);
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

  private release(chain: number): void {
    this.tf.dispose(this.kept.get(chain));
    this.kept.delete(chain);
  }

  private forget(chain: number): void {
    for (const { held } of this.passes.get(chain) ?? []) this.tf.dispose(held);
    this.passes.delete(chain);
  }
}
