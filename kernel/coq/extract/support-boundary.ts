// The Python that checks a caller's values and converts them. `inward` and `outward` give a step for
// `_run`. Converters are cached, so that a value can remember the one that has passed it.

export const BOUNDARY_SUPPORT = {
  _refuse: `
def _refuse(value, wanted):
    given = type(value).__name__
    raise TypeError(f"expected {wanted}, not {given}")`,
  _integer: `
def _integer(value):
    return int(_index(value))`,
  _natural: `
def _natural(value):
    if _index(value) < 0:
        raise ValueError(f"expected at least 0, not {value}")
    return int(_index(value))`,
  _positive: `
def _positive(value):
    if _index(value) < 1:
        raise ValueError(f"expected at least 1, not {value}")
    return int(_index(value))`,
  _truth: `
def _truth(value):
    return value if type(value) is bool else _refuse(value, "a bool")`,
  _unit: `
def _unit(value):
    return () if value == () else _refuse(value, "()")`,
  _character: `
def _character(value):
    if not isinstance(value, str):
        _refuse(value, "a str")
    if len(value) != 1 or value > "\\xff":
        raise ValueError(f"expected one character below 256: {value!r}")
    return value`,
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
        return results`,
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
  _Scalar: `
class _Scalar(_Type):
    def __init__(self, check):
        self.inward = check`,
  _Number: `
class _Number(_Scalar):
    def all_inward(self, values):
        if set(map(type, values)) != {int}:
            return [self.inward(value) for value in values]
        self.inward(min(values))
        return tuple(values)`,
  _NATURAL: '_NATURAL = _Number(_natural)',
  _POSITIVE: '_POSITIVE = _Number(_positive)',
  _INTEGER: '_INTEGER = _Number(_integer)',
  _BOOL: '_BOOL = _Scalar(_truth)',
  _UNIT: '_UNIT = _Scalar(_unit)',
  _ASCII: '_ASCII = _Scalar(_character)',
  _STRING: `
class _String(_Type):
    """Coq's strings are UTF-8, with one character for each byte."""

    is_same = False

    def inward(self, value):
        if not isinstance(value, str):
            _refuse(value, "a str")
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
            _refuse(value, "a list")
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
            _refuse(value, "a tuple")
        if len(value) > 2 and type(self.left) is type(self):
            value = value[:-1], value[-1]
        count = len(value)
        if count != 2:
            raise TypeError(f"expected a pair, not {count} items")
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
            _refuse(value, " or ".join(c.__name__ for c in self.fields))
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
};
