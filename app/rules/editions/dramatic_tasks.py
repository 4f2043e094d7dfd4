"""Dramatic tasks: so many successes in so many rounds."""

from typing import NamedTuple

from app.rules.cards import Card, is_club
from app.rules.dice import Modifier, Roll
from app.rules.house import House
from app.rules.words import T_

COMPLICATION = T_("Complication")


class TaskSize(NamedTuple):
    needed: int
    rounds: int


def task_sizes(house: House) -> tuple[TaskSize, ...]:
    """For one character, easiest first."""
    return (TaskSize(4, 3), TaskSize(6, 4), TaskSize(8, 5)) if house.is_adventure else (TaskSize(5, 5),)


def usual_task_modifier(house: House) -> int:
    return 0 if house.is_adventure else -2


def club_penalty(card: Card | None) -> Modifier:
    return Modifier(COMPLICATION, -2 * is_club(card))


def progress_from(roll: Roll, house: House) -> int:
    return -1 if house.is_adventure and roll.snake_eyes and not roll.bought_off else roll.successes()


def loses_the_task(roll: Roll, card: Card | None) -> bool:
    return is_club(card) and not roll.successes()
