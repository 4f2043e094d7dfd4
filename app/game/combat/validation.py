"""Whether sheets, dice and steps that came from a file are ones that the referee can work with."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise

from app.engine import limits
from app.engine.reports import Report, log_message
from app.engine.steps import AfterRoll
from app.game.combat.checks import Check, OfferReroll
from app.game.combat.contests import CompareRolls, Contest, ContestResult, ResistContest
from app.game.combat.moving import ContinueWalk
from app.grid.areas import Area
from app.rules.dice import Roll

_LARGEST = 10**9


def within(values: Iterable[float], low: float, high: float) -> bool:
    return all(low <= value <= high for value in values)


def is_valid_area(area: Area) -> bool:
    """`app.grid` knows nothing of a table's limits, so its types can't state them."""
    return 0 <= area.radius <= limits.RADIUS and (not area.user or 1 <= area.user.size <= limits.TOKEN_SIDE)


def _parts(whole: object) -> Iterator[object]:
    """Itself, and all that it is made of."""
    yield whole
    if is_dataclass(whole):
        whole = tuple(getattr(whole, field.name) for field in fields(whole))
    for part in whole if isinstance(whole, tuple) else ():
        yield from _parts(part)


def _is_valid_rules_value(part: object) -> bool:
    match part:
        case int() | float():
            return abs(part) <= _LARGEST
        case Roll():
            return part.summed or not part.dice or bool(part.totals)
    return True


def _is_valid_combat_value(part: object) -> bool:
    """An unknown sentence raises `KeyError`."""
    match part:
        case Report():
            return all(map(log_message, (part.deed, part.outcome or part.deed))) and (
                part.roll is None or bool(part.roll.totals)
            )
        case Check():
            return bool(log_message(part.deed)) and isinstance(part.then, AfterRoll | None)
        case OfferReroll():
            return bool(part.roll.totals) and part.who == part.check.who
        case Contest():
            return isinstance(part.prize, ContestResult)
        case ResistContest() | CompareRolls():
            return bool(part.challenge.roll.totals)
        case ContinueWalk():
            steps = pairwise((part.start, *part.cells))
            return all(max(abs(a.column - b.column), abs(a.row - b.row)) == 1 for a, b in steps)
        case Area():
            return is_valid_area(part)
    return True


def is_valid(whole: object) -> bool:
    return all(_is_valid_rules_value(part) and _is_valid_combat_value(part) for part in _parts(whole))
