// The Levenshtein distance from a word of `length` letters to one about as long.
import { distance } from 'fastest-levenshtein';
import { between, integers } from './draw.ts';
import type { Task } from './task.ts';

export const editDistance: Task = {
  name: 'edit-distance',
  train: { examples: 256, lengths: [2, 3, 4] },
  test: { examples: 32, lengths: [24] },
  example(random, length, purpose) {
    const lastLetter = purpose === 'test' ? 7 : 3;
    const from = integers(random, length, 0, lastLetter);
    const to = integers(random, between(random, Math.ceil(length / 2), length + 1), 0, lastLetter);
    const text = (word: number[]): string => word.join('');
    return { input: { from, to }, output: { distance: distance(text(from), text(to)) } };
  },
};
