"""Monstrous abilities. A level is the figure after the name, and a detail is any words that follow."""

import re
from collections.abc import Callable
from functools import partial

from app.rules.catalogue.entry import Bonuses, CatalogueEntry, Version
from app.rules.figures import monsters as figures
from app.rules.figures.attacks import (
    AREA,
    EDGED,
    EVIL,
    HEAVY_WEAPON,
    MAGICAL,
    MELEE,
    MISSILE,
    NATURAL_WEAPON,
    NO_VITALS,
    RAISE_DIE,
    WILD,
)
from app.rules.figures.conditions import EXTRA_WOUNDS, HEALING_DAYS, IMMUNE_TO_FEAR, NEVER_BLEEDS, WOUNDS_IGNORED
from app.rules.figures.edges import SURE_FOOTED
from app.rules.monsters import descriptions
from app.rules.monsters.descriptions import cells_in, dice_in, knacks, modifier_in, on_a_hit, unless
from app.rules.monsters.senses import ANY_DISTANCE
from app.rules.sheet import MOST_WOUNDS, Bonus, FeatureKind
from app.rules.traits import ARMOUR, ATTACKS, DAMAGE, PARRY, RECOVERY, RUNNING_DIE, STEALTH, TOUGHNESS
from app.rules.words import T_

Reading = Callable[[int | None, str], Bonuses]

_OWN_ATTACKS = re.compile(r"([+\-−–] ?\d) (?:to attack|к атак)", re.I)
_SLOW, _CLOSING = re.compile(r"\b(?:slow|day|daily|медленн|день|сутки)", re.I), re.compile(r"adjacent|вплотную", re.I)


def _plays(note: str, bonuses: Bonuses | Reading) -> Version:
    return Version(note=note, bonuses=bonuses)


def _ability(
    key: str, name: str, aliases: str, deluxe: Version | None, adventure: Version | None = None
) -> CatalogueEntry:
    """The same in both editions, unless a second version is given."""
    return CatalogueEntry(key, name, FeatureKind.ABILITY, deluxe, adventure or deluxe, tuple(aliases.split(", ")))


def _rated(figure: str, usual: int | None = None) -> Reading:
    def read(level: int | None, detail: str) -> Bonuses:
        value = modifier_in(level, detail, usual or 0)
        return (Bonus(figure, value),) if value or level == 0 else ()

    return read


def _ranged(figure: str, usual: int, *besides: str) -> Reading:
    def read(level: int | None, detail: str) -> Bonuses:
        cells = cells_in(level, detail, usual)
        return (*knacks(*besides), *[Bonus(figure, cells)] * bool(cells))

    return read


def _bulk(scale: int, *besides: Bonus, as_printed: bool = False) -> Reading:
    """Deluxe changes a creature's own attacks only where its stat block says so."""

    def read(level: int | None, detail: str) -> Bonuses:
        printed = _OWN_ATTACKS.search(detail) if as_printed else None
        own = modifier_in(None, printed[1]) if printed else 0
        attacks = [Bonus(ATTACKS, own, (figures.MAN_SIZED_TARGET,))] * (own * scale < 0)
        return (Bonus(figures.OWN_SCALE, scale), *attacks, *besides)

    return read


def _size(key: str, name: str, aliases: str, scale: int, deluxe: str, adventure: str) -> CatalogueEntry:
    return _ability(key, name, aliases, _plays(deluxe, _bulk(scale, as_printed=True)), _plays(adventure, _bulk(scale)))


def _regeneration(*besides: str) -> Reading:
    def read(level: int | None, detail: str) -> Bonuses:
        return _SLOW_REGENERATION if _SLOW.search(detail) else knacks(figures.REGENERATES, *besides)

    return read


def _fear(level: int | None, detail: str) -> Bonuses:
    penalty = modifier_in(level, detail)
    return (Bonus(figures.FRIGHTENS, 1), *[Bonus(figures.VICTIMS_ROLL, penalty)] * bool(penalty))


