"""Chases on foot: Deluxe's by the card held, and Adventure Edition's along a row of cards."""

from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from app.rules import traits
from app.rules.cards import Card, is_club, value_of
from app.rules.dice import Modifier
from app.rules.house import House
from app.rules.words import T_

DELUXE_ROUNDS, TRACK_LENGTH, CELLS_PER_CARD = 5, 9, 5
AS_AN_ACTION = Modifier(T_("As an action"), 2)
_FASTER, _FLEEING = T_("Faster"), T_("Fleeing")
_OUT_OF_RANGE, _LONG, _MEDIUM, _SHORT = (
    T_("Out of range"),
    T_("Long range"),
    T_("Medium range"),
    T_("Short range or melee"),
)
_JACK, _KING, _LEAST_LEAD = 11, 13, 4


class Setback(Enum):
    DROPS_OUT = auto()
    FATIGUE = auto()
    FALLS_BACK = auto()


class Complication(NamedTuple):
    penalty: int
    setback: Setback
    """For failing the roll."""


def chase_trait(house: House) -> str:
    return traits.ATHLETICS if house.is_adventure else traits.AGILITY


def speed_bonus(pace: int, foes_paces: Iterable[int]) -> Modifier:
    """Deluxe's, against the fastest on the other side.

    >>> [speed_bonus(pace, [6]).value for pace in (6, 7, 12)]
    [0, 2, 4]
    """
    fastest = max(foes_paces, default=pace)
    return Modifier(_FASTER, 0 if pace <= fastest else 4 if pace >= 2 * fastest else 2)


def range_of(card: Card) -> str:
    """In Deluxe."""
    value = value_of(card)
    return _OUT_OF_RANGE if value == 2 else _LONG if value < _JACK else _MEDIUM if value < _KING else _SHORT


def may_attack(card: Card | None, foes_card: Card | None) -> bool:
    """In Deluxe. A high Club is a distraction, and whoever holds no card is lower than any."""
    if card is None or value_of(card) == 2 or (is_club(card) and value_of(card) >= _KING):
        return False
    return foes_card is None or value_of(foes_card) <= value_of(card)


def complication_of(card: Card | None, *, on_track: bool) -> Complication | None:
    if card is None or not is_club(card):
        return None
    if on_track:
        return Complication(0, Setback.FALLS_BACK)
    if (value := value_of(card)) == 2:
        return Complication(-4, Setback.DROPS_OUT)
    return Complication(-2 * (value < _JACK), Setback.FATIGUE) if value < _KING else None


def fleeing_penalty(apart: int) -> Modifier | None:
    """None if too few cards lie between the two.

    >>> [penalty and penalty.value for penalty in map(fleeing_penalty, (4, 5, 6, 7, 8))]
    [None, -4, -2, 0, 0]
    """
    spare = apart - 1 - _LEAST_LEAD
    return Modifier(_FLEEING, min(0, 2 * spare - 4)) if spare >= 0 else None
