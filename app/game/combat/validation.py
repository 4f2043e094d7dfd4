"""Whether sheets, dice and steps that came from a file are ones that the referee can work with."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise

from app.engine import limits
from app.engine.reports import Report, log_message
from app.engine.steps import AfterRoll
from app.game.combat.areas import AreaAttackResult
from app.game.combat.checks import Check, OfferReroll
from app.game.combat.contests import CompareRolls, Contest, ContestResult, ResistContest
from app.game.combat.moving import ContinueWalk
from app.grid.areas import Area
from app.rules.dice import Attempt, Handful, Roll
from app.rules.house import House
from app.rules.movement import Going
from app.rules.notation import MOST_DICE, MOST_SIDES
from app.rules.sheet import Item, Sheet, Weapon
from app.rules.survival.rulings import Rulings

_LARGEST = 10**9
_LONGEST_MOVE = 10_000


def within(values: Iterable[float], low: float, high: float) -> bool:
    return all(low <= value <= high for value in values)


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
        case House() | Rulings():
            numbers = ((getattr(part, each.name), each.metadata) for each in fields(part))
            return all(
                bounds["low"] <= value <= bounds["high"] for value, bounds in numbers if type(value) in (int, float)
            )
        case Sheet():
            return min(part.wounds, part.fatigue, part.bennies, part.pace, part.ledger.advances) >= 0
        case Item():
            return min(part.kilograms, part.count, part.loaded) >= 0 and 0 <= part.hands <= 2
        case Weapon():
            return min(part.reach, part.magazine) >= 0 and len(part.dice) <= MOST_DICE
        case Attempt():
            return within((part.sides, part.wild_die or 2), 2, MOST_SIDES) and 1 <= part.count <= MOST_DICE
        case Handful():
            return 2 <= part.sides <= MOST_SIDES and 0 <= part.count <= MOST_DICE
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
        case AreaAttackResult():
            return 2 <= part.deviation_die <= MOST_SIDES
        case ContinueWalk():
            steps = pairwise((part.start, *part.cells))
            return all(max(abs(a.column - b.column), abs(a.row - b.row)) == 1 for a, b in steps)
        case Area():
            return 0 <= part.radius <= limits.RADIUS and (not part.user or 1 <= part.user.size <= 4)
        case Going():
            return within((part.spent, part.crawled, part.diagonals, part.run), 0, _LONGEST_MOVE)
    return True


def is_valid(whole: object) -> bool:
    return all(_is_valid_rules_value(part) and _is_valid_combat_value(part) for part in _parts(whole))
