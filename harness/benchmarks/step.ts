// One update on all the examples, by the soft engine and by the paper's dense one.
import { DenseTrainer, parse } from '../../kernel/index.ts';
import { SoftTrainer } from '../../kernel/internal.ts';
import { sort } from '../tasks/sort.ts';
import { drawExamples, sketchOf } from '../tasks/task.ts';
import type { Benchmark } from './benchmark.ts';
import { millisecondsOf } from './timing.ts';

/** The first of them records the circuit that the others replay, so it counts in the mean. */
const SOFT_STEPS = 50;

export const STEP_BENCHMARK: Benchmark = {
  name: 'train-step',
  peerName: 'the dense engine',
  unit: 'ms',
  target: 1 / 1000,
  async measure() {
    const program = parse(sketchOf(sort));
    const examples = drawExamples(sort, 'train', 1, { ...sort.train, lengths: [8] });
    const soft = new SoftTrainer(program, examples);
    const all = await millisecondsOf(() => {
      for (let step = 0; step < SOFT_STEPS; step++) soft.step();
    });
    const dense = await DenseTrainer.create(program, examples);
    const peer = await millisecondsOf(() => dense.step());
    dense.dispose();
    return { ours: all / SOFT_STEPS, peer };
  },
};
