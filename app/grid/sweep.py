"""What a few points see: an angular sweep cuts the plane around each into wedges, and finds the wall that ends each.

It is exact. The floats hold whole numbers, and every comparison is between single divisions of them, whose
rounding is far finer than the step from a wall's line to the nearest whole point.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.grid.cells import UNIT, Box, Point
from app.grid.layout import Layout, WallArray
from app.grid.lines import Flags, Ints, spread
from app.grid.masks import PITCH

Floats = NDArray[np.float64]
_FIRST_REACH = 12 * UNIT
_WIDENINGS = (9, 3)
_MANY_WALLS = 400
"""A widening that would take in more gives way to a smaller one, which may close most wedges."""
_FEW_WALLS = 160
"""Up to this many, one sweep of the whole board is quicker than several that widen."""
_WORTH_SIFTING = range(60, 2500)
"""Fewer walls are as quickly swept as sifted by their bearings, and too many would be left of more."""
_SIDES = 4


class Horizon(NamedTuple):
    """Arrays are in columns. Wedges go round one eye after another, and are measured from their eye."""

    eyes: Floats
    owners: Ints
    """For each wedge, its eye."""
    bearings: Floats
    """Of each wedge's first ray; they ascend."""
    rays: Floats
    """Each wedge's first ray. Its last is the next one's first."""
    following: Ints
    wedges: Ints
    """For each end, its wedge. Every wedge has one, in order, and more come after those where walls cross."""
    lines: Floats
    """For each end, a, b and c: a point with a·x + b·y > c is behind it."""
    nearness: Floats
    """For each end, one over its distance along the wedge's first ray and along its last."""
    walls: Ints
    """For each end, the index of its wall among the opaque ones, or -4 to -1 for the sides of the window."""

    def tips(self, ends: Ints | slice, scale: Floats | float = 1) -> Floats:
        """Where those ends meet their wedges' rays, as (x or y, first or last ray, end)."""
        wedges = self.wedges[ends]
        rays = self.rays[:, (wedges, self.following[wedges])]
        return np.asarray(rays * (scale / self.nearness[:, ends]) + self.eyes[:, None, self.owners[wedges]])

    def boxes(self) -> list[Box]:
        """Nothing outside them is seen. One for each way, so that crossing corridors don't span the map."""
        count = len(self.owners)
        x, y = self.rays + self.rays[:, self.following]
        tips = self.tips(slice(count))
        eyes = np.broadcast_to(self.eyes[:, None, self.owners], (2, 1, count))
        return _boxes(np.concatenate([tips, eyes], axis=1), (x > y) * 2 + (x > -y))

    def hides(self, points: Ints) -> Flags:
        """From every eye. A line passes a wall's free end, but never a joint."""
        x, y = points.T[:, None] - self.eyes[..., None]
        bearings = _bearings(x, y, np.arange(len(x))[:, None])
        after = self.bearings.searchsorted(bearings, "right") - 1
        before = np.where(self.bearings[after] == bearings, self.following.argsort()[after], after)
        wedges = np.array([after, before])
        a, b, c = self.lines[:, wedges]
        behind = a * x + b * y > c
        count = len(self.owners)
        if len(self.wedges) > count:
            shaded = np.zeros(count, np.bool_)
            shaded[self.wedges[count:]] = True
            side, eye, point = np.nonzero(shaded[wedges] & ~behind)
            doubt, end = np.nonzero(wedges[side, eye, point][:, None] == self.wedges[count:])
            side, eye, point = side[doubt], eye[doubt], point[doubt]
            a, b, c = self.lines[:, count + end]
            hit = a * x[eye, point] + b * y[eye, point] > c
            behind[side[hit], eye[hit], point[hit]] = True
        return np.asarray(behind.all(axis=(0, 1)))

    def hides_all(self, points: Iterable[Point]) -> bool:
        """As `hides(points).all()`. For a token's few corners, plain numbers are quicker than arrays."""
        bearings, lines, eyes = self.bearings.data, self.lines.data, list(enumerate(self.eyes.T.tolist()))
        count = len(self.owners)
        crossed = self.wedges[count:].tolist()

        def is_behind(wedge: int, x: float, y: float) -> bool:
            if lines[0, wedge] * x + lines[1, wedge] * y > lines[2, wedge]:
                return True
            ends = (end for end, its in enumerate(crossed, count) if its == wedge)
            return any(lines[0, end] * x + lines[1, end] * y > lines[2, end] for end in ends)

        for point_x, point_y in points:
            for eye, (eye_x, eye_y) in eyes:
                x, y = point_x - eye_x, point_y - eye_y
                rise = y / max(abs(x) + abs(y), 1)
                bearing = (2 - rise if x < 0 else rise) + 4 * eye
                wedge = bisect_right(bearings, bearing) - 1
                if not is_behind(wedge, x, y):
                    return False
                if bearings[wedge] == bearing and not is_behind(self.following.tolist().index(wedge), x, y):
                    return False
        return True


