"""Arcane Backgrounds, and the Edges of those who cast."""

from app.rules.catalogue.entry import AnySkill, CatalogueEntry, Version
from app.rules.catalogue.powers import power_named
from app.rules.figures import powers as figures
from app.rules.house import Edition
from app.rules.monsters.descriptions import modifier_in
from app.rules.names import key
from app.rules.powers.points import ARCANE_SKILLS
from app.rules.sheet import Bonus, FeatureKind
from app.rules.traits import ARMOUR, FAITH, FIGHTING, FOCUS, PSIONICS, SMARTS, SPIRIT, TOUGHNESS, Rank
from app.rules.words import T_

_BACKGROUND = "arcane_background"
_CASTER = (_BACKGROUND,)
_SEASONED = Rank.SEASONED
_MASTERY = AnySkill(T_("an arcane skill"), tuple(ARCANE_SKILLS), 10)

_MAGIC = ("magic", "магия")
_MIRACLES = ("miracles", "miracle", "faith", "чудеса", "вера")
_PSIONICS = ("psionics", "psionic", "псионика")
_WEIRD_SCIENCE = ("weirdscience", "madscience", "безумнаянаука")
_GIFTED = ("gifted", "super", "superpowers", "одарённость", "одарённый", "дар", "суперсилы")
_SHAKES, _MALFUNCTIONS = Bonus(figures.BACKLASH_SHAKES, 1), Bonus(figures.BACKLASH_MALFUNCTIONS, 1)


def _gives(casts_with: str, powers: int, points: int) -> tuple[Bonus, ...]:
    return Bonus(casts_with, 1), Bonus(figures.POWERS_KNOWN, powers), Bonus(figures.POWER_POINTS, points)


_DELUXE_BACKGROUNDS = {
    _MAGIC: (*_gives(figures.CASTS_WITH_SPELLCASTING, 3, 10), _SHAKES),
    _MIRACLES: _gives(figures.CASTS_WITH_FAITH, 2, 10),
    _PSIONICS: (*_gives(figures.CASTS_WITH_PSIONICS, 3, 10), _SHAKES),
    _WEIRD_SCIENCE: (*_gives(figures.CASTS_WITH_WEIRD_SCIENCE, 1, 10), _MALFUNCTIONS),
    _GIFTED: _gives(figures.CASTS_WITH_FOCUS, 1, 20),
}
_ADVENTURE_BACKGROUNDS = {
    _MAGIC: _gives(figures.CASTS_WITH_SPELLCASTING, 3, 10),
    _MIRACLES: _gives(figures.CASTS_WITH_FAITH, 3, 10),
    _PSIONICS: _gives(figures.CASTS_WITH_PSIONICS, 3, 10),
    _WEIRD_SCIENCE: _gives(figures.CASTS_WITH_WEIRD_SCIENCE, 2, 15),
    _GIFTED: _gives(figures.CASTS_WITH_FOCUS, 1, 15),
}


def _background(kinds: dict[tuple[str, ...], tuple[Bonus, ...]], detail: str) -> tuple[Bonus, ...]:
    """One that is not named, or is a setting's own, casts with the best arcane skill on the sheet."""
    named = (bonuses for names, bonuses in kinds.items() if key(detail) in map(key, names))
    return next(named, (Bonus(figures.POWERS_KNOWN, 3), Bonus(figures.POWER_POINTS, 10)))


def _adept(detail: str) -> tuple[Bonus, ...]:
    power = power_named(detail, Edition.DELUXE)
    chosen = power.name if power else detail or figures.FIRST_POWER
    return Bonus(figures.PIERCING_FISTS, 1), Bonus(figures.FREE_CASTING_ON_SELF, 1, (chosen,))


def _edge(
    entry_id: str, name: str, deluxe: Version | None, adventure: Version | None, *aliases: str, improves: str = ""
) -> CatalogueEntry:
    return CatalogueEntry(entry_id, name, FeatureKind.EDGE, deluxe, adventure, aliases, improves)


def _resistance(level: int | None, detail: str) -> tuple[Bonus, ...]:
    """A monster's may be any amount."""
    amount = abs(modifier_in(level, detail, 2))
    return Bonus(figures.RESISTING_POWERS, amount), Bonus(ARMOUR, amount, (figures.FROM_A_POWER,))


