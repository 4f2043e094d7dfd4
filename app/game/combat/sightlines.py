"""How well one token sees another: cover and light."""

from collections.abc import Callable
from functools import lru_cache

from app.engine import limits
from app.engine.state import State
from app.game.board.entities import Darkness, Lighting, Region, Scene, Token
from app.game.characters.entities import house_of, sheet_of
from app.grid import masks
from app.grid.cells import UNIT, Square, distance
from app.grid.cover import OUT_OF_SIGHT, Cover, cover
from app.grid.layout import Layout
from app.rules.attack import Situation
from app.rules.house import House
from app.rules.sheet import Posture
from app.vision.geometry import geometry_of
from app.vision.viewpoints import lamps_in, opaque_regions_for

_cover = lru_cache(256)(cover)
"""A turn asks again and again: for each weapon, each step, and each recheck of hiding."""


def true_layout(state: State, token: Token) -> Layout:
    return geometry_of(state, state.get(Scene, token.scene)).layout


def cover_of(state: State, layout: Layout, viewer: Square, target: Token) -> Cover:
    ducking = sheet_of(state, target.id).posture is not Posture.STANDING
    return _cover(layout, viewer, target.square, from_centre=state.settings.look_from_centre, ducking=ducking)


def corners_hidden_from(state: State, layout: Layout, target: Token) -> Callable[[Square], int]:
    """As `cover_of`, for asking about everyone on a scene. The answers are kept while the target stays put."""
    ducking = sheet_of(state, target.id).posture is not Posture.STANDING
    return _hidden_corners(layout, target.square, state.settings.look_from_centre, ducking)


@lru_cache(128)
def _hidden_corners(layout: Layout, target: Square, from_centre: bool, ducking: bool) -> Callable[[Square], int]:
    return lru_cache(limits.TOKENS + 100)(
        lambda viewer: cover(layout, viewer, target, from_centre=from_centre, ducking=ducking).hidden_corners
    )


def are_adjacent(layout: Layout, one: Square, other: Square) -> bool:
    """Neighbours with no wall between them."""
    return not distance(one, other) and _cover(layout, one, other).hidden_corners < OUT_OF_SIGHT


def situation_between(one: Square, other: Square) -> Situation:
    far = distance(one, other)
    if one.height == other.height:
        return Situation(distance=far)
    added = far - distance(one.at_height(0), other.at_height(0))
    return Situation(distance=far, added_by_height=added, is_above=other.height > one.height)


def is_between(square: Square, start: Square, end: Square) -> bool:
    """The line from one centre to the other passes through the circle that fits in the square."""
    (x, y), (across, down) = ((to.centre.x - start.centre.x, to.centre.y - start.centre.y) for to in (square, end))
    length = across * across + down * down
    along = x * across + y * down
    if not (0 < along < length and 4 * (x * down - y * across) ** 2 < (square.size * UNIT) ** 2 * length):
        return False
    return abs(start.height + (end.height - start.height) * along / length - square.height) < square.size


def darkness_penalty(house: House, lighting: Lighting) -> int:
    penalties = {
        Lighting.DIM: house.dim_penalty,
        Lighting.DARK: house.dark_penalty,
        Lighting.PITCH: house.pitch_penalty,
    }
    return penalties.get(lighting, 0)


def darkness_on(
    state: State, square: Square, viewer: Token, *, with_night_vision: bool = True, in_view: masks.Mask | None = None
) -> int:
    """A cell that is not `in_view` counts as unlit, and as free of a power's darkness."""
    known = [cell for cell in square.cells if in_view is None or masks.has_cell(in_view, cell)]
    conjured = (
        area.penalty
        for area in state.by_id(Darkness, viewer.scene).values()
        if (known and area.cells.issuperset(known)) or area.cells.issuperset(viewer.square.cells)
    )
    return max([_natural_darkness(state, square, viewer, with_night_vision, in_view), *conjured])


def _natural_darkness(
    state: State, square: Square, viewer: Token, with_night_vision: bool, in_view: masks.Mask | None
) -> int:
    scene = state.get(Scene, viewer.scene)
    if scene.lighting is Lighting.BRIGHT or (
        with_night_vision and distance(viewer.square, square) < viewer.night_vision
    ):
        return 0
    opaque_regions = (
        opaque_regions_for(state.by_id(Region, scene.id).values(), viewer, viewer.owner) if viewer.owner else None
    )
    cache = geometry_of(state, scene).cache_for(opaque_regions or frozenset())
    lamps = lamps_in(state, scene, viewer.owner)
    cells = [cell for cell in square.cells if in_view is None or masks.has_cell(in_view, cell)]
    if any(map(cache.brightly_lit_by(lamps).touches, cells)):
        return 0
    house = house_of(state)
    unlit = darkness_penalty(house, scene.lighting)
    is_dim = lamps.looks is not None and any(map(cache.lit_by(lamps).touches, cells))
    return min(unlit, house.dim_penalty) if is_dim else unlit
