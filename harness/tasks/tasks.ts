import { add } from './add.ts';
import { sort } from './sort.ts';
import type { Task } from './task.ts';

/** One for each folder of `datasets/`. */
export const TASKS: readonly Task[] = [sort, add];
