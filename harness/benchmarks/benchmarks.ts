import type { Benchmark } from './benchmark.ts';
import { KERNEL_BENCHMARKS } from './jupyter/kernel.ts';

export const BENCHMARKS: readonly Benchmark[] = [...KERNEL_BENCHMARKS];
