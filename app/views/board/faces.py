"""How a token looks to one reader. A figure is made only of the name and the sheet that the reader knows."""

from typing import NamedTuple

from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.entities import Look, SheetMarks
from app.game.board.figures.from_name import figure_of_name
from app.game.characters.entities import character_of, exists
from app.game.characters.roster import look_of
from app.rules.words import Refusal


class FigureChoice(NamedTuple):
    tokens: tuple[str, ...]
    figure: str
    has_art: bool
    name_known: bool


def known_marks(marks: SheetMarks, look: Look, mine: bool) -> SheetMarks:
    if mine or marks.open:
        return marks
    return SheetMarks(wild_card=marks.wild_card, wounds=marks.wounds) if look.wounds_known else SheetMarks()


def figure_for(name: str | None, chosen: str = "", of_sheet: str = "") -> str:
    """`name` is None if the reader doesn't know it."""
    return chosen or figure_of_name(name or "") or of_sheet or ("person" if name else "stranger")


def figure_choice(state: State, seat: Seat, ids: list[str]) -> FigureChoice:
    if not all(exists(state, key) and character_of(state, key).is_played_by(seat) for key in ids):
        raise Refusal(Reason.NOT_FOUND)
    look = look_of(state, ids[0])
    return FigureChoice(tuple(ids), look.figure, look.art is not None, character_of(state, ids[0]).name_known)
