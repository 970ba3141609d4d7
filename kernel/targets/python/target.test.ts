import { expect, test } from '@jest/globals';
import { SOLVED } from '../../../test/support/corners.ts';
import { endingsOf, expectedEnding, runPython } from '../../../test/support/exports.ts';
import { modelOf, rule } from '../../../test/support/models.ts';
import { describeWith } from '../../../test/support/programs.ts';
import { exportProgram, HncpError, parse, run } from '../../index.ts';

/** What one module's `run` gives for each input in turn, or the error that it raises. */
async function outcomesOf(program, inputs, options = {}) {
  const script = `import json, program
outcomes = []
for inputs in json.loads(${JSON.stringify(JSON.stringify(inputs))}):
    try:
        outcomes.append(program.run(**inputs))
    except (ValueError, program.Fault) as error:
        outcomes.append(f"{type(error).__name__}: {error}")
print(json.dumps(outcomes))`;
  const { text } = exportProgram(program, { to: 'python', ...options });
  const { printed, error } = await runPython(text, script);
  expect(error).toBe('');
  return JSON.parse(printed);
}

/** The message that the script ends with. */
async function lastWordsOf(program) {
  const script = `import runpy
try:
    runpy.run_path("program.py", run_name="__main__")
except SystemExit as ending:
    print(ending.code)`;
  return (await runPython(exportProgram(program, { to: 'python' }).text, script)).printed;
}

const sized = parse(`#define n 2
  #define width 3
  #define both (n + width)
  #define MODE 1
  #define UNUSED
  #if MODE
  #endif
  int a[n] = {4}, b[n], grid[n][width], free[both], lambda = 6 / n, calls, late = calls + 5;
  int count() { static int total; return ++total; }
  calls += count() + len(grid[0]);`);

describeWith('python3', 'run(**inputs)', () => {
  test('binds inputs as hncp run does, and keeps nothing from the run before', async () => {
    const inputs = [
      {},
      { a: [1, 2, 3] },
      { A: 7, lambda: 1, late: 0, UNUSED: 3 },
      { a: [1, 2, 3], n: 1, both: 1, free: [] },
      { grid: [[1], [2], [3]] },
      { grid: [], a: [], lambda: 0 },
      {},
    ];
    const expected = inputs.map((input) => run(sized, { input }).globals);
    expect(await outcomesOf(sized, inputs)).toEqual(expected);
  });

  test('refuses what hncp run refuses, and says why', async () => {
    const refusals = [
      [{ c: 1 }, "ValueError: 'c' is not one of the inputs: n, width"],
      [{ a: [1], A: [1] }, "ValueError: 'a' is given twice"],
      [{ a: [1], b: [1, 2] }, "ValueError: 'n' would be 1 for 'a' but 2 for 'b'"],
      [{ a: [1, 2.5] }, 'ValueError: a[1] is 2.5, not an integer'],
      [{ calls: true }, 'ValueError: calls is True, not an integer'],
      [{ calls: 2 ** 31 }, 'does not fit in 32 bits'],
      [{ calls: [1] }, 'ValueError: calls must be an integer'],
      [{ grid: [1] }, 'ValueError: grid[0] must be a list'],
      [{ grid: [[1], []] }, 'ValueError: the rows of grid differ in length'],
      [{ MODE: 0 }, "ValueError: 'MODE' cannot be set to 0"],
      [{ n: -1 }, "ValueError: 'n' is the size of an array, so it cannot be -1"],
      [{ n: 0, lambda: 0 }, "Fault: index 0 is out of bounds for 'a', whose length is 0"],
      [{ a: [] }, 'Fault: division by zero'],
    ];
    for (const [input] of refusals) expect(() => run(sized, { input })).toThrow(HncpError);
    const outcomes = await outcomesOf(
      sized,
      refusals.map(([input]) => input),
    );
    expect(outcomes).toEqual(refusals.map(([, message]) => expect.stringContaining(message)));
  });

  test('solves sizes, and refuses lengths, just as hncp run does', async () => {
    const outcomes = await outcomesOf(SOLVED.program, [...SOLVED.inputs, ...SOLVED.refused]);
    for (const input of SOLVED.refused) {
      expect(() => run(SOLVED.program, { input })).toThrow(HncpError);
    }
    expect(outcomes).toEqual([
      ...SOLVED.inputs.map((input) => run(SOLVED.program, { input }).globals),
      ...SOLVED.refused.map(() => expect.stringMatching(/^ValueError/)),
    ]);
  });

  test('takes an input that was built in for what it is not given', async () => {
    const [outcome] = await outcomesOf(sized, [{ late: 1 }], { input: { a: [8], late: 2 } });
    expect(outcome).toMatchObject({ a: [8], late: 1 });
  });

  test("gives plain lists, and leaves the caller's lists and limit as they were", async () => {
    const { text } = exportProgram(
      parse('int a[1]; void f(int i) { if (i) f(i - 1); } f(a[0]++);'),
      { to: 'python' },
    );
    const script = `import sys, program
mine, limit = [100000], sys.getrecursionlimit()
a = program.run(a=mine)["a"]
print(a, type(a) is list, mine, sys.getrecursionlimit() == limit)`;
    expect((await runPython(text, script)).printed).toBe('[100001] True [100000] True\n');
  });

  test("sorts 1,500 numbers by recursion, which is past Python's usual limit", async () => {
    const program = parse(`#define size 4
      int a[size] = {3, 1, 4, 1};
      void sweep(int last, int i) {
        if (i >= last) return;
        <% observe(a[i], a[i + 1]); decoder(choose(swap, nop)) %>;
        sweep(last, i + 1);
      }
      for (int last = size - 1; last > 0; last--) sweep(last, 0);`);
    const a = Array.from({ length: 1500 }, (_, at) => Math.imul(at, 0x9e3779b1));
    const model = modelOf(program, rule('p > q ? 0 : 1'));
    expect(await outcomesOf(program, [{ a }], { model })).toEqual([
      { a: a.toSorted((x, y) => x - y) },
    ]);
  });

  test('loops nest as deep as Python allows', async () => {
    const program = parse(
      `int x; void f() { int a[1]; ${'while (x < 1) '.repeat(19)} x++; if (0) f(); } f();`,
    );
    expect(await outcomesOf(program, [{}])).toEqual([{ x: 1 }]);
  });
});

