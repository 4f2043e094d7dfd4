"""Whether sheets, dice and steps that came from a file are ones that the referee can work with."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise

from app.engine import limits
from app.engine.reports import Report, telling
from app.engine.steps import Sequel
from app.game.combat.areas import Land
from app.game.combat.checks import Check, Rolled
from app.game.combat.contests import Challenge, Compare, Prize, Resist
from app.game.combat.moving import WalkOn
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


def _is_sound_in_rules(part: object) -> bool:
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


def _is_sound_in_play(part: object) -> bool:
    """An unknown sentence raises `KeyError`."""
    match part:
        case Report():
            return all(map(telling, (part.deed, part.outcome or part.deed))) and (
                part.roll is None or bool(part.roll.totals)
            )
        case Check():
            return bool(telling(part.deed)) and isinstance(part.then, Sequel | None)
        case Rolled():
            return bool(part.roll.totals) and part.who == part.check.who
        case Challenge():
            return isinstance(part.prize, Prize)
        case Resist() | Compare():
            return bool(part.challenge.roll.totals)
        case Land():
            return 2 <= part.deviation_die <= MOST_SIDES
        case WalkOn():
            steps = pairwise((part.start, *part.cells))
            return all(max(abs(a.column - b.column), abs(a.row - b.row)) == 1 for a, b in steps)
        case Area():
            return 0 <= part.radius <= limits.RADIUS and (not part.user or 1 <= part.user.size <= 4)
        case Going():
            return within((part.spent, part.crawled, part.diagonals, part.run), 0, _LONGEST_MOVE)
    return True


def is_sound(whole: object) -> bool:
    return all(_is_sound_in_rules(part) and _is_sound_in_play(part) for part in _parts(whole))
