// One generation of Conway's Game of Life, on a torus whose side is `length`.
import { bits } from './draw.ts';
import type { Task } from './task.ts';

function around<Item>(ring: readonly Item[], place: number): Item[] {
  return [-1, 0, 1].map((offset) => ring[(place + offset + ring.length) % ring.length]);
}

export const life: Task = {
  name: 'life',
  train: { examples: 40, lengths: [5] },
  test: { examples: 32, lengths: [12] },
  example(random, length) {
    const grid = Array.from({ length }, () => bits(random, length));
    const next = grid.map((row, y) =>
      row.map((cell, x) => {
        const block = around(grid, y).flatMap((cells) => around(cells, x));
        const living = block.filter((member) => member === 1).length;
        return living === 4 ? cell : Number(living === 3);
      }),
    );
    return { input: { grid }, output: { next } };
  },
};
