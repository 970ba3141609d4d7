import { afterEach, expect, jest, test } from '@jest/globals';
import { parse, SoftLoss } from '../../../kernel/index.ts';
import { SoftTrainer } from '../../../kernel/internal.ts';
import { drawModel } from '../../testgen/sketch/draw-model.ts';
import { SOFT_CHECKS } from './checks.ts';

const NAMES = SOFT_CHECKS.map(({ name }) => name);

function answerOf(name: string, text: string) {
  const program = parse(text);
  const model = drawModel(program, 1, { alwaysAnswers: true });
  const { check } = SOFT_CHECKS.find((each) => each.name === name);
  return check({ text, program, model, input: {}, seed: 1, isPlainC: false });
}

const SKETCH = `int a[3] = {2, 0, 1}, at, total;
  for (int i = 0; i < 2; i++) {
    <% at = observe(at, a[i]); transform(linear(3), relu(), sigmoid()); decoder(choose(0..2)) %>;
    if (at) total += a[at]; else a[i]++;
  }`;

afterEach(() => jest.restoreAllMocks());

test.each(NAMES)('%s passes a sketch with uncertain branches and indexes', async (name) => {
  expect(await answerOf(name, SKETCH)).toBeUndefined();
});

/** Passes each gradient of the class through `spoil`, with how many came before it. */
function spoilGradients({ prototype }, spoil) {
  const { gradient } = prototype;
  let calls = 0;
  jest.spyOn(prototype, 'gradient').mockImplementation(function (...given) {
    const result = gradient.apply(this, given);
    return { ...result, ...spoil(result, calls++) };
  });
}

const steeper =
  (share) =>
  ({ slopes }) => ({
    slopes: slopes.map((row) => row.map((slope) => slope * (1 + share))),
  });

test.each([
  ['soft', SoftLoss, ({ loss }) => ({ loss: loss + 1e-15 }), "the exact engine's globals"],
  ['soft', SoftLoss, () => ({ loss: 0 }), 'a wrong output'],
  ['gradient-sum', SoftLoss, ({ loss }) => ({ loss: loss + 1e-9 }), 'the loss is'],
  ['gradient-sum', SoftLoss, steeper(1e-10), 'the derivative by outcome'],
  ['gradient-merged', SoftLoss, steeper(1e-3), 'central differences'],
  ['gradient-merged', SoftLoss, () => ({ loss: NaN }), 'central differences'],
  ['gradient-reused', SoftLoss, ({ loss }, calls) => ({ loss: loss + calls * 1e-9 }), 'afresh'],
  ['gradient-network', SoftTrainer, steeper(1e-3), 'central differences'],
  ['gradient-paper', SoftTrainer, steeper(1e-3), 'central differences'],
])('%s notices a small error (%#)', async (name, owner, spoil, words) => {
  spoilGradients(owner, spoil);
  expect(await answerOf(name, SKETCH)).toContain(words);
});

test('a run that faults passes as one with no weight', async () => {
  const text = 'int x; <% x = observe(); decoder(choose(0, 1)) %>; x /= x - x;';
  expect(await answerOf('soft', text)).toBeUndefined();
});

test.each(NAMES.filter((name) => name.startsWith('gradient')))(
  '%s does not count a gradient of 0',
  async (name) => {
    const text = 'int x; <% x = observe(); decoder(choose(0, 1)) %>; x = 3;';
    expect((await answerOf(name, text)).abstains).toContain('the gradient is 0');
  },
);

test('the sum abstains past its limit, where differences go on', async () => {
  const text = `int x;
    for (int i = 0; i < 9; i++) <% x = observe(x); decoder(choose(0, 1)) %>;`;
  expect((await answerOf('gradient-sum', text)).abstains).toContain('256 sequences');
  expect(await answerOf('gradient-merged', text)).toBeUndefined();
});
