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
  /** The greatest ratio of ours to the peer's that is good enough. */
  readonly target: number;
  measure(): Measurement | Promise<Measurement>;
}

export interface Result extends Omit<Benchmark, 'measure'>, Measurement {
  readonly ratio: number;
  readonly verdict: 'met' | 'missed' | 'floor too high';
}

export async function resultOf(benchmark: Benchmark): Promise<Result> {
  const { name, peerName, unit, target } = benchmark;
  const { ours, peer, floor } = await benchmark.measure();
  const isPossible = (floor ?? 0) / peer <= target;
  const ratio = ours / peer;
  const verdict = ratio <= target ? 'met' : isPossible ? 'missed' : 'floor too high';
  return { name, unit, ours, peerName, peer, floor, ratio, target, verdict };
}

export function printResults(results: readonly Result[]): string {
  const rows = results.map(
    ({ name, unit, ours, peerName, peer, floor, ratio, target, verdict }) => {
      const cost = (value?: number): string =>
        value === undefined ? '' : `${Number(value.toPrecision(3))} ${unit}`;
      const peerCost = `${cost(peer)} (${peerName})`;
      return [name, cost(ours), peerCost, cost(floor), ratio.toFixed(2), String(target), verdict];
    },
  );
  return printColumns([
    ['benchmark', 'ours', 'peer', 'floor', 'ratio', 'target', 'verdict'],
    ...rows,
  ]);
}
