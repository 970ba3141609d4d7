"""Calls an extracted module on seeded values, and prints Coq commands that check each result.

    python3 compare.py MODULE < FILE.v

In the file, `(*: name A, B, R *)` tests a function from A and B to R, and `(*= t = T *)` names a
type. Values are written as Coq terms by their stated type, so a value of another type fails too.
"""
import copy
import importlib
import itertools
import random
import re
import sys
from functools import reduce

module = importlib.import_module(sys.argv[1])
CASES = 12


def find(name):
    return reduce(getattr, name.split("."), module)


class Among:
    def __init__(self, values, write):
        self.values, self.write = values, write

    def draw(self, size):
        return random.choice(self.values)

    def show(self, value):
        assert type(value) is type(self.values[0]), value
        return self.write(value)


def numbers(scope, values):
    return Among(values, lambda value: f"({value})%{scope}")


def character(value):
    return f"(Ascii.ascii_of_nat {ord(value)}%nat)"


nat = numbers("nat", [0, 1, 2, 3, 4, 7, 12])
positive = numbers("positive", [1, 2, 3, 4, 7, 12])
N = numbers("N", [0, 1, 2, 3, 7, 12])
Z = numbers("Z", [-12, -7, -2, -1, 0, 1, 2, 3, 12])
wide = numbers("Z", [-(2**70) - 1, -(10**20), -5, 0, 3, 2**64, 3**50])
boolean = Among([False, True], lambda value: str(value).lower())
sumbool = Among([False, True], boolean.write)
unit = Among([()], lambda value: "tt")
ascii = Among(list('ab 0Z"\\\n\0\xe9\xff'), character)


class List:
    def __init__(self, item):
        self.item = item

    def draw(self, size):
        return [self.item.draw(size // 2) for _ in range(random.randint(0, size))]

    def show(self, value):
        assert type(value) is list, value
        return "(" + " :: ".join([*map(self.item.show, value), "nil"]) + ")%list"


class Text:
    def draw(self, size):
        return "".join(List(Among(list('ab 0Z"\\\n\0é€\udcff'), None)).draw(size))

    def show(self, value):
        assert type(value) is str, value
        characters = [chr(byte) for byte in value.encode("utf-8", "surrogateescape")]
        return f"(String.string_of_list_ascii {List(ascii).show(characters)})"


string = Text()


class Pair:
    def __init__(self, *parts):
        self.parts = parts

    def draw(self, size):
        return tuple(part.draw(size) for part in self.parts)

    def show(self, value):
        assert type(value) is tuple and len(value) == 2, value
        return "(" + ", ".join(part.show(v) for part, v in zip(self.parts, value)) + ")"


class Option:
    def __init__(self, content):
        self.content = content

    def draw(self, size):
        if random.random() < 0.3:
            return None
        value = self.content.draw(size)
        return module.Some(value) if value is None or isinstance(value, module.Some) else value

    def show(self, value):
        if value is None:
            return "None"
        return f"(Some {self.content.show(value.value if isinstance(value, module.Some) else value)})"


class Data:
    """The first constructor must not be recursive. A field may be the name of a type."""

    def __init__(self, qualified=(), **constructors):
        self.constructors = dict(qualified, **constructors)

    def draw(self, size):
        name = random.choice(list(self.constructors)[: None if size else 1])
        return find(name)(*[field.draw(size * 2 // 3) for field in self.constructors[name]])

    def show(self, value):
        name = next(name for name in self.constructors if type(value) in (find(name), type(find(name))))
        fields = [getattr(value, field) for field in value.__match_args__]
        shown = [kind.show(field) for kind, field in zip(self.constructors[name], fields)]
        return f"({name} {' '.join(shown)})"


class Named:
    """For recursive types."""

    def __init__(self, name):
        self.name = name

    def __getattr__(self, method):
        return getattr(globals()[self.name], method)


def Functions(*pairs):
    """Each is a Python function, and the same in Coq."""
    return Among([function for function, _ in pairs], lambda value: f"({dict(pairs)[value]})")


comparison = Data(Eq=(), Lt=(), Gt=())


def check(name, *types):
    *takes, gives = types
    if all(isinstance(kind, Among) for kind in takes) and len(takes) < 3:
        cases = itertools.product(*[kind.values for kind in takes])
    else:
        cases = ([kind.draw(size) for kind in takes] for size in range(CASES))
    calls, results = [], []
    for args in cases:
        before = copy.deepcopy(args)
        result = find(name)(*args) if takes else find(name)
        assert args == before, f"{name} changed its arguments"
        call = " ".join([name, *[kind.show(arg) for kind, arg in zip(takes, args)]])
        calls.append(f"(if {call} then true else false)" if gives is sumbool else f"({call})")
        results.append(gives.show(result))
    left, right = [" :: ".join([*terms, "nil"]) for terms in (calls, results)]
    print(f"Goal ({left})%list = ({right})%list. vm_compute. reflexivity. Abort.")


random.seed(1)
print("Require Import BinNums BinInt BinNat BinPos. Require Ascii String.")
for mark, text in re.findall(r"\(\*([:=]) (.*?) \*\)", sys.stdin.read(), re.S):
    if mark == "=":
        exec(text)
    else:
        name, types = text.split(None, 1)
        check(name, *eval(f"({types},)"))
