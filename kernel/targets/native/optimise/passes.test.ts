import { parse, run } from '../../../index.ts';
import { requestFor } from '../../export.ts';
import type { Architecture } from '../architecture.ts';
import { loops } from '../flow/loops.ts';
import { flatten } from '../front/flatten.ts';
import { lower } from '../front/lower.ts';
import { select } from '../front/selection.ts';
import { runTrees } from '../interpreter/pseudos.ts';
import { printTerm } from '../languages/terms.ts';
import { RISCV64 } from '../riscv64/architecture.ts';
import { X86_64 } from '../x86-64/architecture.ts';
import { OPTIMISATIONS } from './passes.ts';

/** Such as `load`, `call g`, `branch` or `_ * _`. */
function describeStep(step): string {
  if (step.kind === 'operation') return printTerm(step.operation.meaning, () => '_');
  return step.kind === 'call' ? `call ${step.callee}` : step.kind;
}

/** Runs the program after each pass, against the exact engine. Gives what is left of its function `f`. */
function optimised(text: string, { selector }: Architecture, unchecked = true) {
  const program = parse({ name: 'test.hncp', text });
  const minor = lower(requestFor(program, { to: 'c', unchecked }).request);
  let unit = {
    ...minor,
    functions: minor.functions.map((func) => flatten(select(func, selector))),
  };
  const { printed } = run(program);
  for (const [pass, optimise] of Object.entries(OPTIMISATIONS)) {
    unit = optimise(unit, selector);
    expect({ pass, printed: runTrees(unit).stdout }).toEqual({ pass, printed });
  }
  const { blocks } = unit.functions.find(({ name }) => name === 'f');
  const stepsIn = (some) =>
    some.flatMap((block) => [...block.instructions, block.exit]).map(describeStep);
  const { innermost } = loops(blocks);
  return { all: stepsIn(blocks), inLoops: stepsIn(blocks.filter((_, label) => innermost[label])) };
}

interface Case {
  readonly text: string;
  readonly checked?: true;
  /** How many steps with each text in them are left in `f`, and how many in its loops. */
  readonly all?: Record<string, number>;
  readonly inLoops?: Record<string, number>;
}

const DATA = 'int a[4] = {5, 6, 7, 8}, b[4], g = 3;';

