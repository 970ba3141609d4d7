// Tasks of the kinds that solvers and specialised learners are made for. Unlike those of `datasets/`
// they have no folder: several share a sketch, and their examples are only drawn.
import type { Task } from '../task.ts';
import { CONSTANTS } from './constants.ts';
import { FUNCTIONS } from './functions.ts';
import { MACHINES } from './machines.ts';

export const SUITES: Readonly<Record<string, readonly Task[]>> = {
  machines: MACHINES,
  functions: FUNCTIONS,
  constants: CONSTANTS,
};

export const SUITE_TASKS: readonly Task[] = Object.values(SUITES).flat();
