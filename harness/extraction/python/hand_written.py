"""The list difference as one would write it: one loop that yields."""


def marked(lefts, rights):
    rights = iter(rights)
    right = next(rights, None)
    for left in lefts:
        while right is not None and right < left:
            yield 1, right
            right = next(rights, None)
        if right == left:
            yield 0, left
            right = next(rights, None)
        else:
            yield -1, left
    if right is not None:
        yield 1, right
        for right in rights:
            yield 1, right


def difference(lefts, rights):
    return list(marked(lefts, rights))
