import { expect, test } from '@jest/globals';
import { range, sum } from 'd3-array';
import { parse as parseNpy } from 'npyjs';
import { digitFiles } from './digits.ts';

const files = digitFiles(1);
const examplesIn = (part) => files.get(`${part}.jsonl`).trim().split('\n').map(JSON.parse);

function picturesIn(part) {
  const { data, shape } = parseNpy(files.get(`${part}.npy`).buffer);
  expect(shape.slice(1)).toEqual([28, 28]);
  return range(shape[0]).map((at) => data.subarray(784 * at, 784 * (at + 1)));
}

test('each picture is in one example, and no two are the same', () => {
  const all = ['train', 'test', 'largest'].flatMap((part) => {
    const pictures = picturesIn(part);
    const names = examplesIn(part).flatMap(({ input }) => Object.values(input).flat());
    expect(names).toEqual(pictures.map((_, at) => `${part}.npy#${at}`));
    return pictures.map((picture) => Buffer.from(picture).toString('base64'));
  });
  expect(new Set(all).size).toBe(all.length);
});

test('the pictures go with the sums: zeros are pale in the middle, and ones and twos are not', () => {
  const pictures = picturesIn('train');
  const middleOf = (total) => {
    const own = examplesIn('train').flatMap(({ output }, at) =>
      output.sum[0] + 10 * output.carry === total ? pictures.slice(2 * at, 2 * at + 2) : [],
    );
    return [14, 10].map((column) => sum(own, (each) => each[14 * 28 + column]) / own.length);
  };
  const [[hole, ring], [stem, beside]] = [middleOf(0), middleOf(2)];
  expect(hole).toBeGreaterThan(ring);
  expect(stem).toBeLessThan(Math.min(hole, beside));
});

test('the seed decides the files', () => {
  const isSame = (other) => Buffer.from(other.get('test.npy')).equals(files.get('test.npy'));
  expect([isSame(digitFiles(1)), isSame(digitFiles(2))]).toEqual([true, false]);
});
