"""Tokens for those who fight on a battle scene. They share their characters' ids, so wounds need no carrying."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.seats import Seat, Side
from app.engine.state import State
from app.game.board.entities import Colour, Scene, Token
from app.game.board.tokens import send_to_scene
from app.game.characters.entities import Character
from app.game.combat.entities import Combatant, Fight
from app.grid.cells import Cell, Cells, Square, distance, rectangle
from app.grid.rooms import reachable
from app.rules.derived import token_size
from app.vision.geometry import geometry_of

_SPREAD = 3
"""How many cells from the row those who stood at one metre may fan out."""


def _middle_room(draft: Draft, scene: Scene) -> Cells:
    geometry = geometry_of(draft.state, scene)
    whole = set(rectangle(Cell(0, 0), Cell(scene.columns - 1, scene.rows - 1)))
    middle = Cell(scene.columns // 2, scene.rows // 2)
    start = min(
        whole - geometry.terrain.rock or whole,
        key=lambda cell: (abs(cell.row - middle.row) + abs(cell.column - middle.column), cell),
    )
    return reachable(geometry.with_opaque_regions(frozenset()), start, within=40) or frozenset({start})


def _longest_row(room: Cells, scene: Scene) -> list[Cell]:
    """From left to right."""
    rows: dict[int, list[Cell]] = {}
    for cell in sorted(room):
        rows.setdefault(cell.row, []).append(cell)
    return max(rows.values(), key=lambda row: (len(row), -abs(row[0].row - scene.rows // 2)))


def _token(state: State, fighter: Combatant, scene: Scene) -> Token:
    character = state.get(Character, fighter.id)
    player = state.find(Seat, character.owner)
    side = Side.HOSTILE if fighter.hostile else player.side if player else Side.PARTY
    return Token(
        id=character.id,
        scene=scene.id,
        name=character.name,
        cell=Cell(0, 0),
        side=side,
        colour=Colour.RED if fighter.hostile else Colour.BLUE,
        owner=character.owner,
        size=token_size(character.sheet),
    )


def _place(token: Token, wanted: Cell, free: Cells, opponents: Sequence[Token]) -> Cell:
    """Beside one of its `opponents` in melee, and in the wanted column, which keeps its distance to everyone else."""

    def farness(cell: Cell) -> tuple[int, int, int, Cell]:
        gap = min((distance(Square(cell, token.size), other.square) for other in opponents), default=0)
        return gap, abs(cell.column - wanted.column), abs(cell.row - wanted.row), cell

    near = rectangle(wanted.shifted(-_SPREAD, -_SPREAD), wanted.shifted(_SPREAD, _SPREAD))
    return min((cell for cell in near if free.issuperset(Square(cell, token.size).cells)), key=farness, default=wanted)


def _in_ranks(fighters: Sequence[Combatant]) -> list[Combatant]:
    """The first of each side at each metre, then the second, so that those who follow find an opponent on the map."""
    counts, ranks = Counter[tuple[int, bool]](), {}
    for one in fighters:
        counts[one.metres, one.hostile] += 1
        ranks[one.id] = counts[one.metres, one.hostile]
    return sorted(fighters, key=lambda one: ranks[one.id])


def add_tokens(draft: Draft, fight: Fight, fighters: Sequence[Combatant]) -> None:
    """As far apart as on the strip, if there is room. Whoever was in melee still is."""
    scene = draft.state.get(Scene, fight.scene or "")
    room, places = _middle_room(draft, scene), [one.metres for one in fight.combatants]
    row = _longest_row(room, scene)
    margin = max(0, (len(row) - (max(places) - min(places)) - 2) // 2)
    free = room.difference(*(token.square.cells for token in draft.state.by_id(Token, scene.id).values()))
    placed: dict[tuple[int, bool], list[Token]] = {}
    draft.put(replace(fight, called=tuple(sorted({*fight.called, *(one.id for one in fighters)}))))
    for fighter in _in_ranks(fighters):
        draft.put(token := _token(draft.state, fighter, scene))
        wanted = row[min(len(row) - 1, margin + fighter.metres - min(places) + fighter.hostile)]
        opponents = placed.get((fighter.metres, not fighter.hostile), [])
        send_to_scene(draft, [token], scene, _place(token, wanted, free, opponents))
        token = draft.state.get(Token, token.id)
        placed.setdefault((fighter.metres, fighter.hostile), []).append(token)
        free = free.difference(token.square.cells)
