import { expect, test } from '@jest/globals';
import { SOLVED } from '../../../test/support/corners.ts';
import { runPython } from '../../../test/support/exports.ts';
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

test.each([
  `int x; ${'while (x) '.repeat(21)} x--;`,
  `int x; ${'if (x) '.repeat(100)} x--;`,
  `int x; x = x${' / x'.repeat(201)};`,
])('what Python could not read is refused %#', (text) => {
  expect(() => exportProgram(parse(text), { to: 'python' })).toThrow(
    'more deeply than Python allows',
  );
});
