"""Powers, as each edition has them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain

from app.grid.areas import Shape
from app.rules.figures import powers as figures
from app.rules.figures.attacks import MELEE, RANGED, TO_BE_HIT
from app.rules.figures.edges import SURE_FOOTED
from app.rules.figures.monsters import FLIES, FLYING_PACE
from app.rules.house import Edition
from app.rules.names import key
from app.rules.powers.parts import (
    ROUNDS_IN_A_MINUTE,
    ROUNDS_IN_AN_HOUR,
    Power,
    PowerAction,
    PowerBonus,
    PowerCondition,
    PowerModifier,
    PowerRange,
    PowerUse,
)
from app.rules.traits import (
    AGILITY,
    ARMOUR,
    DAMAGE,
    SMARTS,
    SPIRIT,
    STEALTH,
    STRENGTH,
    TOUGHNESS,
    VIGOR,
    Rank,
)
from app.rules.words import T_


@dataclass(frozen=True)
class PowerEntry:
    id: str
    """Stored on sheets: never change it."""
    deluxe: Power
    adventure: Power
    aliases: tuple[str, ...] = ()
    """Other names, in either language."""

    def power(self, edition: Edition, trapping: str = "") -> Power:
        version = self.adventure if edition is Edition.ADVENTURE else self.deluxe
        return replace(version, id=self.id, trapping=trapping)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.deluxe.name, self.adventure.name, *self.aliases)))


def _power(name: str, note: str, *uses: PowerUse, rank: Rank = Rank.NOVICE) -> Power:
    return Power(name, uses, rank, note)


def _deflecting(chosen: str, other: str) -> tuple[PowerBonus, ...]:
    return PowerBonus(TO_BE_HIT, -2, -2, (chosen,)), PowerBonus(TO_BE_HIT, 0, -2, (other,))


_SEASONED, _VETERAN = Rank.SEASONED, Rank.VETERAN
_FAR = PowerRange.DOUBLE_SMARTS
_TOUCHED = PowerUse(cost=2, range=PowerRange.TOUCH, rounds=3, upkeep=1)
"""Deluxe's usual lasting power."""
_LASTING = PowerUse(cost=2, rounds=5)
"""Adventure Edition's."""
_HARMFUL = PowerUse(cost=2, harmful=True)

_MEDIUM, _LARGE, _MORE_DAMAGE = T_("Medium template"), T_("Large template"), T_("More damage")
AREAS = (
    PowerModifier(_MEDIUM, 2, group="area", area=Shape.MEDIUM),
    PowerModifier(_LARGE, 3, group="area", area=Shape.LARGE),
)
ADDED_DIE = PowerModifier(_MORE_DAMAGE, 2, dice=(6,))
_BOOST, _LOWER, _LIGHT, _DARKNESS = T_("Boost Trait"), T_("Lower Trait"), T_("Conjure Light"), T_("Darkness")
_STEPS_UP = PowerUse(name=_BOOST, cost=2, action=PowerAction.TRAIT_STEPS, amount=1, amount_with_raise=2)
_STEPS_DOWN = replace(
    _STEPS_UP, name=_LOWER, harmful=True, resisted_with=SPIRIT, opposed=True, amount=-1, amount_with_raise=-2
)
_GLOW = PowerUse(name=_LIGHT, cost=2, area=Shape.LARGE, action=PowerAction.LIGHT)
_GLOOM = replace(_GLOW, name=_DARKNESS, action=PowerAction.DARKNESS, amount_with_raise=6)
_HEALING = PowerUse(cost=3, range=PowerRange.TOUCH, action=PowerAction.HEAL, amount=1, amount_with_raise=2)
_FEAR = replace(_HARMFUL, action=PowerAction.FEAR, amount_with_raise=-2)
_HAVOC = replace(
    _HARMFUL, area=Shape.MEDIUM, resisted_with=STRENGTH, action=PowerAction.THROW, amount=2, amount_with_raise=2
)
_PUPPET = replace(_HARMFUL, cost=3, resisted_with=SPIRIT, opposed=True, action=PowerAction.CONTROL)
_SLEEP = replace(_HARMFUL, resisted_with=SPIRIT, conditions=(PowerCondition.ASLEEP,))
_FLYING = (PowerBonus(FLIES, 1, 1), PowerBonus(SURE_FOOTED, 1, 1))
_SMITE = (PowerBonus(DAMAGE, 2, 4),)
_SPEED = (PowerBonus(figures.DOUBLE_PACE, 1, 1), PowerBonus(figures.FREE_RUNNING, 0, 1))
_UNSEEN = (PowerBonus(STEALTH, 0, 2), PowerBonus(TO_BE_HIT, 0, -2))
"""Being invisible at all is the first 4 of each."""

