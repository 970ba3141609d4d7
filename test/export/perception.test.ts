// Sketches with real numbers: their exports against `run`, and what `explain` says of them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { explain, exportProgram, parse, prove, run } from '../../kernel/index.ts';
import { Random } from '../../kernel/learning/random.ts';
import { printDecision } from '../../kernel/targets/explain/print-decision.ts';
import { describeTargets, endingsOf, expectedEnding, runC, runPython } from '../support/exports.ts';
import { scratchFolder } from '../support/folders.ts';
import { modelOf, rule } from '../support/models.ts';
import { encoder, perceiver, randomReals, thresholds } from '../support/perceivers.ts';
import { describeWith } from '../support/programs.ts';

const random = new Random(18);
const [RELU, TANH, SIGMOID] = ['relu', 'tanh', 'sigmoid'].map((kind) => ({ kind }));
const conv = (width, size, stride = 1) => ({
  kind: 'conv',
  width,
  size,
  stride,
});
const pool = (size) => ({ kind: 'pool', size });
const linear = (width) => ({ kind: 'linear', width });
const integers = (length, low, high) =>
  Array.from({ length }, () => low + random.below(high - low + 1));

function filled(text, ...fillings) {
  const program = parse(text);
  return { program, model: modelOf(program, ...fillings) };
}

const READER = filled(
  `#define N 1
  typedef float picture[9][11];
  picture x[N];
  int sum[N];
  int digit(const picture p) { return ??(p, 0..4); }
  void main() { for (int i = 0; i < N; i++) sum[i] = digit(x[i]); }`,
  perceiver(
    random,
    [encoder(random, { shape: [9, 11] }, conv(4, 3), TANH, pool(2), conv(3, 2, 1), TANH)],
    [0],
    [0, 1, 2, 3, 4],
    linear(12),
    TANH,
  ),
);

const MIXED = filled(
  `#define N 1
  float photo[N][3][6][7], scan[N][7][6][2], v[N][5], t;
  int k[N], out[N]; unsigned u[N];
  void main() {
    for (int i = 0; i < N; i++) {
      float first = v[i][0];
      out[i] = ??(photo[i], k[i], scan[i], first, v[i], u[i], t, photo[i][1][2][3], -2..1);
    }
  }`,
  perceiver(
    random,
    [
      encoder(random, { shape: [3, 6, 7] }, conv(4, 3, 2), RELU, linear(6), TANH),
      encoder(random, { range: { low: -1, high: 2, isOneHot: true } }),
      encoder(random, { shape: [7, 6, 2] }, SIGMOID, pool(3)),
      encoder(random, {}),
      encoder(random, { shape: [5] }, linear(3), RELU),
      encoder(random, { range: { low: 2 ** 31 - 2, high: 2 ** 31 + 1, isOneHot: true } }),
    ],
    [0, 1, 2, 3, 4, 5, 3, 3],
    [-2, -1, 0, 1],
  ),
);

const mixedInput = (count) => ({
  photo: randomReals(random, [count, 3, 6, 7]),
  scan: randomReals(random, [count, 7, 6, 2]),
  v: randomReals(random, [count, 5]),
  t: 0.25,
  k: integers(count, -1, 2),
  u: integers(count, 2 ** 31 - 2, 2 ** 31 + 1),
});

const SORTER = filled(
  `#define N 3
  typedef float row[4];
  typedef row picture[4];
  picture cards[N];
  int order[N], steps;
  void main() {
    for (int i = 0; i < len(cards); i++) order[i] = i;
    for (int last = N - 1; last > 0; last--)
      for (int i = 0; i < last; i++) {
        <% observe(cards[order[i]], cards[order[i + 1]]); decoder(choose(swap(order[i], order[i + 1]), nop)) %>;
        steps += ??(i, len(cards[0][0]));
      }
  }`,
  perceiver(random, [encoder(random, { shape: [4, 4] }, conv(2, 2), TANH)], [0, 0], [0, 1]),
  rule('p + q'),
);

