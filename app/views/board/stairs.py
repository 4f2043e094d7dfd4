"""Stairs as one seat knows them, and the other levels that it may look at."""

from typing import NamedTuple

from app.engine.seats import Role
from app.engine.state import State
from app.game.board.entities import Scene, Stairs, StairsKind, Token
from app.game.board.stairs import far_end, stairs_seen
from app.game.combat.entities import fight_on, turn_of
from app.game.combat.height.levels import PACE, fight_beyond, stairs_beside
from app.grid.cells import Cell
from app.vision.knowledge import Knowledge, scenes_open_to

_ENDS_OFFERED = 12


class StairsEnd(NamedTuple):
    """For the GM alone."""

    scene: str
    scene_name: str
    cell: Cell
    up: bool


class StairsView(NamedTuple):
    id: str
    cell: Cell
    kind: StairsKind
    up: bool
    hidden: bool
    leads_to: StairsEnd | None = None
    needs_link: bool = False
    """Players are told neither where stairs lead nor whether they do."""


class StairsCard(NamedTuple):
    stairs: StairsView
    offers: tuple[StairsEnd, ...]
    """Unlinked stairs in other scenes, with those that go the other way first."""


class NearStairs(NamedTuple):
    id: str
    kind: StairsKind
    up: bool
    cost: int
    """0 outside the token's turn."""


class Level(NamedTuple):
    scene: str
    name: str
    acting: str = ""
    """The name of a fighter there whose turn the reader may play."""


class LevelsView(NamedTuple):
    others: tuple[Level, ...]
    may_extend_fight: bool


def _end(state: State, stairs: Stairs) -> StairsEnd:
    return StairsEnd(stairs.scene, state.get(Scene, stairs.scene).name, stairs.cell, stairs.up)


def _view(state: State, known: Knowledge, stairs: Stairs) -> StairsView:
    view = StairsView(stairs.id, stairs.cell, stairs.kind, stairs.up, stairs.hidden)
    if not known.is_gm:
        return view
    far = far_end(state, stairs)
    return view._replace(leads_to=_end(state, far) if far else None, needs_link=far is None)


def stairs_views(state: State, known: Knowledge) -> tuple[StairsView, ...]:
    return tuple(_view(state, known, one) for one in stairs_seen(state, known))


def stairs_card(state: State, shown: tuple[StairsView, ...], stairs_id: str) -> StairsCard | None:
    if (view := next((one for one in shown if one.id == stairs_id), None)) is None:
        return None
    scene = state.get(Stairs, view.id).scene
    loose = (one for one in state.every(Stairs) if view.needs_link and one.scene != scene and not far_end(state, one))
    ends = sorted((_end(state, one) for one in loose), key=lambda end: (end.up == view.up, end.scene_name, end))
    return StairsCard(view, tuple(ends[:_ENDS_OFFERED]))


def near_stairs(state: State, known: Knowledge, tokens: list[Token]) -> tuple[NearStairs, ...]:
    """What the tokens could take: a player's one token, or any of the GM's selection."""
    if not all(map(known.controls, tokens)) or (len(tokens) > 1 and not known.is_gm):
        return ()
    pays = len(tokens) == 1 and turn_of(state, tokens[0].id) is not None
    near = {one.id: one for token in tokens for one in stairs_beside(state, known, token)}
    return tuple(NearStairs(one.id, one.kind, one.up, PACE[one.kind] * pays) for one in near.values())


def levels_view(state: State, known: Knowledge) -> LevelsView | None:
    """For a player, the other scenes with their tokens. For the GM, the fight's other scenes."""
    seat, here = known.seat, known.scene.id
    if seat.role is Role.SPECTATOR or len(state.by_id(Scene)) == 1:
        return None
    fight = fight_on(state, here) if known.is_gm else None
    scenes = (one for one in scenes_open_to(state, seat) if not known.is_gm or (fight and one.id in fight.scenes))
    others = tuple(Level(one.id, one.name, _acting_on(state, known, one.id)) for one in scenes if one.id != here)
    may_extend = known.is_gm and fight_beyond(state, here) is not None
    return LevelsView(others, may_extend) if others or may_extend else None


def _acting_on(state: State, known: Knowledge, scene: str) -> str:
    fight, tokens = fight_on(state, scene), state.by_id(Token, scene)
    acting = (tokens.get(turn.actor) for turn in (fight.turns if fight else ()))
    return next((token.name for token in acting if token and known.controls(token)), "")
