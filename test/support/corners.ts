// Programs and inputs that an export could get wrong, beyond those of the language's suite.
import { parse } from '../../kernel/language/parse.ts';

const MANY = Array.from({ length: 70 }, (_, at) => `v${at}`);

export const CORNERS = {
  'a call and a loop that change very many variables': `int ${MANY}, a[2];
    int bump() { ${MANY.map((name) => `${name} += 2;`).join(' ')} return 1; }
    void main() {
      v69 = 2147483645;
      print(v69 + bump(), v69 + 1, a[v0++ - 2] + bump());
      int limit = 3, ${MANY};
      for (int i = 0; i < limit; i++) { ${MANY.join('++; ')}++; limit--; }
      print(v69, (${MANY.join('++, ')}++), v69);
    }`,
  'a long chain of tests with effects': `int x;
    int pick(int k) {
      x = 0;
      if (x++ == k) return 10;
      else if (k == 9) return 11;
      else if (x++ == k) return 12;
      else if (x++ == k) return 13;
      else if (x++ == k) return 14;
      else if (putchar(65) && x++ == k) return 15;
      else return 16;
    }
    for (int k = 0; k < 10; k++) {
      print(pick(k), x);
      switch (k & 1) {
        case 0:
          if (x-- == 1) print(1);
          else if (x-- == 1) { case 1: print(2); }
          else if (x-- == 1) break;
          else if (x-- == 1) print(4);
          else if (x-- == 1) continue;
      }
      print(x);
    }`,
  'names that the targets reserve': `#define None 2
    #define stdout (None + 1)
    int lambda[None], printf = 1, __name__, size_t, pthread_create, run, range, Fault, linux, _Atomic;
    int exit(int def, int list) { int len = def + list, _ = 2; return len * _; }
    int putchar(int yield) { static int time = stdout; return time += yield; }
    lambda[1] = exit(printf, 3); range = putchar(1) + putchar(2); print(lambda, range);`,
  'names that the support would take': `int fail, AT, wrap = 2147483647, given, result, array[2], inputs;
    int add(int x, int y) { int inside = x + y, Array = array[x & 1]; return inside + Array; }
    int reset(int calls) { int counted = calls; return counted ? reset(calls - 1) : wrap + 1; }
    print(add(wrap, 1), reset(3), array);`,
  'variables that hide others': `#define n 2
    int x = 1, a[n];
    int f(int y) { y += x; int x = 5; { int x = 7, y = x; a[0] = y; } for (int x = 0; x < 2; x++) y += x; return x + y; }
    int g() { static int x = 3; int size = len(a); { int a[3]; size += len(a); } return x++ + size; }
    int k = 0;
    do { int k = 9; if (k) continue; } while (k++ < 2);
    print(f(1), g(), g(), k);`,
  'declarations that a switch jumps over': `for (int i = 0; i < 4; i++) {
      switch (i & 1) {
        int early = 5;
        case 1: print(early); int x = 3, cells[2] = {i};
        case 0: print(x, cells, early++); x += 10; cells[1]++;
      }
    }`,
  'arrays with no cells': `#define n 0
    int none[n], rows[2][n], empty[n][3], total;
    void main() {
      int own[n], grid[n][n];
      for (int i = 0; i < n; i++) total += none[i] + rows[1][i] + own[i];
      print(none, rows, rows[1], empty, own, grid, len(rows), len(empty[0]));
      if (total) none[0] = total / n;
    }`,
  'an index that is checked before a value prints': `int a[2];
    int noisy() { print(1); return 2; }
    a[1] = noisy(); a[2] = noisy();`,
  'a value that prints before an index is checked': `int grid[2][2];
    int noisy() { print(1); return 0; }
    print(grid[2][noisy()]);`,
  'effects in the heads of loops': `int n, a[8];
    int next() { return ++n; }
    for (int i = 0; a[i++] = next() % 5; swap(a[0], a[i]), n > 1 && n++) { if (i & 1) continue; print(a); }
    do { switch (n & 3) { case 1: continue; case 2: break; } print(n); } while (n-- > 2);`,
  'counters at the ends of the integers': `int turns;
    for (int i = 2147483645; i <= 2147483647 && turns < 5; i++) turns++, print(i);
    for (int i = -2147483647; i >= -2147483647 - 1; i--) { print(i); if (i > 0) break; }`,
  'constants that wrap': `#define BIG (2147483647 + 2)
    #define SMALL min(BIG >> 33, abs(-3))
    int x = BIG * 3, a[max(2, SMALL)] = {-1 << 31, 1 ? 2 : 1 / 0}, sparse[5000] = {[4999] = 1};
    switch (x) { case BIG * 3: print(SMALL, a, sparse[4999]); }`,
  'an initialiser that divides by zero': 'int x = 1 / 0; print(1);',
  'bytes that are not text': "putchar(200); print(1); putchar('\"'); putchar(-1); putchar('\\'');",
  'a local array beyond the usual stack':
    'int main() { int big[3000000]; big[2999999] = 300; return big[2999999]; }',
  'what gcc would warn of': `int idle;
    int never() { return 1; }
    int main() { int unused, set, x = 3; set = 1; if (x * 2) print(x == x, ~(x < 1), (x < 4) == 2, !x == 1, (x & 4) == 3);
      short narrow; narrow -= narrow - 131071; _Bool flag = (char) (x * set); set = (signed char) (255 | x < flag);
      int one[1]; print(one[0] <= one[0 % 1]); switch ('\\xff') case 255: ;
      switch (x < 2) { print(0); case 2: x; } }`,
  'comments that would run on':
    '// ends in a trigraph ??/\nint x; /* a backslash \\\n*/ x = 1; // */ \u202e\nx++;',
  'an empty program': '',
};

export const SIZED = `#define n 3
  #define twice (2 * n)
  int a[n] = {1, 2, 3}, b[twice], grid[n][2], seed = 4, first = a[0] + seed++;
  switch (len(a)) { case n: print(1); break; case 2: print(2); }
  print(n, twice, len(a), len(grid), len(grid[0]), a, grid);`;

export const INPUTS = [
  { a: [7, 8], first: 9 },
  { A: [5], n: 2 },
  { a: 5, grid: [[1, 2, 3]], twice: 1, seed: -2147483648 },
  { a: [], grid: [], first: 0 },
  { n: 2 },
];

/** Sizes that are more than a bare macro, with inputs that agree with them and inputs that cannot. */
export const SOLVED = {
  program: parse(`#define N 2
    #define M (N + 1)
    #define BYTE ((unsigned char) 1)
    int small[BYTE];
    int a[M], b[2 * N - 1], c[5 - N], square[N * N], few[2], m[2][M], copy[len(a)], n = N, rows = M;`),
  inputs: [
    { a: [1, 2, 3, 4] },
    { b: [1], c: [1, 2, 3, 4], square: [7], few: [1] },
    { m: [[1, 2]], copy: [3, 4] },
    { M: 1, a: [1, 2], b: [1] },
    { N: 3, b: [1, 2] },
    { BYTE: 2, small: [1, 2] },
  ],
  refused: [
    { b: [1, 2] },
    { a: [1, 2], b: [1, 2, 3] },
    { square: [1] },
    { few: [1, 2, 3] },
    { small: new Array(256).fill(0) },
    {
      m: [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    },
    { a: [1, 2], copy: [1, 2, 3] },
  ],
};
