"""Area templates: bursts, the cone and the line."""

from enum import StrEnum
from itertools import pairwise
from math import atan2, cos, dist, pi, radians, remainder, sin, tau
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.grid.cells import UNIT, Box, Cell, Cells, Point, Square, rectangle
from app.grid.late_import import LateImport
from app.grid.layout import Layout
from app.grid.lines import as_array, blocked, lies_on
from app.grid.sight import eyes
from app.grid.sweep import horizon

if TYPE_CHECKING:
    import shapely
else:
    shapely = LateImport("shapely")

CONE_AXIS, CONE_RADIUS = 7.5, 1.5
LINE_LENGTH = 12
_OFF_WALL = 3
"""In units: less than a token's corners are inside its square, so that a blast gets round a corner of rock."""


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


def burst_over(layout: Layout, area: Area, target: Square, *, on_centres: bool, from_centre: bool) -> Area:
    """The burst, moved if need be to a spot of the target's that covers it and that the thrower sees."""
    cells = rectangle(target.cell, target.cell.shifted(target.size - on_centres, target.size - on_centres))
    spots = (cell.centre if on_centres else Point(cell.column * UNIT, cell.row * UNIT) for cell in cells)
    nearest_first = sorted(spots, key=lambda spot: (spot != area.origin, dist(spot, target.centre), spot))
    moved = (area._replace(origin=spot) for spot in nearest_first)
    covering = (one for one in moved if not covered_cells(layout, one).isdisjoint(target.cells))
    return next((one for one in covering if landing_cells(layout, one, from_centre=from_centre)), area)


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
    """The origin, moved inwards from the board's edge, and off any wall: onto floor, on the side that its user sees."""
    origin, user = _on_board(layout, area.origin), area.user
    sides = [] if area.shape.is_aimed else _wedges_at(layout, origin)
    if not sides:
        return layout.off_walls(origin, user.cell.centre if user else None)
    bearing = atan2(user.centre.y - origin.y, user.centre.x - origin.x) if user else atan2(1, 2)

    def drawbacks(side: _Wedge) -> tuple[bool, bool, float, float]:
        is_unseen = user is not None and not _seen_around(layout, area.origin, side.point, eyes(layout, user))
        turn = abs(remainder(bearing - side.bearing, tau))
        return not layout.is_floor(side.point), is_unseen, round(max(0, turn - side.width / 2), 9), round(turn, 9)

    return min(sides, key=drawbacks).point


def landing_cells(layout: Layout, area: Area, *, from_centre: bool = False) -> list[Cell]:
    """The cells that touch a burst's centre, that it covers and that its thrower sees. With none it is out of sight."""
    viewpoints = eyes(layout, area.user, from_centre) if area.user else ()
    return _seen_around(layout, area.origin, source_of(layout, area), viewpoints)


def cells_around(point: Point) -> list[Cell]:
    """Four for a grid intersection, and one for a centre."""
    return sorted({Point(point.x - x, point.y - y).cell for x in (0, 1) for y in (0, 1)})


class _Wedge(NamedTuple):
    """A wedge between two of the walls that meet at a point. Angles are in radians."""

    point: Point
    bearing: float
    width: float


def _wedges_at(layout: Layout, origin: Point) -> list[_Wedge]:
    near = layout.walls.barriers_near(Box(*origin, *origin))
    touching = (wall.segment for wall in near if not wall.open and lies_on(np.array(origin), np.array(wall.segment)))
    rays = {atan2(end.y - origin.y, end.x - origin.x) % tau for wall in touching for end in wall.ends if end != origin}
    if len(rays) == 1:
        # A wall's free end has two sides and a front.
        rays |= {(ray + turn) % tau for ray in rays for turn in (0.75 * pi, 1.25 * pi)}
    sides = []
    for first, second in pairwise([*sorted(rays), min(rays) + tau] if rays else []):
        middle = (first + second) / 2
        point = Point(origin.x + round(_OFF_WALL * cos(middle)), origin.y + round(_OFF_WALL * sin(middle)))
        sides.append(_Wedge(layout.off_walls(_on_board(layout, point)), middle, second - first))
    return sides


def _seen_around(layout: Layout, origin: Point, source: Point, viewpoints: tuple[Point, ...]) -> list[Cell]:
    """The cells round the origin that show a corner to the source, and one to some viewpoint."""
    xs, ys = zip(origin, *viewpoints, strict=True)
    walls = layout.opaque.near(Box(min(xs), min(ys), max(xs), max(ys)).grown(UNIT))

    def shows(cell: Cell, to: tuple[Point, ...]) -> bool:
        return not blocked(as_array(to, 2)[:, None], as_array(layout.corners(cell), 2), walls).all()

    around = (cell for cell in cells_around(origin) if layout.holds(Square(cell)))
    return [cell for cell in around if shows(cell, (source,)) and shows(cell, viewpoints)]


def _on_board(layout: Layout, point: Point) -> Point:
    inside = layout.box.grown(-1)
    return Point(min(max(point.x, inside.left), inside.right), min(max(point.y, inside.top), inside.bottom))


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
