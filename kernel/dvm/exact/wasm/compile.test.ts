// The JavaScript engine is the oracle here. With a limit on its turns, a run never leaves it.
import { spawnSync } from 'node:child_process';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { behaviourAsWasm, behaviourOf } from '../../../../test/support/behaviour.ts';
import { scriptOf } from '../../../../test/support/command.ts';
import { FILLED_HOLES } from '../../../../test/support/filled-holes.ts';
import { scratchFolder } from '../../../../test/support/folders.ts';
import { modelOf, rule } from '../../../../test/support/models.ts';
import { BINARY, INT_MAX, INT_MIN, isWrittenOperator, writtenAs } from '../../../core/operators.ts';
import { parse } from '../../../language/parse.ts';
import { evaluate } from '../../evaluate.ts';
import { putToWork } from '../../model/policy.ts';
import { run } from '../../run.ts';

const asJavaScript = (program, conditions = {}) =>
  behaviourOf(program, { ...conditions, turnLimit: 2 ** 30 });

function expectAgreement(text, conditions = {}) {
  const program = typeof text === 'string' ? parse(text) : text;
  expect(behaviourAsWasm(program, conditions)).toEqual(asJavaScript(program, conditions));
}

const drawn = (fixed, ...gaps) =>
  fc.tuple(...gaps).map((all) => String.raw({ raw: fixed }, ...all));
const oneOf = (words) => fc.constantFrom(...words.split(' '));
const applied = (operator, left, right) =>
  !isWrittenOperator(operator)
    ? applied(writtenAs(operator), `(unsigned) ${left}`, right)
    : BINARY[operator].precedence
      ? `(${left} ${operator} ${right})`
      : `${operator}(${left}, ${right})`;

test('each operator agrees on the edges of its range, on variables and on constants', () => {
  const v = [0, 1, -1, 2, -7, 31, 32, 33, 64, -65, INT_MAX, INT_MIN];
  const lines = Object.entries(BINARY).flatMap(([operator, { divides }]) =>
    ['y', '(-1)', '3', '(-2147483647 - 1)'].map(
      (right) => `if (y || !${Number(!!divides)}) print(${applied(operator, 'x', right)});`,
    ),
  );
  const body = `int x = v[i], y = v[j]; print(-x, !x, ~x, abs(x)); ${lines.join('\n')}`;
  const text = `int v[12]; for (int i = 0; i < 12; i++) for (int j = 0; j < 12; j++) { ${body} }`;
  expectAgreement(text, { input: { v } });
});

test('random routines that call each other agree, shallow and deep', () => {
  const value = fc.oneof(oneOf('n x y g h 1 7'), drawn`${oneOf('a own')}[${oneOf('n x y')} & 3]`);
  const sum = drawn`${value} ${oneOf('+ - * ^ < ==')} ${value}`;
  const place = oneOf('x y g h a[x&3] own[n&3]');
  const plain = fc.oneof(
    drawn`${place} = ${sum};`,
    drawn`${place} = ${sum} ? ${sum} : ${value};`,
    drawn`if (${sum}) { x = ${sum}; y = ${sum}; } else y = x + 1;`,
    drawn`if (${sum}) ${place} = ${sum}; else ${place} = ${value};`,
    drawn`${place} += ${oneOf('leaf bump count')}(${value});`,
    drawn`for (int i = 0; i < (${value} & 7); i++) { if (${sum}) continue; ${place} += i; }`,
    // A loop with three ways in.
    drawn`{ int k = 3; switch (${value} & 3) do { case 0: x++; case 1: y ^= x; case 2: ${place}++; } while (--k); }`,
  );
  const callee = oneOf('f0 f1 f2');
  const calling = fc.oneof(
    drawn`return ${callee}(n - 1, ${sum});`,
    drawn`y += ${callee}(n - 1, ${sum});`,
    drawn`for (int i = 0; i < 1 + (n < 3); i++) x += ${value} * ${callee}(n - 1, i);`,
    drawn`if (n < 6) y = ${callee}(n - 1, y); x = ${value} - ${callee}(n - 1, x);`,
  );
  const body = drawn`${oneOf('static\tint int')} own[4]; int y; ${plain} if (n <= 0) return ${sum};
    ${plain} ${calling} ${plain} return ${sum};`;
  const programs = fc.tuple(body, body, body, fc.constantFrom(5, 4000)).map(
    ([
      f0,
      f1,
      f2,
      depth,
    ]) => `int g, h, a[4]; int f0(int n, int x); int f1(int n, int x); int f2(int n, int x);
      int leaf(int v) { if (v < 3) return v; return -v; }
      int bump(int v) { int t[40]; t[v & 31]++; ${'g += t[v & 7] + h; '.repeat(12)} return g; }
      int count(int v) { if ((v & 3) == 0) return h++; return count(v - 1); }
      int f0(int n, int x) { ${f0} } int f1(int n, int x) { ${f1} } int f2(int n, int x) { ${f2} }
      print(f0(${depth}, 3), f1(2, bump(1)), g, h, a);`,
  );
  fc.assert(fc.property(programs, (text) => expectAgreement(text)));
});