_BARRIER, _BLAST, _BOLT, _BURST = T_("Barrier"), T_("Blast"), T_("Bolt"), T_("Burst")
_CONFUSION, _DEFLECTION, _DISPEL, _ENTANGLE = T_("Confusion"), T_("Deflection"), T_("Dispel"), T_("Entangle")
_TRAITS, _TERROR, _FLY, _HAVOC_NAME = T_("Boost/Lower Trait"), T_("Fear"), T_("Fly"), T_("Havoc")
_HEAL, _INVISIBILITY, _PUPPET_NAME = T_("Healing"), T_("Invisibility"), T_("Puppet")
_SLUMBER, _SMITE_NAME, _HASTE, _STUN, _TELEPORT = T_("Slumber"), T_("Smite"), T_("Speed"), T_("Stun"), T_("Teleport")
_DISPEL_NOTE = T_("Ends the target's powers and those on it, if you beat each caster's arcane skill.")
_PUPPET_NOTE = T_("Beat the target's Spirit, and you play its turns.")
_SMITE_NOTE = T_("+2 to weapon damage, or +4 with a raise.")
_SPEED_NOTE = T_("Doubles Pace. With a raise, running costs no penalty.")
_INVISIBLE_NOTE = T_(
    "−4 to see or hit, or −6 with a raise. The target tries to hide at once, and can hide in the open."
)

