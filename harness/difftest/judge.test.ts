import { expect, test } from '@jest/globals';
import { parse } from '../../kernel/index.ts';
import { modelOf, rule, table } from '../../test/support/models.ts';
import { describeWith } from '../../test/support/programs.ts';
import { differenceBetween, withTextsOf } from './compare.ts';
import { judge, weigh } from './judge.ts';
import { NO_BUILD } from './outside/build.ts';
import { runAllC } from './outside/c.ts';
import { runPython } from './outside/python.ts';
import { GCC } from './ways/gcc.ts';
import { mayFaultOtherwise } from './ways/two-faults.ts';
import { WAYS } from './ways/ways.ts';

function sampleOf(text: string, input = {}, ...fillings) {
  const program = parse(text);
  return { text, program, input, model: modelOf(program, ...fillings), seed: 1, isPlainC: true };
}

async function verdictOf(way: string, ...given: Parameters<typeof sampleOf>) {
  const [{ verdicts }] = await judge([sampleOf(...given)], [way]);
  return verdicts[1].abstains ?? verdicts[1].difference?.words ?? 'agrees';
}

test.each([
  [{ printed: 'b' }, 'values'],
  [{ status: 4 }, 'values'],
  [{ globals: { x: [1, 3] } }, 'values'],
  [{ globals: {} }, 'values'],
  [{ printed: 'a', fault: true }, 'fault'],
  [{ crash: 'it was killed by signal 11' }, 'it was killed by signal _'],
  [{ printed: 'a', status: 3, globals: { x: [1, 2], own: 0 } }, undefined],
])('the ending %j differs in %s', (ending, kind) => {
  const expected = { printed: 'a', result: 259, status: 3, globals: { x: [1, 2] } };
  expect(differenceBetween(expected, ending)?.kind).toBe(kind);
});

const outside = (name: string, index = 2) =>
  `index ${index} is out of bounds for '${name}', whose length is 2`;

test.each([
  ['c', 'x = p[2];', { fault: outside('p') }, 'agrees'],
  ['c', 'x = p[2];', { fault: outside('p'), line: 4 }, 'line'],
  ['c', 'x = p[2];', { fault: outside('a', 3) }, 'fault'],
  ['wasm', 'x = p[2];', { fault: outside('p') }, 'fault'],
  ['c', 'x = a[2];', { fault: outside('b') }, 'fault'],
  ['c', 'x = a[2] + 1 / x;', { fault: 'division by zero', line: 2 }, 'abstains'],
  ['c', 'x = a[2] + 1 / x;', { fault: 'division by zero', line: 3 }, 'fault'],
  ['wasm', 'x = a[2] + 1 / x;', { fault: 'division by zero', line: 2 }, 'fault'],
])('%s on %s with the fault %j: %s', (name, statement, ending, kind) => {
  const pointer = statement.includes('p') ? 'int *p = a;' : '';
  const text = `int a[2], x;\n{ ${pointer} ${statement} }\nx = 1 / x;`;
  const [way, subject] = [WAYS.find((each) => each.name === name), sampleOf(text)];
  const { abstains, difference } = weigh(way, subject, { fault: outside('a'), line: 2 }, ending);
  expect(abstains ? 'abstains' : (difference?.kind ?? 'agrees')).toBe(kind);
});

test.each([
  [[-61, -87, 0], undefined],
  [[195, 169, 0], 'values'],
  [[-61, -87, 0, 1], 'values'],
  [[-61], 'values'],
])('the chars %j differ from a text in %s', (s, kind) => {
  const expected = { globals: { s: 'é' } };
  expect(differenceBetween(expected, withTextsOf(expected, { globals: { s } }))?.kind).toBe(kind);
});

test("Core's interpreter ends as the exact engine does, also at a fault", async () => {
  const text =
    'unsigned char a[2]; void f(unsigned char *p) { print(--*p);\n p[1]++; } f(a); f(a + 1);';
  const [{ verdicts }] = await judge([sampleOf(text)], ['core']);
  expect(verdicts[1]).toMatchObject({
    difference: undefined,
    ending: { printed: '255\n0\n', line: 2 },
  });
});