def _ward(level: int | None, detail: str) -> tuple[Bonus, ...]:
    amount = abs(modifier_in(level, detail, 2))
    return Bonus(figures.HOSTILE_CASTING, -amount), Bonus(TOUGHNESS, amount, (figures.FROM_A_POWER,))


_RESISTANCE, _WARD = _resistance(None, ""), _ward(None, "")
_FASTER = (Bonus(figures.RECHARGE_DOUBLINGS, 1),)
_MORE_POINTS = Version(
    note=T_("5 more Power Points."),
    bonuses=lambda level, _: (Bonus(figures.POWER_POINTS, 5 * max(1, level or 1)),),
    entries=_CASTER,
)
_RECHARGE = Version(
    note=T_("Power Points return twice as fast."),
    bonuses=_FASTER,
    rank=_SEASONED,
    traits=((SPIRIT, 6),),
    entries=_CASTER,
)
_IMPROVED_RECHARGE = Version(
    note=T_("Power Points return four times as fast."), bonuses=_FASTER, rank=Rank.VETERAN, entries=("rapid_recharge",)
)
_MENTALIST_NOTE = T_("+2 on opposed Psionics rolls.")
_MENTALIST = (Bonus(PSIONICS, 2, (figures.OPPOSED_CASTING,)),)