const FLOWERS = filled(
  `#define N 1
  float v[N][2][2];
  int age[N], kind[N], ripe;
  int classify(float f[2][2], int years) { return ??(f, years, 0..2); }
  void main() {
    for (int i = 0; i < N; i++) {
      kind[i] = classify(v[i], age[i]);
      <% observe(v[i][1][1]); decoder(choose(ripe++, nop)) %>;
    }
  }`,
  thresholds([2, 2.45, 0, [4, 3.5, [1, -0.1, 1, 0], 2]]),
  thresholds([0, 0.7, 1, 0]),
);

const RISES = filled(
  `#define N 2
  float p[N]; int kind[N];
  void main() { for (int i = 1; i < N; i++) kind[i] = ??(p[i], p[i - 1], 0..3); }`,
  thresholds([[0, 1], 1, [[1, 0], 0, 1, [[0, 1], -5, 3, 0]], 2]),
);

const INDEXED = filled(
  `float a[2][3][4], b[5]; int i, j, k, out;
  int look(const float rows[3][4]) { return ??(rows[j][k], b[j + 2], 0..1); }
  void main() { out = look(a[i]); }`,
  thresholds([1, 0, 0, 1]),
);

const TANGLED = filled(
  `#define W 3
  typedef float real;
  typedef const real line[W];
  typedef line block[2][2];
  block map[2]; real operator[2], spare;
  int features, scores[2]; unsigned char through;
  enum side { LEFT, RIGHT };
  enum side pool(line l, real r) { return ??(l, r); }
  void count(int *total, block b, int depth) {
    if (depth == 2) return;
    for (real r = operator[depth], s = b[0][1][2]; *total < 3 * depth + 3; ++*total) {
      switch (pool(b[depth][*total % 2], r)) { case LEFT: printf("l"); break; default: printf("r%d", pool(b[1][1], s)); }
    }
    count(total, b, depth + 1);
  }
  void main() {
    int i = 0;
    count(&features, map[1], 0);
    <% observe(map[i++], operator, through, scores[0]); decoder(manipulate(scores[0], through)) %>;
    print(i, sizeof(map), len(map[0][0]));
  }`,
  perceiver(random, [encoder(random, { shape: [3] }), encoder(random, {})], [0, 1], [0, 1]),
  thresholds([5, 0, [13, 0, -4, 5], [14, 300, 6, 7]]),
  thresholds([14, 0.5, 200, 1]),
);

