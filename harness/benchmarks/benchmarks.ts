import type { Benchmark } from './benchmark.ts';
import { TRAIN_COMMAND } from './commands.ts';
import { KERNEL_BENCHMARKS } from './jupyter/kernel.ts';

export const BENCHMARKS: readonly Benchmark[] = [TRAIN_COMMAND, ...KERNEL_BENCHMARKS];
