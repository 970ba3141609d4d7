// Fashion-MNIST (Xiao, Rasul and Vollgraf, 2017) as Debian installs it, with its ten kinds standing for digits.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { range } from 'd3-array';
import type { Example } from '../../../kernel/index.ts';
import { columnSum } from '../../tasks/add.ts';

export const FASHION_MNIST = '/usr/share/datasets/fashion-mnist';

/** Bytes before the first label. */
const HEADER = 8;

export function filesOf(part: 'train' | 't10k'): { pictures: string; labels: string } {
  return {
    pictures: join(FASHION_MNIST, `${part}-images-idx3-ubyte.gz`),
    labels: join(FASHION_MNIST, `${part}-labels-idx1-ubyte.gz`),
  };
}

export function labelled(part: 'train' | 't10k'): { picture: string; label: number }[] {
  const { pictures, labels } = filesOf(part);
  const all = gunzipSync(readFileSync(labels)).subarray(HEADER);
  return Array.from(all, (label, at) => ({ picture: `${pictures}#${at}`, label }));
}

/** For sum.hncp, with numbers of so many digits. Each picture is used once. */
export function sumsOf(all: ReturnType<typeof labelled>, digits: number): Example[] {
  return range(0, all.length - 2 * digits + 1, 2 * digits).map((first) => {
    const [x, y] = [first, first + digits].map((start) => all.slice(start, start + digits));
    const [xs, ys] = [x, y].map((some) => some.map(({ label }) => label));
    const input = { x: x.map(({ picture }) => picture), y: y.map(({ picture }) => picture) };
    return { input, output: columnSum(xs, ys) };
  });
}
