// What passes between the thread that trains and those that hold TensorFlow.js.
import type { MessagePort } from 'node:worker_threads';
import type { Backend } from '../../tensorflow.ts';
import type { Plan } from './plan.ts';

/** Rows of numbers for one chain, end to end. Rows that have `slopes` add to the gradient. */
export interface Rows {
  readonly chain: number;
  readonly inputs: Float32Array;
  readonly slopes?: Float32Array;
  /** Whether the slopes by the inputs are wanted in return. Rows without slopes return their outputs. */
  readonly toInputs?: boolean;
}

export type Order =
  | { readonly kind: 'run'; readonly batches: readonly Rows[] }
  | { readonly kind: 'step'; readonly rate: number; readonly steps: ReadonlyMap<number, number> }
  | { readonly kind: 'reload' };

/** A shard's answer to an order, with the rows that came of each batch. */
export interface Reply {
  readonly backend: Backend;
  readonly results: readonly Float32Array[];
}

export interface ShardData {
  readonly plan: Plan;
  readonly shard: number;
  readonly port: MessagePort;
  /** Its one cell counts the orders that the shards have carried out between them, or is negative once one has died. */
  readonly done: Int32Array;
}
