// A method is a way to learn a task from examples. Experiments compare methods through this alone.
import type { Example } from '../../kernel/index.ts';
import type { Task } from '../tasks/task.ts';

/** Choices that a method leaves open, such as a layout or a number of steps. */
export type Settings = Readonly<Record<string, string | number | boolean>>;

export interface Lesson {
  readonly task: Task;
  readonly examples: readonly Example[];
  readonly seed: number;
  readonly settings: Settings;
}

export interface Learned {
  /** Whether training fitted its own examples. */
  readonly converged: boolean;
  /** How many of these examples it gets wholly right. */
  countCorrect(examples: readonly Example[]): number;
}

export interface Method {
  readonly name: string;
  /** If so, its results depend on how the backend rounds. */
  readonly usesTensorFlow: boolean;
  /** On one backend, the same lesson must give the same result. */
  learn(lesson: Lesson): Learned | Promise<Learned>;
}
