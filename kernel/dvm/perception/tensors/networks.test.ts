import { describe, expect, test } from '@jest/globals';
import { Random } from '../../../learning/random.ts';
import { countIn, type Data } from '../../data.ts';
import { scoresOf } from '../forward.ts';
import {
  type Extent,
  extentAfter,
  featuresOf,
  type Perceiver,
  type Stage,
  type ValueEncoder,
} from '../perception.ts';
import { type Asked, Networks } from './networks.ts';
import { withWeights } from './plan.ts';

const OUTCOMES = [3, 5, 8];

type Sketched =
  | { conv: [channels: number, size: number, stride: number] }
  | { linear: number }
  | { pool: number }
  | 'relu'
  | 'tanh'
  | 'sigmoid';

function numbers(length: number, random: Random, reach = 1): number[] {
  return Array.from({ length }, () => Math.fround(random.around(reach)));
}

function stagesOf(layers: Sketched[], extent: Extent, random: Random): Stage[] {
  const drawn = (inputs: number, outputs: number) => ({
    weights: numbers(inputs * outputs, random, 2 / Math.sqrt(inputs)),
    bias: numbers(outputs, random, 0.3),
  });
  const stageOf = (layer: Sketched): Stage => {
    if (typeof layer === 'string') return { kind: layer };
    if ('pool' in layer) return { kind: 'pool', size: layer.pool };
    if ('linear' in layer) return { kind: 'linear', ...drawn(countIn(extent), layer.linear) };
    const [channels, size, stride] = layer.conv;
    return { kind: 'conv', size, stride, ...drawn(size * size * extent[2], channels) };
  };
  return layers.map((layer) => {
    const stage = stageOf(layer);
    extent = extentAfter(extent, stage);
    return stage;
  });
}

interface Case {
  encoders: (Pick<ValueEncoder, 'extent' | 'range' | 'hasChannelsFirst'> & {
    layers: Sketched[];
  })[];
  uses: number[];
  head: Sketched[];
}

const CASES: Record<string, Case> = {
  'one picture': {
    encoders: [
      {
        extent: [11, 9, 1],
        layers: [{ conv: [3, 3, 1] }, { pool: 2 }, 'relu', { conv: [5, 2, 1] }, 'tanh'],
      },
    ],
    uses: [0],
    head: [],
  },
  strides: {
    encoders: [
      {
        extent: [10, 13, 2],
        hasChannelsFirst: true,
        layers: [{ conv: [3, 3, 2] }, 'tanh', { conv: [2, 2, 2] }, { conv: [1, 1, 1] }],
      },
    ],
    uses: [0],
    head: ['sigmoid'],
  },
  'two pictures with one encoder, a vector and an integer': {
    encoders: [
      { extent: [8, 7, 3], layers: [{ conv: [2, 2, 1] }, 'sigmoid', { pool: 3 }, { pool: 1 }] },
      { extent: [1, 1, 5], layers: [{ linear: 4 }, 'relu'] },
      { extent: [1, 1, 3], range: { low: -1, high: 1, isOneHot: true }, layers: [] },
    ],
    uses: [0, 1, 0, 2],
    head: [{ linear: 7 }, 'tanh'],
  },
  'one number': {
    encoders: [{ extent: [1, 1, 1], layers: [] }],
    uses: [0],
    head: [{ linear: 1 }, 'tanh'],
  },
};

function perceiverOf({ encoders: sketched, uses, head }: Case, random: Random): Perceiver {
  const encoders = sketched.map(({ layers, ...rest }) => ({
    ...rest,
    centres: numbers(rest.extent[2], random),
    scales: numbers(rest.extent[2], random).map((scale) => 1 + scale / 2),
    stages: stagesOf(layers, rest.extent, random),
  }));
  const features = uses.reduce((total, use) => total + featuresOf(encoders[use]), 0);
  const stages = stagesOf([...head, { linear: OUTCOMES.length }], [1, 1, features], random);
  return { kind: 'perceiver', encoders, uses, head: stages, outcomes: OUTCOMES };
}

