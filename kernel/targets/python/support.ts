// What an export to Python may bring along.
import { DIVISION_BY_ZERO, outOfBounds, TOO_MANY_CELLS, tooManyCalls } from '../../core/faults.ts';
import { LIMITS } from '../../diagnostics/limits.ts';
import { type InputName, type InputNeeds, inputSupport } from './input-support.ts';
import { NETWORK_SUPPORT } from './network.ts';
import { PERCEIVER_SUPPORT } from './perceiver.ts';
import { pointerSupport } from './pointer-support.ts';

/** What decides the form of some support functions. */
export interface Needs extends InputNeeds {
  readonly tracksLine: boolean;
  /** An array wraps an index that misses it, so that no index needs a wrapper. */
  readonly wrapsIndexes: boolean;
  /** Some pointer sees the cells of a list of rows. */
  readonly hasRows: boolean;
}

export const FAULT = ['class Fault(Exception):', '    """Ends a run that has gone wrong."""'];

function arrays({
  checked,
  wrapsIndexes,
}: Needs): Record<'out_of_bounds' | 'Array' | 'array', string> {
  const missing = (method: string, value = ''): string =>
    wrapsIndexes
      ? `return list.${method}(self, $inside(index, self.name, len(self))${value})`
      : 'raise $out_of_bounds(index, self.name, len(self))';
  return {
    out_of_bounds: `
def $out_of_bounds(index, name, length):
    return Fault(f"${outOfBounds('{index}', '{name}', '{length}')}")`,
    Array: `
class $Array(list):
    """A list that refuses an index outside it, a negative one too."""

    def __init__(self, name, items):
        super().__init__(items)
        self.name = name

    def __getitem__(self, index):
        if 0 <= index < len(self):
            return list.__getitem__(self, index)
        ${missing('__getitem__')}

    def __setitem__(self, index, value):
        if 0 <= index < len(self):
            return list.__setitem__(self, index, value)
        ${missing('__setitem__', ', value')}`,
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
  signed: `
def $signed(x, bits):
    """Wraps x to a signed type of so many bits."""
    half = 1 << (bits - 1)
    return (x + half) % (2 * half) - half`,
  nonzero: `
def $nonzero(divisor):
    if divisor == 0:
        raise Fault("${DIVISION_BY_ZERO}")
    return divisor`,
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

function formatting({ tracksLine }: Needs): Record<'printf' | 'puts', string> {
  const tracking = `
    global $mid_line
    $mid_line = data[-1] != 10 if data else $mid_line`;
  return {
    printf: `
def $printf(form, *values):
    data = form % values${tracksLine ? tracking : ''}
    if data.isascii() or not hasattr(sys.stdout, "buffer"):
        sys.stdout.write(data.decode("latin-1"))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    return len(data)`,
    puts: `
def $puts(text):
    return $printf(b"%s\\n", text)`,
  };
}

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

export type SupportName =
  | keyof (typeof ARITHMETIC & typeof OUTPUT & typeof CALLS)
  | keyof (typeof NETWORK_SUPPORT & typeof PERCEIVER_SUPPORT)
  | InputName
  | keyof (ReturnType<typeof arrays> & ReturnType<typeof formatting>)
  | keyof ReturnType<typeof pointerSupport>;

export function supportFor(needs: Needs): Record<SupportName, string> {
  return {
    ...arrays(needs),
    ...ARITHMETIC,
    ...pointerSupport(needs.checked, needs.hasRows),
    ...OUTPUT,
    ...formatting(needs),
    ...CALLS,
    ...NETWORK_SUPPORT,
    ...PERCEIVER_SUPPORT,
    ...inputSupport(needs),
  };
}

/** Each is imported if the code mentions it. */
export const MODULES =
  `base64 builtins concurrent.futures contextlib functools itertools json math operator re struct sys
  threading traceback`.split(/\s+/);
