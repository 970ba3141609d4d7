// What an export to C may bring along, each before those that use it. They are written above the
// sketch's macros, which therefore cannot reach into them.
import {
  DIVISION_BY_ZERO,
  FAILED_ASSERTION,
  outOfBounds,
  TOO_MANY_CELLS,
  tooManyCalls,
} from '../../core/faults.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { NETWORK_SUPPORT } from './network-support.ts';

const CHECKS = {
  fail: String.raw`
static _Noreturn void $fail(int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fflush(stdout);
    fprintf(stderr, "%s:%d: error: ", __FILE__, line);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(1);
}`,
  REQUIRE: `
#define $REQUIRE(holds, ...) ((holds) ? (void) 0 : $fail(__LINE__, __VA_ARGS__))`,
  ASSERT: `
#define $ASSERT(holds) ((holds) ? (void) 0 : $fail(__LINE__, "${FAILED_ASSERTION}"))`,
  NONZERO: `
static int $nonzero(int divisor, int line) {
    if (divisor == 0) $fail(line, "${DIVISION_BY_ZERO}");
    return divisor;
}
#define $NONZERO(divisor) $nonzero(divisor, __LINE__)`,
  inside: `
static int $inside(int index, int length, const char *name, int line) {
    if (index < 0 || index >= length) {
        $fail(line, "${outOfBounds('%d', '%s', '%d')}", index, name, length);
    }
    return index;
}`,
  AT: `
// a[i], once i is known to be inside a.
#define $AT(a, i) a[$inside(i, sizeof a / sizeof(int), #a, __LINE__)]`,
  INSIDE: `
// The index i, once it is known to be inside a dimension of a that has this length.
#define $INSIDE(a, i, length) $inside(i, length, #a, __LINE__)`,
};

const ARITHMETIC = {
  add: `
static int $add(int x, int y) { return (int) ((unsigned) x + (unsigned) y); }`,
  subtract: `
static int $subtract(int x, int y) { return (int) ((unsigned) x - (unsigned) y); }`,
  multiply: `
static int $multiply(int x, int y) { return (int) ((unsigned) x * (unsigned) y); }`,
  negate: `
static int $negate(int x) { return (int) -(unsigned) x; }`,
  divide: `
static int $divide(int x, int y) { return y == -1 ? $negate(x) : x / y; }`,
  modulo: `
static int $modulo(int x, int y) { return y == -1 ? 0 : x % y; }`,
  shift_left: `
static int $shift_left(int x, int count) { return (int) ((unsigned) x << (count & 31)); }`,
  shift_right: `
static int $shift_right(int x, int count) { return x >> (count & 31); }`,
  magnitude: `
static int $magnitude(int x) { return x < 0 ? $negate(x) : x; }`,
  min: `
static int $min(int x, int y) { return x < y ? x : y; }`,
  max: `
static int $max(int x, int y) { return x > y ? x : y; }`,
  swap: `
static void $swap(int *x, int *y) {
    int held = *x;
    *x = *y;
    *y = held;
}`,
};

const OUTPUT = {
  mid_line: `
static int $mid_line;`,
  put: String.raw`
static void $put(int byte) { $mid_line = putchar(byte) != '\n'; }`,
  print_line: String.raw`
// Each letter of kinds stands for what follows: n for a number, a for a count and that many cells.
static void $print_line(const char *kinds, ...) {
    const char *gap = "";
    va_list items;
    va_start(items, kinds);
    for (; *kinds; kinds++) {
        int number = va_arg(items, int);
        const int *cells = *kinds == 'a' ? va_arg(items, const int *) : &number;
        int count = *kinds == 'a' ? number : 1;
        for (int at = 0; at < count; at++, gap = " ") printf("%s%d", gap, cells[at]);
    }
    va_end(items);
    putchar('\n');
}`,
  print_list: `
static void $print_list(int count, const int *cells) {
    putchar('[');
    for (int at = 0; at < count; at++) printf("%s%d", at ? "," : "", cells[at]);
    putchar(']');
}`,
  print_rows: `
static void $print_rows(int count, int width, const void *rows) {
    putchar('[');
    for (int row = 0; row < count; row++) {
        if (row) putchar(',');
        $print_list(width, (const int *) rows + row * width);
    }
    putchar(']');
}`,
};

const CALLS = {
  COUNT_CALL: `
static int $calls;
static long long $stacked;

static long long $enter(long long cells, int line) {
    if (++$calls > ${LIMITS.callDepth}) {
        $fail(line, "${tooManyCalls(LIMITS.callDepth)}");
    }
    if (($stacked += cells) > ${LIMITS.cells}) {
        $fail(line, "${TOO_MANY_CELLS}");
    }
    return cells;
}

static void $leave(long long *cells) {
    $calls--;
    $stacked -= *cells;
}

// Counts the call that it stands in, and the cells of its arrays, until that returns.
#define $COUNT_CALL(cells) \\
    long long $counted __attribute__((__cleanup__($leave), __unused__)) = $enter(cells, __LINE__)`,
  with_deep_stack: `
struct $task {
    int (*function)(void);
    int result;
};

static void *$perform(void *address) {
    struct $task *it = address;
    it->result = it->function();
    return NULL;
}

// The usual stack is too small. This one takes memory only as far as it is used.
static int $with_deep_stack(int (*function)(void)) {
    struct $task it = {function, 0};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    for (size_t bytes = 1 << 30; bytes >= 1 << 24; bytes /= 2) {
        pthread_attr_setstacksize(&attributes, bytes);
        if (pthread_create(&thread, &attributes, $perform, &it) != 0) continue;
        pthread_join(thread, NULL);
        return it.result;
    }
    return function();
}`,
};

export const SUPPORT = { ...CHECKS, ...ARITHMETIC, ...OUTPUT, ...CALLS, ...NETWORK_SUPPORT };

export type SupportName = keyof typeof SUPPORT;

/** Each header, with the words that show it to be needed. */
export const HEADERS: Readonly<Record<string, RegExp>> = {
  'pthread.h': /\bpthread_/,
  'stdarg.h': /\bva_list\b/,
  'stdio.h': /\b(f?printf|putchar)\(/,
  'stdlib.h': /\b(exit|abs)\(/,
};
