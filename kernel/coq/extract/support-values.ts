// The Python behind constructors and options. Nothing here recurses, since a value may be deep.

export const VALUE_SUPPORT = {
  _Value: `
class _Value:
    """What a constructor makes. Its fields cannot be changed."""

    __slots__ = ("_fields", "_checked")
    __match_args__ = ()

    def __init_subclass__(cls):
        for at, name in enumerate(cls.__match_args__):
            setattr(cls, name, property(lambda v, at=at: v._fields[at]))

    def __init__(self, *fields, **named):
        names = self.__match_args__
        if named or len(fields) != len(names):
            rest = names[len(fields):]
            if len(fields) > len(names) or set(named) != set(rest):
                raise TypeError(f"the fields of this constructor are {names}")
            fields += tuple(named[name] for name in rest)
        self._fields = fields
        self._checked = None

    def __reduce__(self):
        kind = type(self)
        return (kind, self._fields) if self._fields else kind.__name__

    def __eq__(self, other):
        if type(self) is not type(other):
            return NotImplemented
        return all(a == b for a, b in zip(self._parts(), other._parts()))

    def __hash__(self):
        return hash(tuple(self._parts()))

    def __repr__(self):
        texts, todo = [], [("", self)]
        while todo:
            text, *value = todo.pop()
            texts.append(text)
            if not value:
                continue
            value, = value
            if isinstance(value, _Value):
                texts.append(type(value).__name__)
                ends = "()" if value._fields else ("", "")
                value = value._fields
            elif type(value) in (list, tuple):
                ends = "[]" if type(value) is list else "()"
            else:
                texts.append(repr(value))
                continue
            texts.append(ends[0])
            todo.append((ends[1],))
            for at in reversed(range(len(value))):
                todo.append((", " if at else "", value[at]))
        return "".join(texts)

    def _parts(self):
        todo = [self]
        while todo:
            value = todo.pop()
            if isinstance(value, _Value):
                yield type(value)
                todo += value._fields
            elif type(value) in (list, tuple):
                yield type(value), len(value)
                todo += value
            else:
                yield value`,
  _constructor: `
def _constructor(declared):
    """The class for a declaration, or its one value if it has no fields."""
    fields = getattr(declared, "__match_args__", ())
    members = dict(__slots__=(), __match_args__=fields)
    made = type(declared.__name__, (_Value,), members)
    made.__doc__ = declared.__doc__
    if fields:
        return made
    made.__call__ = lambda self: self
    return made()`,
  Some: `
class Some(_Value):
    """Coq's Some, where the value alone would be None or another Some."""

    __slots__ = ()
    __match_args__ = ("value",)`,
  _some: `
def _some(value):
    return Some(value) if value is None or type(value) is Some else value`,
  _unsome: `
def _unsome(option):
    return option.value if type(option) is Some else option`,
  _publish: `
def _publish(coq_name, value):
    """For a name that is in a module, or that Python cannot spell."""
    *modules, name = coq_name.split(".")
    names = globals()
    for module in modules:
        names = vars(names.setdefault(module, _Module()))
    names[name] = value`,
};
