import { expect, test } from '@jest/globals';
import { Binder } from '../../dvm/binding.ts';
import { TupleIndex } from '../../dvm/model/tuples.ts';
import { evaluate, parse, Random, readModel, train, writeModel } from '../../index.ts';
import { Problem } from '../problem.ts';
import { labelsOf } from './labels.ts';
import { stateMergers } from './merge.ts';

const list = (random, length, below) => Array.from({ length }, () => random.below(below));

/** A random machine in which letter 0 leads through all states. It gives an output for each step. */
function machineOf(states, letters, outputs) {
  const random = new Random(states);
  const next = list(random, states, 1).map((_, state) =>
    list(random, letters, states).with(0, (state + 1) % states),
  );
  const says = next.map(() => list(random, letters, outputs));
  return (text, state = 0) =>
    text.map((letter) => {
      const from = state;
      state = next[from][letter];
      return { letter, state, mealy: says[from][letter], moore: says[state][0] };
    });
}

function programOf(code) {
  const text = `#include <stdint.h>\n#define N 4\nint text[N], out[N], y;\n${code}`;
  return parse({ name: 'machine.hncp', text });
}

function problemOf(code, examples, budget = 1e9) {
  const program = programOf(code);
  const binder = new Binder(program.executable);
  return new Problem(program, binder, binder.bindAll(examples), new Random(1), budget, () => 0);
}

/** `symbols` stand for the machine's letters in turn. One example in `wrongEvery` has the other verdict. */
function examplesOf({
  machine,
  output,
  count,
  length,
  lengths = 4,
  symbols = machine[1],
  wrongEvery = NaN,
}) {
  const [random, run] = [new Random(3), machineOf(...machine)];
  const draw = (size) => {
    const text = list(random, size, symbols);
    return { input: { text }, output: output(run(text.map((symbol) => symbol % machine[1]))) };
  };
  const examples = list(random, count, lengths).map((fewer) => draw(length - fewer));
  for (let at = wrongEvery - 1; at < count; at += wrongEvery) examples[at].output.y ^= 1;
  return { examples, longer: list(random, 50, 1).map(() => draw(60)) };
}

/** The last tables that state merging finds, and the share of longer texts that they get right. */
function learn(task) {
  const { examples, longer } = examplesOf(task);
  const problem = problemOf(task.code, examples);
  let tables;
  for (const found of stateMergers(problem)[task.wrongEvery ? 1 : 0].finding) {
    tables = found ?? tables;
    if (problem.work > problem.budget) break;
  }
  if (!tables) return { accuracy: 0 };
  const indexes = tables.map(({ tuples }) => TupleIndex.of(tuples, tuples[0].length));
  const policy = (at, observed) => tables[at].outcomes[indexes[at].find(observed)] ?? 0;
  const tests = problem.binder.bindAll(longer);
  const right = tests.filter((example) => problem.engine.explains(example, policy, 1e4));
  return { tables, accuracy: right.length / tests.length };
}

const EACH = 'for (int i = 0; i < N; i++)';
const acceptor = (range) => `int s; ${EACH} s = ??(s, text[i], ${range}); y = ??(s, 0..1);`;
const verdict = (steps) => ({ y: steps.at(-1).moore });
const ACCEPTOR = { machine: [24, 2, 2], output: verdict, count: 1500, length: 11 };
const MANY_SYMBOLS = {
  ...ACCEPTOR,
  machine: [8, 2, 2],
  symbols: 12,
  count: 2000,
  length: 12,
  lengths: 12,
};
const mealy = (shown) => ({
  machine: [16, 3, 4],
  count: 200,
  length: 12,
  output: (steps) => ({ out: steps.map(shown) }),
});

test.each([
  ['an acceptor', { ...ACCEPTOR, code: acceptor('0..23') }],
  ['an acceptor whose start is outside the range', { ...ACCEPTOR, code: acceptor('1..24') }],
  [
    'an acceptor with holes spelled out',
    {
      ...ACCEPTOR,
      code: `int s = 5; ${EACH} <% s = observe(text[i], s); decoder(choose(0..40)) %>;
        <% y = observe(s); decoder(choose(0, 1)) %>;`,
    },
  ],
  [
    'a Mealy machine whose state is a byte that a function returns',
    {
      ...mealy((step) => step.mealy),
      code: `uint8_t step(uint8_t from, int c) { return ??(from, c, 0..15); }
        uint8_t s; ${EACH} { out[i] = ??(s, text[i], 0..3); s = step(s, text[i]); }`,
    },
  ],
  [
    'a Moore machine with long texts, an unknown start and a state behind a pointer',
    {
      ...mealy((step) => step.moore),
      length: 150,
      count: 60,
      code: `void step(int *s, int c) { *s = ??(*s, c, 1..16); }
        int s = ??(1..16); ${EACH} { step(&s, text[i]); out[i] = ??(s, 0..3); }`,
    },
  ],
  [
    'outputs that pass through arithmetic',
    {
      ...mealy((step) => 97 + ((step.letter + step.mealy) % 4)),
      code: `int s; ${EACH} { out[i] = 97 + (text[i] + ??(s, text[i], 0..3)) % 4; s = ??(s, text[i], 0..15); }`,
    },
  ],
  [
    'outputs that pass through a branch',
    {
      ...mealy((step) => (step.mealy % 2) * 7),
      code: `int s; ${EACH} { if (??(s, text[i], 0..1)) out[i] = 7; s = ??(s, text[i], 0..15); }`,
    },
  ],
  [
    'a machine whose last state is shown',
    {
      ...ACCEPTOR,
      count: 400,
      output: (steps) => ({ y: steps.at(-1).state }),
      code: `${EACH} y = ??(y, text[i], 0..23);`,
    },
  ],
  [
    'an acceptor with 2% of its verdicts wrong',
    { ...ACCEPTOR, count: 3000, length: 13, wrongEvery: 50, code: acceptor('0..23') },
  ],
  [
    'an acceptor of many letters, of which most act alike',
    { ...MANY_SYMBOLS, code: acceptor('0..7') },
  ],
  [
    'an acceptor with a hole that sorts its letters',
    {
      ...MANY_SYMBOLS,
      code: `int s; ${EACH} s = ??(s, ??(text[i], 0..1), 0..7); y = ??(s, 0..1);`,
    },
  ],
])('%s is learned', (_, task) => {
  expect(learn(task).accuracy).toBe(1);
});

