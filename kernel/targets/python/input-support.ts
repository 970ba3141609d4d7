// The rules of dvm/binding.ts and dvm/sizing.ts in Python, since an export to Python takes its input when it runs.
import { LIMITS } from '../../diagnostics/limits.ts';

export const INPUT_SUPPORT = {
  read_value: `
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
    return value`,
  read_inputs: `
def $read_inputs(inputs, shapes):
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
        if rank == 1 and isinstance(value, int):
            value = [value]
        given[name] = $read_value(name, value, rank)
    for name, value in given.items():
        for size in shapes[name]:
            macro, times, plus, *aliases = size or (None, 1, 0)
            if macro and not any(each in given for each in (macro, *aliases)):
                solution, rest = divmod(len(value) - plus, times)
                if rest:
                    raise ValueError(f"no whole {macro} gives '{name}' the length {len(value)}")
                other, earlier = implied.setdefault(macro, (name, solution))
                if earlier != solution:
                    values = f"{earlier} for '{other}' but {solution} for '{name}'"
                    raise ValueError(f"'{macro}' would be {values}")
            if not value:
                break
            value = value[0]
    return {**given, **{macro: solution for macro, (_, solution) in implied.items()}}`,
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
