// The program of a shard's thread. Nothing imports it: threads.ts starts it by its path.
import { workerData } from 'node:worker_threads';
import { loadTensorFlow } from '../../tensorflow.ts';
import type { Order, Reply, ShardData } from './orders.ts';
import { SHARDS } from './plan.ts';
import { Shard } from './shard.ts';

const { plan, shard: position, port, done } = workerData as ShardData;
const { tf, backend } = await loadTensorFlow();
const shard = new Shard(tf, plan, position);

let taken = 0;
port.on('message', (order: Order) => {
  // No shard starts an order until all have finished the one before, so a step sees whole gradients.
  for (let seen; (seen = Atomics.load(done, 0)) < taken * SHARDS;) Atomics.wait(done, 0, seen);
  taken++;
  const reply: Reply = { backend, results: shard.carryOut(order) };
  port.postMessage(reply);
  Atomics.add(done, 0, 1);
  Atomics.notify(done, 0);
});