def horizon(layout: Layout, eyes: Sequence[Point], within: int | None = None) -> Horizon:
    """Looks nearby first, and then only down the wedges that stay open: a room costs the same on any map."""
    xs, ys = zip(*eyes, strict=True)
    around, origins = Box(min(xs), min(ys), max(xs), max(ys)), np.array([xs, ys], np.float64)
    opaque, bounds = layout.opaque, layout.box.grown(PITCH)
    if within is not None:
        bounds = bounds.clipped(around.grown(within))
    reach = _FIRST_REACH
    window = bounds if len(opaque.segments) <= _FEW_WALLS else around.grown(reach).clipped(bounds)
    chosen, wanted = opaque.meeting(window).nonzero()[0], None
    while len(chosen) > _MANY_WALLS and reach > UNIT // 2:
        reach //= _WIDENINGS[-1]
        window = around.grown(reach).clipped(bounds)
        chosen = opaque.meeting(window).nonzero()[0]
    while True:
        found = _sweep(origins, opaque.segments, chosen, wanted, window)
        can_widen = np.array([*(edge != last for edge, last in zip(window, bounds, strict=True)), False])
        ends = can_widen[np.minimum(found.walls + _SIDES, _SIDES)].nonzero()[0]
        if not len(ends):
            return found
        for widening in _WIDENINGS:
            wider = around.grown(reach * widening).clipped(bounds)
            chosen, wanted = _walls_further_on(found, ends, window, wider, opaque), None
            is_last = widening == _WIDENINGS[-1]
            if len(chosen) >= _WORTH_SIFTING.start and (is_last or len(chosen) in _WORTH_SIFTING):
                chosen, wanted = _sifted(found, ends, opaque.segments, chosen)
            if len(chosen) <= _MANY_WALLS:
                break
        reach, window = reach * widening, wider


def _walls_further_on(found: Horizon, ends: Ints, window: Box, wider: Box, opaque: WallArray) -> Ints:
    """The walls found so far, and all that may stand in the wedges with these ends once the window is wider."""
    sides = found.walls[ends] + _SIDES
    eye = found.eyes[sides % 2, found.owners[found.wedges[ends]]]
    scale = (np.array(wider)[sides] - eye) / (np.array(window)[sides] - eye)
    chosen = np.zeros(len(opaque.segments), np.bool_)
    for box in _boxes(np.concatenate([found.tips(ends), found.tips(ends, scale)], axis=1), sides):
        chosen |= opaque.meeting(box)
    chosen[found.walls[found.walls >= 0]] = True
    return chosen.nonzero()[0]


def _sifted(found: Horizon, ends: Ints, segments: Ints, chosen: Ints) -> tuple[Ints, Flags]:
    """The walls that some eye needs, and which eye needs which: those it has found, and those in its open wedges."""
    count = found.eyes.shape[1]
    wedges = np.sort(found.wedges[ends])
    firsts, lasts = found.bearings[wedges], np.append(found.bearings, 4 * count - 1)[wedges + 1]
    x, y = segments.take(chosen, axis=0).T.reshape(2, 2, 1, -1).transpose(1, 0, 2, 3) - found.eyes[:, None, :, None]
    one, other = _bearings(x, y, np.arange(count)[:, None])
    low, high = np.minimum(one, other), np.maximum(one, other)
    # Bearings half a turn apart, or more, are those of a wall that crosses north.
    wanted = (np.append(firsts, np.inf)[lasts.searchsorted(low)] <= high) | (high - low >= 2)
    own = (found.walls >= 0).nonzero()[0]
    wanted[found.owners[found.wedges[own]], chosen.searchsorted(found.walls[own])] = True
    is_needed = wanted.any(axis=0)
    return chosen[is_needed], wanted[:, is_needed]


def _boxes(points: Floats, groups: Ints) -> list[Box]:
    """A box around each group of columns of points."""
    order = groups.argsort()
    firsts = groups[order].searchsorted(sorted(set(groups.tolist())))
    lows = np.minimum.reduceat(points.min(axis=1)[:, order], firsts, axis=1) - 2
    highs = np.maximum.reduceat(points.max(axis=1)[:, order], firsts, axis=1) + 2
    return list(map(Box._make, np.concatenate([lows, highs]).astype(np.int64).T.tolist()))


