"""What immunities, weaknesses and a hardy body do to damage that has been rolled."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from app.rules.dice import Modifier, Modifiers, total_of
from app.rules.figures import monsters as figures
from app.rules.figures.attacks import EDGED, HEAVY_WEAPON, MAGICAL
from app.rules.figures.registry import KINDS
from app.rules.monsters.materials import MATERIALS
from app.rules.powers.parts import PowerAction, PowerCondition, PowerUse
from app.rules.sheet import Sheet
from app.rules.traits import SMARTS, SPIRIT

_BY_SOURCE = (figures.NO_HARM, figures.WEAK_SPOT, figures.DAMAGE_TAKEN, figures.DOUBLE_TAKEN, figures.HALF_TAKEN)
_SOURCES = (*MATERIALS.meanings, MAGICAL, EDGED, HEAVY_WEAPON)


def giver_of(sheet: Sheet, knack: str, *circumstances: str) -> str:
    """The name of what gives the knack, if anything does. Each source's exceptions are its own."""
    return next((one.label for one in sheet.bonuses_to(knack, *circumstances) if one.value > 0), "")


@dataclass(frozen=True)
class Defences:
    """Of one target, against one kind of damage."""

    target: Sheet
    circumstances: tuple[str, ...]

    @cached_property
    def immunity(self) -> str:
        return giver_of(self.target, figures.NO_HARM, *self.circumstances)

    @cached_property
    def invulnerability(self) -> str:
        is_passed = giver_of(self.target, figures.WEAK_SPOT, *self.circumstances)
        return "" if is_passed else giver_of(self.target, figures.NO_WOUNDS, *self.circumstances)

    @cached_property
    def hardiness(self) -> str:
        return giver_of(self.target, figures.HARDY, *self.circumstances)

    @cached_property
    def _additions(self) -> Modifiers:
        is_mortal = not giver_of(self.target, figures.NO_WOUNDS)
        held = (*self.circumstances, *[figures.NOT_INVULNERABLE] * is_mortal)
        return tuple(self.target.bonuses_to(figures.DAMAGE_TAKEN, *held))

    @cached_property
    def _factors(self) -> tuple[str, str]:
        doubling = giver_of(self.target, figures.DOUBLE_TAKEN, *self.circumstances)
        return doubling, giver_of(self.target, figures.HALF_TAKEN, *self.circumstances)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the abilities that bear on such damage now."""
        softening = self.invulnerability or (self.hardiness if self.target.shaken else "")
        bearing = (*(one.label for one in self._additions), *self._factors, softening)
        return (self.immunity,) if self.immunity else tuple(dict.fromkeys(filter(None, bearing)))

    def changes_to(self, rolled: int) -> Modifiers:
        """In order: what is added, then doubling, then halving."""
        if self.immunity:
            return (Modifier(self.immunity, -rolled),)
        changes, (doubling, halving) = self._additions, self._factors
        if doubling:
            changes += (Modifier(doubling, max(0, rolled + total_of(changes))),)
        if halving:
            changes += (Modifier(halving, -(max(0, rolled + total_of(changes) + 1) // 2)),)
        return changes

    def roll_needed(self, damage: int) -> int:
        """The least roll that comes to that much."""
        doubling, halving = self._factors
        if damage > 0:
            damage = -(-damage * (2 if halving else 1) // (2 if doubling else 1))
        return damage - total_of(self._additions)


def sources_that_matter(target: Sheet) -> Iterator[str]:
    """What an attack could be made of, to fare better or worse against that target."""
    waiting = (bonus for source in target.sources for bonus in source.bonuses if bonus.to in _BY_SOURCE)
    return iter(dict.fromkeys(one for bonus in waiting for one in bonus.when[:1] if is_a_source(one)))


def is_a_source(circumstance: str) -> bool:
    return circumstance in _SOURCES or circumstance not in KINDS


def immunity_to(use: PowerUse, target: Sheet) -> str:
    """The name of what makes the target immune to that power, if anything does."""
    is_mental = use.action in (PowerAction.CONTROL, PowerAction.FEAR) or (
        use.resisted_with in (SMARTS, SPIRIT) and bool(use.conditions)
    )
    applies = {
        figures.IMMUNE_TO_POWERS: True,
        figures.IMMUNE_TO_MIND_POWERS: is_mental,
        figures.IMMUNE_TO_SLEEP: PowerCondition.ASLEEP in use.conditions,
        figures.IMMUNE_TO_STUN: PowerCondition.STUNNED in use.conditions,
    }
    givers = (giver_of(target, knack) for knack, holds in applies.items() if holds and use.harmful)
    return next(filter(None, givers), "")