def _swarm(level: int | None, detail: str) -> Bonuses:
    count, sides = dice_in(detail, 2, 4)
    return (
        Bonus(PARRY, 2),
        Bonus(figures.SWARM_DICE, count),
        Bonus(figures.SWARM_SIDES, sides),
        Bonus(figures.NO_HARM, 1, (EDGED,)),
        Bonus(figures.NO_HARM, 1, (MISSILE,)),
        Bonus(figures.NO_HARM, -2, (AREA,)),
    )


def _deluxe_breath(level: int | None, detail: str) -> Bonuses:
    return (*descriptions.breath(detail, 2, 10), Bonus(figures.BREATH_FILLS_THE_TURN, 1))


def _gore(level: int | None, detail: str) -> Bonuses:
    after = figures.AFTER_MOVING if _CLOSING.search(detail) else figures.AFTER_A_CHARGE
    return (Bonus(DAMAGE, abs(modifier_in(level, detail, 4)), (MELEE, after)),)


def _constrict(level: int | None, detail: str) -> Bonuses:
    return (*on_a_hit(figures.GRABS, 0, detail), Bonus(figures.CRUSH_DIE, dice_in(detail, 1, 6)[1]))


def _runner(level: int | None, detail: str) -> Bonuses:
    return (Bonus(RUNNING_DIE, dice_in(detail, 1, 8)[1] - 6),)


_SLOW_REGENERATION = (Bonus(HEALING_DAYS, -4),)
_LIFELESS = knacks(figures.IMMUNE_TO_POISON, figures.IMMUNE_TO_DISEASE)
_RALLIES, _NO_PAIN, _LESS_PAIN = Bonus(RECOVERY, 2), Bonus(WOUNDS_IGNORED, MOST_WOUNDS), Bonus(WOUNDS_IGNORED, 1)
_UNDEAD = (Bonus(TOUGHNESS, 2), _RALLIES, *_LIFELESS, *knacks(NO_VITALS, EVIL, figures.COLD_BODY))
_CONSTRUCT = (_RALLIES, *_LIFELESS, *knacks(figures.COLD_BODY))
_ELEMENTAL = (*_LIFELESS, *knacks(IMMUNE_TO_FEAR, NO_VITALS))
_GARGANTUAN = (*unless(figures.NO_HARM, HEAVY_WEAPON), *knacks(figures.HEAVY_ATTACKS))
_SWIMMER = _plays(
    T_("In the water it moves at its swimming Pace, unslowed. The map knows no water: press Swim."),
    _ranged(figures.SWIMMING_PACE, 0, figures.SWIMS),
)

