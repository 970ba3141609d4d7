// Every engine gives a hole the same addresses for floats, and what cannot have floats says so.
import { describe, expect, test } from '@jest/globals';
import { parseIr, refusalOf, testMistakes } from '../../test/support/behaviour.ts';
import { shapeOfHole } from '../core/holes.ts';
import { interpret } from '../core/interpret.ts';
import { printCore } from '../core/text/print-core.ts';
import { textOf } from '../diagnostics/source.ts';
import { parse } from '../language/parse.ts';
import { check } from '../learning/properties/check.ts';
import { train } from '../learning/train.ts';
import { Formulas } from '../solver/formulas.ts';
import { runOnSymbols } from '../solver/run.ts';
import { sizesOf } from './built-input.ts';
import { copyData } from './data.ts';
import { codeOf } from './dense/code.ts';
import { ExactEngine, problemIn } from './exact/engine.ts';
import { printIr } from './ir/print-ir.ts';
import { layOut } from './layout.ts';
import { printSteps } from './print-steps.ts';
import { SoftEngine } from './soft/engine.ts';

const DATA = `#define N 2
  int n, i; float f, v[3]; int a[3]; float x[N][3][4][5], last[2];
  int say(int k) { putchar('0' + k); return k; }
  int bump() { return ++i; }\n`;

/** Where the floats lie when `N` is 3. */
const [F, V, X, LAST] = [0, 1, 4, 184];
const inX = (i, j = 0, k = 0, l = 0) => X + 60 * i + 20 * j + 5 * k + l;

const NONE = { addresses: [], values: [] };

function layoutOf({ executable }) {
  return layOut(executable, { macros: new Map([['N', 3]]), lengths: new Map() });
}

/** Notes what holes observe. Each gives 0, or takes its first action. */
function watching({ executable }) {
  const seen: number[][] = [];
  const policy = (decision, observed) => {
    seen.push([...observed].slice(0, executable.decisions[decision].hole.observed.length));
    return 0;
  };
  return { seen, policy };
}

function onExact(program, startsAsWasm = false) {
  const { seen, policy } = watching(program);
  let printed = '';
  const write = (bytes) => (printed += Buffer.from(bytes).toString());
  const engine = new ExactEngine(program.executable, { write, startsAsWasm });
  engine.run({ layout: layoutOf(program), input: NONE }, policy);
  expect(engine.wasmGaveUp).toBe(false);
  return { seen, printed, problem: engine.problem };
}

function onInterpreter(program) {
  const { seen, policy } = watching(program);
  let [printed, problem] = ['', undefined as unknown];
  const ignore = () => undefined;
  try {
    interpret(program.core, {
      ...sizesOf(program.executable, layoutOf(program)),
      ...{ given: ignore, print: ignore, newline: ignore, turn: ignore },
      decide: policy,
      putchar: (byte) => (printed += String.fromCharCode(byte)),
    });
  } catch (thrown) {
    problem = problemIn(thrown);
  }
  return { seen, printed, problem };
}

function onSoft(program, outcomes = [0]) {
  const { seen, policy } = watching(program);
  const probabilities = Float64Array.from(outcomes, () => 1 / outcomes.length);
  const engine = new SoftEngine(program.executable, {
    probabilities,
    row: policy,
    outcomes: () => outcomes,
  });
  engine.record({ layout: layoutOf(program), input: NONE, expected: NONE } as never, 100);
  return seen;
}

