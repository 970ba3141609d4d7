"""What docs/extracting.md promises a caller, on the modules of lists.v and data.v."""
import copy
import pickle
from unittest import TestCase

import data
import lists

refuses = TestCase().assertRaises

refuses(ValueError, data.fibonacci, -1)
refuses(ValueError, data.ones, 0)
refuses(ValueError, lists.joined, [1, -1], [])
refuses(ValueError, data.grow, 1, data.Node(data.Leaf, -1, data.Leaf))
refuses(ValueError, lists.each, lambda n: -1, [1])
refuses(ValueError, lists.kind, "\u0100")
refuses(ValueError, data.safe_head, [])
refuses(TypeError, data.fibonacci, 1.5)
refuses(TypeError, data.fibonacci, 1, 2)
refuses(TypeError, lists.joined, "12", [])
refuses(TypeError, data.height, data.Num(1))
refuses(TypeError, data.Node, 1)
assert data.safe_head([4]) == 4
assert lists.shout("5 €, é") == "5 €, é!" and "an é," in lists.greet("")[0]

# Functions go in and come out, curried or not.
assert data.add(1)(2) == data.add(1, 2) == 4
assert [add(1) for add in lists.closures([5, 6], [])] == [6, 6]
assert lists.twice(lists.twice)(lambda text: text + "a")("") == "aaaa"
assert lists.sum_then([1, 2], lambda total: [total]) == [3]
assert data.join(data.pairing(data.adding, data.adding), (1, 2), (3, 4)) == (4, 6)
assert data.adding.join(2, 3) == 5

# Some None is never None, even where the type is a parameter.
assert lists.first([]) is None and lists.first([0]) == 0
assert lists.first([None]) == lists.Some(None)
assert lists.first([lists.Some(None)]) == lists.Some(lists.Some(None))
assert lists.all_some([lists.Some(1), 2]) == [1, 2]

account = data.pay(-1, data.open_account(3, frozen=False, history=[2]))
assert repr(account) == "open_account(3, [-1, 2], True)"
assert (account.owner, account.history, account.frozen) == (3, [-1, 2], True)
assert data.push(1, data.Build_stack([])).contents == [1]
refuses(AttributeError, setattr, account, "owner", 4)
tree = data.grow(1, data.Leaf())
assert copy.deepcopy(tree) == pickle.loads(pickle.dumps(tree)) == tree and tree._0 is data.Leaf

given = [1, 2]
assert lists.reverse_onto([], given) is not given
assert data.lambda_(1) == 5 and data.next_prime(0) == 7 and data.Own_Nat_sub(1, 3) == 2