_BODIES = (
    _ability(
        "armor",
        T_("Armour"),
        "Броня, Natural Armor, Природная броня, Естественная броня",
        _plays(T_("Adds its level to Toughness. Armour piercing cancels it."), _rated(ARMOUR)),
    ),
    _ability(
        "very_tough",
        T_("Very Tough"),
        "Живучесть",
        _plays(T_("Adds its level to Toughness, or 1 if it has none."), _rated(TOUGHNESS, 1)),
    ),
    _ability(
        "construct",
        T_("Construct"),
        "Конструкт",
        _plays(
            T_("+2 to recover from Shaken. No Called Shot damage, poison, disease or Wound penalty."),
            (*_CONSTRUCT, _NO_PAIN, *knacks(NO_VITALS)),
        ),
        _plays(
            T_("+2 to recover from Shaken. No poison or disease, and one point less of Wound penalty."),
            (*_CONSTRUCT, _LESS_PAIN),
        ),
    ),
    _ability(
        "elemental",
        T_("Elemental"),
        "Элементаль",
        _plays(T_("No Fear, Called Shot damage, poison, disease or Wound penalty."), (*_ELEMENTAL, _NO_PAIN)),
        _plays(
            T_("No Fear, Called Shot damage, poison or disease, and one point less of Wound penalty."),
            (*_ELEMENTAL, _LESS_PAIN),
        ),
    ),
    _ability(
        "undead",
        T_("Undead"),
        "Нежить",
        _plays(
            T_("+2 Toughness, +2 to recover from Shaken. No Called Shot damage, poison, disease or Wound penalty."),
            (*_UNDEAD, _NO_PAIN),
        ),
        _plays(
            T_("+2 Toughness and recovery, a Wound ignored. No Called Shot damage, poison, disease or bleeding."),
            (*_UNDEAD, _LESS_PAIN, *knacks(NEVER_BLEEDS)),
        ),
    ),
    _ability(
        "plant",
        T_("Plant"),
        "Растение",
        _plays(
            T_("+2 to recover from Shaken. No Called Shot damage, poison or Wound penalty."),
            (_RALLIES, _NO_PAIN, *knacks(NO_VITALS, figures.IMMUNE_TO_POISON, figures.COLD_BODY)),
        ),
    ),
    _ability(
        "demon",
        T_("Demon"),
        "Демон",
        _plays(
            T_("+2 to recover from Shaken. No poison or disease. Half damage from all but magic and cold iron."),
            (_RALLIES, *_LIFELESS, *knacks(EVIL), *unless(figures.HALF_TAKEN, MAGICAL, figures.IRON)),
        ),
    ),
    _ability(
        "evil",
        T_("Evil"),
        "Зло, Supernatural Evil",
        _plays(T_("Whatever works against supernatural evil works against it."), knacks(EVIL)),
    ),
    _ability(
        "mindless",
        T_("Mindless"),
        "Безмозглость",
        _plays(T_("Powers that work on the mind fail against it."), knacks(figures.IMMUNE_TO_MIND_POWERS)),
    ),
    _ability(
        "swarm",
        T_("Swarm"),
        "Рой",
        _plays(
            T_("+2 Parry. Blades and shots do nothing. Its turn ends with 2d4 to all under a medium burst."), _swarm
        ),
    ),
)

_DEFENCES = (
    _ability(
        "ethereal",
        T_("Ethereal"),
        "Бесплотность, Incorporeal, Бесплотный",
        _plays(
            T_("Moves through walls and foes. Only magic harms it."),
            (*unless(figures.NO_HARM, MAGICAL), *knacks(figures.PASSES_SOLIDS, SURE_FOOTED)),
        ),
    ),
    _ability(
        "fearless",
        T_("Fearless"),
        "Бесстрашие, Бесстрашный",
        _plays(T_("Makes no Fear checks, and can't be Intimidated."), knacks(IMMUNE_TO_FEAR)),
    ),
    _ability(
        "hardy",
        T_("Hardy"),
        "Двужильность, Двужильный, Выносливый",
        _plays(T_("Being Shaken again never wounds it."), knacks(figures.HARDY)),
    ),
    _ability(
        "immunity",
        T_("Immunity"),
        "Иммунитет, Immunities, Immune, Иммунитеты, Невосприимчивость",
        _plays(
            T_("No harm from the named damage, poison, disease, paralysis, sleep or magic. Others are left to the GM."),
            descriptions.immunity,
        ),
    ),
    _ability(
        "resistance",
        T_("Resistance"),
        "Сопротивление, Resistances, Environmental Resistance, Устойчивость",
        _plays(T_("4 less damage from the named source, or the listed amount, or half."), descriptions.resistance),
    ),
    _ability(
        "invulnerability",
        T_("Invulnerability"),
        "Неуязвимость, Invulnerable",
        _plays(T_("It can be Shaken, but only its Weakness wounds it."), descriptions.invulnerability),
    ),
    _ability(
        "weakness",
        T_("Weakness"),
        "Уязвимость, Weaknesses, Environmental Weakness, Vulnerability, Слабость",
        _plays(
            T_("+4 or double damage from the named source, which also passes Invulnerability."), descriptions.weakness
        ),
    ),
    _ability(
        "regeneration",
        T_("Regeneration"),
        "Регенерация, Fast Regeneration, Быстрая регенерация",
        _plays(T_("Rolls natural healing as each round begins."), _regeneration()),
        _plays(
            T_("Rolls natural healing as each round begins, even when Incapacitated."),
            _regeneration(figures.REGENERATES_WHEN_DOWN),
        ),
    ),
    _ability(
        "slow_regeneration",
        T_("Slow Regeneration"),
        "Медленная регенерация",
        _plays(T_("Rolls natural healing every day."), _SLOW_REGENERATION),
    ),
    _ability(
        "resilient",
        T_("Resilient"),
        "Стойкий",
        None,
        _plays(T_("Takes one more Wound before it is Incapacitated."), (Bonus(EXTRA_WOUNDS, 1),)),
    ),
    _ability(
        "very_resilient",
        T_("Very Resilient"),
        "Очень стойкий",
        None,
        _plays(T_("Takes two more Wounds before it is Incapacitated."), (Bonus(EXTRA_WOUNDS, 2),)),
    ),
    _ability(
        "invisible",
        T_("Invisible"),
        "Невидимка, Natural Invisibility, Невидимый",
        _plays(T_("Attacks on it take −4, and it can hide with no cover."), knacks(figures.INVISIBLE)),
    ),
    _ability(
        "camouflage",
        T_("Camouflage"),
        "Камуфляж, Chameleon, Мимикрия",
        _plays(T_("+2 on Stealth, or the listed amount."), _rated(STEALTH, 2)),
    ),
)