const typed = parse(`#include <stdbool.h>
  #include <stdint.h>
  #define N 2
  #define W 2
  #define MASK 0xffu
  char word[N + 1], exact[W], line[6], rows[3][4], letter;
  uint8_t frame[2];
  uint32_t sum;
  bool flag;
  int total;
  total = N + 10 * W + len(rows[0]) * 100;
  sum = (sum - 1) ^ MASK;
  if (flag) word[0] = -61;`);

describeWith('python3', 'typed inputs', () => {
  test('are read and given back as by hncp run', async () => {
    const inputs = [
      {},
      { word: 'héllo', exact: 'abc', line: '"\\\n', rows: ['ab', 'cdef', ''], letter: 'x' },
      { word: 'ab', N: 5, exact: '', line: '123456', rows: [[1, 0, 2], 'é'], letter: '0x41' },
      { word: 'abc', flag: true, line: [104, 'i'], letter: -128 },
      { frame: ['0xFF', '7'], sum: 4294967295, MASK: '0x80000000', total: '-0x10' },
      { frame: '0x10' },
    ];
    const expected = inputs.map((input) => run(typed, { input }).globals);
    expect(expected[1]).toMatchObject({ word: 'héllo', rows: ['ab', 'cdef', ''], total: 436 });
    expect(await outcomesOf(typed, inputs)).toEqual(expected);
  });

  test('are refused as by hncp run', async () => {
    const inputs = [
      ...[{ frame: [256] }, { frame: [-1] }, { frame: 'ab' }, { frame: '012' }, { sum: -1 }],
      ...[{ flag: 2 }, { sum: true }, { MASK: -1 }, { total: '0x80000000' }, { letter: 'é' }],
      ...[{ line: '1234567' }, { line: 1 }, { line: [128] }, { word: 'abc', N: 1 }],
      ...[{ rows: 'ab' }, { rows: ['abcde'] }, { rows: [[1], 'ab'] }],
    ];
    for (const input of inputs) expect(() => run(typed, { input })).toThrow(HncpError);
    expect(await outcomesOf(typed, inputs)).toEqual(
      inputs.map(() => expect.stringMatching(/^ValueError/)),
    );
  });

  test('can be built in, and are printed as JSON in UTF-8', async () => {
    const input = { word: 'é"\\\n😀', rows: ['a', '12'], letter: '7', sum: '0x10', flag: false };
    const [{ printed }] = await endingsOf(typed, { to: 'python', input });
    const { globals } = run(typed, { input });
    expect(Buffer.from(printed, 'latin1').toString()).toBe(`${JSON.stringify(globals)}\n`);
  });

  test('may be built in as hexadecimal where all are of int', async () => {
    const outcomes = await outcomesOf(parse('int x;'), [{}], { input: { x: '0x1d0f' } });
    expect(outcomes).toEqual([{ x: 0x1d0f }]);
  });
});

