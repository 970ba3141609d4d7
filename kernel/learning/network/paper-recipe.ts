// The recipe of `--learner paper`: one-hot networks of a fixed shape, with weight decay.
import type { Recipe } from './descent.ts';
import { OneHotNetwork } from './one-hot-network.ts';
import { Student } from './student.ts';

/** The weight decay. Like a prior it counts for less among more examples, but it must not drown a few. */
const DECAY = { most: 0.5, perExample: 8e-3 };

/** The first fit only memorises. The long weight decay afterwards finds what generalises. */
const SETTLING_STEPS = 400;

export const PAPER_RECIPE: Recipe = {
  settling: ({ budget, work }, unseenShare) => ({
    steps: unseenShare > 0 ? SETTLING_STEPS : 0,
    work: budget - work,
  }),
  begin(problem, random) {
    const { holes } = problem.executable.ir;
    const networkFor = (hole: number, scoreCount: number): OneHotNetwork =>
      new OneHotNetwork(holes[hole], scoreCount, random);
    const penalty = Math.min(DECAY.most, DECAY.perExample * problem.examples.length);
    return { student: new Student(problem, penalty, networkFor) };
  },
};
