// A state is one path that a run may be taking. States split where something uncertain is tested, and
// are merged where they meet again.
import { type Node, ONE, type Recorder } from './circuit.ts';
import { Mixture, softOrCertain, type Source, spread, type Value } from './values.ts';

export interface State {
  /** The probability that the run comes this way. */
  weight: Node;
  /** The globals, and then the frame of each call in progress. */
  cells: Value[];
  /** Backward jumps and calls so far, on the shortest of the paths that were merged into it. */
  turns: number;
}

/** Some of the combinations of a joint's sources, each with a weight. */
export interface Share {
  readonly combinations: number[];
  readonly weights: Node[];
}

/**
 * One state for each share, in which every cell that depends on `sources` is conditioned on the outcome
 * lying in that share. The shares' weights times `scale` are probabilities. `state` is used up.
 */
export function split(
  recorder: Recorder,
  state: State,
  sources: readonly Source[],
  scale: Node,
  shares: readonly Share[],
): State[] {
  const dependents: { address: number; column: readonly number[] }[] = [];
  const isTested = (source: Source): boolean => sources.includes(source);
  for (let address = 0; sources.length > 0 && address < state.cells.length; address++) {
    const cell = state.cells[address];
    if (typeof cell !== 'number' && cell.sources.every(isTested)) {
      dependents.push({ address, column: spread(cell, sources) });
    }
  }
  const before = recorder.product(state.weight, scale);
  return shares.map(({ combinations, weights }, index) => {
    const cells = index === shares.length - 1 ? state.cells : state.cells.slice();
    const mass = recorder.sum(weights);
    const posterior = [{ weights, scale: weights.length > 1 ? recorder.reciprocal(mass) : ONE }];
    for (const { address, column } of dependents) {
      const values =
        combinations.length === column.length ? column : combinations.map((at) => column[at]);
      cells[address] = softOrCertain(posterior, values);
    }
    return { weight: recorder.product(before, mass), cells, turns: state.turns };
  });
}

/**
 * One state for several that are at the same place. Each cell on which they differ becomes the
 * mixture of its values, weighted by the states; how those cells depended on each other is forgotten.
 */
export function merge(recorder: Recorder, states: readonly State[]): State {
  if (states.length === 1) return states[0];
  const weight = recorder.sum(states.map((state) => state.weight));
  const perWeight = recorder.reciprocal(weight);
  const shares = states.map((state) => recorder.product(state.weight, perWeight));
  const { cells } = states[0];
  for (let address = 0; address < cells.length; address++) {
    let same = 1;
    while (same < states.length && states[same].cells[address] === cells[address]) same++;
    if (same === states.length) continue;
    const mixture = new Mixture(recorder);
    for (let index = 0; index < states.length; index++) {
      mixture.add(states[index].cells[address], shares[index]);
    }
    cells[address] = mixture.finish();
  }
  // It takes the fewest turns of any path, or one long and unlikely path would use up the turns of all.
  const turns = states.reduce((fewest, state) => Math.min(fewest, state.turns), Infinity);
  return { weight, cells, turns };
}

/** The most states that are kept apart at one place. Beyond that, the least likely are merged. */
const MOST_STATES = 64;

/** Merges the states that agree on the cells at `steering`, where uncertain agrees with uncertain. */
export function mergeAlike(
  recorder: Recorder,
  states: readonly State[],
  steering: readonly number[],
): State[] {
  const disputed = steering.filter((address) =>
    states.some(({ cells }) => cells[address] !== states[0].cells[address]),
  );
  if (disputed.length === 0) return [merge(recorder, states)];
  const groups = new Map<string, State[]>();
  for (const state of states) {
    const values = disputed.map((address) => state.cells[address]);
    const key = values.map((value) => (typeof value === 'number' ? value : '?')).join();
    const group = groups.get(key);
    if (group) group.push(state);
    else groups.set(key, [state]);
  }
  const apart = [...groups.values()].map((group) => merge(recorder, group));
  if (apart.length <= MOST_STATES) return apart;
  recorder.isCrowded = true;
  apart.sort((first, second) => recorder.values[second.weight] - recorder.values[first.weight]);
  const lightest = apart.splice(MOST_STATES - 1);
  return [...apart, merge(recorder, lightest)];
}
