// What an export to Python may bring along.
import { DIVISION_BY_ZERO, outOfBounds, TOO_MANY_CELLS, tooManyCalls } from '../../core/faults.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { INPUT_SUPPORT } from './input-support.ts';
import { NETWORK_SUPPORT } from './network.ts';

export const FAULT = ['class Fault(Exception):', '    """Ends a run that has gone wrong."""'];

const CHECKED_ARRAY = `
class $Array(list):
    """A list that refuses an index outside it, a negative one too."""

    def __init__(self, name, items):
        super().__init__(items)
        self.name = name

    def __getitem__(self, index):
        if 0 <= index < len(self):
            return list.__getitem__(self, index)
        raise $out_of_bounds(index, self.name, len(self))

    def __setitem__(self, index, value):
        if 0 <= index < len(self):
            return list.__setitem__(self, index, value)
        raise $out_of_bounds(index, self.name, len(self))`;

function arrays(checked: boolean): Record<'out_of_bounds' | 'Array' | 'array', string> {
  return {
    out_of_bounds: `
def $out_of_bounds(index, name, length):
    return Fault(f"${outOfBounds('{index}', '{name}', '{length}')}")`,
    Array: CHECKED_ARRAY,
    array: `
def $array(name, lengths, values=()):
    """A list, or a list of rows, that begins with values and goes on with zeros."""
    if min(lengths) < 0 or max(*lengths, math.prod(lengths)) > ${LIMITS.cells}:
        raise Fault(f"'{name}' cannot have the size {' by '.join(str(each) for each in lengths)}")
    length, *inner = lengths
    if len(values) > length:
        raise $out_of_bounds(length, name, length)
    if inner:
        values = [$array(name, inner, row) for row in [*values] + [()] * (length - len(values))]
    items = ${checked ? '$Array(name, values)' : '[*values]'}
    items += [0] * (length - len(values))
    return items`,
  };
}

const ARITHMETIC = {
  wrap: `
def $wrap(x):
    """Integers have 32 bits."""
    return (x + 0x80000000 & 0xFFFFFFFF) - 0x80000000`,
  divide: `
def $divide(x, y):
    """The quotient is rounded towards zero, as in C."""
    return $wrap((x - $remainder(x, y)) // y)`,
  remainder: `
def $remainder(x, y):
    """It has the sign of x, as in C."""
    if y == 0:
        raise Fault("${DIVISION_BY_ZERO}")
    return x % abs(y) if x >= 0 else -(-x % abs(y))`,
};

const OUTPUT = {
  cells: `
def $cells(rows):
    return [cell for row in rows for cell in row]`,
  putchar: `
def $putchar(value):
    byte = value & 0xFF
    if byte < 0x80 or not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(chr(byte))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(bytes([byte]))`,
  mid_line: `
$mid_line = False`,
  put: `
def $put(value):
    global $mid_line
    $mid_line = value & 0xFF != 10
    $putchar(value)`,
  print_line: `
def $print_line(*items):
    global $mid_line
    $mid_line = False
    print(*items)`,
};

const CALLS = {
  frame: `
$stacked = 0


@contextlib.contextmanager
def $frame(size):
    """Counts the cells of a call's arrays until it returns."""
    global $stacked
    $stacked += size
    try:
        if $stacked > ${LIMITS.cells}:
            raise Fault("${TOO_MANY_CELLS}")
        yield
    finally:
        $stacked -= size`,
  with_deep_stack: `
def $with_deep_stack(function):
    """Calls may nest far deeper than Python lets them by default."""
    limit, size = sys.getrecursionlimit(), threading.stack_size(1 << 29)
    sys.setrecursionlimit(limit + ${LIMITS.callDepth})
    try:
        if sys.version_info >= (3, 11):
            return function()
        # Before 3.11 each call also takes room on its thread's stack.
        with concurrent.futures.ThreadPoolExecutor() as pool:
            return pool.submit(function).result()
    except RecursionError:
        raise Fault("${tooManyCalls(LIMITS.callDepth)}") from None
    finally:
        sys.setrecursionlimit(limit)
        threading.stack_size(size)`,
};

const OTHERS = { ...ARITHMETIC, ...OUTPUT, ...CALLS, ...NETWORK_SUPPORT, ...INPUT_SUPPORT };

export type SupportName = keyof typeof OTHERS | keyof ReturnType<typeof arrays>;

export function supportFor(checked: boolean): Record<SupportName, string> {
  return { ...arrays(checked), ...OTHERS };
}

/** Each is imported if the code mentions it. */
export const MODULES = ['concurrent.futures', 'contextlib', 'json', 'math', 'sys', 'threading'];
