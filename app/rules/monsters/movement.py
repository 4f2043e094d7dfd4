"""Flying, swimming and burrowing."""

from collections.abc import Iterator

from app.rules.conditions import may_act, may_move
from app.rules.dice import Modifier
from app.rules.figures import monsters as figures
from app.rules.figures.edges import SURE_FOOTED
from app.rules.sheet import Bonus, Effect, Posture, Sheet
from app.rules.words import T_

SWIMMING = Effect(T_("In the water"), (Bonus(figures.IN_WATER, 1), Bonus(SURE_FOOTED, 1)))
TUNNELLING = Effect(
    T_("Under the ground"),
    tuple(Bonus(figure, 1) for figure in (figures.UNDERGROUND, figures.PASSES_SOLIDS, SURE_FOOTED)),
    turns=0,
    to_turn_end=True,
)
_OWN_PACES = (figures.FLYING_PACE, figures.SWIMMING_PACE, figures.BURROWING)


def is_underground(sheet: Sheet) -> bool:
    return sheet.figure(figures.UNDERGROUND) > 0


def is_in_water(sheet: Sheet) -> bool:
    return sheet.figure(figures.IN_WATER) > 0


def has_flight(sheet: Sheet) -> bool:
    return sheet.figure(figures.FLIES) > 0


def can_fly(sheet: Sheet) -> bool:
    """Being Shaken is no bar."""
    is_able = sheet.is_fit and sheet.posture is not Posture.PRONE
    return is_able and has_flight(sheet) and may_move(sheet) and may_act(sheet)


def own_pace(sheet: Sheet) -> Iterator[Modifier]:
    """What takes its Pace on foot to that of the way it moves now. With no Pace on foot, a swimmer always swims."""
    if not any(sheet.bonuses_to(*_OWN_PACES)):
        return
    if is_underground(sheet):
        paces = list(sheet.bonuses_to(figures.BURROWING))
    elif is_in_water(sheet):
        paces = list(sheet.bonuses_to(figures.SWIMMING_PACE))
    else:
        flying = sheet.bonuses_to(figures.FLYING_PACE) if sheet.posture is not Posture.PRONE else ()
        swimming = () if sheet.pace else sheet.bonuses_to(figures.SWIMMING_PACE)
        paces = [one for one in (*flying, *swimming) if one.value > sheet.pace]
    if paces:
        best = max(paces, key=lambda pace: pace.value)
        yield Modifier(best.label, best.value - sheet.pace)
