// The Python that stands between a caller and a function: keywords, currying, and the calls of the checks
// and converters of support-boundary.ts.

export const PUBLIC_SUPPORT = {
  _curried: `
def _curried(call, names, coq_names=()):
    """Lets arguments come by position or by name, together or in turn."""
    spelling = dict(zip(coq_names, names))

    def curried(*args, **given):
        named = {spelling.get(key, key): given[key] for key in given}
        rest, extra = names[len(args):], args[len(names):]
        if len(set(rest) & set(named)) < len(given):
            raise TypeError(f"the keywords should be among {rest}")
        if len(named) < len(rest):
            return _partial(curried, *args, **given)
        result = call(*args[:len(names)], *map(named.get, rest))
        if extra and not callable(result):
            raise TypeError(f"too many arguments: it takes {names}")
        return result(*extra) if extra else result
    return curried`,
  _checked: `
def _checked(function, *checks, coq_names=()):
    def call(*args):
        return function(*[check(arg) for check, arg in zip(checks, args)])
    names = function.__code__.co_varnames[:len(checks)]
    return _wraps(function)(_curried(call, names, coq_names))`,
  _converting: `
def _converting(function, takes, gives):
    """Coq's values have no cycles, and looking for some would triple a
    call's time. So the cycle collector rests until the call is over.
    """
    def call(*args):
        was_collecting, args = _gc.isenabled(), list(args)
        try:
            _gc.disable()
            for at, kind in enumerate(takes):
                if kind.is_proof:
                    args.insert(at, None)
                args[at] = _run(kind.inward(args[at]))
            return _export(gives, _run(function(*args)))
        finally:
            if was_collecting:
                _gc.enable()
    return call`,
  _converted: `
def _converted(function, *types, coq_names=()):
    """The types are those that the function takes, and then its result's."""
    *takes, gives = types
    pairs = zip(function.__code__.co_varnames, takes)
    names = tuple(name for name, kind in pairs if not kind.is_proof)
    call = _converting(function, takes, gives)
    return _wraps(function)(_curried(call, names, coq_names))`,
  _Function: `
@_cache(None)
class _Function(_Type):
    is_same = False

    def __init__(self, *types):
        *self.takes, self.gives = types
        count = sum(not kind.is_proof for kind in self.takes)
        self.names = tuple(f"_{at}" for at in range(count))

    def inward(self, function):
        if not callable(function):
            _refuse(function, "a function")

        def call(*args):
            pairs = zip(self.takes, args)
            args = [_export(k, arg) for k, arg in pairs if not k.is_proof]
            return self.gives.inward(_call_back(function, args))
        return call, len(self.takes), ()

    def outward(self, closure):
        call = _converting(_partial(_apply, closure), self.takes, self.gives)
        return _curried(call, self.names)`,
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
};