_SENSES = (
    _ability(
        "darkvision",
        T_("Darkvision"),
        "Темновидение, Тёмное зрение",
        _plays(T_("Sees as by day within 10 cells, or the listed range."), _ranged(figures.DARK_SIGHT, 10)),
    ),
    _ability(
        "night_vision",
        T_("Night Vision"),
        "Ночное зрение",
        _plays(T_("Sees as by day in any darkness."), (Bonus(figures.DARK_SIGHT, ANY_DISTANCE),)),
    ),
    _ability(
        "low_light_vision",
        T_("Low Light Vision"),
        "Сумеречное зрение, Low Light",
        _plays(T_("Sees as by day unless it is pitch dark."), knacks(figures.LOW_LIGHT_SIGHT)),
    ),
    _ability(
        "infravision",
        T_("Infravision"),
        "Тепловое зрение, Инфразрение, Инфравидение",
        _plays(
            T_("Halves darkness penalties against the warm, and makes out 10 cells in pitch darkness."),
            knacks(figures.HEAT_SIGHT),
        ),
    ),
    _ability(
        "blindsight",
        T_("Blindsight"),
        "Слепое зрение, Echolocation, Эхолокация",
        _plays(
            T_("Darkness, invisibility and hiding fail within 12 cells, or the listed range."),
            _ranged(figures.BLIND_SIGHT, 12),
        ),
    ),
    _ability(
        "blindsense",
        T_("Blindsense"),
        "Слепое чутьё",
        _plays(
            T_("Within 12 cells, or the listed range, darkness and invisibility cost it 2 at most."),
            _ranged(figures.BLIND_SENSE, 12),
        ),
    ),
    _ability(
        "tremorsense",
        T_("Tremorsense"),
        "Чувство вибрации",
        _plays(
            T_("Darkness, invisibility and hiding fail within 12 cells, or the listed range, except for fliers."),
            _ranged(figures.GROUND_SENSE, 12),
        ),
    ),
    _ability(
        "scent",
        T_("Scent"),
        "Нюх",
        _plays(
            T_("Darkness, invisibility and hiding fail next to it. Smelling from afar is left to the GM."),
            (Bonus(figures.BLIND_SIGHT, 1),),
        ),
    ),
)

