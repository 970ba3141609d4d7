"""Carries lists to and from the structural extraction, which has only objects.

Each number is built by itself, as a chain of as many objects as its value.
"""
from structural_extracted import Cons, Nil, O_, S
from structural_extracted import difference as extracted


def to_nat(number):
    nat = O_()
    for _ in range(number):
        nat = S(nat)
    return nat


def from_nat(nat):
    number = 0
    while isinstance(nat, S):
        number, nat = number + 1, nat.field0
    return number


def to_list(numbers):
    items = Nil()
    for number in reversed(numbers):
        items = Cons(to_nat(number), items)
    return items


def difference(lefts, rights):
    items = extracted(to_list(lefts), to_list(rights))
    result = []
    while isinstance(items, Cons):
        pair, items = items.field0, items.field1
        result.append((pair.field0, from_nat(pair.field1)))
    return result
