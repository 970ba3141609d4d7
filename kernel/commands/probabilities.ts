// What `run --probabilities` adds.
import { counted, percent } from '../diagnostics/diagnostics.ts';
import type { Program } from '../dvm/program.ts';
import type { RunOptions } from '../dvm/run.ts';
import type { Shaped } from '../examples/example.ts';
import { type Chance, probabilities } from '../learning/perception/probabilities.ts';

function linesOf(name: string, cells: Shaped<Chance[]>): string[] {
  if (Array.isArray(cells[0])) {
    return (cells as Chance[][]).flatMap((inner, at) => linesOf(`${name}[${at}]`, inner));
  }
  // Rounded down, but a sum that is 1 but for rounding is 100%.
  const each = (cells as Chance[]).map(
    ({ value, probability }) => `${value} (${percent(probability + 1e-12)})`,
  );
  return [`${name}: ${each.join(', ')}`];
}

export function chancesIn(
  program: Program,
  options: RunOptions,
): { report: object; lines: string[] } {
  const { outputs, samples } = probabilities(program, options);
  const lines = Object.entries(outputs).flatMap(([name, cells]) => linesOf(name, cells));
  if (samples) {
    lines.push(
      `these are shares of ${counted(samples, 'random run')}, since there are too many ways to add up`,
    );
  }
  return { report: { probabilities: outputs, samples }, lines };
}
