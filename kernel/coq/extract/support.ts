// The Python that an extracted module may need, by name. A module gets the pieces that it mentions,
// and those that they mention, in this order. Lines leave room for a built-in to gain an underscore.
import { BOUNDARY_SUPPORT } from './support-boundary.ts';
import { PUBLIC_SUPPORT } from './support-public.ts';
import { VALUE_SUPPORT } from './support-values.ts';

/** All that the pieces and the generated code use. */
export const BUILT_INS: ReadonlySet<string> = new Set(
  `NotImplemented StopIteration TypeError ValueError abs all bool callable chr dict enumerate
  getattr globals hash int isinstance len list map max min ord property range repr reversed set
  setattr str sum tuple type vars zip`.split(/\s+/),
);

const IMPORTS = {
  _gc: 'import gc as _gc',
  _cache: 'from functools import lru_cache as _cache',
  _partial: 'from functools import partial as _partial',
  _wraps: 'from functools import wraps as _wraps',
  _gcd: 'from math import gcd as _gcd',
  _isqrt: 'from math import isqrt as _isqrt',
  _index: 'from operator import index as _index',
  _Generator: 'from types import GeneratorType as _Generator',
  _Module: 'from types import SimpleNamespace as _Module',
};

const NUMBERS = {
  _div: `
def _div(a, b):
    return a // b if b else 0`,
  _mod: `
def _mod(a, b):
    return a % b if b else a`,
  _quot: `
def _quot(a, b):
    size = _div(abs(a), abs(b))
    return size if (a < 0) == (b < 0) else -size`,
  _rem: `
def _rem(a, b):
    return a - b * _quot(a, b)`,
  _power: `
def _power(a, b):
    return a ** b if b >= 0 else 0`,
  _log2: `
def _log2(a):
    return a.bit_length() - 1 if a > 0 else 0`,
  _shift: `
def _shift(a, places):
    return a << places if places >= 0 else a >> -places`,
  _testbit: `
def _testbit(a, place):
    return place >= 0 and a >> place & 1 == 1`,
  _ascii: `
def _ascii(*bits):
    return chr(sum(bit << place for place, bit in enumerate(bits)))`,
};

const LISTS = {
  _END: `
# A loop keeps its list in three variables. These are those of an empty one.
_END = (), 0, ()`,
  _chain: `
def _chain(items, rest=()):
    """The list of these items, followed by the list rest.

    A list or a string is () or (items, at, rest), which means items[at:]
    and then rest, with at < 0. So neither a tail nor a cons copies.
    """
    return (items, -len(items), rest) if items else rest`,
  _cons: `
def _cons(head, tail):
    return (head,), -1, tail`,
  _split: `
def _split(chain):
    items, at, rest = chain
    return items[at], (rest if at == -1 else (items, at + 1, rest))`,
  _from: `
def _from(items, at, rest):
    return (items, at, rest) if at else ()`,
  _after: `
def _after(items, at, rest):
    return rest if at == -1 else (items, at + 1, rest)`,
  _each: `
def _each(chain):
    while chain:
        items, start, chain = chain
        for at in range(start, 0):
            yield items[at]`,
  _items: `
def _items(chain):
    result = []
    while chain:
        items, at, chain = chain
        result += items if at == -len(items) else items[at:]
    return result`,
  _length: `
def _length(chain):
    count = 0
    while chain:
        _, at, chain = chain
        count -= at
    return count`,
  _append: `
def _append(first, second):
    return _chain(_items(first), second) if second else first`,
  _reverse: `
def _reverse(chain):
    return _chain(_items(chain)[::-1])`,
};

const CALLS = {
  _absurd: `
def _absurd():
    raise ValueError("an argument breaks what the Coq definition assumes")`,
  _run: `
def _run(step):
    """The value of a step, which is a value already or else a generator.

    A generator yields a step to be sent its value, and returns a step. Those
    that wait are kept in a list, so recursion never uses Python's stack.
    """
    if type(step) is not _Generator:
        return step
    waiting = []
    while True:
        if type(step) is _Generator:
            waiting.append(step)
            step = None
        elif not waiting:
            return step
        try:
            step = waiting[-1].send(step)
        except StopIteration as stop:
            waiting.pop()
            step = stop.value`,
  _later: `
def _later(function, *args):
    """A tail call, which is made once its caller has returned."""
    yield from ()
    return function(*args)`,
  _closure: `
def _closure(function, missing, *given):
    return function, missing, given`,
  _apply: `
def _apply(closure, *args):
    if closure is None:  # It is a proof, and so is the result.
        return None
    function, missing, given = closure
    if len(args) == missing:
        return function(*given, *args)
    if len(args) < missing:
        return function, missing - len(args), given + args
    return _apply_step(function(*given, *args[:missing]), args[missing:])`,
  _apply_step: `
def _apply_step(step, args):
    return _apply((yield step), *args)`,
  _rebuild: `
def _rebuild(pending, value):
    """Puts a value inside the constructors that a loop has passed."""
    for constructor, at, *fields in reversed(pending):
        value = constructor(*fields[:at], value, *fields[at:])
    return value`,
};

export const SUPPORT: Readonly<Record<string, string>> = {
  ...IMPORTS,
  ...NUMBERS,
  ...LISTS,
  ...CALLS,
  ...VALUE_SUPPORT,
  ...BOUNDARY_SUPPORT,
  ...PUBLIC_SUPPORT,
};