describeTargets('a sketch with real numbers', (to) => {
  async function expectAsRun({ program, model }, input, options = {}) {
    const expected = expectedEnding(program, { model, input });
    for (const ending of await endingsOf(program, { to, model, input, ...options })) {
      expect(ending).toEqual(expected);
    }
    return expected;
  }
  const globalsAfter = async (...given) => JSON.parse((await expectAsRun(...given)).printed);

  test('reads 1,000 pictures as run does', async () => {
    const { sum } = await globalsAfter(READER, { x: randomReals(random, [1000, 9, 11]) });
    expect(new Set(sum).size).toBe(5);
  });

  test.each([false, true])('takes every kind of value, with unchecked = %s', async (unchecked) => {
    const { out } = await globalsAfter(MIXED, mixedInput(60), { unchecked });
    expect(new Set(out).size).toBe(4);
  });

  test('squashes outliers as run does', async () => {
    const x = randomReals(random, [100, 9, 11]).map((picture) =>
      picture.map((row) => row.map((pixel) => pixel ** 9)),
    );
    expect(new Set((await globalsAfter(READER, { x })).sum).size).toBe(5);
  });

  test('refuses an integer that the network was not trained on', async () => {
    for (const stray of [{ k: [3] }, { u: [2 ** 32 - 3] }]) {
      const { error } = await expectAsRun(MIXED, { ...mixedInput(1), ...stray });
      expect(error).toContain('its network was trained on');
    }
  });

  test.each([0, 5])('takes unsigned integers from %i to 4000000000 as such', async (low) => {
    const range = { low, high: 4e9, isOneHot: false };
    const wide = { ...encoder(random, { range }), centres: [2e9], scales: [1e-9] };
    const head = [{ kind: 'linear', weights: [0, 0, -1, 1], bias: [0, 0] }];
    const sketch = filled(
      'float s; unsigned u[4]; int y[4]; void main() { for (int i = 0; i < 4; i++) y[i] = ??(s, u[i], 0..1); }',
      {
        kind: 'perceiver',
        encoders: [encoder(random, {}), wide],
        uses: [0, 1],
        head,
        outcomes: [0, 1],
      },
    );
    expect((await globalsAfter(sketch, { s: 0, u: [low, 6, 3e9, 4e9] })).y).toEqual([0, 0, 1, 1]);
    const { error } = await expectAsRun(sketch, { s: 0, u: [6, 6, 6, (low - 1) >>> 0] });
    expect(error).toContain(`trained on u[i] in ${low}..4000000000`);
  });

  test('picks actions with a shared encoder, beside a rule', async () => {
    const { order } = await globalsAfter(SORTER, { cards: randomReals(random, [9, 4, 4]) });
    expect(order).not.toEqual(order.toSorted());
  });

  test('compares with thresholds in 32 bits', async () => {
    // As floats, 0.7 and -0.1 are less than as doubles, and 2.45 is greater.
    const v = [
      [
        [0, -0.1],
        [2.45, 0.7],
      ],
      [
        [0, -0.1000001],
        [2.45, 0.6999999],
      ],
      [
        [0, 0],
        [2.4499998, 1],
      ],
      [
        [0, 0],
        [3, 0],
      ],
    ];
    const globals = await globalsAfter(FLOWERS, { v, age: [3, 3, 3, 4] });
    expect(globals).toMatchObject({ kind: [0, 1, 0, 2], ripe: 2 });
  });

  test.each([false, true])(
    'subtracts floats in 32 bits, with unchecked = %s',
    async (unchecked) => {
      // 1 - 1e-9 rounds to 1, and the last two differences are infinite.
      const p = [0, 1e-9, 1, 1, 0.5, -3e38, 3e38, -3e38];
      const { kind } = await globalsAfter(RISES, { p }, { unchecked });
      expect(kind).toEqual([0, 1, 2, 0, 0, 3, 2, 3]);
    },
  );

  test.each([{ i: 2 }, { j: -1 }, { k: 4 }, { k: -1 }])('checks the index %j', async (index) => {
    const input = { a: randomReals(random, [2, 3, 4]), b: randomReals(random, [5]), ...index };
    const { program, model } = INDEXED;
    const { error } = expectedEnding(program, { model, input });
    expect(error).toMatch(/out of bounds/);
    for (const ending of await endingsOf(program, { to, model, input })) {
      expect(ending).toEqual({
        printed: '',
        status: 1,
        error: to === 'c' ? error : error.replace('rows', 'a'),
      });
    }
  });

  test.each([false, true])(
    'goes with the rest of the language, with unchecked = %s',
    async (unchecked) => {
      const input = { map: randomReals(random, [2, 2, 2, 3]), operator: [0.5, -0.5], spare: 1 };
      expect((await expectAsRun(TANGLED, input, { unchecked })).error).toBe('');
    },
  );

  test('takes no pictures at all', async () => {
    expect(await globalsAfter(READER, { x: [] })).toEqual({ sum: [] });
  });

  const folder = scratchFolder();

  test('builds in the pictures of a file', async () => {
    const path = join(folder, 'pictures-idx3-ubyte');
    const header = [0, 0, 8, 3, 0, 0, 0, 8, 0, 0, 0, 9, 0, 0, 0, 11];
    writeFileSync(path, Buffer.from([...header, ...integers(8 * 9 * 11, 0, 3)]));
    const { sum } = await globalsAfter(READER, { X: [7, 0, 3].map((at) => `${path}#${at}`) });
    expect(sum).toHaveLength(3);
  });
});

