import { expect, test } from '@jest/globals';
import { deviation } from 'd3-array';
import type { HoleShape } from '../../core/holes.ts';
import { countIn } from '../../dvm/data.ts';
import { highest } from '../../dvm/model/network.ts';
import { scoresOf } from '../../dvm/perception/forward.ts';
import { scaledInput } from '../../dvm/perception/inputs.ts';
import type { ValueEncoder } from '../../dvm/perception/perception.ts';
import { type Asked, Networks } from '../../dvm/perception/tensors/networks.ts';
import { Random } from '../random.ts';
import { costOf, newPerceiver } from './design.ts';
import { BATCH, rateAt } from './schedule.ts';

/** A shape of `undefined` stands for an integer. */
function holeOf(shapes: (number[] | undefined)[], rest: Partial<HoleShape> = {}): HoleShape {
  return {
    observed: shapes.map((_, at) => `v${at}`),
    types: shapes.map((shape) => (shape ? 'float' : 'int')),
    shapes: shapes.map((shape) => shape ?? []),
    layers: [],
    decisions: [],
    ...rest,
  };
}

function question(numbers: ArrayLike<number>, observed = [0]): Asked {
  return { data: [{ address: 0, numbers }], observed };
}

test.each([
  [[]],
  [[4]],
  [[3, 3]],
  [[8, 8]],
  [[9, 40]],
  [[28, 28]],
  [[3, 32, 32]],
  [[64, 64, 3]],
  [[2, 3, 4, 5]],
])('an array of lengths %j starts with nearly even odds', (shape) => {
  const random = new Random(1);
  const sample = Array.from({ length: 5 }, () =>
    question(Array.from({ length: countIn(shape) }, () => 1000 + random.around(255))),
  );
  const perceiver = newPerceiver(holeOf([shape]), [0, 1, 2], sample, [undefined], random);
  const scores = scoresOf(perceiver, sample[0].data, [0]);
  expect(scores).toHaveLength(3);
  expect(Math.max(...scores) - Math.min(...scores)).toBeLessThan(0.5);
  expect(new Set(scores).size).toBe(3);
});

test('arrays of one shape share an encoder, and an integer of few values has an input for each', () => {
  const hole = holeOf([[9, 9], undefined, [9, 9], [], [], undefined]);
  const ranges = [undefined, { low: 1, high: 4 }, undefined, undefined, undefined];
  const { uses, encoders } = newPerceiver(
    hole,
    [0, 1],
    [question(new Uint8Array(164), [0, 2, 81, 162, 163, 500])],
    [...ranges, { low: 0, high: 999 }],
    new Random(1),
  );
  expect(uses).toEqual([0, 1, 0, 2, 3, 4]);
  expect(encoders.map(({ extent }) => countIn(extent))).toEqual([81, 4, 1, 1, 1]);
});

test('a transform gives just its layers, and then the scores', () => {
  const hole = holeOf([[10, 12]], {
    pictureLayers: [
      { kind: 'conv', channels: 4, size: 3 },
      { kind: 'pool', size: 2 },
    ],
    layers: [{ kind: 'linear', width: 6 }, { kind: 'tanh' }],
  });
  const perceiver = newPerceiver(hole, [0, 1], [], [undefined], new Random(1));
  const kinds = [...perceiver.encoders[0].stages, ...perceiver.head].map(({ kind }) => kind);
  expect(kinds).toEqual(['conv', 'pool', 'linear', 'tanh', 'linear']);
  expect(costOf(perceiver)).toBe(8 * 10 * 4 * 9 + 4 * 5 * 4 * 6 + 6 * 2);
});

test('each measurement is scaled by its own spread, unless it seldom varies', () => {
  const rows = Array.from({ length: 1000 }, (_, at) => [1e6 + (at % 2), (at % 2) / 1e3, +!at, 7]);
  const sample = rows.map((row) => question(row));
  const { encoders } = newPerceiver(holeOf([[4]]), [0, 1], sample, [undefined], new Random(1));
  expect([...scaledInput(encoders[0], sample[0].data, 0, new Float32Array(4))]).toEqual(
    [-1, -1, 8 - 16 / 6, 0].map((each) => expect.closeTo(each, 3)),
  );
});

function encoderFor(shape: number[], arrays: number[][]): ValueEncoder {
  const sample = arrays.map((array) => question(array));
  return newPerceiver(holeOf([shape]), [0, 1], sample, [undefined], new Random(1)).encoders[0];
}

test.each([1000, 20])(
  'a marker in one row of %i changes no scale, and goes in bounded',
  (every) => {
    const random = new Random(1);
    const rows = Array.from({ length: 1000 }, (_, at) => [
      60 + random.around(20),
      at % 3,
      +(at % 30 === 7),
    ]);
    const marked = rows.map((row, at) => (at % every ? row : [-9999, 1e30, -9999]));
    const clean = rows.filter((_, at) => at % every);
    const encoder = encoderFor([3], marked);
    expect(encoder).toEqual(encoderFor([3], clean));
    expect([...scaledInput(encoder, question(marked[0]).data, 0, new Float32Array(3))]).toEqual(
      [-8, 8, -8].map((each) => expect.closeTo(each, 1)),
    );
  },
);

test.each<[string, number[], (random: Random) => number]>([
  ['readings that differ', [1], (random) => 500 + random.around(200)],
  ['white pixels', [8, 8], () => 255],
])('rare %s are no outliers', (_, shape, draw) => {
  const random = new Random(1);
  const arrays = Array.from({ length: 1000 }, () =>
    Array.from({ length: countIn(shape) }, () =>
      random.below(20) ? random.fraction() : draw(random),
    ),
  );
  expect(encoderFor(shape, arrays).scales[0] * deviation(arrays.flat())!).toBeCloseTo(1, 1);
});

test.each<[string, number[], (random: Random) => [number[], number]]>([
  [
    'which band a number lies in',
    [],
    (random) => {
      const number = random.fraction() * 300;
      return [[number + 5000], Math.floor(number / 100) % 2];
    },
  ],
  [
    'whether a stroke in noise lies or stands',
    [12, 12],
    (random) => {
      const [pixels, label] = [
        Array.from({ length: 144 }, () => random.below(99)),
        random.below(2),
      ];
      const start = 12 * random.below(8) + random.below(8);
      for (let at = 0; at < 5; at++) pixels[start + at * (label ? 12 : 1)] += 150;
      return [pixels, label];
    },
  ],
])('the default network and schedule learn %s', (_, shape, draw) => {
  const random = new Random(1);
  const batchOf = (length: number): [Asked[], number[]] => {
    const drawn = Array.from({ length }, () => draw(random));
    return [drawn.map(([numbers]) => question(numbers)), drawn.map(([, label]) => label)];
  };
  const [tests, answers] = batchOf(300);
  const perceiver = newPerceiver(holeOf([shape]), [0, 1], tests, [undefined], random);
  const networks = new Networks([perceiver]);
  for (let step = 0; step < 200; step++) {
    const [questions, labels] = batchOf(BATCH);
    const odds = networks.scores(0, questions, true).map(Math.exp);
    const slopes = odds.map((x, at) => x / (x + odds[at ^ 1]) - +(labels[at >> 1] === at % 2));
    networks.backward(0, slopes, true);
    networks.step(rateAt(step / 200));
  }
  const scores = networks.scores(0, tests);
  networks.close();
  const right = answers.filter((answer, at) => highest(scores, 2 * at, 2) === answer);
  expect(right.length).toBeGreaterThan(290);
});