test('random choices among elements agree, and fault on the same line', () => {
  const index = oneOf('i j i-1 j-1 i+1 j++');
  const element = drawn`${oneOf('a own')}[${index}]`;
  const arm = drawn`{ ${oneOf('; ; ; i--; j=i; i=a[i]&7;')} ${element} = ${element}; }`;
  const programs = drawn`int a[8] = {3, 1, 4, 1, 5, 9, 2, 6};
    void f(int i, int j) {
      int own[8] = {2, 7, 1, 8, 2, 8};
      if (${element} > ${element}) ${arm}
      else ${arm}
      print(a, own);
    }
    for (int k = 0; k < 8; k++) f((k + 2) % 8, (3 * k + 4) % 8);`;
  fc.assert(
    fc.property(programs, (text) => expectAgreement(text)),
    { numRuns: 300 },
  );
});

test.each([1, 4, 7, 128, 129])(
  'a local array of %s starts at 0, even past its declaration',
  (n) => {
    expectAgreement(`void f(int k) {
      int before[1] = {5};
      switch (k) { case 0: ; int own[${n}]; case 1: print(own); for (int i = 0; i < ${n}; i++) own[i] = 9; }
      print(before);
    }
    for (int k = 0; k < 4; k++) f(k & 1);`);
  },
);

describe('holes', () => {
  test.each(Object.entries(FILLED_HOLES))('agree on %s', (_, { program, model, inputs }) => {
    for (const input of inputs) {
      expectAgreement(program, { input, policy: putToWork(program.executable, model).policy });
    }
  });

  test('agree on random rules, also where those refuse', () => {
    const { term } = fc.letrec((tie) => ({
      term: fc.oneof(
        { maxDepth: 3, depthSize: 'large' },
        oneOf('p q 0 1 2 3'),
        drawn`${oneOf('- ! ~ abs')}(${tie('term')})`,
        drawn`(${tie('term')} ${oneOf('&& ||')} ${tie('term')})`,
        drawn`(${tie('term')} ? ${tie('term')} : ${tie('term')})`,
        fc
          .tuple(fc.constantFrom(...Object.keys(BINARY)), tie('term'), oneOf('p q 2'))
          .map((parts) => applied(...parts)),
      ),
    }));
    const decoders = [
      'z = observe(x, y); decoder(id)',
      'z = observe(x, y); decoder(choose(-2, 0, 1, 2, 5))',
    ];
    const programs = [...decoders, 'observe(x, y); decoder(choose(INC(z), nop, z *= 3))'].map(
      (hole) =>
        parse(
          `int z; for (int x = 2; x > -3; x--) for (int y = 2; y > -3; y--) { <% ${hole} %>; print(z); }`,
        ),
    );
    fc.assert(
      fc.property(fc.constantFrom(...programs), term, (program, text) => {
        const { policy } = putToWork(program.executable, modelOf(program, rule(text)));
        expectAgreement(program, { policy });
      }),
    );
  });

  test('with a rule do not ask the policy, and with a table ask once for each tuple', () => {
    const program = parse(
      'int z; for (int i = 0; i < 99; i++) <% z = observe(i % 3); decoder(id) %>;',
    );
    const shortcuts = [rule('p + 1'), { kind: 'memo', ranges: [{ low: 0, high: 2 }] }, undefined];
    const asked = shortcuts.map((shortcut) => {
      let count = 0;
      behaviourAsWasm(program, {
        policy: Object.assign(() => count++, { shortcutOf: () => shortcut }),
      });
      return count;
    });
    expect(asked).toEqual([0, 3, 99]);
  });
});