test.each([
  ['{ int *p = a + 1; x = *p + 1 / x; }', true],
  ['x = a[2] + 1 / x;', true],
  ['x = f() + a[2];', true],
  ['x = a[2]; x = 1 / x;', false],
  ['x = f(); x = a[2] + a[3];', false],
])('a way may report another fault of %s: %s', (statements, isAllowed) => {
  const text = `int a[1], x; int f(void) { return 1 / x; } ${statements}`;
  expect(mayFaultOtherwise(sampleOf(text))).toBe(isAllowed);
});

describeWith('gcc', 'with gcc', () => {
  test('each program of a batch has its own names and its own ending', async () => {
    const exits = await runAllC(
      ['return x;', 'return y;', 'puts("x"); return 0;', 'return *(volatile int *) 0;'].map(
        (body) => `#include <stdio.h>\nint x = 7; int main(void) { ${body} }`,
      ),
      [],
    );
    expect(exits).toMatchObject([
      { status: 7 },
      { status: NO_BUILD },
      { status: 0, stdout: 'x\n' },
      { status: 'it was killed by signal 11' },
    ]);
  });

  test('an input sets values and sizes', async () => {
    const text = '#define n 1\nint a[n], m[1][1], x = 4;\nint main(void) { x += n + len(m[0]); }';
    expect(await verdictOf('gcc', text, { a: [1, 2, 3], m: [[4, 5]], x: -1 })).toBe('agrees');
  });

  test('an input may be a text or hexadecimal, and the built-in functions take any type', async () => {
    const text = `#define n 1
      #define SHOW(x) printf("%s", #x)
      char s[n + 1], t[6]; unsigned u;
      int main(void) { swap(s[0], t[0]); SHOW(u); print(n, max(u, 1), min(-1, 2u)); }`;
    expect(await verdictOf('gcc', text, { s: 'aé', t: 'bc', u: '0xfffffffe' })).toBe('agrees');
  });

  test('it is no oracle for what C leaves open', async () => {
    for (const value of ['1 << 32', 'x / y']) {
      const text = `int x, y; int main(void) { print(${value}); }`;
      expect(await verdictOf('gcc', text, { x: -(2 ** 31), y: -1 })).toContain(
        'leaves its meaning open',
      );
    }
  });

  test('it is one for a filled table, so a wrong ending is not excused', async () => {
    const text = 'int x, y; int main(void) { <% y = observe(x); decoder(id) %>; }';
    const answers = await GCC.run(
      [sampleOf(text, {}, table([0, 5]))],
      [{ printed: '', status: 0, globals: { y: 6 } }],
    );
    expect(answers).toEqual([{ printed: '', status: 0, globals: { y: 5 } }]);
  });

  test('a filled table that begins at INT_MIN means the same in C', async () => {
    const text = 'int x, y; int main(void) { <% y = observe(x); decoder(id) %>; }';
    expect(await verdictOf('gcc', text, { x: -(2 ** 31) }, table([-(2 ** 31), 5]))).toBe('agrees');
  });
});

describeWith('python3', 'with Python', () => {
  test('each script of a batch has its own ending', async () => {
    const scripts = [
      'x = 1; print(x)',
      'print(x)',
      'import sys; sys.exit(-1)',
      'import os; os.abort()',
    ];
    expect(await runPython(scripts)).toMatchObject([
      { status: 0, stdout: '1\n' },
      { status: 1, stderr: expect.stringContaining('NameError') },
      { status: 255 },
      { status: 'it was killed by signal 6' },
    ]);
  });

  test.each(['p + 9', '1 / p'])(
    "an export's own words for the refusal of %s agree",
    async (text) => {
      const sketch = 'int x, y; <% y = observe(x); decoder(id(0..1)) %>;';
      expect(await verdictOf('python', sketch, {}, rule(text))).toBe('agrees');
    },
  );
});
