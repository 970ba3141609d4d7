"""What the paper's planned extraction would give (its section 3.6).

Numbers and lists are Python's own, and results are yielded, but the recursion
of Difference.v stays. A tail is a position, so that it is not copied.
"""


def walk(lefts, i, rights, j):
    if i == len(lefts):
        if j < len(rights):
            yield 1, rights[j]
            yield from walk(lefts, i, rights, j + 1)
    elif j == len(rights) or lefts[i] < rights[j]:
        yield -1, lefts[i]
        yield from walk(lefts, i + 1, rights, j)
    elif lefts[i] == rights[j]:
        yield 0, lefts[i]
        yield from walk(lefts, i + 1, rights, j + 1)
    else:
        yield 1, rights[j]
        yield from walk(lefts, i, rights, j + 1)


def difference(lefts, rights):
    return list(walk(lefts, 0, rights, 0))
