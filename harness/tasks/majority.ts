// Which of three candidates has more than half of the votes. One always has, narrowly.
import { naturals, shuffled } from './draw.ts';
import type { Task } from './task.ts';

export const majority: Task = {
  name: 'majority',
  train: { examples: 256, lengths: [3, 5, 7, 9] },
  test: { examples: 32, lengths: [63, 64] },
  example(random, length, purpose) {
    const names = naturals(purpose === 'test' ? 100 : 5);
    const [winner, ...rivals] = shuffled(random, names).slice(0, 3);
    const cast = naturals(length).map((voter) =>
      voter <= length / 2 ? winner : rivals[random.below(rivals.length)],
    );
    return { input: { votes: shuffled(random, cast) }, output: { winner } };
  },
};
