"""Moving in a turn: the budget, and free attacks on whoever withdraws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from app.grid.cells import Cell, Square
from app.grid.paths import Stride
from app.rules.attack import AIM
from app.rules.sheet import named, without_named
from app.table.characters import house_of, sheet_of
from app.table.draft import Draft
from app.table.entities import Token
from app.table.fights import Hiding, Turn, turn_of
from app.table.referee.attacks import Battlefield, FreeAttack, true_field
from app.table.referee.hiding import has_cover, watches
from app.table.referee.steps import Step, step
from app.table.sightlines import are_adjacent
from app.table.state import State
from app.table.walks import walk, walkable


class Withdrawal(NamedTuple):
    place: int
    """In the path: the last cell beside them."""
    foes: list[Token]


def cells_left(state: State, turn: Turn) -> int:
    return 0 if turn.move_over else turn.going.cells_left(sheet_of(state, turn.actor), house_of(state))


def setting_out(state: State, token: Token) -> Stride:
    """Diagonals are counted through a whole turn, so that splitting a move gains nothing."""
    turn = turn_of(state, token.id)
    return Stride(token.cell, 0, turn.going.diagonals if turn else 0)


def first_withdrawal(field: Battlefield, token: Token, path: Sequence[Stride], turn: Turn) -> Withdrawal | None:
    if field.state.find(Hiding, token.id):
        return None
    for place, (here, there) in enumerate(pairwise(path)):
        foes = [
            foe
            for foe in field.threats_to(token, Square(here.cell, token.size))
            if foe.id not in turn.provoked and not sheet_of(field.state, foe.id).shaken
            if not are_adjacent(field.layout, foe.square, Square(there.cell, token.size))
        ]
        if foes:
            return Withdrawal(place, sorted(foes, key=lambda foe: foe.cell))
    return None


def breaks_cover(field: Battlefield, token: Token, path: Sequence[Stride]) -> bool:
    along = (replace(token, cell=stride.cell) for stride in path[1:])
    return bool(field.state.find(Hiding, token.id)) and not all(
        has_cover(field.state, hider, watches(field.state, hider, field.tokens.values(), field.layout))
        for hider in along
    )


@step
class WalkOn(Step):
    start: Cell
    """The walk is given up if the GM has meanwhile put the token elsewhere."""
    cells: tuple[Cell, ...]
    unlimited: bool = False
    """The GM has waived the budget."""

    def run(self, draft: Draft) -> Iterator[Step]:
        state, token, turn = draft.state, draft.state.find(Token, self.who), turn_of(draft.state, self.who)
        if token is None or turn is None or token.cell != self.start or not (sheet := sheet_of(state, self.who)).is_fit:
            return
        # A wound taken on the way lowers Pace.
        left, diagonals = cells_left(state, turn), turn.going.diagonals
        path = walkable(state, token, list(self.cells), diagonals)
        affordable = takewhile(lambda stride: self.unlimited or stride.cost <= left, path[1:])
        path = walkable(state, token, [stride.cell for stride in affordable], diagonals)
        withdrawal = first_withdrawal(true_field(state, token), token, path, turn)
        cells = [stride.cell for stride in path[1:]]
        walked = walk(draft, token, cells[: withdrawal.place] if withdrawal else cells, diagonals)
        if len(walked) > 1:
            going = turn.going.after_moving(sheet, walked[-1].cost, walked[-1].diagonals)
            turn = replace(turn, going=going, moved=True)
            if named(sheet.effects, AIM):
                draft.put_sheet(self.who, replace(sheet, effects=without_named(sheet.effects, AIM)))
        foes = withdrawal.foes if withdrawal else []
        draft.put_turn(replace(turn, provoked=(*turn.provoked, *(foe.id for foe in foes))))
        if foes:
            yield from (FreeAttack(who=foe.id, victim=self.who) for foe in foes)
            yield replace(self, start=walked[-1].cell, cells=tuple(cells[len(walked) - 1 :]))
