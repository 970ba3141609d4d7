"""A list difference with a planted bug, for the proved program to expose.

It marks an item of the right list as it takes it. So an item that is taken
early, and has to wait while a smaller left item goes first, is lost.
"""


def marked(lefts, rights):
    rights = iter(rights)
    right = next(rights, None)
    is_waiting = False
    for left in lefts:
        while right is not None and right < left:
            if not is_waiting:
                yield 1, right
            right, is_waiting = next(rights, None), False
        if right == left:
            yield 0, left
            right, is_waiting = next(rights, None), False
        else:
            yield -1, left
            is_waiting = True
    if right is not None:
        yield 1, right
        for right in rights:
            yield 1, right


def difference(lefts, rights):
    return list(marked(lefts, rights))