POWER_ENTRIES = (
    PowerEntry(
        "armor",
        _power(
            T_("Armor"), T_("+2 armour, or +4 with a raise."), replace(_TOUCHED, bonuses=(PowerBonus(ARMOUR, 2, 4),))
        ),
        _power(
            T_("Protection"),
            T_("+2 armour. With a raise it is Toughness, which nothing pierces."),
            replace(_LASTING, cost=1, bonuses=(PowerBonus(ARMOUR, 2, 0), PowerBonus(TOUGHNESS, 0, 2))),
        ),
        ("Доспех", "Броня", "Защита", "Оберег"),
    ),
    PowerEntry(
        "barrier",
        _power(
            _BARRIER,
            T_("A wall, at a point for each cell of it. Breaking a cell of it (Toughness 10) is left to the GM."),
            PowerUse(
                rounds=3,
                upkeep=1,
                action=PowerAction.BARRIER,
                amount=1,
                amount_with_raise=1,
                modifiers=(PowerModifier(T_("More sections"), 1, most=9, amount=1, amount_with_raise=1, upkeep=1),),
            ),
            rank=_SEASONED,
        ),
        _power(
            _BARRIER,
            T_("A wall 5 cells long. Breaking a cell of it (Hardness 10) is left to the GM."),
            replace(_LASTING, action=PowerAction.BARRIER, amount=5, amount_with_raise=5),
            rank=_SEASONED,
        ),
        ("Барьер", "Преграда"),
    ),
    PowerEntry(
        "blast",
        _power(
            _BLAST,
            T_("2d6 damage under a medium template."),
            replace(
                _HARMFUL,
                range=PowerRange.BANDS,
                short_range=24,
                area=Shape.MEDIUM,
                damage=(6, 6),
                modifiers=(PowerModifier(_LARGE, 2, area=Shape.LARGE), ADDED_DIE),
            ),
            rank=_SEASONED,
        ),
        _power(
            _BLAST,
            T_("2d6 damage under a medium template, or 3d6 with a raise."),
            replace(
                _HARMFUL,
                cost=3,
                range=_FAR,
                area=Shape.MEDIUM,
                damage=(6, 6),
                modifiers=(PowerModifier(_LARGE, 1, area=Shape.LARGE), ADDED_DIE),
            ),
            rank=_SEASONED,
        ),
        ("Взрыв", "Fireball"),
    ),
    PowerEntry(
        "bolt",
        _power(
            _BOLT,
            T_("Up to three bolts of 2d6 damage, or one of 3d6."),
            replace(
                _HARMFUL,
                cost=1,
                range=PowerRange.BANDS,
                short_range=12,
                damage=(6, 6),
                modifiers=(
                    PowerModifier(T_("More bolts"), 1, most=2, group="bolts", shots=1),
                    PowerModifier(_MORE_DAMAGE, 1, group="bolts", dice=(6,)),
                ),
            ),
        ),
        _power(
            _BOLT,
            T_("2d6 damage, or 3d6 with a raise."),
            replace(_HARMFUL, cost=1, range=_FAR, damage=(6, 6), modifiers=(ADDED_DIE,)),
        ),
        ("Стрела", "Разряд"),
    ),
    PowerEntry(
        "boost_lower_trait",
        _power(
            _TRAITS,
            T_("One die step up or down, or two with a raise. Lowering is opposed by Spirit."),
            replace(_STEPS_UP, rounds=3, upkeep=1),
            replace(_STEPS_DOWN, rounds=3, upkeep=1),
        ),
        _power(
            _TRAITS,
            T_("One die step up or down, or two with a raise. Each turn, a Spirit roll may undo the lowering."),
            replace(_STEPS_UP, rounds=5),
            replace(_STEPS_DOWN, resisted_with="", opposed=False, shaken_off_with=(SPIRIT,)),
        ),
        (_BOOST, _LOWER, "Boost", "Lower", "Усиление/ослабление", "Усиление", "Ослабление"),
    ),
    PowerEntry(
        "burst",
        _power(
            _BURST,
            T_("2d10 damage to all in a cone who lose an opposed Agility roll."),
            replace(
                _HARMFUL,
                range=PowerRange.SELF,
                area=Shape.CONE,
                resisted_with=AGILITY,
                opposed=True,
                damage=(10, 10),
                raise_die=False,
            ),
        ),
        _power(
            _BURST,
            T_("2d6 damage in a cone, or 3d6 with a raise."),
            replace(_HARMFUL, range=PowerRange.SELF, area=Shape.CONE, damage=(6, 6), modifiers=(ADDED_DIE,)),
        ),
        ("Поток",),
    ),
    PowerEntry(
        "confusion",
        _power(
            _CONFUSION,
            T_("The target rolls Smarts at −2, or −4 after a raise, or is Shaken."),
            replace(
                _HARMFUL,
                cost=1,
                range=_FAR,
                resisted_with=SMARTS,
                resistance=-2,
                resistance_with_raise=-4,
                conditions=(PowerCondition.SHAKEN,),
            ),
        ),
        _power(
            _CONFUSION,
            T_("The target rolls Smarts, at −2 after a raise, or is Distracted and Vulnerable."),
            replace(
                _HARMFUL,
                cost=1,
                resisted_with=SMARTS,
                resistance_with_raise=-2,
                conditions=(PowerCondition.DISTRACTED, PowerCondition.VULNERABLE),
                modifiers=AREAS,
            ),
        ),
        ("Смятение", "Замешательство"),
    ),
    PowerEntry(
        "deflection",
        _power(
            _DEFLECTION,
            T_("−2 to be hit, or −4 with a raise."),
            replace(_TOUCHED, bonuses=(PowerBonus(TO_BE_HIT, -2, -4),)),
        ),
        _power(
            _DEFLECTION,
            T_("−2 to be hit in melee or at range, or both with a raise."),
            replace(_LASTING, name=T_("Deflect blows"), cost=3, bonuses=_deflecting(MELEE, RANGED)),
            replace(_LASTING, name=T_("Deflect shots"), cost=3, bonuses=_deflecting(RANGED, MELEE)),
        ),
        ("Щит", "Отражение", "Отклонение"),
    ),
    PowerEntry(
        "dispel",
        _power(_DISPEL, _DISPEL_NOTE, PowerUse(cost=3, action=PowerAction.DISPEL), rank=_SEASONED),
        _power(_DISPEL, _DISPEL_NOTE, PowerUse(cost=1, action=PowerAction.DISPEL), rank=_SEASONED),
        ("Рассеивание",),
    ),
    PowerEntry(
        "entangle",
        _power(
            _ENTANGLE,
            T_("Opposed by Agility: −2 to Pace and physical rolls, or held fast with a raise, until they break free."),
            replace(
                _HARMFUL,
                resisted_with=AGILITY,
                opposed=True,
                conditions=(PowerCondition.ENTANGLED,),
                conditions_with_raise=(PowerCondition.BOUND,),
            ),
        ),
        _power(
            _ENTANGLE,
            T_("The target is Entangled, or Bound with a raise."),
            replace(
                _HARMFUL,
                conditions=(PowerCondition.ENTANGLED,),
                conditions_with_raise=(PowerCondition.BOUND,),
                modifiers=AREAS,
            ),
        ),
        ("Путы",),
    ),
    PowerEntry(
        "fear",
        _power(
            _TERROR,
            T_("All under a large template make a Fear check, at −2 after a raise."),
            replace(_FEAR, range=_FAR, area=Shape.LARGE),
        ),
        _power(_TERROR, T_("The target makes a Fear check, at −2 after a raise."), replace(_FEAR, modifiers=AREAS)),
        ("Ужас", "Страх"),
    ),
    PowerEntry(
        "fly",
        _power(
            _FLY,
            T_("The target flies at its own Pace."),
            replace(_TOUCHED, cost=3, bonuses=_FLYING),
            rank=_VETERAN,
        ),
        _power(
            _FLY,
            T_("The target flies at Pace 12, or 24 with a raise."),
            replace(_LASTING, cost=3, bonuses=(*_FLYING, PowerBonus(FLYING_PACE, 12, 24))),
            rank=_VETERAN,
        ),
        ("Полёт", "Flight"),
    ),
    PowerEntry(
        "havoc",
        _power(
            _HAVOC_NAME,
            T_("All under a medium template roll Strength or are thrown 2d6 cells."),
            replace(_HAVOC, range=_FAR),
            rank=_SEASONED,
        ),
        _power(
            _HAVOC_NAME,
            T_("All under a medium template or a cone are Distracted, and roll Strength or are thrown 2d6 cells."),
            replace(
                _HAVOC,
                conditions_regardless=(PowerCondition.DISTRACTED,),
                modifiers=(PowerModifier(T_("As a cone"), 0, area=Shape.CONE),),
            ),
        ),
        ("Хаос", "Смерч"),
    ),
    PowerEntry(
        "healing",
        _power(_HEAL, T_("Heals a fresh wound, or two with a raise. The patient's wounds count against it."), _HEALING),
        _power(_HEAL, T_("Heals a fresh wound, or two with a raise."), _HEALING),
        ("Heal", "Исцеление", "Лечение"),
    ),
    PowerEntry(
        "invisibility",
        _power(
            _INVISIBILITY,
            _INVISIBLE_NOTE,
            replace(_TOUCHED, cost=5, range=PowerRange.SELF, action=PowerAction.INVISIBILITY, bonuses=_UNSEEN),
            rank=_SEASONED,
        ),
        _power(
            _INVISIBILITY,
            _INVISIBLE_NOTE,
            replace(_LASTING, cost=5, action=PowerAction.INVISIBILITY, bonuses=_UNSEEN),
            rank=_SEASONED,
        ),
        ("Невидимость",),
    ),
    PowerEntry(
        "light_darkness",
        _power(
            T_("Light/Obscure"),
            T_("Lights a large template for half an hour, or darkens it by −6."),
            replace(_GLOW, rounds=30 * ROUNDS_IN_A_MINUTE),
            replace(_GLOOM, rounds=3, upkeep=1, amount=6),
        ),
        _power(
            T_("Light/Darkness"),
            T_("Lights a large template for ten minutes, or makes it dark, and pitch dark with a raise."),
            replace(_GLOW, rounds=10 * ROUNDS_IN_A_MINUTE),
            replace(_GLOOM, rounds=10 * ROUNDS_IN_A_MINUTE, amount=4),
        ),
        (_LIGHT, _DARKNESS, "Light", "Obscure", "Свет/тьма", "Свет", "Тьма"),
    ),
    PowerEntry(
        "puppet",
        _power(_PUPPET_NAME, _PUPPET_NOTE, replace(_PUPPET, rounds=3, upkeep=1), rank=_VETERAN),
        _power(_PUPPET_NAME, _PUPPET_NOTE, replace(_PUPPET, rounds=5), rank=_VETERAN),
        ("Кукла", "Марионетка"),
    ),
    PowerEntry(
        "slow",
        _power(
            T_("Slow"),
            T_("Opposed by Spirit: moving is an action. With a raise, cards above 10 are dealt again too."),
            replace(
                _HARMFUL,
                cost=1,
                range=_FAR,
                rounds=3,
                upkeep=2,
                resisted_with=SPIRIT,
                opposed=True,
                bonuses=(PowerBonus(figures.MOVING_IS_AN_ACTION, 1, 1), PowerBonus(figures.REDRAWS_HIGH_CARDS, 0, 1)),
            ),
            rank=_SEASONED,
        ),
        _power(
            T_("Sloth"),
            T_("Halves Pace. With a raise, moving is an action too. Each turn, a Spirit roll may end it."),
            replace(
                _HARMFUL,
                shaken_off_with=(SPIRIT,),
                bonuses=(PowerBonus(figures.HALF_PACE, 1, 1), PowerBonus(figures.MOVING_IS_AN_ACTION, 0, 1)),
            ),
            rank=_SEASONED,
        ),
        ("Замедление", "Медлительность"),
    ),
    PowerEntry(
        "slumber",
        _power(
            _SLUMBER,
            T_("All under a medium template roll Spirit or sleep for a minute. Harm wakes them."),
            replace(_SLEEP, range=_FAR, area=Shape.MEDIUM, rounds=ROUNDS_IN_A_MINUTE),
            rank=_SEASONED,
        ),
        _power(
            _SLUMBER,
            T_("The target rolls Spirit, at −2 after a raise, or sleeps for an hour. Harm wakes it."),
            replace(_SLEEP, rounds=ROUNDS_IN_AN_HOUR, resistance_with_raise=-2, modifiers=AREAS),
            rank=_SEASONED,
        ),
        ("Sleep", "Сон"),
    ),
    PowerEntry(
        "smite",
        _power(_SMITE_NAME, _SMITE_NOTE, replace(_TOUCHED, bonuses=_SMITE)),
        _power(_SMITE_NAME, _SMITE_NOTE, replace(_LASTING, bonuses=_SMITE)),
        ("Сокрушение",),
    ),
    PowerEntry(
        "speed",
        _power(_HASTE, _SPEED_NOTE, replace(_TOUCHED, cost=1, bonuses=_SPEED)),
        _power(_HASTE, _SPEED_NOTE, replace(_LASTING, bonuses=_SPEED), rank=_SEASONED),
        ("Ускорение", "Скорость", "Haste"),
    ),
    PowerEntry(
        "stun",
        _power(
            _STUN,
            T_("All under a medium template roll Vigor, at −2 after a raise, or are Shaken."),
            replace(
                _HARMFUL,
                range=PowerRange.BANDS,
                short_range=12,
                area=Shape.MEDIUM,
                resisted_with=VIGOR,
                resistance_with_raise=-2,
                conditions=(PowerCondition.SHAKEN,),
            ),
        ),
        _power(
            _STUN,
            T_("The target rolls Vigor, at −2 after a raise, or is Stunned."),
            replace(
                _HARMFUL,
                resisted_with=VIGOR,
                resistance_with_raise=-2,
                conditions=(PowerCondition.STUNNED,),
                modifiers=AREAS,
            ),
        ),
        ("Оглушение",),
    ),
    PowerEntry(
        "teleport",
        _power(
            _TELEPORT,
            T_("You vanish and appear up to 10 cells away, or 15 with a raise, for each 3 points."),
            PowerUse(
                cost=3,
                range=PowerRange.SELF,
                action=PowerAction.TELEPORT,
                amount=10,
                amount_with_raise=15,
                modifiers=(PowerModifier(T_("Further"), 3, most=4, amount=10, amount_with_raise=15),),
            ),
            rank=_SEASONED,
        ),
        _power(
            _TELEPORT,
            T_("You or an ally vanish and appear up to 12 cells away, or 24 with a raise."),
            PowerUse(cost=2, action=PowerAction.TELEPORT, amount=12, amount_with_raise=24),
            rank=_SEASONED,
        ),
        ("Телепортация", "Телепорт"),
    ),
)
POWERS = {entry.id: entry for entry in POWER_ENTRIES}
_USES_ALSO_CALLED = {"lower": _LOWER, "ослабление": _LOWER, "obscure": _DARKNESS, "тьма": _DARKNESS}


