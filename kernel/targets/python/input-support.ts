// The rules of dvm/binding.ts, dvm/sizing.ts and dvm/values.ts in Python, since an export to Python takes its
// input when it runs.
import { INTEGER_TYPES } from '../../core/types.ts';
import { LIMITS } from '../../diagnostics/limits.ts';

export interface InputNeeds {
  readonly checked: boolean;
  /** Some input is no `int`. */
  readonly hasTypes: boolean;
  /** Some input is an array of plain `char`. */
  readonly hasTexts: boolean;
  /** Some input is of `float`. */
  readonly hasReals: boolean;
}

const READ_INT = `
def $read_value(name, value, rank):
    """Checks a number, a list or a list of rows, and gives a plain copy."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple, range)) != (rank > 0):
        raise ValueError(f"{name} must be {('an integer', 'a list', 'a list of rows')[rank]}")
    if rank > 0:
        items = [$read_value(f"{name}[{at}]", item, rank - 1) for at, item in enumerate(value)]
        if rank == 2 and any(len(row) != len(items[0]) for row in items):
            raise ValueError(f"the rows of {name} differ in length")
        return items
    if isinstance(value, bool) or not isinstance(value, int):
        raise ValueError(f"{name} is {value!r}, not an integer")
    if not -0x80000000 <= value <= 0x7FFFFFFF:
        raise ValueError(f"{name} is {value}, which does not fit in 32 bits")
    return value`;

const RANGES = INTEGER_TYPES.map(({ name, low, high }) => `    "${name}": (${low}, ${high}),`);

const READ_NUMBER = `
$RANGES = {
${RANGES.join('\n')}
}


def $read_number(name, value, kind):
    """It may also be written like "0x1d0f", and a char as a text of one byte."""
    number = value
    if isinstance(value, str):
        if re.fullmatch(r"[+-]?0[xX][0-9a-fA-F]+", value.strip()):
            number = int(value, 16)
        elif kind == "char":
            number = ord(value) if len(value) == 1 and value.isascii() else None
        elif re.fullmatch(r"[+-]?[0-9]+", value.strip()):
            number = int(value)
    if not isinstance(number, int) or (isinstance(number, bool) and kind != "bool"):
        wanted = "one char" if kind == "char" else "an integer"
        raise ValueError(f"{name} is {value!r}, not {wanted}")
    low, high = $RANGES[kind]
    if not low <= number <= high:
        raise ValueError(f"{name} is {value}, which does not fit in its type: from {low} to {high}")
    return int(number)`;

const REALS = {
  float32: `
def $float32(number):
    """The nearest float of 32 bits, which is infinite if the number is too large for one."""
    try:
        return struct.unpack("<f", struct.pack("<f", float(number)))[0]
    except OverflowError:
        return math.inf if number > 0 else -math.inf`,
  read_floats: `
def $read_floats(name, value, rank):
    """Checks a number, or lists of them nested so deeply, and gives a copy in 32 bits."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, (list, tuple, range)) != (rank > 0):
        lists = "a list of " + "lists of " * (rank - 1) + "numbers"
        raise ValueError(f"{name} must be {lists if rank else 'a number'}")
    if rank > 0:
        return [$read_floats(f"{name}[{at}]", item, rank - 1) for at, item in enumerate(value)]
    is_number = isinstance(value, (int, float)) and not isinstance(value, bool)
    number = $float32(value) if is_number else math.nan
    if not math.isfinite(number):
        raise ValueError(f"{name} is {value!r}, not a finite number of 32 bits")
    return number`,
};

function givenFloats({ checked }: InputNeeds): string {
  return `
def $given_floats(name, given, *sizes):
    """Real numbers come only from the input, and have just the sizes that are declared."""
    def shaped(value, path, size=None, *inner):
        if size is None:
            return value
        if len(value) != size:
            raise ValueError(f"'{path}' has length {len(value)} here, but its size is {size}")
        if inner:
            value = [shaped(row, f"{path}[{at}]", *inner) for at, row in enumerate(value)]
        return ${checked ? '$Array(name, value)' : 'value'}

    if name not in given:
        raise ValueError(f"the input gives no value for '{name}'")
    return shaped(given[name], name, *sizes)`;
}

const IS_REAL = `
    if kind == "float":
        return $read_floats(name, value, rank)`;

const readTyped = (first: string): string => `
def $read_value(name, value, rank, kind):
    """Checks a number, a list or a list of rows, and gives a plain copy, with texts as bytes."""${first}
    if hasattr(value, "tolist"):
        value = value.tolist()
    if rank == 1 and kind == "char" and isinstance(value, (str, bytes, bytearray)):
        return value.encode() if isinstance(value, str) else bytes(value)
    if isinstance(value, (list, tuple, range, bytes, bytearray)) != (rank > 0):
        lists = ("a text", "a list of texts") if kind == "char" else ("a list", "a list of rows")
        raise ValueError(f"{name} must be {('an integer', *lists)[rank]}")
    if rank == 0:
        return $read_number(name, value, kind)
    items = [$read_value(f"{name}[{at}]", item, rank - 1, kind) for at, item in enumerate(value)]
    if len({len(row) for row in items if isinstance(row, list)}) > 1:
        raise ValueError(f"the rows of {name} differ in length")
    return items`;

