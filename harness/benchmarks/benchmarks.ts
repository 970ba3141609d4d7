import type { Benchmark } from './benchmark.ts';
import { EXTRACTION_BENCHMARKS } from './extraction.ts';
import { INTERFACE_BENCHMARKS } from './interfaces.ts';
import { KERNEL_BENCHMARKS } from './jupyter/kernel.ts';
import { NATIVE_BENCHMARKS } from './native.ts';
import { RUNNING_BENCHMARKS } from './running.ts';
import { START_UP_BENCHMARKS } from './start-up.ts';
import { STEP_BENCHMARK } from './step.ts';
import { TESTGEN_BENCHMARKS } from './testgen.ts';
import { TRAINING_BENCHMARKS } from './training.ts';

export const BENCHMARKS: readonly Benchmark[] = [
  ...TRAINING_BENCHMARKS,
  STEP_BENCHMARK,
  ...RUNNING_BENCHMARKS,
  ...START_UP_BENCHMARKS,
  ...KERNEL_BENCHMARKS,
  ...INTERFACE_BENCHMARKS,
  ...TESTGEN_BENCHMARKS,
  ...EXTRACTION_BENCHMARKS,
  ...NATIVE_BENCHMARKS,
];
