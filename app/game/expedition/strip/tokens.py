"""Tokens for those who fight on a battle scene. They share their characters' ids, so wounds need no carrying."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.seats import Seat, Side
from app.engine.state import State
from app.game.board.entities import Colour, Scene, Token
from app.game.board.tokens import send_to_scene
from app.game.characters.entities import Character
from app.game.combat.entities import Combatant, Fight
from app.grid.cells import Cell, rectangle
from app.grid.rooms import reachable
from app.rules.derived import token_size
from app.vision.geometry import geometry_of


def _middle_row(draft: Draft, scene: Scene) -> list[Cell]:
    """The longest row of floor in the room at the scene's middle, from left to right."""
    geometry = geometry_of(draft.state, scene)
    whole = set(rectangle(Cell(0, 0), Cell(scene.columns - 1, scene.rows - 1)))
    middle = Cell(scene.columns // 2, scene.rows // 2)
    start = min(
        whole - geometry.terrain.rock or whole,
        key=lambda cell: (abs(cell.row - middle.row) + abs(cell.column - middle.column), cell),
    )
    room = reachable(geometry.with_opaque_regions(frozenset()), start, within=40) or {start}
    rows: dict[int, list[Cell]] = {}
    for cell in sorted(room):
        rows.setdefault(cell.row, []).append(cell)
    return max(rows.values(), key=lambda row: (len(row), -abs(row[0].row - middle.row)))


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


def add_tokens(draft: Draft, fight: Fight, fighters: Sequence[Combatant]) -> None:
    """As far apart as on the strip, if there is room."""
    scene = draft.state.get(Scene, fight.scene or "")
    row, places = _middle_row(draft, scene), [one.metres for one in fight.combatants]
    margin = max(0, (len(row) - (max(places) - min(places)) - 2) // 2)
    draft.put(replace(fight, called=tuple(sorted({*fight.called, *(one.id for one in fighters)}))))
    for fighter in fighters:
        draft.put(token := _token(draft.state, fighter, scene))
        cell = row[min(len(row) - 1, margin + fighter.metres - min(places) + fighter.hostile)]
        send_to_scene(draft, [token], scene, cell)