_MOVEMENT = (
    _ability("aquatic", T_("Aquatic"), "Водное существо, Amphibious, Водный, Амфибия", _SWIMMER),
    _ability("semi_aquatic", T_("Semi-Aquatic"), "Полуводное существо, Natural Swimmer, Пловец", _SWIMMER),
    _ability(
        "burrow",
        T_("Burrow"),
        "Подкоп, Burrowing, Burrower, Рытьё",
        _plays(
            T_(
                "Tunnels its level in cells, then bursts out. Stealth over Notice gives +2 to attack and damage, or +4."
            ),
            _ranged(figures.BURROWING, 6),
        ),
        _plays(
            T_("Tunnels its level in cells, then bursts out. Stealth over Notice makes Vulnerable, or gives the Drop."),
            _ranged(figures.BURROWING, 6),
        ),
    ),
    _ability(
        "flight",
        T_("Flight"),
        "Полёт, Flying, Flyer",
        _plays(
            T_("Flies at its flying Pace, over difficult ground, cliffs and walkers."),
            _ranged(figures.FLYING_PACE, 0, figures.FLIES, SURE_FOOTED),
        ),
    ),
    _ability(
        "wall_walker",
        T_("Wall Walker"),
        "Стенолаз, Wall Crawler, Хождение по стенам",
        _plays(
            T_("Difficult ground doesn't slow it, and it takes cliffs as stairs."),
            knacks(SURE_FOOTED, figures.WALKS_WALLS),
        ),
    ),
    _ability(
        "fast_runner",
        T_("Fast Runner"),
        "Быстрый бег",
        _plays(T_("Runs with a d8, or the listed die."), _runner),
    ),
)

_SIZES = (
    _ability(
        "size",
        T_("Size"),
        "Размер",
        _plays(T_("Sets the sheet's Size, which adds to Toughness."), _rated(figures.OWN_SIZE)),
    ),
    _size("tiny", T_("Tiny"), "Крошечный", -6, T_("Attacks on it take −2."), T_("Scale −6.")),
    _size("very_small", T_("Very Small"), "Очень маленький", -4, T_("Attacks on it take −2."), T_("Scale −4.")),
    _size("small", T_("Small"), "Маленький, Мелкий", -2, T_("Attacks on it take −2."), T_("Scale −2.")),
    _size("large", T_("Large"), "Большой, Крупный", 2, T_("Attacks on it get +2."), T_("Scale +2.")),
    _size("huge", T_("Huge"), "Огромный", 4, T_("Attacks on it get +4."), T_("Scale +4.")),
    _ability(
        "gargantuan",
        T_("Gargantuan"),
        "Исполинский, Гигантский, Колоссальный",
        _plays(
            T_("Attacks on it get +4. Only Heavy Weapons harm it, and its own are Heavy. Its stomp adds its Size."),
            _bulk(6, *_GARGANTUAN, Bonus(figures.STOMPS, 1), as_printed=True),
        ),
        _plays(
            T_("Scale +6. Only Heavy Weapons harm it, and its own are Heavy. It stomps on a medium burst."),
            _bulk(6, *_GARGANTUAN, Bonus(figures.STOMPS_AN_AREA, 1)),
        ),
    ),
)

