// Corners of integer types and pointers, for the targets that lay out memory themselves.
const TYPES = ['_Bool', 'signed char', 'unsigned char', 'short', 'unsigned short', 'unsigned'];

const MANY_LOCALS = TYPES.flatMap((type, at) =>
  [0, 1, 2, 3, 4, 5].map(
    (each) => `${type} v${at}_${each} = k; v${at}_${each} -= ${each}00; print(v${at}_${each} / 2);`,
  ),
);

export const TYPED_CORNERS: Record<string, string> = {
  'cells of every size': `
    ${TYPES.map((type, at) => `${type} one${at} = -2, many${at}[2][3] = {{-129, 70000}, {-1}};`).join('\n')}
    ${TYPES.map(
      (type, at) => `{
        ${type} near[3] = {-3, 200}, far[21], *p = many${at}[1], *q = &one${at};
        for (int i = 0; i < 3; i++) { p[i] += near[i] * 300 + i; far[20 - i] -= ++*q; }
        swap(*p, near[1]); *q >>= 1; *q /= -3;
        print(near, far, many${at}, *q);
      }`,
    ).join('\n')}`,
  'unsigned operators': `unsigned values[] = {1, 3, 8, 0x7fffffff, 0x80000000, 0xfffffffe};
    for (int i = 0; i < 6; i++) {
      unsigned x = values[i];
      print(-x, ~x, x / 8, x % 8, x / 10, x % 0x80000000, x >> 31, x << 1, (int) x >> 1, 5 < x, x <= 3);
      switch (x) { case 1: case 3: case 8: case 9: break; case 0xfffffffe: print(x); break; default: print(0); }
      for (int j = 0; j < 6; j++) {
        unsigned y = values[j];
        print(x + y, x - y, x * y, x / y, x % y, min(x, y), max(x, y), x > y, x >= y ? x : 7);
      }
    }`,
  aliases: `int x = 1, grid[2][2] = {{1, 2}, {3, 4}};
    void twice(int *to, const int *from) { for (int i = 0; i < 2; i++) *to += *from + x; }
    int corner(int rows[][2], int at) { rows[at][1]++; return rows[at][0] + grid[1][1]; }
    int bump(int n) { int *p = &n; twice(p, &n); return n; }
    twice(&x, &x); twice(grid[0] + 3, &grid[1][1]);
    { int own[2][2] = {{5}, {6}}; print(corner(grid, 1)); print(corner(own + 1, -1), bump(2)); print(own, own[1]); }`,
  'cells seen with the other sign': `unsigned char bytes[1] = {200}; signed char small[1] = {-3};
    int first(const signed char *p) { return *p; }
    void put(signed char *p, int value) { *p = value; }
    for (int i = 0; i < 3; i++) {
      print(first((signed char *) bytes), first(small), bytes[0]);
      put((signed char *) bytes, -i - 1);
    }`,
  'locals of recursive callers': `int down(int n, int *outer, int *first) {
      int own[1] = {n};
      if (n == 0) return *outer * 10 + *first;
      *outer += n;
      return down(n - 1, own, n == 2 ? outer : first);
    }
    int sum(int n, int *total) { int mine = 0; if (n) sum(n - 1, &mine); *total += mine + n; return mine; }
    { int top = 5; print(down(4, &top, &top)); print(sum(6, &top)); print(top); }`,
  'pointers that change their array': `#include <stddef.h>
    short a[2] = {1, 2}, b[3] = {3, 4, 5};
    int count(const short *p, const short *end) { int n = 0; while (p < end) n += *p++; return n; }
    { short *p = NULL;
      for (int i = 0; i < 4; i++) {
        short mine[2] = {i, 9};
        print(p == NULL, p == a, p != b + 1, p ? *p : -1);
        p = i == 0 ? a : i == 1 ? b + 1 : mine;
      }
      print(count(a, a + 2), count(b + 1, b + 3));
      print(count(a, b)); }`,
  'a pointer that leaves its array': `char a[2], b[9];
    void clear(char *p, int n) { while (n--) *p++ = 0; }
    clear(b, 9); print(1); clear(a + 1, 2);`,
  'a pointer to rows that leaves its array': `int m[3][2];
    int at(int (*rows)[2], int i) { return rows[i][1]; }
    print(at(m + 1, 1)); print(at(m + 1, 2));`,
  'a null pointer': '#include <stddef.h>\nint at(int *p) { return *p; } print(at(NULL));',
  'many locals of several types': `int f(int k) {
    ${MANY_LOCALS.join('\n')}
    int seen = 3, *p = &seen; seen++; *p += k; return seen; } print(f(7));`,
  'arrays of char that are texts, and that are none': String.raw`char rows[][5] = {
    "", "12345", "a\0b", "\"\\\n\1\177", "\b\t\f\r\37", "é€", "😀", "\200", "\301\277", "\303", "\303a", "\303\303",
    "\340\237\277", "\340\240\200", "\355\237\277", "\355\240\200", "\360\217\277\277", "\364\217\277\277",
    "\364\220\200\200", "\365\200\200\200", "abc\342\202", "\357\273\277"}, none[0], one = 'a';`,
  printf: String.raw`#include <stdio.h>
    #include <string.h>
    int write_text(const char *s) { return printf("[%5s|%-4x|%03u]\n", s, strlen(s), -1); }
    { const char *s = "100%d"; puts(s + 1); write_text("é"); print(s[6]); }`,
};