describeWith('python3', 'pointers and texts', () => {
  test.concurrent.each([
    'int g; void set(int *p) { *p += 7; } void f(int k) { set(&k); set(&g); print(k); } f(1);',
    `int m[2][2] = {{1, 2}, {3, 4}};
     void f(int *p, int *q) { p[3] += *q; print(q - p, p == q, p + 2 == q, p != 0); }
     f(m[0], m[1]);`,
    `int g(char *s) { s[0] = 'x'; return 1; }
     void main() { char s[] = "ab"; print(printf("%s%d\\xe9%%|%-*c|%0*x|%.1s", s, g(s), 3, -56, -4, 10, s + 1)); }`,
    'void main() { char s[2] = "ab"; printf("%.2s", s); printf("never %s", s); }',
    'int a[2]; void main() { unsigned i = 1; a[i + 4294967295u] = 5; print(a[0]); print(a[i - 2]); }',
    'int a[1], b[1]; void f(int *p, int *q) { print(p == q); print(p < q); } f(a, b);',
    'unsigned u = 4294967295u, v; print(u / 1, u % 7, -u, ~u >> 1, u << 33); u /= v;',
    `enum { given, reset = 4 }; int f() { enum { given = 9 }; return given; }
     for (int i = given; i <= reset; i++) print(i, f());`,
  ])('end as the run does %#', async (text) => {
    expect(await endingsOf(text, { to: 'python' })).toEqual([expectedEnding(text)]);
  });

  test.concurrent.each([
    ['a - 1', "index -1 is out of bounds for 'a', whose length is 2"],
    ['m[1] + 2', "index 4 is out of bounds for 'm', whose length is 4"],
    ['m[0] - 1', "index -1 is out of bounds for 'm', whose length is 4"],
    ['&x + 1', "index 1 is out of bounds for 'x', whose length is 1"],
    ['0', "index 0 is out of bounds for 'NULL', whose length is 0"],
  ])('a pointer to %s faults at its line', async (pointer, message) => {
    const program = parse({
      name: 'a"{b}.c',
      text: `int a[2], m[2][2], x;
        void f(int *p) {
          a[0] = 1;
          while (*p) x++;
        }
        f(${pointer});`,
    });
    expect(await lastWordsOf(program)).toBe(`a"{b}.c:4: error: ${message}\n`);
  });

  test('so does any other fault', async () => {
    expect(await lastWordsOf(parse('int x;\nx = 1 / x;'))).toBe(
      'sketch:2: error: division by zero\n',
    );
  });
});

test('everyday C reads like Python', () => {
  const program = parse(`#include <stdint.h>
    enum step { FIRST, LAST = 7 };
    uint16_t crc(const uint8_t data[], int n) {
      uint16_t value = 0xffff;
      for (int i = 0; i < n; i++) {
        value ^= data[i] << 8;
        for (int bit = FIRST; bit <= LAST; bit++) value = value << 1 ^ (value >> 15) * 0x1021;
      }
      return value;
    }
    uint32_t mix(uint32_t x, uint32_t y) { x &= ~y; return (x << 5 | x >> 27) + y; }
    uint8_t frame[2];
    printf("%s %04X\\n", "crc", crc(frame, 2));`);
  const lines = exportProgram(program, { to: 'python' }).text.split('\n');
  expect(lines.map((line) => line.trim())).toEqual(
    expect.arrayContaining([
      'LAST = 7',
      'def crc(data, n):',
      'value = 0xffff',
      'value ^= data[i] << 8',
      'for bit in range(FIRST, LAST + 1):',
      'value = ((value << 1) ^ ((value >> 15) * 0x1021)) & 0xFFFF',
      'x &= ~y',
      'return (((x << 5) | (x >> 27)) + y) & 0xFFFFFFFF',
      'printf(b"%s %04X\\n", b"crc", crc(frame, 2))',
    ]),
  );
});

test.each([
  `int x; ${'while (x) '.repeat(21)} x--;`,
  `int x; ${'if (x) '.repeat(100)} x--;`,
  `int x; x = x${' / x'.repeat(201)};`,
])('what Python could not read is refused %#', (text) => {
  expect(() => exportProgram(parse(text), { to: 'python' })).toThrow(
    'more deeply than Python allows',
  );
});
