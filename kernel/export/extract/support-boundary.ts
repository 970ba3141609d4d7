// The Python that checks a caller's values and converts them. `inward` and `outward` give a step for
// `_run`. Converters are cached, so that a value can remember the one that has passed it.

export const BOUNDARY_SUPPORT = {
  _Type: `
class _Type:
    """Converts a type's values. This one lets any pass as it is."""

    is_same = True  # Whether they need no converting on their way out.
    is_proof = False

    def inward(self, value):
        return value

    def outward(self, value):
        return value

    def all_inward(self, values):
        results = []
        for value in values:
            results.append((yield self.inward(value)))
        return results

    def refuse(self, value, wanted):
        raise TypeError(f"expected {wanted}, not {type(value).__name__}")`,
  _ANY: `
class _Any(_Type):
    def all_inward(self, values):
        return tuple(values)


_ANY = _Any()`,
  _PROOF: `
class _Proof(_Type):
    is_proof = True

    def inward(self, value):
        return None


_PROOF = _Proof()`,
  _Number: `
class _Number(_Type):
    def __init__(self, least):
        self.least = least

    def inward(self, value):
        number = value if type(value) is int else _index(value)
        if self.least is not None and number < self.least:
            raise ValueError(f"expected at least {self.least}, not {number}")
        return int(number)

    def all_inward(self, values):
        if set(map(type, values)) != {int}:
            return [self.inward(value) for value in values]
        if self.least is not None:
            self.inward(min(values))
        return tuple(values)`,
  _NATURAL: '_NATURAL = _Number(0)',
  _POSITIVE: '_POSITIVE = _Number(1)',
  _INTEGER: '_INTEGER = _Number(None)',
  _BOOL: `
class _Bool(_Type):
    def inward(self, value):
        return value if type(value) is bool else self.refuse(value, "a bool")


_BOOL = _Bool()`,
  _UNIT: `
class _Unit(_Type):
    def inward(self, value):
        return () if value == () else self.refuse(value, "()")


_UNIT = _Unit()`,
  _ASCII: `
class _Ascii(_Type):
    def inward(self, value):
        if not isinstance(value, str):
            self.refuse(value, "a str")
        if len(value) != 1 or value > "\\xff":
            raise ValueError(f"expected one character below 256: {value!r}")
        return value


_ASCII = _Ascii()`,
  _STRING: `
class _String(_Type):
    """Coq's strings are UTF-8, with one character for each byte."""

    is_same = False

    def inward(self, value):
        if not isinstance(value, str):
            self.refuse(value, "a str")
        data = value.encode("utf-8", "surrogateescape")
        return _chain(data.decode("latin-1"))

    def outward(self, value):
        data = "".join(_items(value)).encode("latin-1")
        return data.decode("utf-8", "surrogateescape")


_STRING = _String()`,
  _List: `
@_cache(None)
class _List(_Type):
    is_same = False

    def __init__(self, item):
        self.item = item

    def inward(self, value):
        if not isinstance(value, (list, tuple, range)):
            self.refuse(value, "a list")
        return _chain((yield self.item.all_inward(value)))

    def outward(self, value):
        items = _items(value)
        if not self.item.is_same:
            for at, item in enumerate(items):
                items[at] = yield self.item.outward(item)
        return items`,
  _Pair: `
@_cache(None)
class _Pair(_Type):
    def __init__(self, left, right):
        self.left, self.right = left, right
        self.is_same = left.is_same and right.is_same

    def inward(self, value):
        if not isinstance(value, (tuple, list)):
            self.refuse(value, "a tuple")
        if len(value) > 2 and type(self.left) is type(self):
            value = value[:-1], value[-1]
        if len(value) != 2:
            raise TypeError(f"expected a pair, not {len(value)} items")
        left = yield self.left.inward(value[0])
        right = yield self.right.inward(value[1])
        is_kept = left is value[0] and right is value[1]
        return tuple(value) if is_kept else (left, right)

    def outward(self, value):
        left = yield self.left.outward(value[0])
        return left, (yield self.right.outward(value[1]))`,
  _Option: `
@_cache(None)
class _Option(_Type):
    def __init__(self, content):
        self.content = content
        self.is_same = content.is_same

    def inward(self, value):
        if value is None:
            return None
        return _some((yield self.content.inward(_unsome(value))))

    def outward(self, value):
        if value is None:
            return None
        return _some((yield self.content.outward(_unsome(value))))`,
  _Data: `
class _Data(_Type):
    def __init__(self, describe, is_unwrapped, is_same):
        self.describe, self.fields = describe, {}
        self.is_unwrapped, self.is_same = is_unwrapped, is_same

    def constructors(self):
        if not self.fields:
            for made, *fields in self.describe():
                self.fields[made if fields else type(made)] = fields
        return self.fields

    def inward(self, value):
        types = self.constructors().get(type(value))
        if types is None:
            self.refuse(value, " or ".join(c.__name__ for c in self.fields))
        if not types or value._checked is self:
            return value
        fields = []
        for kind, field in zip(types, value._fields):
            fields.append((yield kind.inward(field)))
        if self.is_unwrapped:
            return fields[0]
        if not all(new is old for new, old in zip(fields, value._fields)):
            return type(value)(*fields)
        value._checked = self
        return value

    def outward(self, value):
        if self.is_unwrapped:
            (constructor, (kind,)), = self.constructors().items()
            return constructor((yield kind.outward(value)))
        if self.is_same or not value._fields:
            return value
        fields = []
        for kind, old in zip(self.constructors()[type(value)], value._fields):
            fields.append((yield kind.outward(old)))
        return type(value)(*fields)`,
  _data: `
def _data(is_unwrapped=False, is_same=False):
    """Makes a type from a function that lists constructors and fields."""
    def decorate(describe):
        @_cache(None)
        def instance(*parameters):
            same = is_same and all(kind.is_same for kind in parameters)
            return _Data(lambda: describe(*parameters), is_unwrapped, same)
        return instance
    return decorate`,
  _export: `
def _export(kind, value):
    return _run(kind.outward(value))`,
  _uncollected: `
def _uncollected(function):
    """Coq's values have no cycles, and looking for some would triple a
    call's time. So the cycle collector rests until the call is over.
    """
    def call(*args):
        if not _gc.isenabled():
            return function(*args)
        try:
            _gc.disable()
            return function(*args)
        finally:
            _gc.enable()
    return call`,
  _Function: `
@_cache(None)
class _Function(_Type):
    is_same = False

    def __init__(self, *types):
        *self.takes, self.gives = types
        self.count = sum(not kind.is_proof for kind in self.takes)

    def inward(self, function):
        if not callable(function):
            self.refuse(function, "a function")

        def call(*args):
            pairs = zip(self.takes, args)
            args = [_export(k, arg) for k, arg in pairs if not k.is_proof]
            return self.gives.inward(_call_back(function, args))
        return call, len(self.takes), ()

    def outward(self, closure, given=()):
        @_uncollected
        def call(*args):
            args = given + args
            if len(args) < self.count:
                return self.outward(closure, args)
            args, extra = list(args[:self.count]), args[self.count:]
            for at, kind in enumerate(self.takes):
                if kind.is_proof:
                    args.insert(at, None)
                args[at] = _run(kind.inward(args[at]))
            result = _export(self.gives, _run(_apply(closure, *args)))
            if extra and not callable(result):
                raise TypeError(f"too many arguments: it takes {self.count}")
            return result(*extra) if extra else result
        return call`,
  _call_back: `
def _call_back(function, args):
    """A curried function, such as lambda a: lambda b, is fed in turn."""
    while len(args) > 1 and type(function) is type(_call_back):
        code = function.__code__
        count = code.co_argcount
        takes_any = code.co_flags & 4
        if takes_any or not 0 < count < len(args):
            break
        function, args = function(*args[:count]), args[count:]
    return function(*args)`,
  _public: `
def _public(*types):
    """Gives a function Python's values: those it takes, then its result."""
    def decorate(function):
        closure = function, len(types) - 1, ()
        return _wraps(function)(_Function(*types).outward(closure))
    return decorate`,
};
