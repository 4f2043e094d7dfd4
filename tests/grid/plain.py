"""Slow, exact geometry written the obvious way, to check the fast code against."""

import heapq
from fractions import Fraction

HAIR = Fraction(1, 10**12)


def _turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def nudges(start, end, layout):
    """Whether the line, really shifted a hair to each side, crosses a wall."""
    found = []
    reached = [
        (a, b)
        for a, b in (barrier.segment.ends for barrier in layout.barriers)
        if _turn(a, b, start) * _turn(a, b, end) < 0
    ]
    for hair in (HAIR, -HAIR):
        dx, dy = (start[1] - end[1]) * hair, (end[0] - start[0]) * hair
        one, other = (start[0] + dx, start[1] + dy), (end[0] + dx, end[1] + dy)
        found.append(any(_turn(one, other, a) * _turn(one, other, b) < 0 for a, b in reached))
    return found


def sees(layout, viewer, target):
    return any(
        not all(nudges(eye, corner, layout))
        for eye in layout.all_corners(viewer)
        for corner in layout.all_corners(target)
    )


def move_cost(layout, start, goal):
    queue, done = [(0, 0, start)], set()
    while queue:
        spent, parity, cell = heapq.heappop(queue)
        if cell == goal:
            return spent
        if (cell, parity) in done:
            continue
        done.add((cell, parity))
        for dx in (-1, 0, 1):
            for dy in (-1, 0, 1):
                beside, diagonal = cell.shifted(dx, dy), bool(dx and dy)
                if 0 <= beside.column < layout.columns and 0 <= beside.row < layout.rows:
                    hits = nudges(layout.anchor(cell), layout.anchor(beside), layout)
                    if not (any(hits) if diagonal else all(hits)):
                        step = (1 + (diagonal and parity)) * (1 + (beside in layout.difficult))
                        heapq.heappush(queue, (spent + step, parity ^ diagonal, beside))
    return None
