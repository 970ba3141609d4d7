// Beaufort's cipher, key minus letter, where the message itself continues the key.
import { integers } from './draw.ts';
import type { Task } from './task.ts';

const LETTERS = 26;

export const autokey: Task = {
  name: 'autokey',
  train: { examples: 64, lengths: [4, 5] },
  test: { examples: 32, lengths: [64] },
  example(random, length) {
    const keys = integers(random, length + 1, 0, LETTERS - 1);
    const plain = keys.slice(1);
    const cipher = plain.map((letter, place) => (keys[place] - letter + LETTERS) % LETTERS);
    return { input: { key: keys[0], plain }, output: { cipher } };
  },
};