/** There are few addresses, so that questions share arrays. */
function questionsFor({ encoders, uses }: Perceiver, count: number, random: Random): Asked[] {
  const runs: Data[] = [0, 1].map(() => [{ address: 0, numbers: numbers(300, random) }]);
  return Array.from({ length: count }, () => ({
    data: random.pick(runs),
    observed: uses.map((use) => random.below(3) + (encoders[use].range?.low ?? 0)),
  }));
}

function plainScores(perceiver: Perceiver, questions: Asked[]): number[] {
  return questions.flatMap(({ data, observed }) => [...scoresOf(perceiver, data, observed)]);
}

function furthest(found: ArrayLike<number>, expected: ArrayLike<number>): number {
  expect(found.length).toBe(expected.length);
  return Array.from(found).reduce((most, x, at) => Math.max(most, Math.abs(x - expected[at])), 0);
}

function using<Result>(networks: Networks, use: (networks: Networks) => Result): Result {
  try {
    return use(networks);
  } finally {
    networks.close();
  }
}

/** Of the sum of the scores times the slopes, by each weight, in the plain arithmetic. A bend spoils one side at most. */
function differences(perceiver: Perceiver, questions: Asked[], slopes: number[]): number[][] {
  const lists: number[][] = [];
  const copy = withWeights(perceiver, (list) => lists[lists.push([...list]) - 1]);
  const loss = () => plainScores(copy, questions).reduce((sum, x, at) => sum + x * slopes[at], 0);
  const middle = loss();
  return lists.flatMap((list) =>
    list.map((weight, at) =>
      [-5e-4, 5e-4].map((change) => {
        list[at] = weight + change;
        const slope = (loss() - middle) / change;
        list[at] = weight;
        return slope;
      }),
    ),
  );
}

const random = new Random(1);
const PERCEIVERS = Object.values(CASES).map((each) => perceiverOf(each, random));

describe.each([1, 7])('for %i questions to each of several networks', (count) => {
  const random = new Random(count);
  const asked = PERCEIVERS.map((perceiver) => questionsFor(perceiver, count, random));
  const slopes = asked.map(() => numbers(count * OUTCOMES.length, random));

  test('scores agree with the plain arithmetic, and the gradient with finite differences', () => {
    const gradient = using(new Networks(PERCEIVERS), (networks) => {
      PERCEIVERS.forEach((perceiver, which) => {
        const scores = networks.scores(which, asked[which], true);
        expect(furthest(scores, plainScores(perceiver, asked[which]))).toBeLessThan(1e-5);
      });
      // Scores that are not kept leave the kept ones alone.
      expect(networks.scores(2, [])).toHaveLength(0);
      networks.scores(2, questionsFor(PERCEIVERS[2], 3, random));
      slopes.forEach((each, which) => networks.backward(which, Float32Array.from(each)));
      return networks.gradient();
    });
    const sides = PERCEIVERS.flatMap((each, at) => differences(each, asked[at], slopes[at]));
    const nearest = sides.map(([left, right], at) =>
      Math.abs(left - gradient[at]) < Math.abs(right - gradient[at]) ? left : right,
    );
    expect(furthest(gradient, nearest)).toBeLessThan(5e-3);
    expect(gradient.filter((slope) => Math.abs(slope) > 0.02).length).toBeGreaterThan(150);
  });
});

