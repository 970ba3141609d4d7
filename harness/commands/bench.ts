// `harness bench`: measures us beside our peers.
import { command, UsageError } from '../../kernel/internal.ts';
import { printResults, type Result, resultOf } from '../benchmarks/benchmark.ts';
import { BENCHMARKS } from '../benchmarks/benchmarks.ts';

export const benchCommand = command({
  name: 'bench',
  summary: 'Measure speed and memory, each as a ratio to a peer',
  options: {
    only: {
      type: 'string',
      requiresArg: true,
      describe: 'Run only the benchmarks whose names contain one of these, separated by commas',
    },
  },
  async perform({ only = '' }, workspace) {
    const parts = only.split(',');
    const unknown = parts.find((part) => !BENCHMARKS.some(({ name }) => name.includes(part)));
    if (unknown !== undefined) {
      const words = new Set(BENCHMARKS.flatMap(({ name }) => name.split('-')));
      const hint = `their names are made of ${[...words].join(', ')}`;
      throw new UsageError({ message: `no benchmark has '${unknown}' in its name`, hint });
    }
    const chosen = BENCHMARKS.filter(({ name }) => parts.some((part) => name.includes(part)));
    const results: Result[] = [];
    for (const benchmark of chosen) {
      workspace.progress({ fraction: results.length / chosen.length, text: benchmark.name });
      results.push(await resultOf(benchmark));
    }
    return { report: { benchmarks: results }, text: printResults(results) };
  },
});
