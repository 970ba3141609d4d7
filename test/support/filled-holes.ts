// Sketches with models made by hand, and inputs on which their holes answer or refuse.
import { parse } from '../../kernel/index.ts';
import { modelOf, network, oneHotNetwork, rule, table } from './models.ts';

function filled(text: string, fillings, ...inputs) {
  const program = parse(text);
  return {
    program,
    model: modelOf(program, ...fillings),
    inputs: inputs.length > 0 ? inputs : [{}],
  };
}

const PAIR = 'int x, y, z; <% z = observe(x, y); decoder(choose(-1, 0, 1, 2, 7)) %>;';
const pairs = (...values: number[][]) => values.map(([x, y]) => ({ x, y }));

const SWEEP = `#define n 1
  int x[n], y[n], z[n];
  for (int i = 0; i < n; i++) <% z[i] = observe(x[i], y[i]); decoder(choose(0..4)) %>;`;
const spread = (length: number, step: number, range: number) =>
  Array.from({ length }, (_, at) => ((at * step) % range) - 3);

export const FILLED_HOLES = {
  'a rule that may leave its values': filled(
    PAIR,
    [rule('p / q')],
    ...pairs([7, 1], [9, 2], [1, 0]),
  ),
  'a rule that may leave its values, stored through a pointer': filled(
    'int a[3], x; void main() { int *p = a + 1; p[1] = ??(x, 1..4); a[*p] = ??(x, 1..3); }',
    [rule('p'), rule('p')],
    ...[2, 4, 5].map((x) => ({ x })),
  ),
  'a rule that skips an observed value': filled(
    'int a[2], i, z; print(1); <% z = observe(a[0], a[i]); decoder(choose(0, 1)) %>;',
    [rule('p < 1')],
    { i: 1 },
    { i: 2 },
  ),
  'a table with a gap': filled(
    PAIR,
    [table([-2, 5, -1], [-1, 5, 7], [-1, 6, 0])],
    ...pairs([-2, 5], [-2, 6], [0, 5]),
  ),
  'an unsigned value that a table lacks': filled(
    'unsigned x; int y; y = ??(x);',
    [table([1, 2])],
    { x: 1 },
    { x: 0xffff_ffff },
  ),
  'an unsigned result that is not allowed': filled(
    'unsigned x, y; y = ??(x, 0..5);',
    [rule('p - 1')],
    { x: 1 },
    { x: 0 },
  ),
  'a sparse table': filled(
    PAIR,
    [table([900, 1, 2], [-2147483648, 2147483647, 7], [900, -40, 1], [3, 3, 0])],
    ...pairs([900, -40], [-2147483648, 2147483647], [900, 2]),
  ),
  'a table that nothing reached': filled(PAIR, [table()]),
  'a table of nothing observed': filled('int z; <% z = observe(); decoder(id) %>;', [table([5])]),
  'a small one-hot network with gaps': filled(
    PAIR,
    [
      oneHotNetwork(
        [
          [-2, 5],
          [3, 0],
        ],
        [-1, 0, 1, 2, 7],
      ),
    ],
    ...pairs([-2, 5], [0, 3], [1, 5], [5, 5]),
  ),
  'a small network': filled(
    SWEEP,
    [
      network(
        [
          [-3, -3],
          [9, 7],
        ],
        [0, 1, 2, 3, 4],
      ),
    ],
    { x: spread(143, 1, 13), y: spread(143, 1, 11) },
    { x: [10], y: [0] },
  ),
  'observed values and a target with effects': filled(
    `int a[4] = {5, 6, 7}, i, observed1 = 2, seen1 = 1;
    int next() { print(i); return i++; }
    <% a[next()] = observe(a[next()], observed1, a[i]); decoder(choose(0..20)) %>;
    <% observe(i--, seen1); decoder(choose(INC(observed1), print(seen1), nop)) %>;
    <% a[a[3]] = observe(i); decoder(choose(0..3)) %>;`,
    [rule('p + q + r'), rule('p > q ? 1 : 0'), rule('p + 2')],
    {},
    { a: [30, 0, 0, 0] },
    { a: [1, 1, 1, 3] },
  ),
  'manipulate, whose later values see the old ones': filled(
    'int x = 1, y = 2; <% observe(x, y); decoder(manipulate(x, y: 0..9)) %>;',
    [table([1, 2, 40]), rule('p + q')],
  ),
  'holes as bodies, with an else after them': filled(
    `int x, y, z;
    if (x) <% observe(y); decoder(choose(INC(z), nop)) %>; else z = 5;
    if (y) <% observe(y); decoder(choose(nop, INC(z))) %>; else z += 10;
    do <% x = observe(x); decoder(choose(0..9)) %>; while (x > 5);
    switch (x) case 1: <% observe(y++); decoder(choose(DEC(z), INC(z), x = 7)) %>;`,
    [rule('p > 3 ? 0 : 1'), rule('0'), rule('p / 2'), table([0, 0], [1, 1], [4, 2])],
    ...pairs([2, 1], [0, 0], [3, 4], [40, 0]),
  ),
  'holes in and among the arguments of macros': filled(
    `#define WHEN(test, action) if (test) { action }
    #define PICK(target, seen) <% target = observe(seen); decoder(id(0..9)) %>
    int x, y, z;
    WHEN(x < 5, <% y = observe(x); decoder(id(0..9)) %>; y++;)
    PICK(z, x + y);`,
    [rule('p + 1'), rule('p % 3')],
    ...pairs([2, 1], [7, 3]),
  ),
  'holes that come from macros': filled(
    `#define n 2
    #define LAST a[n - 1]
    #define OPEN <% z =
    #define TWO z += n; OPEN observe(LAST); decoder(id) %>; (% observe(z); decoder(choose(INC(z), nop)) %)
    int a[n], z;
    TWO; // a comment
    OPEN observe(z, n);
    #ifdef n
      decoder(id) %>;
    #else
      decoder(id(0..1)) %>;
    #endif
    // no line ending`,
    [rule('p * 2'), table([6, 0], [0, 1]), rule('p + q')],
    {},
    { a: [1, 2, 3] },
  ),
  'built-in names that the sketch has taken': filled(
    `#define outcome 1
    int max, min = 4, abs = -3, len, a[3] = {2, 0, 1}, hole3;
    void swap(int i) {}
    void assert(int holds) {}
    <% max = observe(min, abs, sizeof a); decoder(choose(0..30)) %>;
    <% observe(len); decoder(permute(len, a[len])) %>;
    <% hole3 = observe(max, outcome); decoder(id) %>;`,
    [rule('max(p, abs(q)) + min(q, 0) + r'), rule('1'), table([13, 1, 8], [15, 1, 9])],
    {},
    { min: 5 },
    { min: 50 },
  ),
};

/** Its range is too large to tabulate. */
export const LARGE_NETWORK = filled(
  SWEEP,
  [
    network(
      [
        [-3, -3],
        [40_000, 2_000_000_000],
      ],
      [0, 1, 2, 3, 4],
    ),
  ],
  { x: spread(500, 7919, 40_000), y: spread(500, 104_729_123, 2_000_000_000) },
  { x: [-4], y: [0] },
);

const SCATTERED = spread(20, 104_729_123, 2_000_000_000);

/** Its values are few, but so far apart that it too is exported with its weights. */
export const LARGE_ONE_HOT_NETWORK = filled(
  SWEEP,
  [
    oneHotNetwork(
      SCATTERED.map((value) => [value, value]),
      [0, 1, 2, 3, 4],
    ),
  ],
  { x: SCATTERED.flatMap(() => SCATTERED), y: SCATTERED.flatMap((y) => SCATTERED.map(() => y)) },
  { x: [-3], y: [0] },
  { x: [2_147_483_647], y: [-3] },
);