const IS_ITEM = `        if rank == 1 and isinstance(value, int):`;

const IS_TYPED_ITEM = `        # Digits after a leading zero may be meant as a list, so they are not taken for one number.
        is_item = isinstance(value, (int, str)) and not re.fullmatch("0[0-9]+", str(value).strip())
        if rank == 1 and is_item and types.get(name) != "char":`;

const SOLVE = `                solution, rest = divmod(len(value) - plus, times)`;

const SOLVE_FROM_TEXT = `                # After a text, a size such as N + 1 leaves room for the final zero.
                length = len(value) + (max(plus, 0) if isinstance(value, bytes) else 0)
                solution, rest = divmod(length - plus, times)`;

const TEXTS = {
  widest: `
def $widest(rows):
    """The row that says how long rows are: a list if there is one, or else the longest text."""
    return max(rows, key=lambda row: len(row) if isinstance(row, bytes) else math.inf)`,
  fill_texts: `
def $fill_texts(name, given, width):
    """Makes each text that is given for an array a row of chars, which is padded with zeros."""
    def filled(value, width):
        if isinstance(value, bytes):
            if len(value) > width:
                raise ValueError(f"'{name}' has room for {width} bytes, not {len(value)}")
            return $array(name, [width], [$signed(byte, 8) for byte in value])
        if not value or isinstance(value, int):
            return value
        row = $widest(value)
        return [filled(each, len(row) if isinstance(row, list) else width) for each in value]

    if name in given:
        given[name] = filled(given[name], width)`,
  as_text: `
def $as_text(chars):
    """The text up to the first zero, if it is valid UTF-8 and only zeros follow. Else a list."""
    data = bytes(char & 0xFF for char in chars).rstrip(b"\\0")
    try:
        return [*chars] if 0 in data else data.decode()
    except ValueError:
        return [*chars]`,
};

const SIZES = {
  check_length: `
def $check_length(name, given, dimension, size, may_be_shorter=False):
    for values in given[name][:1] if dimension else [given[name]]:
        if len(values) > size or (len(values) < size and not may_be_shorter):
            raise ValueError(f"'{name}' has length {len(values)} here, but its size is {size}")`,
  given_array: `
def $given_array(name, values, *width):
    return $array(name, [len(values), *([len(values[0])] if values and width else width)], values)`,
  fixed: `
def $fixed(name, value, given):
    """For a macro that has to keep its own value."""
    if given.get(name, value) != value:
        raise ValueError(f"'{name}' cannot be set to {given[name]}")
    return value`,
  as_size: `
def $as_size(name, value):
    if not 0 <= value <= ${LIMITS.cells}:
        raise ValueError(f"'{name}' is the size of an array, so it cannot be {value}")
    return value`,
};

export type InputName =
  | ('read_number' | 'read_value' | 'read_inputs' | 'given_floats')
  | keyof (typeof REALS & typeof TEXTS & typeof SIZES);

export function inputSupport(needs: InputNeeds): Record<InputName, string> {
  const { hasTypes, hasTexts, hasReals } = needs;
  const typed = (text: string): string => (hasTypes ? text : '');
  return {
    read_number: READ_NUMBER,
    ...REALS,
    read_value: hasTypes ? readTyped(hasReals ? IS_REAL : '') : READ_INT,
    read_inputs: `
def $read_inputs(inputs, shapes${typed(', types')}):
    """Checks the inputs, and adds the macros that follow from the lengths of their arrays.

    A shape has an item for each dimension: None, or (macro, times, plus, *aliases) if
    its size is times * macro + plus. That holds unless the inputs set the macro or an alias.
    """
    given, implied = {}, {}
    for written, value in inputs.items():
        alike = [name for name in shapes if name.lower() == written.lower()]
        if written not in shapes and len(alike) != 1:
            raise ValueError(f"'{written}' is not one of the inputs: {', '.join(shapes) or 'none'}")
        name = written if written in shapes else alike[0]
        if name in given:
            raise ValueError(f"'{name}' is given twice")
        rank = len(shapes[name])
${hasTypes ? IS_TYPED_ITEM : IS_ITEM}
            value = [value]
        given[name] = $read_value(name, value, rank${typed(', types.get(name, "int")')})
    for name, value in given.items():
        for size in shapes[name]:
            macro, times, plus, *aliases = size or (None, 1, 0)
            if macro and not any(each in given for each in (macro, *aliases)):
${hasTexts ? SOLVE_FROM_TEXT : SOLVE}
                if rest:
                    raise ValueError(f"no whole {macro} gives '{name}' the length {${hasTexts ? 'length' : 'len(value)'}}")
                other, earlier = implied.setdefault(macro, (name, solution))
                if earlier != solution:
                    values = f"{earlier} for '{other}' but {solution} for '{name}'"
                    raise ValueError(f"'{macro}' would be {values}")
            if not value:
                break
            value = ${hasTexts ? '$widest(value)' : 'value[0]'}
    return {**given, **{macro: solution for macro, (_, solution) in implied.items()}}`,
    given_floats: givenFloats(needs),
    ...SIZES,
    ...TEXTS,
  };
}
