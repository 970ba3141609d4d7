// A process that judges or shrinks what its parent sends, so that nothing under test can end the parent.
import { Worker } from 'node:worker_threads';
import { judge, type Judgement, type Sample } from './judge.ts';
import { shrink } from './shrink/shrink.ts';

export interface Order {
  readonly samples: readonly Sample[];
  readonly names: readonly string[];
  /** The way or check whose disagreement about the one sample is to be shrunk first. */
  readonly shrinksFor?: string;
}

async function perform({ samples, names, shrinksFor }: Order): Promise<Judgement[]> {
  return judge(shrinksFor ? [await shrink(samples[0], shrinksFor)] : samples, names);
}

new Worker(new URL('../jobs/watchdog.js', import.meta.url));
process.on('message', (order: Order) => {
  void perform(order).then((judgements) => process.send!(judgements));
});
