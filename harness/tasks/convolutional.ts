// A recursive convolutional code: the message times (1 + D + D³) / (1 + D² + D³), modulo 2.
import { bits } from './draw.ts';
import type { Task } from './task.ts';

export const convolutional: Task = {
  name: 'convolutional',
  train: { examples: 256, lengths: [6, 8, 10] },
  test: { examples: 32, lengths: [128] },
  example(random, length) {
    const message = bits(random, length);
    const sent: number[] = [];
    for (let time = 0; time < length; time++) {
      const ago = (signal: number[], delay: number): number => signal[time - delay] ?? 0;
      sent.push(message[time] ^ ago(message, 1) ^ ago(message, 3) ^ ago(sent, 2) ^ ago(sent, 3));
    }
    return { input: { message }, output: { sent } };
  },
};
