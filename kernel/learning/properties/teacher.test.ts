import { expect, test } from '@jest/globals';
import { run } from '../../dvm/run.ts';
import { parse } from '../../language/parse.ts';
import { readModel, writeModel } from '../model-file.ts';
import { train } from '../train.ts';
import { check } from './check.ts';

const CLAMP = `int x, low, high, y;
  int clamp(int x, int low, int high) { return ??(x, low, high); }
  void main() { y = clamp(x, low, high); }`;

const clamping = (more: string) =>
  parse(`${CLAMP}
  property clamps(int x, int low, int high) {
    assume(low <= high);
    int y = clamp(x, low, high);
    assert(low <= y && y <= high);
    if (low <= x && x <= high) assert(y == x);
    ${more}
  }`);

const FULL = clamping('if (x < low) assert(y == low); if (x > high) assert(y == high);');

const PASSING =
  'int mark, passed;\nint passes(int mark) { return mark >= ??(0..1000); }\nvoid main() { passed = passes(mark); }\n';
const MARKS = [15, 35, 53, 62, 80].map((mark) => ({
  input: { mark },
  output: { passed: +(mark > 60) },
}));

test('a clamp is learned from its property alone', () => {
  const { verdict, model, examples, properties } = train(FULL, []);
  expect({ verdict, examples, properties }).toMatchObject({
    verdict: 'settled',
    examples: 0,
    properties: [{ holds: true }],
  });
  const stored = readModel(writeModel(model));
  for (const [x, y] of [
    [-2e9, -7],
    [123, 123],
    [2e9, 900],
  ]) {
    const { globals, notices } = run(FULL, { model: stored, input: { x, low: -7, high: 900 } });
    expect([globals.y, notices]).toEqual([y, []]);
  }
});

test('a property that leaves a choice is open, and the rival passes it too', () => {
  const { verdict, rivals } = train(clamping(''), []);
  expect(verdict).toBe('open');
  const [
    {
      input: { x, low, high },
      output,
      rivalOutput,
    },
  ] = rivals;
  const [own, other] = [output, rivalOutput].map((each) => each['clamp(x, low, high)']);
  expect(own).not.toBe(other);
  expect(x < low || x > high).toBe(true);
  expect(low <= other && other <= high).toBe(true);
});

test.each([
  ['int o; if (get(&o)) assert(o >= 5);', 'o'],
  ['int b[1], *p = b; get(p); assert(b[0] >= 5);', 'b[0]'],
  ['int b[1], *p = b; while (get(p)) { assert(*p >= 5); break; }', '*p'],
  ['if (get(&g)) assert(g >= 5); g = 0;', undefined],
])('a choice is seen through a pointer in %s', (body, read) => {
  const { verdict, rivals } = train(
    parse(`int g; int get(int *o) { *o = ??(1..9); return 1; } property p() { ${body} }`),
  );
  expect(verdict).toBe('open');
  const [{ output, rivalOutput }] = rivals;
  const differing = Object.keys(output).filter((name) => output[name] !== rivalOutput[name]);
  expect(differing).toEqual(read ? [read] : []);
});

test('a filling that changes what passes an assumption is a rival', () => {
  const above = 'property above(int mark) { assume(passes(mark)); assert(mark >= 50); }';
  const below = 'property below(int mark) { assume(!passes(mark)); assert(mark < 50); }';
  expect(train(parse(PASSING + above))).toMatchObject({
    verdict: 'open',
    doubts: [{ kind: 'rival' }],
  });
  expect(train(parse(PASSING + above + below)).verdict).toBe('settled');
});

test.each([
  ['x / 1000 >= ??(0..100000)', 50_000_000, 50_005_000, 'open'],
  ['3 * x > ??', 411_000, 411_010, 'open'],
  ['3 * x > ??', 411_000, 411_000, 'settled'],
])('%s, which is false below %d and true from %d, is %s', (limit, below, from, expected) => {
  const { verdict, rivals } = train(
    parse(`int f(int x) { return ${limit}; }
      property p(int x) {
        assume(x >= 0 && x < 100000000);
        if (x < ${below}) assert(!f(x));
        if (x >= ${from}) assert(f(x));
      }`),
  );
  expect([verdict, rivals.map(({ input: { x } }) => x >= below && x < from)]).toEqual([
    expected,
    expected === 'open' ? [true] : [],
  ]);
});

