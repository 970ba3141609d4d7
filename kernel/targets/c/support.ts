// What an export to C may bring along, each before those that use it. They are written above the
// sketch's macros, which therefore cannot reach into them.
import {
  DIVISION_BY_ZERO,
  FAILED_ASSERTION,
  outOfBounds,
  TOO_MANY_CELLS,
  tooManyCalls,
} from '../../core/faults.ts';
import { fieldFor } from '../../core/formats.ts';
import { quotedBytes } from '../../core/text/strings.ts';
import { type IntegerType, type TypeName, TYPES } from '../../core/types.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { NETWORK_SUPPORT } from './network-support.ts';
import { POINTER_SUPPORT } from './pointer-support.ts';

/** A function that exists for each type. That for `int` has the plain name. */
type Typed<Stem extends string> = Stem | `${Stem}_${Exclude<TypeName, 'int'>}`;

export function forType<Stem extends string>(stem: Stem, { name }: IntegerType): Typed<Stem> {
  return name === 'int' ? stem : `${stem}_${name}`;
}

/** `define` is given a function's name with its `$`, and the type. */
function forEachType<Stem extends string>(
  stem: Stem,
  define: (name: string, type: IntegerType) => string,
): Record<Typed<Stem>, string> {
  const entries = Object.values(TYPES).map((type) => [
    forType(stem, type),
    define(`$${forType(stem, type)}`, type),
  ]);
  return Object.fromEntries(entries) as Record<Typed<Stem>, string>;
}

export function listPrinterFor(type: IntegerType): 'print_text' | Typed<'print_list'> {
  return type.name === 'char' ? 'print_text' : forType('print_list', type);
}

/** A function that ends the run, and says at which line of a file. */
function failing(name: string, file: string): string {
  return String.raw`
static _Noreturn void ${name}(int line, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fflush(stdout);
    fprintf(stderr, "%s:%d: error: ", ${file}, line);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
    va_end(values);
    exit(1);
}`;
}

const CHECKS = {
  fail: failing('$fail', '__FILE__'),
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
#define $AT(a, i) a[$inside(i, sizeof a / sizeof *a, #a, __LINE__)]`,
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
  ...forEachType(
    'min',
    (name, { spelling }) => `
static ${spelling} ${name}(${spelling} x, ${spelling} y) { return x < y ? x : y; }`,
  ),
  ...forEachType(
    'max',
    (name, { spelling }) => `
static ${spelling} ${name}(${spelling} x, ${spelling} y) { return x > y ? x : y; }`,
  ),
  ...forEachType(
    'swap',
    (name, { spelling }) => `
static void ${name}(${spelling} *x, ${spelling} *y) {
    ${spelling} held = *x;
    *x = *y;
    *y = held;
}`,
  ),
};

