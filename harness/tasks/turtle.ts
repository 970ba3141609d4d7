// Where a turtle ends that starts facing east. Each command is so many quarter turns to the left,
// and a step follows it.
import { integers } from './draw.ts';
import type { Task } from './task.ts';

export const turtle: Task = {
  name: 'turtle',
  train: { examples: 128, lengths: [3, 4, 5, 6] },
  test: { examples: 32, lengths: [64] },
  example(random, length) {
    const commands = integers(random, length, 0, 3);
    const stepsByHeading = [0, 0, 0, 0];
    let heading = 0;
    for (const turns of commands) {
      heading = (heading + turns) % 4;
      stepsByHeading[heading]++;
    }
    const [east, north, west, south] = stepsByHeading;
    return { input: { commands }, output: { x: east - west, y: north - south } };
  },
};
