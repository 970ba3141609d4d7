import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { evaluate } from '../../dvm/evaluate.ts';
import { loadTensorFlow } from '../../dvm/tensorflow.ts';
import { parse } from '../../language/parse.ts';
import { readModel } from '../model-file.ts';
import { Random } from '../random.ts';
import { trainDense } from './train.ts';
import { DenseTrainer } from './trainer.ts';

const { tf } = await loadTensorFlow();

function lossOf(trainer: DenseTrainer) {
  const { loss, slopes } = trainer.gradient();
  tf.dispose(slopes);
  return loss;
}

test.each([
  ['y = x + 1;', 2, ([, one]) => one],
  ['y = x > 0;', 1, ([, one, two]) => one + two],
  // The mass at x = 0 has faulted, and does not count as an output of 0.
  ['y = 1 / x;', 0, ([, , two]) => two],
])('the loss of %s is the cross-entropy of its output', async (rest, y, probability) => {
  const program = parse(`int x, y; <% x = observe(y); decoder(choose(0..2)) %>; ${rest}`);
  const trainer = await DenseTrainer.create(program, [{ input: {}, output: { y } }]);
  const zero = tf.oneHot([0], trainer.dimensions[0].values.size).toFloat();
  const [choices] = trainer.networks.decide(0, [zero]).arraySync();
  expect(lossOf(trainer)).toBeCloseTo(-Math.log(probability(choices)), 4);
});

test('the gradient through a blurred counter, call and index is that of finite differences', async () => {
  const program = parse(`int a[2], k;
    int twice(int x) { return x + x; }
    <% k = observe(a[0]); transform(linear(3), sigmoid()); decoder(choose(0..2)) %>;
    if (k) a[k] = twice(a[0]);`);
  const trainer = await DenseTrainer.create(program, [
    { input: { a: [1, 0] }, output: { a: [1, 2] } },
    { input: { a: [2, 1] }, output: { a: [2, 1] } },
  ]);
  const { slopes } = trainer.gradient();
  const { weights } = trainer.networks;
  const random = new Random(1);
  // The first and the last matrix, each along a random direction.
  for (const index of [0, weights.length - 2]) {
    const [weight, start] = [weights[index], tf.add(weights[index], 0)];
    const direction = tf.tensor(
      Array.from({ length: weight.size }, () => random.around(1)),
      weight.shape,
    );
    const [above, below] = [0.02, -0.02].map((distance) => {
      weight.assign(tf.add(start, tf.mul(direction, distance)));
      return lossOf(trainer);
    });
    weight.assign(start);
    const slope = tf.sum(tf.mul(slopes[index], direction)).arraySync();
    expect(Math.abs(slope)).toBeGreaterThan(0.005);
    expect((above - below) / 0.04 / slope).toBeCloseTo(1, 2);
  }
});

test('examples of several sizes teach one network, and no tensor is left behind', async () => {
  const program = parse('#define n 1\nint a[n]; <% a[0] = observe(a[0]); decoder(id) %>;');
  const examples = [
    { input: { a: [-1] }, output: { a: [2] } },
    { input: { a: [2, 0] }, output: { a: [-1, null] } },
  ];
  const before = tf.memory().numTensors;
  const { model } = await trainDense(program, examples);
  expect(model.fillings).toEqual([{ kind: 'table', tuples: [[-1], [2]], outcomes: [2, -1] }]);
  expect(tf.memory().numTensors).toBe(before);
});

test.each([
  ['int x;', 'no holes'],
  ['int x; <% x = observe(x); decoder(choose(0..200)) %>;', 'cannot train this: the value 128'],
])('%s is refused', async (text, message) => {
  const examples = [{ input: {}, output: { x: 1 } }];
  await expect(trainDense(parse(text), examples)).rejects.toThrow(message);
});

test('it learns SORT from lists of two, and then sorts long lists', () => {
  const root = new URL('../../../', import.meta.url);
  // Each example once, since a repeat costs time and teaches nothing.
  const script = `
    import { readFileSync } from 'node:fs';
    import { parse, readExamples, trainDense, writeModel } from 'hncp';
    const read = (name) => readFileSync('datasets/sort/' + name, 'utf8');
    const examples = readExamples([...new Set(read('train.jsonl').split('\\n'))].join('\\n'));
    const { model } = await trainDense(parse(read('sketch.hncp')), examples, { steps: 40 });
    console.log(writeModel(model));`;
  const done = spawnSync(process.execPath, ['--input-type=module', '-e', script], {
    cwd: root,
    encoding: 'utf8',
  });
  expect(done).toMatchObject({ status: 0 });
  const model = readModel(done.stdout);
  expect(model.explained).toBe(model.examples);

  // The examples lack 6 4, 7 0 and 8 8, for which a table has no answer.
  const random = new Random(1);
  const examples = [
    [0, 1, 2, 3, 4, 5, 9],
    [1, 2, 3, 5, 6, 7, 9],
  ].flatMap((digits) =>
    [8, 64].map((length) => {
      const a = Array.from({ length }, () => random.pick(digits));
      return { input: { a }, output: { a: a.toSorted() } };
    }),
  );
  const sort = parse(readFileSync(new URL('datasets/sort/sketch.hncp', root), 'utf8'));
  expect(evaluate(sort, examples, { model }).accuracy).toBe(1);
});