const OUTPUT = {
  mid_line: `
static int $mid_line;`,
  put: String.raw`
static void $put(int byte) { $mid_line = putchar(byte) != '\n'; }`,
  print_format: String.raw`
// As printf, but it notes whether it leaves the line unfinished.
static int $print_format(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int count = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *bytes = malloc(count + 1);
    if (!bytes) abort();
    va_start(values, format);
    vsnprintf(bytes, count + 1, format, values);
    va_end(values);
    for (int at = 0; at < count; at++) $put(bytes[at]);
    free(bytes);
    return count;
}`,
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
  ...forEachType(
    'read',
    (name, { spelling }) => `
static long long ${name}(const void *cells, int at) { return ((const ${spelling} *) cells)[at]; }`,
  ),
  print_typed_line: String.raw`
// For each letter of kinds there follows a function that reads a cell, and then for n a number, and
// for a a count and that many cells.
static void $print_typed_line(const char *kinds, ...) {
    typedef long long (*reader)(const void *, int);
    const char *gap = "";
    va_list items;
    va_start(items, kinds);
    for (; *kinds; kinds++) {
        reader value = va_arg(items, reader);
        int number = va_arg(items, int);
        const void *cells = *kinds == 'a' ? va_arg(items, const void *) : &number;
        int count = *kinds == 'a' ? number : 1;
        for (int at = 0; at < count; at++, gap = " ") printf("%s%lld", gap, value(cells, at));
    }
    va_end(items);
    putchar('\n');
}`,
  ...forEachType(
    'print_list',
    (name, type) => `
static void ${name}(int count, const ${type.spelling} *cells) {
    putchar('[');
    for (int at = 0; at < count; at++) printf("%s${fieldFor(type)}", at ? "," : "", cells[at]);
    putchar(']');
}`,
  ),
  print_text: String.raw`
// Whether the bytes before the end are valid UTF-8.
static int $is_utf8(const unsigned char *bytes, int end) {
    for (int at = 0; at < end;) {
        int first = bytes[at++], more = (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
        if (first < 0x80) continue;
        if (first < 0xc2 || first > 0xf4 || more > end - at) return 0;
        int low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
        int high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
        for (; more > 0; more--, at++, low = 0x80, high = 0xbf) {
            if (bytes[at] < low || bytes[at] > high) return 0;
        }
    }
    return 1;
}

// As a text if it is one and only zeros follow it, and otherwise as a list.
static void $print_text(int count, const char *cells) {
    const unsigned char *bytes = (const unsigned char *) cells;
    int end = 0, rest = 0;
    while (end < count && bytes[end]) end++;
    for (int at = end; at < count; at++) rest |= bytes[at];
    if (rest || !$is_utf8(bytes, end)) {
        $print_list_char(count, cells);
        return;
    }
    putchar('"');
    for (int at = 0; at < end; at++) {
        int byte = bytes[at];
        if (byte == '"' || byte == '\\') printf("\\%c", byte);
        else if (byte >= '\b' && byte <= '\r' && byte != '\v') printf("\\%c", "btnvfr"[byte - '\b']);
        else printf(byte < ' ' ? "\\u%04x" : "%c", byte);
    }
    putchar('"');
}`,
  ...forEachType(
    'print_rows',
    (name, type) => `
static void ${name}(int count, int width, const void *rows) {
    putchar('[');
    for (int row = 0; row < count; row++) {
        if (row) putchar(',');
        $${listPrinterFor(type)}(width, (const ${type.spelling} *) rows + row * width);
    }
    putchar(']');
}`,
  ),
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
struct task {
    int (*function)(void);
    int result;
};

static void *$perform(void *address) {
    struct task *it = address;
    it->result = it->function();
    return NULL;
}

// The usual stack is too small. This one takes memory only as far as it is used.
static int $with_deep_stack(int (*function)(void)) {
    struct task it = {function, 0};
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

const SUPPORT = {
  ...CHECKS,
  ...POINTER_SUPPORT,
  ...ARITHMETIC,
  ...OUTPUT,
  ...CALLS,
  ...NETWORK_SUPPORT,
};

export type SupportName = keyof typeof SUPPORT | 'fail_in_sketch';

export function supportFor(sketchName: string): Record<SupportName, string> {
  // A `$` would be taken for the start of a name.
  const file = quotedBytes([...new TextEncoder().encode(sketchName)]).replaceAll('$', '\\044');
  return { fail_in_sketch: failing('$fail_in_sketch', file), ...SUPPORT };
}

export const SIGNED_CHAR = `_Static_assert((char) -1 < 0, "char must be signed: build with -fsigned-char");`;

/** Each header, with the words that show it to be needed. */
export const HEADERS: Readonly<Record<string, RegExp>> = {
  'pthread.h': /\bpthread_/,
  'stdarg.h': /\bva_list\b/,
  'stdbool.h': /\b(bool|true|false)\b/,
  'stddef.h': /\bNULL\b/,
  'stdint.h': /\bu?int\w+_t\b/,
  'stdio.h': /\b(f?printf|putchar|puts)\(/,
  'stdlib.h': /\b(exit|abs|malloc)\(/,
  'string.h': /\bstrlen\(/,
};

/** Literals and comments, in which a word means nothing. */
const PROSE = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\/\/.*/g;

export function headersFor(lines: readonly string[]): string[] {
  const code = lines.map((line) => line.replace(PROSE, ''));
  const needed = Object.keys(HEADERS).filter((name) =>
    code.some((line) => HEADERS[name].test(line)),
  );
  // These two define NULL as well.
  const hasNull = needed.includes('stdio.h') || needed.includes('pthread.h');
  return needed.filter((name) => name !== 'stddef.h' || !hasNull);
}