describeWith('gcc', 'an export to C without its real numbers', () => {
  const calling = (text, body) =>
    `#define main sketch_main\n${text}#undef main\n#include <stdio.h>\nint main(void) { ${body} }`;

  test("has the sketch's types, for code that calls it", async () => {
    const { program, model } = READER;
    const { text, notices } = exportProgram(program, { to: 'c', model });
    expect(text).toContain('typedef float picture[9][11];');
    expect(text).toContain('static picture x[N];');
    expect(text).toContain('int digit(const picture p) {');
    expect(notices.map(({ message }) => message)).toEqual([
      expect.stringContaining("no value for 'x'"),
    ]);
    const x = randomReals(random, [1, 9, 11]);
    const initialiser = JSON.stringify(x[0]).replaceAll('[', '{').replaceAll(']', '}');
    const { printed } = await runC(
      calling(text, `picture p = ${initialiser}; printf("%d", digit(p));`),
    );
    expect([Number(printed)]).toEqual(run(program, { model, input: { x } }).globals.sum);
  });

  test('keeps a large picture off the stack', async () => {
    const { program, model } = filled(
      'float p[1000][1000]; int look(const float q[1000][1000]) { return ??(q, 7..7); } int main() { return look(p); }',
      perceiver(
        random,
        [encoder(random, { shape: [1000, 1000] }, conv(2, 3), pool(100))],
        [0],
        [7],
      ),
    );
    const { text } = exportProgram(program, { to: 'c', model });
    expect(text).not.toContain('pthread');
    expect(await runC(text)).toMatchObject({ status: 7, error: '' });
  });
});

describeWith('python3', 'an export to Python that is given real numbers', () => {
  const { program, model } = READER;
  const importing = (script) =>
    runPython(exportProgram(program, { to: 'python', model }).text, `import program\n${script}`);

  test('takes any number of pictures, also from what has tolist, as an array of NumPy does', async () => {
    const x = randomReals(random, [6, 9, 11]);
    const { printed } = await importing(`import array
pictures = [[array.array("f", row) for row in picture] for picture in ${JSON.stringify(x)}]
print(program.run(x=pictures)["sum"])`);
    expect(JSON.parse(printed)).toEqual(run(program, { model, input: { x } }).globals.sum);
  });

  test("lets the sketch's function be called on one picture", async () => {
    const x = randomReals(random, [1, 9, 11]);
    const { printed, error } = await importing(`picture = ${JSON.stringify(x[0])}
print([program.digit(tuple(picture))])
program.digit(picture[1:])`);
    expect(JSON.parse(printed)).toEqual(run(program, { model, input: { x } }).globals.sum);
    expect(error).toContain('ValueError: the network takes 99 numbers here, not 88');
  });

  test('says, as a script, that it has none', async () => {
    const ending = await runPython(exportProgram(program, { to: 'python', model }).text);
    expect(ending).toEqual(expectedEnding(program, { model }));
  });

  test('refuses what is missing, misshapen or not finite', async () => {
    const { printed } = await importing(`row = [0.5] * 11
ending = lambda last: {"x": [[row] * 9, [row] * 8 + last]}
lasts = [[], [row[1:]], [0.5], *[[row[1:] + [bad]] for bad in (float("nan"), 1e39, "1", [1])]]
for inputs in [{}, {"x": 1.5}, *map(ending, lasts)]:
    try:
        program.run(**inputs)
    except ValueError as error:
        print(error)`);
    expect(printed.trimEnd().split('\n')).toEqual([
      "the input gives no value for 'x'",
      'x must be a list of lists of lists of numbers',
      "'x[1]' has length 8 here, but its size is 9",
      "'x[1][8]' has length 10 here, but its size is 11",
      'x[1][8] must be a list of numbers',
      'x[1][8][10] is nan, not a finite number of 32 bits',
      'x[1][8][10] is 1e+39, not a finite number of 32 bits',
      "x[1][8][10] is '1', not a finite number of 32 bits",
      'x[1][8][10] must be a number',
    ]);
  });
});

