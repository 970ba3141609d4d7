// Everyday C with unknown constants: a device's checksum or a price list, from what it was seen to do.
import type { Random } from '../../../kernel/index.ts';
import { between, digits, integers } from '../draw.ts';
import type { Task } from '../task.ts';

const crc16: Task = {
  name: 'crc16',
  sketch: 'crc16',
  train: { examples: 40, lengths: [1, 2, 3, 6] },
  test: { examples: 100, lengths: [64] },
  example(random, length) {
    const frame = integers(random, length, 0, 255);
    let remainder = 0x1d0f;
    for (const byte of frame) {
      for (let bit = 7; bit >= 0; bit--) {
        const feedback = ((remainder >> 15) ^ (byte >> bit)) & 1;
        remainder = ((remainder << 1) & 0xffff) ^ (feedback * 0x3d65);
      }
    }
    return { input: { frame }, output: { check: remainder ^ 0xa55a } };
  },
};

const adler: Task = {
  name: 'adler',
  sketch: 'adler',
  train: { examples: 40, lengths: [4, 40] },
  test: { examples: 100, lengths: [1000] },
  example(random, length) {
    const data = integers(random, length, 0, 255);
    const low = data.reduce((sum, byte) => sum + byte, 1);
    const high = data.reduce((sum, byte, at) => sum + (length - at) * byte, length);
    return { input: { data }, output: { check: (high % 65521) * 2 ** 16 + (low % 65521) } };
  },
};

const generator: Task = {
  name: 'generator',
  sketch: 'generator',
  train: { examples: 8, lengths: [3] },
  test: { examples: 100, lengths: [50] },
  example(random, length) {
    const states = [BigInt(random.below(2 ** 32))];
    while (states.length <= length) {
      states.push((states.at(-1)! * 22695477n + 2531011n) % 2n ** 32n);
    }
    const [seed, ...drawn] = states.map(Number);
    return { input: { seed, N: length }, output: { drawn } };
  },
};

const SINGLE_NUMBERS = {
  train: { examples: 200, lengths: [1] },
  test: { examples: 100, lengths: [1] },
};

const sensor: Task = {
  name: 'sensor',
  sketch: 'sensor',
  ...SINGLE_NUMBERS,
  example(random) {
    const raw = random.below(4096);
    return { input: { raw }, output: { degrees: Math.floor((165 * raw) / 1024) - 40 } };
  },
};

const tariff: Task = {
  name: 'tariff',
  sketch: 'tariff',
  ...SINGLE_NUMBERS,
  example(random) {
    const income = between(random, 0, 90000);
    const above = (limit: number): number => Math.max(0, income - limit);
    const hundredths = 19 * above(12570) + (42 - 19) * above(50270);
    return { input: { income }, output: { due: Math.floor(hundredths / 100) } };
  },
};

/** A decimal number, in which up to two characters have been put in or typed over. */
function mistyped(random: Random, mostDigits: number): string {
  const numeral = (): string => digits(random, between(random, 1, mostDigits)).join('');
  const sign = random.pick(['-', '', '']);
  const characters = [...(sign + numeral() + (random.below(2) === 0 ? `.${numeral()}` : ''))];
  for (let slips = random.below(3); slips > 0; slips--) {
    const at = between(random, 0, characters.length);
    characters.splice(at, random.below(2), random.pick([...'7..--x']));
  }
  return characters.join('');
}

const decimal: Task = {
  name: 'decimal',
  sketch: 'decimal',
  train: { examples: 2000, lengths: [1, 2, 4] },
  test: { examples: 100, lengths: [2, 12] },
  example(random, mostDigits) {
    const text = mistyped(random, mostDigits);
    return { input: { text }, output: { valid: Number(/^-?\d+(\.\d+)?$/.test(text)) } };
  },
};

export const CONSTANTS: readonly Task[] = [crc16, adler, generator, sensor, tariff, decimal];