test('a batch that is worked in slices gives the sum of its parts', () => {
  const random = new Random(2);
  const layers: Sketched[] = [{ conv: [16, 3, 1] }, { pool: 2 }, { conv: [2, 3, 1] }];
  const large = perceiverOf(
    { encoders: [{ extent: [64, 64, 1], layers }], uses: [0], head: [] },
    random,
  );
  const data = [{ address: 0, numbers: numbers(5000, random) }];
  const questions = Array.from({ length: 301 }, (_, at) => ({ data, observed: [at] }));
  using(new Networks([large]), (networks) => {
    const scores = networks.scores(0, questions);
    expect(furthest(scores.slice(-6), plainScores(large, questions.slice(-2)))).toBeLessThan(1e-4);
    const start = networks.save();
    const gradientIn = (size: number) => {
      networks.load(start);
      for (let first = 0; first < 30; first += size) {
        networks.backward(0, networks.scores(0, questions.slice(first, first + size), true));
      }
      return networks.gradient();
    };
    expect(furthest(gradientIn(30), gradientIn(1))).toBeLessThan(1e-3);
  });
});

describe('training', () => {
  const asked = PERCEIVERS.map((perceiver) => questionsFor(perceiver, 9, new Random(3)));

  /** The loss is half the sum of the scores' squares, so its slopes are the scores. */
  function train(networks: Networks, steps: number, which = 2): Float32Array {
    for (let step = 0; step < steps; step++) {
      networks.backward(which, networks.scores(which, asked[which], true), true);
      networks.step(0.01);
    }
    return networks.save();
  }

  test('lowers the loss of the network that is taught, and leaves the others as they were', () => {
    const trained = using(new Networks(PERCEIVERS), (networks) => {
      train(networks, 150);
      const perceivers = networks.perceivers();
      const scores = networks.scores(2, asked[2]);
      expect(furthest(scores, plainScores(perceivers[2], asked[2]))).toBeLessThan(1e-5);
      const weights: number[] = [];
      for (const each of perceivers) withWeights(each, (list) => (weights.push(...list), list));
      expect(Float32Array.from(weights)).toEqual(networks.save().slice(0, weights.length));
      expect(weights.filter((weight) => Number(weight.toPrecision(9)) !== weight)).toEqual([]);
      return perceivers;
    });
    expect(Math.hypot(...plainScores(PERCEIVERS[2], asked[2]))).toBeGreaterThan(1);
    expect(Math.hypot(...plainScores(trained[2], asked[2]))).toBeLessThan(0.05);
    expect(withWeights(trained[0], (list) => list.map(Math.fround))).toEqual(PERCEIVERS[0]);
  });

  test("a first step moves each weight by the rate, against its slope's sign", () => {
    using(new Networks([PERCEIVERS[3]]), (networks) => {
      const before = networks.save();
      networks.backward(0, networks.scores(0, asked[3], true));
      const gradient = networks.gradient();
      networks.step(0.01);
      const moves = networks.save().map((weight, at) => (before[at] - weight) / 0.01);
      expect([...moves.slice(0, gradient.length)].map(Math.round)).toEqual(
        [...gradient].map(Math.sign),
      );
      expect(networks.gradient().some(Boolean)).toBe(false);
    });
  });

  test('gives the same bytes again, also when it is saved, loaded or closed on the way', () => {
    const [half, whole] = using(new Networks(PERCEIVERS), (it) => [train(it, 5), train(it, 5)]);
    using(new Networks(PERCEIVERS), (networks) => {
      expect(train(networks, 5)).toEqual(half);
      train(networks, 2, 0);
      networks.load(half);
      train(networks, 2);
      networks.close();
      expect(train(networks, 3)).toEqual(whole);
    });
  });

  test('can be saved and go on after a checkpoint has thrown', () => {
    let isInterrupted = true;
    const checkpoint = () => {
      if (isInterrupted) throw new Error('interrupted');
    };
    using(new Networks(PERCEIVERS, checkpoint), (networks) => {
      expect(() => networks.scores(0, asked[0])).toThrow('interrupted');
      expect(networks.save().length).toBeGreaterThan(0);
      isInterrupted = false;
      const scores = networks.scores(1, asked[1]);
      expect(furthest(scores, plainScores(PERCEIVERS[1], asked[1]))).toBeLessThan(1e-5);
    });
  });
});