test.each<[string, string, number[][]]>([
  ['globals', 'n = ??(f, v, x[0], last, last[1]);', [[F, V, X, LAST, LAST + 1]]],
  [
    'parts',
    'n = ??(x[2], x[1][2], 7, x[1][2][3], x[2][1][3][4]);',
    [[inX(2), inX(1, 2), 7, inX(1, 2, 3), inX(2, 1, 3, 4)]],
  ],
  [
    'measures',
    'n = ??(len(x), len(x[0][0]), sizeof x[0], sizeof f, sizeof(float[2]));',
    [[3, 4, 240, 4, 8]],
  ],
  [
    'views of views',
    `typedef float plane[4][5];
     void row(const float r[5], float s) { float t = r[len(r) - 1]; n = ??(r, s, t); }
     void all(plane p[N][3], int *k) { row(p[len(p) - 1][*k][2], p[1][0][0][3]); }
     i = 1; all(x, &i);`,
    [[inX(2, 1, 2), inX(1, 0, 0, 3), inX(2, 1, 2, 4)]],
  ],
  [
    'a recursion',
    'void down(float p[2], int k) { if (k) down(last, k - 1); n = ??(p[k & 1]); } down(last, 2);',
    [[LAST], [LAST + 1], [LAST]],
  ],
  [
    'a local in a loop',
    'for (int k = 0; k < 3; k++) { float t = v[i++]; n = ??(t); }',
    [[V], [V + 1], [V + 2]],
  ],
  [
    'locals in a switch',
    'float g; int k = 1; { float s = g; switch (k) { case 0: { float t = f; n = ??(t); } case 1: n = ??(s); } }',
    [[LAST + 2]],
  ],
  ['a macro', '#define SECOND x[1]\nn = ??(SECOND, SECOND[1]);', [[inX(1), inX(1, 1)]]],
  [
    'indexes with effects',
    'void g(float p[4][5], int k, float q) { n = ??(p, k, q); } g(x[i][i++], bump(), v[i]);',
    [[inX(0, 0), 2, V + 2]],
  ],
  ['a later effect', 'n = ??(x[i], bump(), x[i], v[i++], i);', [[inX(0), 1, inX(1), V + 1, 2]]],
  [
    'two decisions after an effect',
    '<% observe(x[i++][i], v[bump()]); decoder(manipulate(n: 0..1, a[0]: 0..1)) %>;',
    [
      [inX(0, 1), V + 2],
      [inX(0, 1), V + 2],
    ],
  ],
  [
    'a decision that changes an index',
    'i = 2; <% observe(x[i]); decoder(manipulate(i: 0..1, n: 0..1)) %>;',
    [[inX(2)], [inX(2)]],
  ],
])('every engine finds %s', (_, text, wanted) => {
  const program = parse(DATA + text);
  const reread = parseIr(printIr(program.executable.ir));
  for (const run of [
    onExact(program),
    onExact(program, true),
    onExact(reread),
    onInterpreter(program),
  ]) {
    expect(run).toEqual({ seen: wanted, printed: '', problem: undefined });
  }
  expect(onSoft(program)).toEqual(wanted);
  expect(printCore(program.core) + printSteps(program.executable)).not.toContain('undefined');
});

test('the soft engine follows an uncertain index to each of its addresses', () => {
  const program = parse(
    `${DATA} int see(float p[4][5]) { return ??(p, 0..1); } n = see(x[??(0..1)][1]);`,
  );
  expect(onSoft(program, [0, 1]).flat().sort()).toEqual([inX(0, 1), inX(1, 1)]);
});

test.each([
  ['n = ??(«x[3]»);', '', "index 3 is out of bounds for 'x', whose length is 3"],
  ['n = ??(«x[0][0][4]»);', '', "index 4 is out of bounds for 'x', whose length is 4"],
  ['void g(float p[4][5]) { n = ??(«p[0][-1]»); } g(x[1][1]);', '', "'p', whose length is 5"],
  ['n = ??(say(1), «x[5]», say(2));', '1', 'index 5'],
  ['n = ??(«x[say(5)][say(1)]», say(2));', '51', 'index 5'],
  ['<% n = observe(«x[say(5)][say(1)]», say(2)); decoder(id) %>;', '51', 'index 5'],
  ['void g(float p) {} g(«v[3]»);', '', 'index 3'],
])('%j faults after it prints %j', (marked, printed, message) => {
  const program = parse(DATA + marked.replace(/[«»]/g, ''));
  for (const run of [onExact(program), onExact(program, true), onInterpreter(program)]) {
    expect(run).toMatchObject({
      seen: [],
      printed,
      problem: { message: expect.stringContaining(message) },
    });
    expect(marked).toContain(`«${textOf((run.problem as { span: never }).span)}»`);
  }
});

