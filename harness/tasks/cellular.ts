// Three generations of the elementary cellular automaton 110, on a ring.
import { bits } from './draw.ts';
import type { Task } from './task.ts';

const LIVING = new Set(['110', '101', '011', '010', '001']);

function generation(cells: readonly number[]): number[] {
  const ring = [cells.at(-1), ...cells, cells[0]].join('');
  return cells.map((_, place) => Number(LIVING.has(ring.slice(place, place + 3))));
}

export const cellular: Task = {
  name: 'cellular',
  train: { examples: 64, lengths: [8] },
  test: { examples: 32, lengths: [64] },
  example(random, length) {
    const cells = bits(random, length);
    return { input: { cells }, output: { cells: generation(generation(generation(cells))) } };
  },
};
