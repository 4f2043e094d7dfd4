"""Walking a token along cells, on what is true."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import takewhile

from app.engine.draft import Draft
from app.engine.log import LogLine
from app.engine.state import State, Walk
from app.game.board.entities import Footing, LastMove, Region, Scene, Token
from app.game.board.occupancy import cells_of, near_to, opponents
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.entities import fight_around
from app.game.combat.height.climbers import cliffs_on, climber_of
from app.game.combat.hiding import recheck_hiding
from app.grid.cells import Cell, Cells, Square
from app.grid.layout import Layout
from app.grid.paths import Stride, follow
from app.rules.figures.monsters import PASSES_SOLIDS
from app.rules.movement import ignores_difficult_ground
from app.vision import remembering
from app.vision.geometry import OpaqueRegions, geometry_of
from app.vision.knowledge import (
    Knowledge,
    knowledge_for,
    tokens_seen,
    viewed_scene,
    viewpoints_admitted_to,
    witnesses_in_passing,
    witnesses_of,
)
from app.vision.remembering import remember_sights
from app.vision.viewpoints import opaque_regions_for, playing_sides
from app.vision.walking import Onlookers


def _opaque_regions(state: State, token: Token) -> OpaqueRegions:
    is_playing = token.owner or token.side in playing_sides(state)
    return (
        opaque_regions_for(state.by_id(Region, token.scene).values() if is_playing else (), token, token.owner)
        or frozenset()
    )


def walkable_layout(state: State, token: Token) -> Layout:
    return geometry_of(state, state.get(Scene, token.scene)).with_opaque_regions(_opaque_regions(state, token))


def passes_solids(state: State, token: Token) -> bool:
    return sheet_of(state, token.id).figure(PASSES_SOLIDS) > 0


def ground_for(state: State, token: Token, layout: Layout) -> Layout:
    """The layout without what doesn't hinder that token."""
    if passes_solids(state, token):
        return layout.unwalled
    if token.is_aloft or ignores_difficult_ground(sheet_of(state, token.id), house_of(state)):
        layout = layout.smoothed
    return layout.climbed_by(climber_of(state, token)) if layout.heights or token.is_aloft else layout


def barred_to(state: State, token: Token, tokens: Iterable[Token]) -> Cells:
    """Opponents are in the way, unless one passes over the other."""
    if passes_solids(state, token):
        return frozenset()
    blocking, on_foot = opponents(tokens, token), Footing.GROUND
    if token.is_aloft or any(one.footing is not on_foot for one in blocking):
        blocking = [one for one in blocking if not _passes_clear(token, one)]
    return cells_of(blocking, token)


def _passes_clear(token: Token, other: Token) -> bool:
    return (token.is_aloft and token.height >= other.height + other.size) or (
        other.is_aloft and other.height >= token.height + token.size
    )


def may_stop_on(state: State, token: Token, layout: Layout, taken: Cells) -> Callable[[Cell], bool]:
    """Those who pass through rock and bodies still have to come out."""
    may_be_in_rock = passes_solids(state, token)

    def is_vacant(cell: Cell) -> bool:
        square = Square(cell, token.size)
        return taken.isdisjoint(square.cells) and (not may_be_in_rock or layout.is_floor(square.centre))

    return is_vacant


def walkable(
    state: State, token: Token, cells: list[Cell], diagonals: int = 0, *, over_cliffs: bool = False
) -> list[Stride]:
    """As much of the way as is really open, starting with where the token stands."""
    tokens = near_to(state.by_id(Token, token.scene).values(), [token.cell, *cells], token.size)
    barriers = [barred_to(state, token, tokens), *_opaque_regions(state, token)]

    def is_open(cell: Cell) -> bool:
        return all(barrier.isdisjoint(Square(cell, token.size).cells) for barrier in barriers)

    start = Stride(token.cell, 0, diagonals)
    layout = ground_for(state, token, walkable_layout(state, token))
    path = follow(layout, start, list(takewhile(is_open, cells)), size=token.size)
    if not over_cliffs and (cliff := next(cliffs_on(layout, path), None)):
        del path[cliff.place + 1 :]
    is_vacant = may_stop_on(state, token, layout, cells_of(tokens, token))
    while len(path) > 1 and not is_vacant(path[-1].cell):
        path.pop()
    return path


def walk(
    draft: Draft, token: Token, cells: list[Cell], diagonals: int = 0, *, over_cliffs: bool = False
) -> list[Stride]:
    """Everyone looks around at every step. A walk that was broken off earlier in this change is continued."""
    path = walkable(draft.state, token, cells, diagonals, over_cliffs=over_cliffs)
    may_take_back = draft.state.settings.take_backs and not draft.is_gm and not fight_around(draft.state, token.id)
    before = knowledge_for(draft) if may_take_back else None
    learned_something = len(path) <= len(cells)
    fresh = Walk(token.id, (token.cell,), {}, sum(isinstance(edit.after, LogLine) for edit in draft.edits))
    earlier = draft.walk if draft.walk and draft.walk.token == token.id else fresh
    seen_at = defaultdict(set, {seat: set(places) for seat, places in earlier.witnesses.items()})
    scene = draft.state.get(Scene, token.scene)
    heights = geometry_of(draft.state, scene).layout.heights
    # What is seen from the last cell is remembered as after any command.
    onlookers = Onlookers(draft.state, scene, viewpoints_admitted_to(draft.state, scene) if len(path) > 2 else ())
    for place, stride in enumerate(path):
        walker, is_passing = token.moved_to(heights, stride.cell), 0 < place < len(path) - 1
        if place:
            draft.put(walker)
            recheck_hiding(draft)
            skipping = onlookers.look(draft.state, walker, place) if is_passing else set()
            if before and not learned_something:
                learned_something = draft.seat.id in skipping or _sees_others(draft, before)
        for seat in (witnesses_in_passing if is_passing else witnesses_of)(draft.state, walker):
            seen_at[seat].add(place + len(earlier.cells) - 1)
    draft.apply(remembering.remember(draft.state, scene, onlookers.passed(draft.state)))
    remember_sights(draft)
    if before and not learned_something:
        learned_something = knowledge_for(draft).known_map.patches != before.known_map.patches
    walked = (*earlier.cells, *(stride.cell for stride in path[1:]))
    draft.walk = replace(earlier, cells=walked, witnesses={seat: tuple(sorted(at)) for seat, at in seen_at.items()})
    if before and not learned_something and cells:
        draft.put(LastMove(id=draft.seat.id, token=token.id, path=walked, scene=token.scene))
    else:
        draft.remove(draft.state.find(LastMove, draft.seat.id))
    return path


def pushed_off(state: State, token: Token, cells: list[Cell]) -> Token | None:
    """The token in the air beyond the edge, if a push along these cells sends it over a drop."""
    path = walkable(state, token, cells, over_cliffs=True)
    layout = ground_for(state, token, walkable_layout(state, token))
    cliff = next(cliffs_on(layout, path), None)
    if cliff is None or cliff.rise > 0:
        return None
    others = state.by_id(Token, token.scene).values()
    if not cells_of(others, token).isdisjoint(Square(cliff.beyond, token.size).cells):
        return None
    return replace(token, cell=cliff.beyond, height=layout.heights.at(path[cliff.place].cell), footing=Footing.AIR)


def _sees_others(draft: Draft, before: Knowledge) -> bool:
    return not tokens_seen(draft.state, draft.seat, viewed_scene(draft)).keys() <= before.tokens.keys()
