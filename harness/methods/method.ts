// A method is a way to learn a task from examples. Experiments compare methods through this alone.
import type { Example } from '../../kernel/index.ts';
import type { Task } from '../tasks/task.ts';

/** What a method has learned: it says how many of these examples it gets wholly right. */
export type Learned = (examples: readonly Example[]) => number;

export interface Method {
  readonly name: string;
  /** The same arguments must give the same result. */
  learn(task: Task, examples: readonly Example[], seed: number): Learned;
}
