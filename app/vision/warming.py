"""Working sight out before a token moves. It only fills caches, so it changes nothing that anyone is sent.

Each function is a generator that does one cell's work at a time. It may be dropped at any point.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from math import dist

from app.engine.seats import Role, Seat
from app.engine.state import Edit, State
from app.game.board.entities import Lighting, Region, Scene, Token
from app.grid.cells import Cell
from app.grid.paths import Stride, reach
from app.vision import spares
from app.vision.geometry import geometry_of
from app.vision.knowledge import knowledge_of
from app.vision.viewpoints import Viewpoint, lamp_of, opaque_regions_for, playing_sides, visibility_of
from app.vision.visibility import Observer, Visibility

_MOST_CELLS = 200
_MOST_TOKENS = 2
_MOST_BYTES = spares.ALLOWANCE // 2
"""More would push out the start of the same path."""


def warm_path(state: State, seat: Seat, token_id: str, cells: Iterable[Cell]) -> Iterator[None]:
    """For the path that a drag is previewing."""
    token = state.find(Token, token_id)
    if token and (seat.role is Role.GM or token.owner == seat.id):
        yield from _warm(state, token, cells)


def warm_next_steps(state: State, edits: Iterable[Edit]) -> Iterator[None]:
    """For the cells around players' tokens that these edits moved, starting with the way that each was going."""
    moves = (
        (before, after)
        for before, after in edits
        if isinstance(before, Token) and isinstance(after, Token) and after.owner and before.cell != after.cell
    )
    for before, after in islice(moves, _MOST_TOKENS):
        if (token := state.find(Token, after.id)) and (owner := state.find(Seat, token.owner)):
            scene = state.get(Scene, token.scene)
            # The next move is planned on it.
            layout = knowledge_of(state, owner, scene).known_map.layout
            yield from _warm(state, token, _ahead_first(token, before.cell, reach(layout, Stride(token.cell), 2)))


def _ahead_first(token: Token, came_from: Cell, reached: Iterable[Cell]) -> list[Cell]:
    here = token.cell
    ahead = here.shifted(*((now > then) - (now < then) for now, then in zip(here, came_from, strict=True)))
    return sorted((cell for cell in reached if 0 < dist(cell, here) < 2), key=lambda cell: dist(cell, ahead))


def _warm(state: State, token: Token, cells: Iterable[Cell]) -> Iterator[None]:
    scene = state.get(Scene, token.scene)
    owner = state.find(Seat, token.owner)
    looks = owner is not None or token.side in playing_sides(state)
    shines = token.light > 0 and scene.lighting is not Lighting.BRIGHT
    if not (looks or shines):
        return
    geometry, regions = geometry_of(state, scene), state.by_id(Region, scene.id).values()
    viewpoint = (
        Viewpoint(owner.side, owner.id) if owner else Viewpoint(token.side if looks else playing_sides(state)[0])
    )
    conditions = visibility_of(state, scene, viewpoint).conditions
    others = frozenset(one.square for one in state.by_id(Token, scene.id).values() if one.id != token.id)
    held = 0
    for cell in islice(cells, _MOST_CELLS):
        moved = replace(token, cell=cell)
        if not scene.holds(moved.square) or held > _MOST_BYTES:
            return
        opaque_regions = opaque_regions_for(regions, moved, viewpoint.seat) or frozenset()
        cache = geometry.cache_for(opaque_regions)
        if shines and cache.warm_light(lamp_of(moved)):
            yield
        if looks:
            is_new = not cache.has_sight(moved.square, conditions.from_centre)
            sight = cache.sight(moved.square, conditions.from_centre)
            held += sight.bytes_held
            if is_new:
                sight.seen_of(others)
                yield
                alone = frozenset([Observer(moved.square, opaque_regions, token.night_vision, token.senses)])
                for chunk in Visibility(geometry, conditions._replace(observers=alone)).by_sight.ground:
                    if geometry.surveyor.warm(chunk):
                        yield
