"""Area templates: bursts, the cone and the line."""

from enum import StrEnum
from math import cos, radians, sin
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from app.grid.cells import UNIT, Box, Cells, Point, Square, rectangle
from app.grid.layout import Layout
from app.grid.lines import as_array, blocked
from app.grid.sweep import horizon

CONE_AXIS, CONE_RADIUS = 7.5, 1.5
LINE_LENGTH = 12


class Shape(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    BURST = "burst"
    CONE = "cone"
    LINE = "line"

    @property
    def is_aimed(self) -> bool:
        return self in (Shape.CONE, Shape.LINE)


BURST_RADII = {Shape.SMALL: 1.0, Shape.MEDIUM: 2.0, Shape.LARGE: 3.0}


class Area(NamedTuple):
    shape: Shape
    origin: Point
    radius: float = 0.0
    """Of a burst, in cells."""
    angle: float = 0.0
    """Of a cone or line, in degrees clockwise from east."""
    user: Square | None = None
    """Who stands at the tip of a cone or line, or threw a burst."""


def burst(
    shape: Shape, at: Point, *, radius: float = 1, on_centres: bool = False, thrower: Square | None = None
) -> Area:
    origin = at.cell.centre if on_centres else at.nearest_intersection
    return Area(shape, origin, BURST_RADII.get(shape, radius), user=thrower)


def aimed(shape: Shape, user: Square, angle: float) -> Area:
    return Area(shape, user.centre, angle=round(angle % 360.0, 2), user=user)


def covered_cells(layout: Layout, area: Area) -> Cells:
    """Cells whose inscribed circle the shape overlaps, and of which the origin sees a corner.

    >>> len(covered_cells(Layout(12, 12), burst(Shape.MEDIUM, Point.from_cells(5, 5))))
    16
    """
    reach = round(((LINE_LENGTH if area.shape.is_aimed else area.radius) + 2) * UNIT)
    box = Box(*area.origin, *area.origin).grown(reach).clipped(layout.box.grown(-1))
    cells = list(rectangle(Point(box.left, box.top).cell, Point(box.right, box.bottom).cell))
    offsets = (as_array((cell.centre for cell in cells), 2) - area.origin) / UNIT
    overlapped = [cell for cell, gap in zip(cells, _gaps(area, offsets), strict=True) if gap < 0.5 - 1e-9]
    spared = area.user.cells if area.user and area.shape.is_aimed else ()
    candidates = [cell for cell in overlapped if cell not in spared]

    eye = source_of(layout, area)
    corners = as_array((corner for cell in candidates for corner in layout.corners(cell)), 2)
    walls = horizon(layout, [eye], within=reach).walls
    hidden = blocked(np.array(eye), corners, layout.opaque.segments[np.unique(walls[walls >= 0])]).reshape(-1, 4)
    return frozenset(cell for cell, unseen in zip(candidates, hidden, strict=True) if not unseen.all())


def source_of(layout: Layout, area: Area) -> Point:
    """The origin, moved to its user's side if it lies on a wall, and inwards if on the board's edge."""
    inside = layout.box.grown(-1)
    x, y = area.origin
    origin = Point(min(max(x, inside.left), inside.right), min(max(y, inside.top), inside.bottom))
    return layout.off_walls(origin, area.user.cell.centre if area.user else None)


def _gaps(area: Area, offsets: NDArray[np.float64]) -> NDArray[np.float64]:
    """How far each point lies outside the shape, in cells."""
    x, y = offsets.T
    if not area.shape.is_aimed:
        return np.asarray(np.hypot(x, y) - area.radius)
    turn = radians(area.angle)
    ahead, aside = x * cos(turn) + y * sin(turn), y * cos(turn) - x * sin(turn)
    points = shapely.points(ahead, aside)
    if area.shape is Shape.LINE:
        return np.asarray(shapely.distance(shapely.box(0, -0.5, LINE_LENGTH, 0.5), points))
    wedge = shapely.Polygon([(0, 0), (CONE_AXIS, -CONE_RADIUS), (CONE_AXIS, CONE_RADIUS)])
    rounded_end = np.hypot(ahead - CONE_AXIS, aside) - CONE_RADIUS
    return np.asarray(np.where(ahead > CONE_AXIS, rounded_end, shapely.distance(wedge, points)))