test('wide constants are found from counterexamples', () => {
  const program = parse(`
    unsigned y, x;
    unsigned decode(unsigned y) { return (y - ??) * ??; }
    void main() { x = decode(y); }
    property undoes(unsigned x) { assert(decode(x * 2654435761u + 77) == x); }`);
  const { verdict, model } = train(program, []);
  expect(verdict).toBe('settled');
  expect(
    run(program, { model, input: { y: (Math.imul(5, 2654435761) + 77) >>> 0 } }).globals.x,
  ).toBe(5);
});

test('a property settles what the examples leave open', () => {
  expect(train(parse(PASSING), MARKS).verdict).toBe('open');
  const program = parse(`${PASSING}property p() { assert(passes(57) && !passes(56)); }`);
  const { verdict, model, explained } = train(program, MARKS);
  expect({ verdict, explained }).toEqual({ verdict: 'settled', explained: 5 });
  expect([56, 57].map((mark) => run(program, { model, input: { mark } }).globals.passed)).toEqual([
    0, 1,
  ]);
});

test('a property that holds anyway changes neither the model nor what is open', () => {
  const { model, verdict, properties } = train(
    parse(`${PASSING}property p() { assert(passes(99)); }`),
    MARKS,
  );
  expect({ verdict, properties }).toMatchObject({ verdict: 'open', properties: [{ holds: true }] });
  expect(model).toEqual(train(parse(PASSING), MARKS).model);
});

test('where examples and a property conflict, the examples are explained and the property fails', () => {
  const program = parse(
    `${PASSING}property p(int mark) { assume(mark > 30); assert(passes(mark)); }`,
  );
  const { verdict, explained, causes, model } = train(program, MARKS, { budget: 0.02 });
  expect({ verdict, explained, causes }).toMatchObject({
    verdict: 'unexplained',
    explained: 5,
    causes: [{ kind: 'property', message: expect.stringContaining("'p' fails for mark = 31") }],
  });
  expect(check(program, { model }).notices[0].message).toContain('failed a property');
});

test('a failure that no hole can mend ends training at once', () => {
  let spent = 1;
  const program = parse(`${PASSING}property p(int mark) { assert(mark != 3); passes(mark); }`);
  const { verdict, causes } = train(program, [], {
    onProgress: (progress) => (spent = progress.spent),
  });
  expect([verdict, causes[0].hint]).toEqual([
    'unexplained',
    expect.stringContaining('no hole is asked'),
  ]);
  expect(spent).toBeLessThan(0.1);
});

test.each([
  ['assume(mark > 5 && mark < 3); assert(passes(mark));', 'undecided'],
  ['assert(mark == mark);', 'unreached'],
])('the property %s settles nothing', (body, kind) => {
  const training = train(parse(`${PASSING}property p(char mark) { ${body} }`), []);
  expect(training).toMatchObject({ verdict: 'open', doubts: [{ kind }] });
});

test('a kept function stays as it is', () => {
  const exact = 'property p() { assert(passes(57) && !passes(56)); }';
  const { model } = train(parse(PASSING + exact), []);
  const larger = parse(`${PASSING}int fee(int mark) { return passes(mark) ? 0 : ??(0..99); }
    property q() { assert(fee(56) == 25 && fee(57) == 0); }`);
  expect(train(larger, [], { reuse: model })).toMatchObject({
    verdict: 'settled',
    kept: [{ function: 'passes' }],
  });
});

test.each([
  [
    'constants that make up for each other',
    `int scaled(unsigned char x) { return x * ?? >> ??(0..20); }
    property near(unsigned char x) { assert(abs(scaled(x) - x * 33 / 10) <= 1); }`,
  ],
  [
    'answers that are only compared with each other',
    `int code(unsigned char x) { return ??(x); }
    property steps(unsigned char x) { assert(code(x) - code(0) == 3 * x); }`,
  ],
])('a property leaves open %s', (_, text) => {
  expect(train(parse(text))).toMatchObject({
    verdict: 'open',
    properties: [{ holds: true }],
    doubts: [{ kind: 'rival' }],
  });
});
