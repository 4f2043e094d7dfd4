"""Seeing in the dark, and sensing the unseen."""

from collections.abc import Iterator

from app.rules.dice import Modifier
from app.rules.figures import monsters as figures
from app.rules.house import House
from app.rules.sheet import Sheet

ANY_DISTANCE = 999
HEAT_RANGE = 10
_BLIND_SENSE_PENALTY = 2


def range_of(sheet: Sheet, sense: str) -> int:
    """Two sources of one sense don't add up."""
    return max((one.value for one in sheet.bonuses_to(sense)), default=0)


def _reaching(sheet: Sheet, sense: str, distance: int) -> Iterator[str]:
    return (one.label for one in sheet.bonuses_to(sense) if distance < one.value)


def pinpointing(sheet: Sheet, other: Sheet | None, distance: int) -> Iterator[str]:
    """The names of the senses that find the other with no need of sight. Neighbours are at distance 0."""
    yield from _reaching(sheet, figures.BLIND_SIGHT, distance)
    if not (other and other.figure(figures.FLIES) > 0):
        yield from _reaching(sheet, figures.GROUND_SENSE, distance)


def best_sense(
    sheet: Sheet, target: Sheet | None, distance: int, darkness: int, invisibility: int, house: House
) -> Iterator[Modifier]:
    """The one that cancels most of those two penalties."""
    if not (penalty := darkness + invisibility):
        return
    is_warm = target is not None and target.figure(figures.COLD_BODY) <= 0
    by_knack = (
        (figures.LOW_LIGHT_SIGHT, darkness * (darkness < house.pitch_penalty)),
        (figures.HEAT_SIGHT, (darkness - darkness // 2) * is_warm),
    )
    reliefs = [
        *(Modifier(name, darkness) for name in _reaching(sheet, figures.DARK_SIGHT, distance)),
        *(Modifier(one.label, relief) for knack, relief in by_knack for one in sheet.bonuses_to(knack)),
        *(Modifier(name, penalty) for name in pinpointing(sheet, target, distance)),
        *(Modifier(name, penalty - _BLIND_SENSE_PENALTY) for name in _reaching(sheet, figures.BLIND_SENSE, distance)),
    ]
    if reliefs and (best := max(reliefs, key=lambda relief: relief.value)).value > 0:
        yield best


def faint_range(sheet: Sheet) -> int:
    """How far it makes things out with no light at all."""
    ranges = (range_of(sheet, sense) for sense in (figures.BLIND_SIGHT, figures.GROUND_SENSE, figures.BLIND_SENSE))
    return max(HEAT_RANGE * (sheet.figure(figures.HEAT_SIGHT) > 0), *ranges)
