// Small tasks, each of which needs one form of hole. `example` makes an example of length `n`.
import { Random } from '../../kernel/learning/random.ts';

const list = (random, n, low, high) =>
  Array.from({ length: n }, () => low + random.below(high - low + 1));
const ascending = (values) => values.toSorted((first, second) => first - second);

function sorting(random, n) {
  const a = list(random, n, 0, 9);
  return { input: { a }, output: { a: ascending(a) } };
}

/** A task in which `out[i]` follows from `x[i]`, `y[i]` and `code[i]`. */
function elementwise(hole, codes, rule) {
  return {
    sketch: `#define n 2
      int x[n], y[n], code[n], out[n];
      for (int i = 0; i < n; i++) { ${hole}; }`,
    example(random, n) {
      const [x, y, code] = [
        list(random, n, 1, 6),
        list(random, n, 1, 4),
        list(random, n, 0, codes - 1),
      ];
      return { input: { x, y, code }, output: { out: x.map((_, i) => rule(x[i], y[i], code[i])) } };
    },
  };
}

export const TASKS = {
  'choose among a range and numbers': {
    sketch: `#define n 2
      int x[n], y[n], difference[n], borrow;
      for (int i = 0; i < n; i++) {
        <% difference[i] = observe(x[i], y[i], borrow); decoder(choose(0..4)) %>;
        <% borrow = observe(x[i], y[i], borrow); decoder(choose(0, 1)) %>;
      }`,
    example(random, n) {
      const [x, y] = [list(random, n, 0, 4), list(random, n, 0, 4)];
      let borrow = 0;
      const difference = x.map((digit, i) => {
        const column = digit - y[i] - borrow;
        borrow = Number(column < 0);
        return column + 5 * borrow;
      });
      return { input: { x, y }, output: { difference, borrow } };
    },
  },
  'choose among expressions, in round brackets': {
    sketch: `#define n 2
      int a[n], best;
      for (int i = 0; i < n; i++) (% best = observe(best, a[i]); decoder(choose(best, a[i])) %);`,
    example(random, n) {
      const a = list(random, n, 0, 9);
      return { input: { a }, output: { best: Math.max(...a) } };
    },
  },
  'swap(x, y) and noop, behind every kind of layer': {
    sketch: `#define n 2
      int a[n];
      for (int pass = 1; pass < n; pass++)
        for (int i = 1; i < n; i++)
          <% encoder(observe(a[i - 1], a[i]));
             transform(linear(12), relu(), linear(8), tanh(), sigmoid());
             decoder(choose(swap(a[i - 1], a[i]), noop)) %>;`,
    example: sorting,
  },
  'a bare swap and nop': {
    sketch: `#define n 2
      int a[n];
      for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++) <% observe(a[i], a[j]); decoder(choose(nop, swap)) %>;`,
    example: sorting,
  },
  'INC(x) and DEC(x)': {
    sketch: `#define n 2
      int a[n], balance;
      for (int i = 0; i < n; i++) <% observe(a[i]); decoder(choose(INC(balance), DEC(balance), nop)) %>;`,
    example(random, n) {
      const a = list(random, n, -3, 3);
      return {
        input: { a },
        output: { balance: a.reduce((total, value) => total + Math.sign(value), 0) },
      };
    },
  },
  'the bare operators': elementwise(
    '<% out[i] = observe(x[i], y[i], code[i]); decoder(choose(+, -, *, /, mod, max, min)) %>',
    7,
    (x, y, code) =>
      [x + y, x - y, x * y, Math.trunc(x / y), x % y, Math.max(x, y), Math.min(x, y)][code],
  ),
  'bare INC, DEC and dup with a target': elementwise(
    '<% out[i] = observe(x[i], code[i]); decoder(choose(INC, DEC, dup)) %>',
    3,
    (x, _, code) => x + [0, 1, -1][code],
  ),
  'bare INC and DEC in place': elementwise(
    'out[i] = x[i]; <% observe(out[i], y[i]); decoder(choose(INC, DEC, nop)) %>',
    1,
    (x, y) => x + Math.sign(y - x),
  ),
  'an observed value with an effect': elementwise(
    'int j = i; <% out[i] = observe(x[j++], y[j - 1]); decoder(choose(dup, +)) %>',
    1,
    (x, y) => (y > 2 ? x + y : x),
  ),
  'id with a range': elementwise(
    '<% out[i] = observe(x[i], y[i]); decoder(id(0..2)) %>',
    1,
    (x, y) => (x + y) % 3,
  ),
  'id over the values in the examples': elementwise(
    '<% out[i] = observe(x[i]); decoder(id) %>',
    1,
    (x) => x * x,
  ),
  permute: {
    sketch: `#define n 2
      int a[n][3];
      for (int i = 0; i < n; i++)
        <% observe(a[i][0], a[i][1], a[i][2]); decoder(permute(a[i][0], a[i][1], a[i][2])) %>;`,
    example(random, n) {
      const a = Array.from({ length: n }, () => list(random, 3, 0, 4));
      return { input: { a }, output: { a: a.map(ascending) } };
    },
  },
  'manipulate, with and without a range': {
    sketch: `#define n 2
      int p[n], q[n];
      for (int i = 0; i < n; i++) <% observe(p[i], q[i]); decoder(manipulate(p[i]: 0..4, q[i])) %>;`,
    example(random, n) {
      const [p, q] = [list(random, n, 0, 4), list(random, n, 0, 4)];
      return { input: { p, q }, output: { p: q, q: p.map((value, i) => (value + q[i]) % 5) } };
    },
  },
  'a hole that ends a loop and moves an index': {
    sketch: `#define n 2
      int a[n], found;
      int search(int i) {
        int stop;
        if (i == n - 1) return i;
        <% stop = observe(a[i]); decoder(choose(0, 1)) %>;
        return stop ? i : search(i + 1);
      }
      found = a[search(0)];`,
    example(random, n) {
      const a = list(random, n, 0, 9);
      return { input: { a }, output: { found: a.find((value) => value > 6) ?? a.at(-1) } };
    },
  },
};

export function examplesOf(task, count, length, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => task.example(random, length));
}
