// A benchmark gives a ratio to a peer measured in the same run, since times alone say more about
// the machine than about us.
import { printColumns } from '../columns.ts';

/** Costs, so less is better. */
export interface Measurement {
  readonly ours: number;
  readonly peer: number;
  /** What the same measurement gives for something that does no work, if that is worth knowing. */
  readonly floor?: number;
}

export interface Benchmark {
  readonly name: string;
  readonly peerName: string;
  readonly unit: string;
  /** The greatest ratio of ours to the peer's that is good enough, and the one to aim for. */
  readonly target?: number;
  readonly goal?: number;
  measure(): Measurement | Promise<Measurement>;
}

export interface Result extends Omit<Benchmark, 'measure'>, Measurement {
  readonly ratio: number;
  /** None without a target. */
  readonly verdict?: 'goal met' | 'met' | 'missed' | 'floor too high';
}

function verdictOf(
  { target, goal = -Infinity }: Benchmark,
  { ours, peer, floor = 0 }: Measurement,
): Result['verdict'] {
  if (target === undefined) return undefined;
  if (ours / peer <= target) return ours / peer <= goal ? 'goal met' : 'met';
  return floor / peer <= target ? 'missed' : 'floor too high';
}

export async function resultOf(benchmark: Benchmark): Promise<Result> {
  const { name, peerName, unit, target, goal } = benchmark;
  const measurement = await benchmark.measure();
  const { ours, peer, floor } = measurement;
  const verdict = verdictOf(benchmark, measurement);
  return { name, unit, ours, peerName, peer, floor, ratio: ours / peer, target, goal, verdict };
}

const rounded = (value: number): number => Number(value.toPrecision(3));

/** A small ratio reads better as a fraction: 1/50. */
function printRatio(ratio: number | undefined): string {
  if (ratio === undefined) return '';
  return ratio > 0 && ratio <= 0.1 ? `1/${rounded(1 / ratio)}` : `${Number(ratio.toFixed(2))}`;
}

export function printResults(results: readonly Result[]): string {
  const rows = results.map(({ name, unit, ours, peerName, peer, floor, verdict = '', ...rest }) => {
    const cost = (value?: number): string =>
      value === undefined ? '' : `${rounded(value)} ${unit}`;
    const ratios = [rest.ratio, rest.target, rest.goal].map(printRatio);
    return [name, cost(ours), `${cost(peer)} (${peerName})`, cost(floor), ...ratios, verdict];
  });
  return printColumns([
    ['benchmark', 'ours', 'peer', 'floor', 'ratio', 'target', 'goal', 'verdict'],
    ...rows,
  ]);
}