test('a machine that needs more states than the range has is not offered', () => {
  expect(learn({ ...ACCEPTOR, code: acceptor('0..15') }).tables).toBeUndefined();
});

test('the search mends a wrong first attempt on sparse examples', () => {
  const sparse = { ...ACCEPTOR, count: 500, code: acceptor('0..23') };
  expect(learn(sparse).accuracy).toBe(1);
});

test.each([
  ['added to', `${EACH} y = ??(y, text[i], 0..9) + 1;`],
  ['tested', `${EACH} if (y) y = ??(y, text[i], 0..9);`],
  ['an index', `int a[10]; ${EACH} { y = ??(y, text[i], 0..9); a[y] = 1; }`],
  [
    'computed with in a function',
    `void f(int *p) { *p *= 2; } ${EACH} { y = ??(y, 0..9); f(&y); }`,
  ],
  ['never observed', `${EACH} out[i] = ??(text[i], 0..9);`],
])('a value that is %s is no state', (_, code) => {
  const problem = problemOf(code, [{ input: { text: [1, 2] }, output: { y: 1 } }]);
  expect(stateMergers(problem)).toEqual([]);
});

test('the states of a hole without a range are found at once among many values', () => {
  const examples = Array.from({ length: 3000 }, (_, y) => ({
    input: { text: Array.from({ length: 100 }, (_, at) => 100 * y + at) },
    output: { y },
  }));
  const problem = problemOf(`${EACH} y = ??(y, text[i]);`, examples);
  const before = process.cpuUsage();
  expect(labelsOf(problem).states).toHaveLength(300_000);
  expect(process.cpuUsage(before).user).toBeLessThan(2e6);
});

test('an example that would take more than the budget to read is left out', () => {
  const { examples } = examplesOf({ ...mealy((step) => step.mealy + 1), count: 1, length: 3000 });
  const code = `int s; ${EACH} { out[i] = 1 + ??(s, text[i], 0..3); s = ??(s, text[i], 0..15); }`;
  const problem = problemOf(code, examples, 1e8);
  expect([...stateMergers(problem)[0].finding].filter(Boolean)).toEqual([]);
  expect(problem.work).toBeLessThan(problem.budget);
});

test.each([
  ['an output', (state) => state % 3, acceptor('0..7')],
  ['a state', (state) => state, `${EACH} y = ??(y, text[i], 0..4);`],
])('%s that is outside the range of its hole is not put in a table', (_, shown, code) => {
  const output = (steps) => ({ y: shown(steps.at(-1).state) });
  const { examples } = examplesOf({ machine: [6, 2, 2], output, count: 300, length: 8 });
  const { model, verdict } = train(programOf(code), examples, { budget: 0.02, findsCauses: false });
  expect(verdict).toBe('unexplained');
  expect(readModel(writeModel(model)).fillings).toEqual(model.fillings);
});

function trained(task, budget = 1) {
  const [program, { examples, longer }] = [programOf(task.code), examplesOf(task)];
  let spent;
  const onProgress = (progress) => (spent = progress.spent);
  const training = train(program, examples, { budget, onProgress });
  return { ...training, spent, accuracy: evaluate(program, longer, training).accuracy };
}

test('training ends soon after a large machine is found, and calls it settled', () => {
  const { verdict, accuracy, spent } = trained({ ...ACCEPTOR, code: acceptor('0..63') });
  expect([verdict, accuracy]).toEqual(['settled', 1]);
  expect(spent).toBeLessThan(0.02);
});

test('one transition that no example holds in place leaves the verdict open', () => {
  const { examples } = examplesOf(ACCEPTOR);
  const run = machineOf(...ACCEPTOR.machine);
  const takesIt = ({ input }) =>
    run(input.text).findIndex((step, at, steps) => steps[at - 1]?.state === 5 && step.letter === 1);
  // The one example that takes it ends there, so any state with the same verdict would do.
  const [one] = examples.filter((each) => takesIt(each) === each.input.text.length - 1);
  const kept = [one, ...examples.filter((each) => takesIt(each) < 0)];
  const { verdict, rivals } = train(programOf(acceptor('0..23')), kept);
  expect([verdict, rivals[0].rule]).toEqual(['open', expect.stringContaining('text[i] = 1')]);
});

test('a hidden counter comes out as its rule', () => {
  const random = new Random(1);
  const examples = list(random, 1500, 11).map((length) => {
    const text = list(random, length + 1, 2);
    return { input: { text }, output: { y: Number(parseInt(text.join(''), 2) % 11 === 0) } };
  });
  const { model } = train(programOf(acceptor('0..10')), examples);
  expect(model.fillings.map(({ kind }) => kind)).toEqual(['rule', 'rule']);
});