ENTRIES: tuple[CatalogueEntry, ...] = (
    _edge(
        _BACKGROUND,
        T_("Arcane Background"),
        Version(
            note=T_("Name it: Magic, Miracles, Psionics, Weird Science or Super. It gives powers and Power Points."),
            bonuses=lambda _, detail: _background(_DELUXE_BACKGROUNDS, detail),
        ),
        Version(
            note=T_("Name it: Magic, Miracles, Psionics, Weird Science or Gifted. It gives powers and Power Points."),
            bonuses=lambda _, detail: _background(_ADVENTURE_BACKGROUNDS, detail),
        ),
        "AB",
        "Мистический дар",
    ),
    _edge(
        "arcane_resistance",
        T_("Arcane Resistance"),
        Version(
            note=T_("+2, or the listed amount, to armour and resistance against powers."),
            bonuses=_resistance,
            traits=((SPIRIT, 8),),
        ),
        Version(
            note=T_("Hostile powers are cast at −2, and deal 2 less, or by the listed amount."),
            bonuses=_ward,
            traits=((SPIRIT, 8),),
        ),
        "Защита от магии",
    ),
    _edge(
        "improved_arcane_resistance",
        T_("Improved Arcane Resistance"),
        Version(
            note=T_("+4 to armour and resistance against powers."), bonuses=_RESISTANCE, entries=("arcane_resistance",)
        ),
        Version(
            note=T_("Hostile powers are cast at −4, and deal 4 less."), bonuses=_WARD, entries=("arcane_resistance",)
        ),
        "Защита от магии+",
        improves="arcane_resistance",
    ),
    _edge(
        "power_surge",
        T_("Power Surge"),
        Version(
            note=T_("A Joker restores 2d6 Power Points."),
            bonuses=(Bonus(figures.JOKER_POINT_DICE, 2),),
            rank=_SEASONED,
            entries=_CASTER,
            wild_card=True,
        ),
        Version(
            note=T_("A Joker restores 10 Power Points."),
            bonuses=(Bonus(figures.JOKER_POINTS, 10),),
            entries=_CASTER,
            wild_card=True,
        ),
        "Прилив силы",
    ),
    _edge(
        "channeling",
        T_("Channeling"),
        None,
        Version(
            note=T_("A raise makes a power 1 point cheaper."),
            bonuses=(Bonus(figures.POINTS_SAVED_BY_A_RAISE, 1),),
            rank=_SEASONED,
            entries=_CASTER,
        ),
        "Channelling",
        "Проводник силы",
    ),
    _edge(
        "concentration",
        T_("Concentration"),
        None,
        Version(
            note=T_("Powers last twice as long."),
            bonuses=(Bonus(figures.DOUBLE_DURATIONS, 1),),
            rank=_SEASONED,
            entries=_CASTER,
        ),
        "Концентрация",
    ),
    _edge(
        "extra_effort",
        T_("Extra Effort"),
        None,
        Version(
            note=T_("After a casting roll, 1 Power Point adds 1 to it, or 3 add 2."),
            bonuses=(Bonus(figures.EXTRA_EFFORT, 1),),
            rank=_SEASONED,
            traits=((FOCUS, 6),),
            entries=_CASTER,
        ),
        "Сверхусилие",
    ),
    _edge(
        "new_power",
        T_("New Power"),
        Version(
            note=T_("One more power."),
            bonuses=lambda level, _: (Bonus(figures.POWERS_KNOWN, max(1, level or 1)),),
            entries=_CASTER,
        ),
        Version(
            note=T_("Two more powers."),
            bonuses=lambda level, _: (Bonus(figures.POWERS_KNOWN, 2 * max(1, level or 1)),),
            entries=_CASTER,
            name=T_("New Powers"),
        ),
        "New Powers",
        "Новая сила",
        "Новые силы",
    ),
    _edge(
        "adept",
        T_("Adept"),
        Version(
            note=T_("1 Power Point gives bare hands AP 2. Name a power: cast on yourself, it takes no action."),
            bonuses=lambda _, detail: _adept(detail),
            traits=((FAITH, 8), (FIGHTING, 8)),
            entries=_CASTER,
        ),
        None,
        "Адепт",
    ),
    _edge("power_points", T_("Power Points"), _MORE_POINTS, _MORE_POINTS, "Пункты силы"),
    _edge("rapid_recharge", T_("Rapid Recharge"), _RECHARGE, _RECHARGE, "Восстановление силы"),
    _edge(
        "improved_rapid_recharge",
        T_("Improved Rapid Recharge"),
        _IMPROVED_RECHARGE,
        _IMPROVED_RECHARGE,
        "Восстановление силы+",
        improves="rapid_recharge",
    ),
    _edge(
        "soul_drain",
        T_("Soul Drain"),
        Version(
            note=T_("Roll Spirit, less the Power Points that you want: you gain them, or else a wound."),
            bonuses=(Bonus(figures.SOUL_DRAIN, 1),),
            any_skill=_MASTERY,
            rank=_SEASONED,
            entries=_CASTER,
        ),
        Version(
            note=T_("A level of Fatigue buys 5 Power Points."),
            bonuses=(Bonus(figures.SOUL_DRAIN, 1),),
            any_skill=_MASTERY,
            rank=_SEASONED,
            entries=_CASTER,
        ),
        "Иссушение духа",
    ),
    _edge(
        "wizard",
        T_("Wizard"),
        Version(
            note=T_("Each raise makes a power 1 point cheaper."),
            bonuses=(Bonus(figures.POINTS_SAVED_BY_EACH_RAISE, 1),),
            traits=((SMARTS, 8),),
            entries=_CASTER,
        ),
        Version(
            note=T_("1 more Power Point changes a power's trapping."),
            bonuses=(Bonus(figures.CHANGES_TRAPPINGS, 1),),
            rank=_SEASONED,
            entries=_CASTER,
        ),
        "Чародей",
    ),
    _edge(
        "holy_warrior",
        T_("Holy Warrior"),
        Version(
            note=T_("For 1 Power Point, evil beings within your Spirit in cells roll Spirit or are Shaken."),
            bonuses=(Bonus(figures.REPELS_EVIL, 1),),
            traits=((SPIRIT, 8), (FAITH, 6)),
            entries=_CASTER,
        ),
        Version(
            note=T_("Each Power Point adds 1 to a Soak roll, up to 4."),
            bonuses=(Bonus(figures.SOAK_FOR_POINTS, 4),),
            rank=_SEASONED,
            traits=((FAITH, 6),),
            entries=_CASTER,
        ),
        "Holy/Unholy Warrior",
        "Unholy Warrior",
        "Воин света",
    ),
    _edge(
        "mentalist",
        T_("Mentalist"),
        Version(note=_MENTALIST_NOTE, bonuses=_MENTALIST, traits=((SMARTS, 8), (PSIONICS, 6)), entries=_CASTER),
        Version(note=_MENTALIST_NOTE, bonuses=_MENTALIST, rank=_SEASONED, traits=((PSIONICS, 6),), entries=_CASTER),
        "Менталист",
    ),
)
