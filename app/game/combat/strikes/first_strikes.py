"""Where a walk is met by a First Strike."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from app.game.board.entities import Token
from app.game.board.occupancy import near_to
from app.game.combat.attacks import Battlefield, may_react
from app.game.combat.entities import are_enemies
from app.grid.paths import Stride
from app.rules.attack.choices import Use


class Arrival(NamedTuple):
    place: int
    """In the path: the first cell beside them."""
    foes: list[str]


def first_arrival(field: Battlefield, token: Token, path: Sequence[Stride], faced: Container[str]) -> Arrival | None:
    """`faced` have had their chance on this walk."""
    corners = [stride.cell._replace(column=stride.cell.column - 1, row=stride.cell.row - 1) for stride in path]
    strikers = {
        foe.id: foe
        for foe in near_to(field.tokens.values(), corners, token.size + 2)
        if are_enemies(foe, token) and foe.id not in faced
        if may_react(field.state, foe.id, token.id, Use.FIRST_STRIKE)
    }
    watching, before = Battlefield(field.state, field.layout, strikers), None
    for place, stride in enumerate(path if strikers else ()):
        square = token.square_on(field.layout.heights, stride.cell)
        beside = {foe.id: foe.cell for foe in watching.threats_to(token, square)}
        if before is not None and (met := beside.keys() - before):
            return Arrival(place, sorted(met, key=beside.__getitem__))
        before = set(beside)
    return None