const CASES: Record<string, Case> = {
  'a tail call becomes a loop beside a local array that it cannot be given': {
    text: `int f(int n, int sum) { int own[2]; own[n & 1] += sum; if (!n) return own[0];
      return f(n - 1, own[0] + 2 * own[1]); } print(f(5, 1));`,
    all: { 'call f': 0 },
  },
  'a tail call that is given a local array does not share it': {
    text: `int f(int *p, int n) { int own[2] = {n}; if (!n) return *p; return f(own, n - 1); }
      print(f(a, 3));`,
  },
  'constants pass through variables, and settle branches': {
    text: 'int f(int x) { int k = 3, m = k * 4; if (m > k) return x ^ m; return g; } print(f(1));',
    all: { branch: 0, load: 0, '*': 0, '_ ^ 12': 1 },
  },
  'a constant lasts through a loop that leaves it alone': {
    text: `int f(int x) { int k = 1, m = 1; k = 7; while (x > 9) { x /= k; m++; } return x * m; }
      print(f(12345), f(3));`,
    all: { '/': 0, '_ * _': 1 },
  },
  'a loop too long to search forgets what it may change': {
    text: `int f(int x) { int k = 1; g = 2; do { x += k * g; ${'b[x & 3] += x;'.repeat(200)} k++; g++; }
      while (k < 4); return x; } print(f(1), b);`,
  },
  'a value is computed once, through copies': {
    text: 'int f(int x, int y) { int z = x; return x * y + (z * y >> 1); } print(f(3, 5));',
    all: { '*': 1, move: 0 },
  },
  'a value is computed again once an operand may have changed': {
    text: 'int f(int x, int y) { g = x * y; if (g > 9) b[0] = ++x; return x * y; } print(f(3, 5), f(1, 2));',
    all: { '*': 2 },
  },
  'a load outlasts a store to another symbol': {
    text: 'int f(int i) { int x = a[i]; b[i] = g = 1; return x + a[i] + b[i]; } print(f(2));',
    all: { load: 1 },
  },
  'a load does not outlast a store to its own array': {
    text: 'int f(int i, int j) { int x = a[i]; if (j) a[j] = 0; return x + a[i]; } print(f(2, 2));',
    all: { load: 2 },
  },
  'a load does not outlast a call': {
    text: 'void h() { g++; } int f() { int x = g; h(); return x * g; } print(f());',
    all: { load: 2 },
  },
  'a test is not repeated': {
    text: 'void f(int x, int y) { if (x != y) { b[0] = 1; if (x != y) g++; } } f(1, 2); f(1, 1); print(g);',
    all: { branch: 1 },
  },
  'what nothing reads is dropped, even if it feeds itself': {
    text: 'int f(int n) { int idle = 1, i = a[n]; for (i = 0; i < n; i++) idle *= g; return i; } print(f(3));',
    all: { '*': 0, load: 0 },
  },
  'a last call becomes a loop, whose arguments change at once': {
    text: `int f(int x, int y, int n) { if (n == 0) return x - y; return f(y, x, n - 1); }
      print(f(1, 5, 3), f(1, 5, 4));`,
    all: { call: 0 },
  },
  'a product gathers across the last call': {
    text: 'int f(int n) { if (n < 2) return 3; return n * f(n - 1); } print(f(1), f(20));',
    all: { call: 0 },
  },
  'sums and products do not gather together': {
    text: `int f(int n) { if (n < 1) return 2; if (n & 1) return 3 + f(n - 1); return f(n - 1) * n; }
      print(f(9));`,
  },
  'a result that is used twice does not gather': {
    text: 'int f(int n) { if (n < 1) return 1; int r = f(n - 1); return r + (r ^ n); } print(f(9));',
  },
  'checked recursion stays recursion': {
    text: 'int f(int n) { if (n == 0) return 1; return f(n - 1); } print(f(9));',
    checked: true,
    all: { 'call f': 1 },
  },
  'small functions are inlined in loops, two deep': {
    text: `int twice(int x) { x *= 2; return x; } int h(int x) { return twice(x) + x; }
      int f(int n) { int s = h(n); for (int i = 0; i < n; i++) s += h(i); return s; } print(f(5));`,
    inLoops: { call: 0 },
    all: { 'call h': 1 },
  },
  'invariants and addresses leave a loop': {
    text: 'void f(int x, int n) { for (int i = 0; i < n; i++) b[i] = i + x * a[x]; } f(2, 4); print(b);',
    inLoops: { '*': 0, load: 0, '&b': 0, store: 1 },
  },
  'what could fault stays behind its guard': {
    text: `void f(int x, int k) { for (int i = 0; i < 4; i++) if (x) b[i] = a[k] + k / x; }
      f(0, 50000000); f(2, 3); print(b);`,
    inLoops: { '/': 1, load: 1 },
  },
  'a load stays in a loop that stores to its array': {
    text: 'void f(int k) { for (int i = 0; i < 4; i++) a[i] += a[k]; } f(1); print(a);',
    inLoops: { load: 2 },
  },
  'a global scalar stays in a register, and memory is right at any exit': {
    text: 'void f(int n) { for (int i = 0; i < n; i++) { g += i; if (g > 20) return; } } f(99); print(g);',
    inLoops: { load: 0 },
  },
};

describe.each([
  ['riscv64', RISCV64],
  ['x86-64', X86_64],
])('for %s', (_, architecture) => {
  test.each(Object.entries(CASES))('%s', (_, { text, checked, ...counts }) => {
    const left = optimised(`${DATA} ${text}`, architecture, !checked);
    for (const [where, expected] of Object.entries(counts)) {
      const count = (part: string) => left[where].filter((step) => step.includes(part)).length;
      expect(Object.fromEntries(Object.keys(expected).map((part) => [part, count(part)]))).toEqual(
        expected,
      );
    }
  });
});

describe('a short branch', () => {
  const branches = (body: string, architecture: Architecture): boolean =>
    optimised(
      `${DATA} int f(int x, int y) { ${body} return x * 10 + y; } print(f(1, 0), f(2, 3), f(3, 2));`,
      architecture,
    ).all.includes('branch');
  const EXCHANGE = 'if (x > y) { int kept = x; x = y; y = kept; }';

  test.each([EXCHANGE, 'x = x < y ? y - x : x ^ 5;'])('becomes choices: %s', (body) => {
    expect(branches(body, X86_64)).toBe(false);
  });

  test.each(['if (y) x /= y;', 'if (y) x = a[y];', 'if (y) g = x;'])('stays: %s', (body) => {
    expect(branches(body, X86_64)).toBe(true);
  });

  test('stays where choosing is dear', () => {
    expect(branches(EXCHANGE, RISCV64)).toBe(true);
  });
});