def _bearings(x: Floats, y: Floats, eye: Ints) -> Floats:
    """They grow clockwise from north, by 4 for each eye. Unlike atan2, a division gives equal ways equal values."""
    rise = y / np.maximum(np.abs(x) + np.abs(y), 1)
    return np.asarray(np.where(x < 0, 2 - rise, rise) + 4 * eye)


def _sweep(eyes: Floats, segments: Ints, chosen: Ints, wanted: Flags | None, window: Box) -> Horizon:
    """`wanted` says which eye needs which of the chosen walls."""
    left, top, right, bottom = window
    frame = [
        (left, top, left, bottom),
        (left, top, right, top),
        (right, top, right, bottom),
        (left, bottom, right, bottom),
    ]
    walls = np.concatenate([frame, segments[chosen]]).T.reshape(2, 2, 1, -1)
    (ax, ay), (bx, by) = (walls - eyes[..., None]).reshape(2, 2, -1)
    area = ax * by - ay * bx
    if wanted is not None:
        area.reshape(len(wanted), -1)[:, _SIDES:] *= wanted
    # All walls are turned one way, and those seen edge on are left out.
    facing = area.nonzero()[0]
    lines = (np.array([by - ay, ax - bx, area]) * np.sign(area)).take(facing, axis=1)
    owner, wall = np.divmod(facing, walls.shape[-1])
    every_eye = np.arange(eyes.shape[1])
    # Each eye's first ray points north.
    xs = np.concatenate([ax[facing], bx[facing], np.zeros(len(every_eye))])
    ys = np.concatenate([ay[facing], by[facing], np.full(len(every_eye), -1)])
    owners = np.concatenate([owner, owner, every_eye])
    bearings = _bearings(xs, ys, owners)
    order = bearings.argsort()
    is_new = np.ones(len(order), np.bool_)
    is_new[1:] = np.diff(bearings[order]) > 0
    ranks = np.empty_like(order)
    ranks[order] = is_new.cumsum() - 1
    firsts = order[is_new]
    norths = ranks[-len(every_eye) :]
    stops = np.append(norths[1:], len(firsts))
    ray_x, ray_y = xs[firsts], ys[firsts]
    following = _following(norths, stops)

    one, other = ranks[: -len(every_eye)].reshape(2, -1)
    is_turned = area[facing] < 0
    begin, end = np.where(is_turned, other, one), np.where(is_turned, one, other)
    around = (stops - norths)[owner]
    line, wedge = spread((end - begin) % around)
    wedge += begin[line]
    wedge -= (wedge >= stops[owner][line]) * around[line]
    a, b, c = lines.take(line, axis=1)
    opening = (ray_x[wedge] * a + ray_y[wedge] * b) / c
    closing = (ray_x[following][wedge] * a + ray_y[following][wedge] * b) / c
    overall = opening + closing
    best = np.zeros(len(firsts))
    np.maximum.at(best, wedge, overall)
    winner = np.empty(len(firsts), np.int64)
    winners = (overall == best[wedge]).nonzero()[0]
    winner[wedge[winners]] = winners
    # Nearness is linear across a wedge, so only a wall that beats the winner at an edge is ever in front of it.
    rivals = ((opening > opening[winner][wedge]) | (closing > closing[winner][wedge])).nonzero()[0]

    # Neighbours that one wall ends become one wedge.
    is_kept = np.ones(len(firsts), np.bool_)
    is_kept[1:] = np.diff(line[winner]) != 0
    is_kept[wedge[rivals]] = is_kept[following[wedge[rivals]]] = True
    kept, numbers = is_kept.nonzero()[0], is_kept.cumsum() - 1
    opens = np.concatenate([winner[kept], rivals])
    closes = np.concatenate([winner[np.append(kept[1:], len(firsts)) - 1], rivals])
    return Horizon(
        eyes=eyes,
        owners=owners[firsts[kept]],
        bearings=bearings[firsts[kept]],
        rays=np.array([ray_x[kept], ray_y[kept]]),
        following=_following(numbers[norths], numbers[stops - 1] + 1),
        wedges=numbers[wedge[opens]],
        lines=lines.take(line[opens], axis=1),
        nearness=np.array([opening[opens], closing[closes]]),
        walls=np.concatenate([np.arange(-_SIDES, 0), chosen])[wall[line[opens]]],
    )


def _following(firsts: Ints, stops: Ints) -> Ints:
    """The next place in each of several rings."""
    following = np.arange(1, stops[-1] + 1)
    following[stops - 1] = firsts
    return following