describe('a long run', () => {
  const COUNTING =
    'int total; for (int i = 0; i < 3000000; i++) { total += i; if (i % 50000 == 0) print(i); }';

  test('prints each thing once, and leaves its globals', () => {
    const program = parse(`putchar('x'); ${COUNTING}`);
    const { printed, globals } = run(program);
    expect(printed).toBe(asJavaScript(program).printed);
    expect(globals).toEqual({ total: ((2_999_999 * 3_000_000) / 2) | 0 });
  });

  test('prints each thing once also if it starts again after warming up', () => {
    const program = parse(COUNTING.replace('3000000', '20000000'));
    const { printed, globals } = run(program);
    expect(printed).toBe(asJavaScript(program).printed);
    expect(globals).toEqual({ total: ((19_999_999 * 20_000_000) / 2) | 0 });
  });

  test('of few turns is compiled too, if they are long', () => {
    const hole = '<% z = observe(i & 1); decoder(id) %>;';
    const program = parse(
      `int x, z; for (int i = 0; i < 50000; i++) { ${'x = x * 3 + z; '.repeat(300)} ${hole} }`,
    );
    let asked = 0;
    const policy = Object.assign(() => (asked++, 1), { shortcutOf: () => rule('1') });
    behaviourOf(program, { policy });
    expect(asked).toBeLessThan(25_000);
  });

  test('is scored among other examples, and one that never ends is stopped', () => {
    const program = parse('int n, total; while (n) { total += 2; n -= 2 * (n > 0); }');
    const examples = [4e6, 1, 6, 8e6].map((n) => ({ input: { n }, output: { total: n } }));
    expect(evaluate(program, examples).misses).toMatchObject([
      { index: 1, fault: { message: expect.stringContaining('was stopped after') } },
    ]);
  });

  test.each([
    [249_999, /^$/],
    [250_000, /more than 250,000 calls/],
  ])('of %s nested calls is judged by the exact count', (depth, message) => {
    for (const call of ['1 + f(n - 1)', 'f(n - 1)']) {
      const text = `${COUNTING} int f(int n) { if (n == 0) return 0; return ${call}; } print(f(${depth}));`;
      const behaviour = behaviourOf(text);
      expect(behaviour).toEqual(asJavaScript(text));
      expect(behaviour.fault?.message ?? '').toMatch(message);
    }
  });

  test.each([
    'for (;;);',
    'int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); } f(99);',
    'int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); } f(9999);',
    'void f() { int a[9999999]; a[1] = 1; } for (int i = 0; i < 999999; i++); for (;;) f();',
  ])('can be ended by a checkpoint: %s', (text) => {
    let left = 40;
    const checkpoint = () => {
      if (left-- === 0) throw new Error('interrupted');
    };
    expect(() => run(parse(text), { checkpoint })).toThrow('interrupted');
  });

  test.each([
    ['too little address space', 'ulimit -v 4000000; exec "$0"'],
    ['no WebAssembly', 'exec "$0" --no-expose-wasm'],
  ])('goes on as JavaScript where there is %s', (_, start) => {
    const cwd = scratchFolder({ 'count.hncp': COUNTING });
    const words = ['-c', `${start} "$1" run count.hncp`, process.execPath, scriptOf('hncp')];
    expect(spawnSync('sh', words, { cwd, encoding: 'utf8' }).stdout).toBe(
      asJavaScript(COUNTING).printed,
    );
  });
});