test('IR text keeps the shapes and the layers of a hole', () => {
  const { ir } = parse(`${DATA} n = ??(f);
    <% n = observe(x[0], i, v); transform(conv(2, 3), relu, pool(2), linear(4)); decoder(id) %>;`).executable;
  const shapes = parseIr(printIr(ir)).executable.ir.holes.map(shapeOfHole);
  expect(shapes).toEqual(ir.holes.map(shapeOfHole));
  expect(shapes[1].pictureLayers).toHaveLength(3);
});

describe('malformed IR', () => {
  const START = '.global x:float 2 3\n.global n\n.start\n';
  const HOLE = '.hole "p" "n"\n.types float int\n';
  testMistakes(
    [
      [`${START}PUSH 0\nPUSH 0\n«ADDRESS x»`, 'has no cells', 'DATA'],
      [`${START}«CLEAR x»`, 'has no cells'],
      [`${START}.reference r\n«REFER r x»`, 'has no cells'],
      [`${START}«SAME n x»`, 'has no cells'],
      [`${START}«CALL f x»\nHALT\n.function f r\n.reference r`, 'has no cells'],
      [`${START}HALT\n.function f p\n.view p 2\nPUSH 0\n«ADDRESS p»`, 'has no cells'],
      [`${START}«DATA n 0»`, 'neither a global of float nor a view'],
      [`${START}«DATA x 3»`, 'has 2 dimensions'],
      [`${START}«DATA x -1»`, 'has 2 dimensions'],
      [`${START}«DATA x 1»`, 'too few values'],
      [`${START}DATA x 0\n«LOAD»`, 'needs an address'],
      [`${START}.local p\n.view «p» 2`, 'not a parameter'],
      [`${START}.local «p:float» 2`, 'cannot be a float'],
      ['.static «p:float»', 'cannot be a float'],
      ['.define «N:float» 1', 'cannot be a float'],
      ['.global x:float 1 1 1 1 «1»', 'at most four'],
      [`${HOLE}.value "n"\n.result «float»`, 'cannot be a float'],
      ['.hole "n"\n«.shapes» ()', 'after .types'],
      [`${HOLE}.shapes () (2«)»`, 'only an observed float'],
      [`${HOLE}.shapes (0«)» ()`, 'at least 1'],
      [`${HOLE}.shapes (65536 65536) («)»`, 'at most 16,777,216'],
      [`${HOLE}.shapes (2 2) ()\n.layer pool «3»`, 'does not fit'],
      [`${HOLE}.shapes (2 2) ()\n.layer pool 2\n«.shapes» () ()`, 'before .layer'],
    ],
    (text) => parseIr(`${text}\nHALT`),
  );
});

test('an address that IR makes up is refused when it is read', () => {
  const data = [
    { address: 0, numbers: [1, 2] },
    { address: 2, numbers: [3] },
  ];
  const pairAt = (address) => [...copyData(data, address, new Float32Array(2))];
  expect(pairAt(1)).toEqual([2, 3]);
  for (const address of [-1, 2, 99]) {
    expect(refusalOf(() => pairAt(address)).message).toContain('outside');
  }
});

test('a constant is learned without the solver, beside floats that nothing observes', () => {
  const program = parse('float heat; int n, m; m = n + ??;');
  const examples = [1, 5, 9].map((n) => ({ input: { n, heat: 0 }, output: { m: n + 12345 } }));
  expect(train(program, examples).model.explained).toBe(3);
});

test('the dense engine, the solver and properties refuse floats by name', () => {
  const program = parse('int n = ??; float heat; property small() { assert(n < 2); }');
  const attempts = [
    () => codeOf(program.executable, 'block'),
    () => runOnSymbols(program.core, new Formulas(), {} as never),
    () => check(parse('float heat; property holds() {}')),
    () => train(program, []),
    () =>
      train(parse('float heat; int n = ??(heat, 0..1); property holds() {}'), [
        { input: { heat: 0 }, output: { n: 0 } },
      ]),
  ];
  for (const attempt of attempts) {
    expect(refusalOf(attempt).message).toContain("floats such as 'heat'");
  }
});