_ATTACKS = (
    _ability(
        "breath_weapon",
        T_("Breath Weapon"),
        "Смертоносное дыхание, Breath, Дыхание",
        _plays(
            T_("A cone of 2d10, or the listed dice, avoided with Agility −2. It is the turn's only attack."),
            _deluxe_breath,
        ),
        _plays(
            T_("A cone of 3d6, or the listed dice, aimed with Athletics. It can be evaded."),
            lambda level, detail: descriptions.breath(detail, 3, 6),
        ),
    ),
    _ability(
        "fiery_breath",
        T_("Fiery Breath"),
        "Огненное дыхание, Fire Breath, Flame Breath",
        _plays(T_("A Breath Weapon of fire."), lambda level, detail: _deluxe_breath(level, f"{detail} fire")),
        _plays(T_("A Breath Weapon of fire."), lambda level, detail: descriptions.breath(f"{detail} fire", 3, 6)),
    ),
    _ability(
        "fear",
        T_("Fear"),
        "Страх, Terror, Ужас",
        _plays(T_("An enemy who first sees its kind makes a Fear check, at the listed modifier."), _fear),
    ),
    _ability(
        "infection",
        T_("Infection"),
        "Заражение, Disease, Болезнь, Инфекция",
        _plays(
            T_("Those it Shakes or wounds roll Vigor or are marked Infected. The disease's course is left to the GM."),
            partial(on_a_hit, figures.INFECTS),
        ),
    ),
    _ability(
        "paralysis",
        T_("Paralysis"),
        "Паралич, Paralyzing Touch, Paralysing Touch",
        _plays(
            T_("Those it Shakes or wounds roll Vigor or are helpless for 2d6 rounds."),
            partial(on_a_hit, figures.PARALYSES),
        ),
        _plays(
            T_("Those it Shakes or wounds roll Vigor or are Stunned, and helpless for 2d6 rounds."),
            partial(on_a_hit, figures.PARALYSES),
        ),
    ),
    _ability(
        "poison",
        T_("Poison"),
        "Яд, Venom, Poisonous",
        _plays(
            T_("Those it Shakes or wounds roll Vigor or take Fatigue. Types: venomous, knockout, paralysing, lethal."),
            descriptions.poison,
        ),
        _plays(
            T_("Those it Shakes or wounds roll Vigor or are Distracted, and take Fatigue or its type's effect."),
            descriptions.poison,
        ),
    ),
    _ability(
        "stun",
        T_("Stun"),
        "Оглушение",
        _plays(
            T_("Those it hits roll Vigor or are Shaken, with no roll to recover for d6 rounds."),
            partial(on_a_hit, figures.STUNS),
        ),
        _plays(T_("Those it hits roll Vigor or are Stunned."), partial(on_a_hit, figures.STUNS)),
    ),
    _ability(
        "energy_drain",
        T_("Energy Drain"),
        "Высасывание сил, Nausea, Тошнота",
        _plays(T_("Those it Shakes or wounds roll Vigor or take Fatigue."), partial(on_a_hit, figures.DRAINS)),
    ),
    _ability(
        "grab",
        T_("Grab"),
        "Хватка, Improved Grab",
        _plays(
            T_("A hit with a raise also holds the victim."), lambda level, detail: on_a_hit(figures.GRABS, 0, detail)
        ),
    ),
    _ability(
        "constrict",
        T_("Constrict"),
        "Удушение, Constriction, Сдавливание",
        _plays(
            T_("A hit with a raise holds the victim, who takes Strength + d6 as each of its turns begins."), _constrict
        ),
    ),
    _ability(
        "go_for_the_throat",
        T_("Go for the Throat"),
        "Вцепиться в горло",
        _plays(
            T_("A hit with a raise lands on the least armoured spot."), (Bonus(figures.FINDS_THE_THROAT, 1, (MELEE,)),)
        ),
    ),
    _ability(
        "gore",
        T_("Gore"),
        "Удар с разбега",
        _plays(T_("+4 melee damage after moving 6 cells."), _gore),
        _plays(T_("+4 melee damage after moving 5 cells."), _gore),
    ),
    _ability(
        "pounce",
        T_("Pounce"),
        "Наскок, Прыжок на жертву",
        _plays(
            T_("+4 to a melee attack and its damage after moving, and −2 Parry until its next turn."),
            tuple(
                Bonus(figure, value, (MELEE, figures.AFTER_MOVING))
                for figure, value in ((ATTACKS, 4), (DAMAGE, 4), (figures.PARRY_AFTERWARDS, -2))
            ),
        ),
        _plays(
            T_("Its Wild Attack after moving adds 4 damage, not 2."), (Bonus(DAMAGE, 2, (WILD, figures.AFTER_MOVING)),)
        ),
    ),
    _ability(
        "rollover",
        T_("Rollover"),
        "Смертельное вращение, Death Roll",
        _plays(
            T_("A raise with a natural weapon adds 2d4 more damage."), (Bonus(figures.RAISE_D4S, 2, (NATURAL_WEAPON,)),)
        ),
        _plays(T_("A raise with a natural weapon adds a d10, not a d6."), (Bonus(RAISE_DIE, 4, (NATURAL_WEAPON,)),)),
    ),
)

ENTRIES: tuple[CatalogueEntry, ...] = (*_BODIES, *_DEFENCES, *_SENSES, *_MOVEMENT, *_SIZES, *_ATTACKS)
