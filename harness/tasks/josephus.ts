// Count round a ring of `length` people, dropping every `step`th, until one is left.
import { between, naturals } from './draw.ts';
import type { Task } from './task.ts';

export const josephus: Task = {
  name: 'josephus',
  train: { examples: 128, lengths: [2, 3, 4, 5, 6, 7, 8, 9] },
  test: { examples: 32, lengths: [41, 64] },
  example(random, length, purpose) {
    const step = between(random, 1, purpose === 'test' ? 99 : 12);
    const ring = naturals(length);
    while (ring.length > 1) {
      const passedOver = ring.splice(0, (step - 1) % ring.length);
      ring.shift();
      ring.push(...passedOver);
    }
    return { input: { people: length, step }, output: { survivor: ring[0] } };
  },
};
