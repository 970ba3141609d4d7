import { parse } from '../../language/parse.ts';
import { Random } from '../../learning/random.ts';
import { Binder } from '../binding.ts';
import { ExactEngine } from '../exact/engine.ts';
import { declaredOutcomes } from '../model/model.ts';
import { narrowed, placeCount, setLogOdds, weigh } from './diagram.ts';
import { recordDiagram } from './record.ts';

const READER = `#define N 3
float x[N];
int out[N], total;
int read(float v) { return ??(v, 0..2); }
`;

const SUM = `${READER} void main() {
  for (int i = 0; i < N; i++) { total += read(x[i]); out[i] = total % 2; total /= 2; }
}`;

const SORT = `${READER} void main() {
  for (int i = 0; i < N; i++) out[i] = i;
  for (int last = N - 1; last > 0; last--)
    for (int i = 0; i < last; i++)
      <% observe(x[out[i]], x[out[i + 1]]); decoder(choose(swap(out[i], out[i + 1]), nop)) %>;
}`;

function recorded(sketch, length = 3) {
  const { executable } = parse(sketch);
  const output = { out: Array(length).fill(0), total: 0 };
  const [example] = new Binder(executable).bindAll([{ input: { x: output.out }, output }]);
  const outcomes = executable.decisions.map(({ shape }) => declaredOutcomes(shape));
  const walk = { executable, outcomes, turnLimit: 1000 };
  return { walk, example, diagram: recordDiagram(walk, example, example.expected.addresses) };
}

function randomLogOdds({ askings }, random) {
  const logOdds = new Float64Array(placeCount(askings.all));
  for (const { row, count } of askings.all) {
    setLogOdds(
      logOdds,
      row,
      Array.from({ length: count }, () => random.around(2)),
    );
  }
  return logOdds;
}

/** The probability of each output, from a run on the exact engine for every way of answering all the askings. */
function byEveryRun({ walk: { executable, outcomes }, example, diagram: { askings } }, logOdds) {
  const engine = new ExactEngine(executable);
  const totals = new Map();
  const answer = (positions, probability) => {
    const next = askings.all[positions.length];
    for (let at = 0; at < next?.count; at++) {
      answer([...positions, at], probability * Math.exp(logOdds[next.row + at]));
    }
    const policy = (decision, observed) => {
      const tuple = observed.subarray(0, executable.decisions[decision].hole.observed.length);
      return outcomes[decision][positions[askings.find(decision, tuple)]];
    };
    if (next || !engine.run(example, policy, 1000)) return;
    const key = example.expected.addresses.map((address) => engine.cells[address]).join();
    totals.set(key, (totals.get(key) ?? 0) + probability);
  };
  answer([], 1);
  return totals;
}

function expectExact(sketch, random) {
  const made = recorded(sketch);
  const logOdds = randomLogOdds(made.diagram, random);
  const totals = byEveryRun(made, logOdds);
  const probabilityOf = (output) => Math.exp(weigh(made.diagram, logOdds, output));
  for (const [key, probability] of totals) {
    expect([sketch, key, probabilityOf(key.split(',').map(Number))]).toEqual([
      sketch,
      key,
      expect.closeTo(probability, 12),
    ]);
  }
  for (const output of [...totals.keys(), '0,0,0,1e6'].map((key) => key.split(',').map(Number))) {
    const narrow = narrowed(made.diagram, output);
    expect(Math.exp(weigh(narrow, logOdds, output))).toBeCloseTo(probabilityOf(output), 12);
  }
  expect(probabilityOf(undefined)).toBeCloseTo(
    [...totals.values()].reduce((a, b) => a + b, 0),
    12,
  );
  expect(probabilityOf([0, 0, 0, 1e6])).toBe(0);
}

test.each([
  ['a sum', SUM],
  ['a sort, which may compare one pair twice', SORT],
  [
    'an asking that is repeated',
    `${READER} void main() { total = read(x[0]) - read(x[0]) + read(x[1]); }`,
  ],
  ['an endless way', `${READER} void main() { while (read(x[0]) == 1); total = read(x[1]); }`],
  [
    'recursion with local arrays',
    `${READER} int f(int i) { int a[2]; if (i == N) return 0; a[read(x[i]) % 2] = 1 + f(i + 1); out[i] = a[0]; return a[1]; }
    void main() { total = f(0); }`,
  ],
])('the probability of every whole output is exact: %s', (_, sketch) => {
  expectExact(sketch, new Random(1));
});

test('it is exact for random programs that branch, fault and overwrite their outputs', () => {
  const random = new Random(2);
  const place = (depth) =>
    random.pick([
      () => 'total',
      () => 't',
      () => `out[${value(depth)} % 4]`,
      () => `out[${random.below(3)}]`,
    ])();
  const value = (depth) =>
    random.pick([
      () => `read(x[${random.below(3)}])`,
      () => `read(x[${random.below(3)}])`,
      () => `${random.below(3)}`,
      ...(depth > 0
        ? [
            () => place(depth - 1),
            () =>
              `(${value(depth - 1)} ${random.pick(['+', '*', '<', '&&', '/'])} ${value(depth - 1)})`,
          ]
        : []),
    ])();
  const statement = (depth) =>
    random.pick([
      () => `${place(1)} ${random.pick(['=', '+='])} ${value(2)};`,
      ...(depth > 0
        ? [
            () => `if (${value(1)}) { ${block(depth - 1)} } else { ${block(depth - 1)} }`,
            () =>
              `for (int i = 0; i < ${value(0)}; i++) { out[i] += read(x[i]); ${block(depth - 1)} }`,
          ]
        : []),
    ])();
  const block = (depth) =>
    Array.from({ length: random.below(3) + depth }, () => statement(depth)).join(' ');
  for (let count = 0; count < 150; count++) {
    expectExact(`${READER} void main() { int t = 0; ${block(2)} }`, random);
  }
});

test('a long sum has nodes in proportion to its length, and a probability too small for a double', () => {
  const [short, long] = [100, 1000].map((length) => recorded(SUM, length).diagram);
  expect(long.targets.length / short.targets.length).toBeCloseTo(10, 0);
  const logOdds = new Float64Array(placeCount(long.askings.all)).fill(Math.log(1 / 3));
  expect(weigh(long, logOdds, [...Array(999).fill(1), 1, 0])).toBeLessThan(-800);
  expect(weigh(long, logOdds, [...Array(999).fill(1), 1, 0])).toBeGreaterThan(-1100);
});

test('a run that can go too many ways gets no diagram', () => {
  expect(recorded(SORT, 10).diagram).toBeUndefined();
});
