"""Details of whatever is selected, for the bar under the map."""

from typing import NamedTuple

from app.engine.draft import Dependencies, Draft
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.doors import doors_beside
from app.game.board.entities import Terrain, Token, Wall
from app.game.board.walls import wall_at
from app.game.characters.entities import Character, character_of, sheet_of
from app.game.combat.entities import fight_around
from app.game.combat.first_aid import patients_beside
from app.grid.cells import Point
from app.grid.walls import Barrier, Segment, WallKind
from app.rules.traits import NOTICE, STEALTH
from app.views.board.pieces import TokenFace, TokenView, token_view
from app.views.board.stairs import NearStairs, near_stairs
from app.views.characters.loot import LootInReach, loot_in_reach
from app.views.combat.manoeuvres import Predicament, predicament_of
from app.vision.knowledge import knowledge_of


class TokenSetup(NamedTuple):
    owner: str | None
    name_known: bool
    light: int
    night_vision: int
    wild_card: bool
    wounds_known: bool | None
    """None while its sheet is open, and they are known anyway."""


class NearDoor(NamedTuple):
    id: str
    open: bool
    direction: tuple[int, int]


class TokenCard(NamedTuple):
    tokens: tuple[TokenView, ...]
    doors: tuple[NearDoor, ...]
    setup: TokenSetup | None
    """Of the first token, for the GM."""
    in_rock: TokenView | None
    """One of them that the GM has put there."""
    lacks_sheet: bool
    """It is the reader's, who is a player and may choose a ready fighter."""
    patients: tuple[TokenFace, ...]
    """Those beside it whose bleeding it could stop. In a fight, the bar of its turn offers that instead."""
    predicament: Predicament | None
    """Likewise only out of a fight."""
    group_traits: tuple[str, ...] = ()
    """What could be rolled for them as one, if they are all Extras whom the reader plays."""
    loot: LootInReach | None = None
    stairs: tuple[NearStairs, ...] = ()


class WallCard(NamedTuple):
    id: str
    segment: Segment
    kind: WallKind
    open: bool
    locked: bool


def token_card(state: State, seat: Seat, ids: list[str]) -> TokenCard | None:
    known = knowledge_of(state, seat)
    tokens = [known.tokens[token_id] for token_id in ids if token_id in known.tokens]
    if not tokens:
        return None
    first = tokens[0]
    doors = doors_beside(known.known_map.layout, first.square) if len(tokens) == 1 and known.controls(first) else []
    may_help = len(tokens) == 1 and known.controls(first) and not fight_around(state, first.id)
    patients = patients_beside(state, known, first) if may_help else []
    rock = state.get(Terrain, known.scene.id).rock if known.is_gm else frozenset()
    stuck = next((token for token in tokens if not rock.isdisjoint(token.square.cells)), None)
    character = character_of(state, first.id)
    wounds_known = None if character.open else first.wounds_known
    setup = TokenSetup(
        first.owner, first.name_known, first.light, first.night_vision, character.sheet.wild_card, wounds_known
    )
    return TokenCard(
        tuple(token_view(token, known.controls(token)) for token in tokens),
        tuple(NearDoor(door.id, door.open, _direction(first, door)) for door in doors),
        setup if known.is_gm else None,
        token_view(stuck, True) if stuck else None,
        state.settings.referee and first.owner == seat.id and state.find(Character, first.id) is None,
        tuple(token_view(one, known.controls(one)).face for one in patients),
        predicament_of(state, known, first) if may_help and state.settings.referee else None,
        group_traits=_group_traits(state, tokens) if all(map(known.controls, tokens)) else (),
        loot=loot_in_reach(state, known, first) if len(tokens) == 1 and known.controls(first) else None,
        stairs=near_stairs(state, known, tokens),
    )


def _group_traits(state: State, tokens: list[Token]) -> tuple[str, ...]:
    sheets = [sheet_of(state, token.id) for token in tokens]
    if not state.settings.referee or any(sheet.wild_card for sheet in sheets):
        return ()
    return tuple(dict.fromkeys((NOTICE, STEALTH, *(trait.name for trait in sheets[0].traits))))


def _direction(token: Token, door: Barrier) -> tuple[int, int]:
    nearest = door.segment.nearest(token.square.centre)
    x, y = nearest.x - token.square.centre.x, nearest.y - token.square.centre.y
    return ((1 if x > 0 else -1), 0) if abs(x) > abs(y) else (0, (1 if y > 0 else -1))


def wall_card(state: State, seat: Seat, which: str | Point) -> WallCard | None:
    if seat.role is not Role.GM:
        return None
    wall = state.find(Wall, which) if isinstance(which, str) else wall_at(Draft(state, seat, Dependencies()), which)
    return WallCard(wall.id, wall.segment, wall.kind, wall.open, wall.locked) if wall else None
