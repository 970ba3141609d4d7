"""What a reader and a caller find in the module of readable.v, as Python itself parses it."""
import ast
import inspect
from unittest import TestCase

import readable

case = TestCase()
same, refuses = case.assertEqual, case.assertRaises
nodes = ast.parse(inspect.getsource(readable)).body
nodes = [node for node in nodes if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Assign))]
names = [getattr(node, "name", None) or node.targets[0].id for node in nodes]
own = """double limit _make_few Leaf Node hostile wordy Inner_steps scaled total evens position
    largest insert sort split_by until_zero weighted""".split()
same(names[:len(own)], own)
defined = dict(zip(own, nodes))

# Each comment stays with its definition, as text.
assert readable.__doc__.startswith("What a reader of the module should find\n")
same(readable.double.__doc__, "Twice a number.")
same(ast.get_docstring(defined["_make_few"]), "At the end of a line.")
same(inspect.getdoc(readable.Leaf).split("\n\n")[1:], ["A tree of numbers.\n  - It may be empty.", "The empty one."])
same(inspect.getdoc(readable.Node), "A constructor of tree.\n\nTwo of them.")
same(readable.Inner.steps.__doc__, "Halves, by a measure.")
same(inspect.getdoc(readable.hostile).split(), r'''""" + __import__("os").abort() + """ \N{x} \ [a, ] [ , (* nested *) "ends"'''.split())
assert "with a tab and an é," in " ".join(readable.wordy.__doc__.split())
assert readable.total.__doc__ is None and "theorem" not in inspect.getsource(readable)

# Arguments may have their Coq names, or those of the signature.
same(readable.double(n=3), 6)
same(str(inspect.signature(readable.hostile)), "(Big, unused, n_prime, lambda_)")
same(readable.hostile(lambda_=2, n_prime=3, unused=0, Big=1), 7)
same(readable.hostile(1, **{"n'": 3, "lambda": 2})(0), 7)
same(readable.wordy(max=2, a_parameter_whose_name_is_longer_than_fits=1), 2)
same(readable.Inner.steps(start=7), 3)
same(readable.scaled(l=[1, 2], factor=3), readable.scaled(3)(l_=[1, 2]))
refuses(TypeError, readable.double, m=3)
refuses(TypeError, readable.double, 3, n=3)
refuses(TypeError, readable.total, l=[1], l_=[2])
refuses(ValueError, readable.double, n=-1)

# Simple recursion is a plain loop.
for name in "scaled total evens position largest sort".split():
    kinds = {type(node) for node in ast.walk(defined[name])}
    assert ast.For in kinds and not kinds & {ast.While, ast.Yield}, name
same(readable.until_zero(lambda n: 6 // (5 - n), [2, 3, 0, 5]), 6)

items = list(range(300_000))
same(readable.total(items), sum(items))
same(readable.largest(items), items[-1])
same(readable.position(items[-1], items, 0), items[-1])
assert readable.evens(items) == items[::2]
assert readable.sort(items) == items
assert readable.insert(len(items), items) == items + [len(items)]
assert readable.split_by(lambda n: n % 2 == 0, items) == (items[::2], items[1::2])