describeWith('coqc', 'an export to Coq of a sketch with real numbers', () => {
  test('needs no model, and asks its parameter about the right places, once their indexes are checked', async () => {
    const { theorems } = await prove(
      INDEXED.program,
      `Require Import Learned. From Coq Require Import BinInt List. Import ListNotations.
      Fixpoint code (r : reals) := match r with Whole _ => 9 | Item r i => 10 * code r + i end.
      Definition tell i j k :=
        match run (fun p q => ret (100 * code p + code q)) 0 [Scalar "i" i; Scalar "j" j; Scalar "k" k] with
        | Done _ g => out g | Faulted IndexOutOfBounds _ => -1 | _ => -2 end.
      Theorem told : [tell 1 2 3; tell 2 0 0; tell 0 3 0; tell 0 0 (-1)] = [912394; -1; -1; -1].
      Proof. reflexivity. Qed.`,
    );
    expect(theorems).toMatchObject([{ name: 'told', isAboutProgram: true }]);
  });

  test('compiles beside pointers, recursion and local floats', async () => {
    const theorem = 'Require Import Learned. Theorem same : run = run. Proof. reflexivity. Qed.';
    expect((await prove(TANGLED.program, theorem)).theorems).toHaveLength(1);
  });

  test('fills the other holes from the model, and takes its sizes from an input', async () => {
    const { program, model } = SORTER;
    expect(() => exportProgram(program, { to: 'coq' })).toThrow('there is no model');
    const input = { cards: randomReals(random, [4, 4, 4]) };
    expect(exportProgram(program, { to: 'coq', model, input }).text).toContain('[Scalar "N" 4]');
    const { steps } = run(program, { model, input }).globals;
    const { theorems } = await prove(
      program,
      `Require Import Learned. From Coq Require Import BinInt List. Import ListNotations.
      Theorem reverses : report_of (run (fun _ _ => ret 0) 9 [Scalar "N" 4]) =
        Ended 0 [Vector "order" [3; 2; 1; 0]; Scalar "steps" ${steps}] [].
      Proof. reflexivity. Qed.`,
      { model },
    );
    expect(theorems).toHaveLength(1);
  });
});

test.each(['riscv64', 'x86-64'])('%s refuses a float where it is declared', (to) => {
  expect(() => exportProgram(READER.program, { to })).toThrow(
    expect.objectContaining({
      message: `'x' is of type float, and an export to ${to} has only integers`,
      diagnostic: expect.objectContaining({ span: READER.program.core.globals[0].span }),
    }),
  );
});

describe('explain', () => {
  test('describes a network, and keeps its hole while it fills the others', () => {
    for (const { program, model } of [READER, MIXED]) {
      expect(explain(program, { model }).sketch).toBe(program.source.text);
    }
    const { program, model } = SORTER;
    const { holes, sketch, notices } = explain(program, { model });
    expect(holes[0]).toMatchObject({ kind: 'perceiver', weights: 84, outcomes: [0, 1] });
    expect(printDecision(holes[0])).toEqual([
      'hole 1, line 10: a network of 84 weights',
      '    conv(2, 2), tanh(), linear(2)',
    ]);
    expect(sketch).toBe(program.source.text.replace(/\?\?.*;/, 'i + (len(cards[0][0]));'));
    expect(notices[0].message).toContain('keeps it as it is');
  });

  test('shows differences, and one with a limit of 0 as a comparison', () => {
    const { holes, sketch } = explain(RISES.program, { model: RISES.model });
    expect(holes[0].rule).toMatch(/= p\[i\] - p\[i - 1\] < 1\.0 \? \(p\[i - 1\] < p\[i\] \? 1 :/);
    expect(sketch).toMatch(/\w+ - \w+ < 1\.0f/);
  });

  test('shows thresholds as tests', () => {
    const { holes } = explain(FLOWERS.program, { model: FLOWERS.model });
    expect(holes.map((hole) => hole.rule)).toEqual([
      'f[1][0] < 2.45 ? 0 : years < 4 ? (f[0][1] < -0.1 ? 1 : 0) : 2',
      'if (v[i][1][1] >= 0.7) ripe++;',
    ]);
  });
});

describeWith('gcc', 'a sketch that is filled with thresholds', () => {
  test('is C', async () => {
    const { program, model } = filled(
      'float v[2]; int kind(const float f[2]) { return ??(f, 0..2); }',
      thresholds([1, 0.7, 0, [0, 1e-7, 1, 2]]),
    );
    const main = 'int main(void) { v[1] = 0.7f; return 10 * kind(v) + kind((float[]) {1, 1}); }';
    expect(await runC(explain(program, { model }).sketch + main)).toMatchObject({ status: 12 });
  });
});
