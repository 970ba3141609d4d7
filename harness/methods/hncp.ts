// The task's sketch, filled by the library's default learner.
import { evaluate, parse, train } from '../../kernel/index.ts';
import { sketchOf } from '../tasks/task.ts';
import type { Method } from './method.ts';

export const hncp: Method = {
  name: 'hncp',
  learn(task, examples, seed) {
    const program = parse(sketchOf(task));
    const { model } = train(program, examples, { seed });
    return (tests) => evaluate(program, tests, { model }).correct;
  },
};
