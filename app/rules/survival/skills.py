"""Sneaking, noticing and the other skills of the crawl."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum

from app.rules import derived, traits
from app.rules.conditions import wins_ties
from app.rules.damage import Damage
from app.rules.dice import Attempt, Dice, Handful, Modifier, Modifiers, Roll, Sum, listed, successes
from app.rules.house import House
from app.rules.sheet import MOST_WOUNDS, Health, Posture, Sheet
from app.rules.survival.rulings import Butchering, Rulings
from app.rules.words import T_

_TRIED_BEFORE = T_("Tried before")
_DISTRACTED = T_("Distracted")
_NO_LIGHTER = T_("No lighter")
_PATIENT_WOUNDS = T_("Patient's wounds")
_NO_MEDKIT = T_("No medkit")
_NO_LOCKPICK = T_("No lockpick")
_UNTRAINED = T_("Untrained")
_ANOMALY = T_("Anomaly")


def against(roll: Roll, sheet: Sheet, rivals: Iterable[int]) -> int:
    """A player's successes against the best of the enemies' totals."""
    return 0 if roll.snake_eyes else total_against(roll.total, sheet, rivals)


def total_against(total: int, sheet: Sheet, rivals: Iterable[int]) -> int:
    """A tie is lost, without Killer Instinct.

    >>> [total_against(total, Sheet(), [3, 5]) for total in (5, 6, 8, 9)]
    [0, 1, 1, 2]
    """
    best = max(rivals)
    return int(wins_ties(sheet)) if total == best else successes(total, best)


@dataclass(frozen=True)
class Distraction:
    """It lasts until the area is left."""

    attempts: int = 0
    depth: int = 0

    def on_next_attempt(self, rulings: Rulings) -> Modifier:
        penalty = min(rulings.most_distraction, self.attempts * rulings.distraction_step)
        return Modifier(_TRIED_BEFORE, -penalty)

    @property
    def on_notice(self) -> Modifier:
        return Modifier(_DISTRACTED, -self.depth)

    def after(self, successes: int, rulings: Rulings) -> "Distraction":
        depth = min(rulings.most_distraction, self.depth + successes * rulings.distraction_step)
        return Distraction(self.attempts + 1, depth)


class Insight(IntEnum):
    """What the first look at an area shows, by its successes."""

    NOTHING = 0
    ANOMALIES = 1
    WHETHER_HIDDEN = 2
    HIDDEN_THINGS = 3


class Lore(IntEnum):
    """What is known of a kind of mutant, by the roll's successes."""

    NOTHING = 0
    ATTRIBUTES = 1
    EVERYTHING = 2


class Waking(IntEnum):
    """By the sleeper's successes against the attacker's Stealth."""

    TOO_LATE = 0
    JUST_IN_TIME = 1
    EARLY = 2


def night_die(hours_away: int) -> Sum:
    """The enemy comes on its top face."""
    return Sum((Handful(1, hours_away),))


def lighting_fire(rulings: Rulings, *, lighter: bool, flammable: bool) -> Modifiers:
    if lighter:
        return ()
    return listed(Modifier(_NO_LIGHTER, -(rulings.only_flammable if flammable else rulings.no_lighter)))


def treating(patient: Sheet, rulings: Rulings, *, medkit: bool) -> Modifiers:
    """The healer's own wounds count besides, so they count twice against someone who treats themselves."""
    return listed(
        Modifier(_PATIENT_WOUNDS, -min(MOST_WOUNDS, patient.wounds)),
        Modifier(_NO_MEDKIT, 0 if medkit else -rulings.no_medkit - 2 * rulings.medkit_penalties_add),
    )


def treated(patient: Sheet, successes: int) -> Sheet:
    if not successes or patient.health is Health.DEAD:
        return patient
    return replace(
        patient, wounds=max(0, patient.wounds - min(2, successes)), health=Health.FIT, posture=Posture.STANDING
    )


def mended(patient: Sheet, roll: Roll) -> Sheet:
    """Natural healing."""
    if roll.snake_eyes and not roll.bought_off:
        return replace(patient, wounds=min(MOST_WOUNDS, patient.wounds + 1))
    return treated(patient, roll.successes())


def picking(rulings: Rulings, *, pick: bool) -> Modifiers:
    return listed(Modifier(_NO_LOCKPICK, 0 if pick else -rulings.no_pick))


def butchering_roll(butcher: Sheet, dice: Dice, house: House, rulings: Rulings) -> Roll:
    skill = butcher.trait(traits.SURVIVAL)
    sides, own = (skill.sides, Modifier(skill.name, skill.plus)) if skill else (4, Modifier(_UNTRAINED, -2))
    formulas: dict[Butchering, Attempt | Sum] = {
        Butchering.PLAIN_DIE: Sum((Handful(1, sides),), listed(own)),
        Butchering.TRAIT_ROLL: derived.attempt(butcher, traits.SURVIVAL, house),
        Butchering.DIE_SIZE: Sum((), listed(Modifier(traits.SURVIVAL, sides), own)),
    }
    return formulas[rulings.butchering].roll(dice)


def grams_of_meat(rolled: int, size: int) -> int:
    """
    >>> grams_of_meat(4, size=0), grams_of_meat(-1, size=-6)
    (2000, 0)
    """
    return max(0, rolled) * max(0, 5 + size) * 100


class Crossing(StrEnum):
    NOTICE = "notice"
    AGILITY = "agility"

    @property
    def trait(self) -> str:
        return traits.NOTICE if self is Crossing.NOTICE else traits.AGILITY

    def modifiers(self, studied: int, rulings: Rulings) -> Modifiers:
        """`studied` is the successes of the Knowledge roll."""
        penalty = rulings.anomaly_by_notice if self is Crossing.NOTICE else rulings.anomaly_by_agility
        eased = min(penalty, min(2, studied) * rulings.anomaly_lore)
        return listed(Modifier(_ANOMALY, -penalty), Modifier(traits.ANOMALY_LORE, eased))


def anomaly_damage(rulings: Rulings) -> Damage:
    return Damage(Sum((Handful(rulings.anomaly_dice, 10, aces=True),)))
