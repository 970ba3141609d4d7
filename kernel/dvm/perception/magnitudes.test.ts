import { expect, test } from '@jest/globals';
import { modelOf } from '../../../test/support/models.ts';
import { parse, run } from '../../index.ts';
import { newPerceiver } from '../../learning/perception/design.ts';
import { Random } from '../../learning/random.ts';

const random = new Random(1);
const program = parse(`#define N 1
  float x[N][64]; int y[N];
  void main() { for (int i = 0; i < N; i++) y[i] = ??(x[i], 0..1); }`);

/** Mostly dark, with a brightest pixel of `peak`. */
function picture(peak: number): number[] {
  return Array.from({ length: 64 }, (_, at) => (at % 8 ? 0 : peak * (at ? random.fraction() : 1)));
}

/** The peaks are those of the examples. */
function noticesOf(peaks: number[], x: number[][]): string[] {
  const hole = { observed: ['x[i]'], shapes: [[64]], layers: [], decisions: [] };
  const sample = peaks.map((peak) => ({
    data: [{ address: 0, numbers: picture(peak) }],
    observed: [0],
  }));
  const model = modelOf(program, newPerceiver(hole, [0, 1], sample, [undefined], random));
  return run(program, { model, input: { x } }).notices.map(({ message }) => message);
}

test.each([
  [255, 1],
  [1, 255],
])('a network that was trained up to %i says once that it is given up to %i', (known, given) => {
  expect(noticesOf([known, 0, known / 2], [given, 0, 0, given, known].map(picture))).toEqual([
    expect.stringContaining(
      `x[i] with numbers from 0 to ${given}, but its examples had 0 to ${known},`,
    ),
  ]);
});

test.each([
  ['blank pictures', [255], [picture(0), picture(0).fill(1)]],
  ['pictures as faint as an example', [255, 2], [picture(1)]],
  ['somewhat brighter pictures', [100], [picture(255)]],
  ['one faint picture among others', [255], [1, 255, 200].map(picture)],
  ['one outlier', [255], [picture(255).with(1, -9999)]],
])('it says nothing of %s', (_, peaks, x) => {
  expect(noticesOf(peaks, x)).toEqual([]);
});
