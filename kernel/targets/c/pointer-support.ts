// What checks pointers in an export. A pointer is C's own, and beside it goes the extent of its array.
import { outOfBounds, UNRELATED_POINTERS } from '../../core/faults.ts';

/** The extent of the pointer `p` is in the variable `p_extent`. */
export const EXTENT_SUFFIX = '_extent';

export const POINTER_SUPPORT = {
  PLUS: `
// p + i, which C itself leaves undefined outside p's array.
#define $PLUS(p, i) ((__typeof__(&*(p))) ((uintptr_t) (p) + (uintptr_t) (int) (i) * sizeof *(p)))`,
  steps: `
static int $steps(uintptr_t bytes, intptr_t size) { return size ? (int) ((intptr_t) bytes / size) : 0; }`,
  MINUS: `
// p - q, wherever they point.
#define $MINUS(p, q) $steps((uintptr_t) (p) - (uintptr_t) (q), sizeof *(p))`,
  extent: `
// Where an array lies. That of the array which a pointer p came from is in p${EXTENT_SUFFIX}.
typedef struct __attribute__((__unused__)) {
    uintptr_t start, bytes;
} $extent;`,
  EXTENT: `
#define $EXTENT(a) (($extent) {(uintptr_t) &(a), sizeof(a)})`,
  NOWHERE: `
#define $NOWHERE (($extent) {0, 0})`,
  notes: `
// A caller leaves a note of the extent of its nth argument, and the function takes it.
static struct pointer_note {
    int n;
    const void *pointer;
    $extent array;
    struct pointer_note *earlier;
} *$notes;`,
  PASS: `
static void *$leave_note(struct pointer_note *note) {
    note->earlier = $notes;
    $notes = note;
    return (void *) note->pointer;
}
#define $PASS(n, p, array) $leave_note(&(struct pointer_note) {n, p, array, 0})`,
  PASS_WHOLE: `
#define $PASS_WHOLE(n, a) $PASS(n, a, $EXTENT(a))`,
  RECEIVE: `
// A pointer that comes without a note, from code of your own, is not checked.
static $extent $take_note(int n, const void *pointer) {
    for (struct pointer_note **link = &$notes; *link; link = &(*link)->earlier) {
        struct pointer_note *note = *link;
        if (note->n != n || note->pointer != pointer) continue;
        *link = note->earlier;
        return note->array;
    }
    return ($extent) {0, UINTPTR_MAX};
}
#define $RECEIVE(n, p) $extent p##${EXTENT_SUFFIX} = $take_note(n, p)`,
  reach: `
static void *$reach(const void *cell, intptr_t size, $extent array, const char *name, int line) {
    uintptr_t offset = (uintptr_t) cell - array.start;
    if (offset < array.bytes) return (void *) cell;
    $fail_in_sketch(line, "${outOfBounds('%d', '%s', '%d')}",
        $steps(offset, size), name, $steps(array.bytes, size));
}`,
  VIA: `
// p[i], once that is known to be inside p's array. A fault names this line of the sketch.
#define $VIA(p, i, line) (*(__typeof__(&*p)) $reach($PLUS(p, i), sizeof *p, p##${EXTENT_SUFFIX}, #p, line))`,
  checked_text: `
// The text s, once its end, or else its first bytes up to the most, are known to be inside its array.
static const char *$checked_text(const char *s, $extent array, const char *name, int most, int line) {
    for (int at = 0; at != most && *(char *) $reach($PLUS(s, at), 1, array, name, line);) at++;
    return most ? s : "";
}`,
  TEXT: `
#define $TEXT(s, array, line) $checked_text(s, array, #s, -1, line)`,
  same_array: `
static int $same_array($extent x, $extent y) {
    return (x.start == y.start && x.bytes == y.bytes) || x.bytes == UINTPTR_MAX || y.bytes == UINTPTR_MAX;
}`,
  related: `
// The distance of two pointers, once their extents are known to be the same.
static int $related(int distance, $extent x, $extent y, int line) {
    if (!$same_array(x, y)) $fail_in_sketch(line, "${UNRELATED_POINTERS}");
    return distance;
}`,
};
