"""Calls the modules of lists.v, data.v and difference.v on long and deep values."""
import gc
import sys
import tracemalloc

import data
import difference
import lists

LIMIT = sys.getrecursionlimit()
SIZE = int(sys.argv[1])
items = list(range(SIZE))
total = sum(items)

assert lists.reverse(items) == lists.by_composing(items) == items[::-1]
assert lists.total(items) == lists.sum_cps(items) == total
assert lists.fold(lambda a, b: a + b, items) == total + 1
assert lists.alternate(items) == sum(items[::2]) - sum(items[1::2])
assert lists.each(lambda n: n + 1, items) == [n + 1 for n in items]
assert lists.keep(lambda n: n % 2 == 0, items) == (items[::2], items[1::2])
assert lists.slices(SIZE - 1, items) == ((items[:-1], items[-1:]), items[-1])
assert lists.joined(items, items) == items[::-1] + [SIZE] + items
assert lists.flatten([[n] for n in items]) == lists.dedup(items) == items
assert lists.all_some(items) == items
assert lists.evens(items) == items[::2]
assert lists.up([2] * SIZE, 0) == 2 * SIZE
assert lists.runs([5] * SIZE) == [(5, SIZE)]
assert lists.same_lists(items, items) is True
assert lists.shout("a" * SIZE) == "A" * SIZE + "!"
assert lists.library_sort([10**30, 10**20] * (SIZE // 20)) == sorted([10**30, 10**20] * (SIZE // 20))
assert data.monus(10**30, 10**20) == 10**30 - 10**20 and data.decided(10**30, 10**30) is True
assert lists.merge_sort(items[SIZE // 10::-1]) == items[:SIZE // 10 + 1]
assert data.triangle(SIZE - 1) == total
assert data.parity(SIZE) is (SIZE % 2 == 1)

tree = data.spine(items)
mirrored = data.mirror(tree)
assert data.height(tree) == SIZE
assert mirrored != tree and data.mirror(mirrored) == tree
assert hash(tree) == hash(data.spine(items))
assert repr(tree).startswith("Node(Node(") and repr(tree).endswith(f", {SIZE - 1}, Leaf)")
assert data.labelled(tree) == (tree, SIZE)
assert data.height(data.grow(SIZE, data.spine(items[::-1]))) == SIZE
rose = data.Rose(0, [])
for _ in items:
    rose = data.Rose(1, [rose])
assert data.weight(data.relabel(rose)) == 2 * SIZE + 1
del tree, mirrored, rose


def peak_of(work):
    tracemalloc.start()
    result = work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak


old, new = [n for n in items if n % 3], [n for n in items if n % 5]
marks = {1: difference.d_minus, 2: difference.d_plus, 3: difference.d_same}
expected, least = peak_of(lambda: [(marks[bool(n % 3) + 2 * bool(n % 5)], n) for n in items if n % 15])
for name in "by_measure by_nesting by_compare by_fuel by_program".split():
    args = [(old, new)] if name == "by_measure" else [old, new]
    result, peak = peak_of(lambda: getattr(difference, name)(*args))
    assert result == expected and peak < 2 * least, (name, peak, least)

assert items == list(range(SIZE))
assert sys.getrecursionlimit() == LIMIT and gc.isenabled()
