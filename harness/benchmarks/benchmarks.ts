import { SUITES } from '../tasks/suites/suites.ts';
import type { Benchmark } from './benchmark.ts';
import { EXTRACTION_BENCHMARKS } from './extraction.ts';
import { INTERFACE_BENCHMARKS } from './interfaces.ts';
import { KERNEL_BENCHMARKS } from './jupyter/kernel.ts';
import { NATIVE_BENCHMARKS } from './native.ts';
import { PICTURE_BENCHMARKS } from './pictures/passes.ts';
import { RUNNING_BENCHMARKS } from './running.ts';
import { beside } from './solvers/contest.ts';
import { CVC5 } from './solvers/cvc5.ts';
import { Z3 } from './solvers/z3.ts';
import { START_UP_BENCHMARKS } from './start-up.ts';
import { STEP_BENCHMARK } from './step.ts';
import { TESTGEN_BENCHMARKS } from './testgen.ts';
import { TRAINING_BENCHMARKS } from './training.ts';

export const BENCHMARKS: readonly Benchmark[] = [
  ...TRAINING_BENCHMARKS,
  STEP_BENCHMARK,
  ...beside(Z3, SUITES.machines),
  ...beside(CVC5, SUITES.functions),
  ...PICTURE_BENCHMARKS,
  ...RUNNING_BENCHMARKS,
  ...START_UP_BENCHMARKS,
  ...KERNEL_BENCHMARKS,
  ...INTERFACE_BENCHMARKS,
  ...TESTGEN_BENCHMARKS,
  ...EXTRACTION_BENCHMARKS,
  ...NATIVE_BENCHMARKS,
];