@cache
def _by_name() -> dict[str, PowerEntry]:
    return {key(name): entry for entry in POWER_ENTRIES for name in entry.names}


def power_named(name: str, edition: Edition, trapping: str = "") -> Power | None:
    """
    >>> power_named("armour", Edition.ADVENTURE).name, power_named("стрела", Edition.DELUXE).name
    ('Protection', 'Bolt')
    """
    entry = _by_name().get(key(name))
    return entry.power(edition, trapping) if entry else None


def use_named(powers: Sequence[Power], name: str) -> tuple[Power, PowerUse] | None:
    """Among a sheet's powers: by the name of a use, or else by any name of the power, for its first use."""
    wanted, entry = key(name), _by_name().get(key(name))
    wanted = key(_USES_ALSO_CALLED.get(wanted, name))
    by_use = ((power, use) for power in powers for use in power.uses if key(use.name or power.name) == wanted)
    by_power = ((power, power.uses[0]) for power in powers if key(power.name) == wanted)
    by_entry = ((power, power.uses[0]) for power in powers if entry and power.id == entry.id)
    return next(chain(by_use, by_power, by_entry), None)


def power_in_edition(power: Power, edition: Edition) -> Power:
    entry = POWERS.get(power.id)
    return entry.power(edition, power.trapping) if entry else power
