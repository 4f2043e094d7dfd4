"""Hindrances."""

from collections.abc import Callable

from app.rules import traits
from app.rules.catalogue.entry import MAJOR, MINOR, Bonuses, CatalogueEntry, Version
from app.rules.figures import edges as figures
from app.rules.figures.attacks import FAR_TARGET, RANGED
from app.rules.figures.conditions import AGAINST_INTIMIDATION, AGAINST_TAUNT, DIE_STEPS, FEAR_CHECKS, SUPPORT_RECEIVED
from app.rules.figures.creation import ATTRIBUTE_POINTS, SKILL_POINTS
from app.rules.figures.edges import AT_A_DISTANCE, BY_EAR, BY_SIGHT, CHARISMA
from app.rules.sheet import Bonus, FeatureKind
from app.rules.traits import ALL_TRAITS, ATHLETICS, NOTICE, PACE, PERSUASION, STRENGTH, TOUGHNESS, VIGOR
from app.rules.words import T_


def _hindrance(key: str, name: str, aliases: str, deluxe: Version | None, adventure: Version | None) -> CatalogueEntry:
    return CatalogueEntry(key, name, FeatureKind.HINDRANCE, deluxe, adventure, tuple(aliases.split(", ")))


def _minor(note: str, *bonuses: Bonus) -> Version:
    return Version(note=note, bonuses=bonuses, grades=(MINOR,))


def _major(note: str, *bonuses: Bonus) -> Version:
    return Version(note=note, bonuses=bonuses, grades=(MAJOR,))


def _either_grade(note: str, *bonuses: Bonus) -> Version:
    return Version(note=note, bonuses=bonuses, grades=(MINOR, MAJOR))


def _by_grade(minor: Bonuses, major: Bonuses) -> Callable[[int | None, str], Bonuses]:
    return lambda level, _detail: major if level == MAJOR else minor


def _graded(note: str, minor: Bonuses, major: Bonuses, name: str = "") -> Version:
    return Version(note=note, bonuses=_by_grade(minor, major), grades=(MINOR, MAJOR), name=name)


def _doubled_if_major(note: str, *minor: Bonus) -> Version:
    return _graded(note, minor, tuple(Bonus(one.to, 2 * one.value, one.when) for one in minor))


def _to_each(value: int, *subjects: str) -> Bonuses:
    return tuple(Bonus(subject, value) for subject in subjects)


def _when_either(to: str, value: int, one: str, other: str) -> Bonuses:
    """The third bonus keeps it from counting twice when both hold."""
    return Bonus(to, value, (one,)), Bonus(to, value, (other,)), Bonus(to, -value, (one, other))


_FROM_AFAR = _when_either(ALL_TRAITS, -2, FAR_TARGET, AT_A_DISTANCE)
_UNSEEING = _when_either(ALL_TRAITS, -6, traits.ATTACKS, BY_SIGHT)
_DEAF = (Bonus(figures.CANNOT_ROLL, 1, (BY_EAR,)),)
_RUNS_WITH_A_D4 = Bonus(traits.RUNNING_DIE, -2)
_STOUT = (Bonus(TOUGHNESS, 1), Bonus(PACE, -1), _RUNS_WITH_A_D4)
_BAD_LUCK = _major(T_("One Benny fewer."), Bonus(traits.BENNIES, -1))
_ONE_ARM = _major(T_("−4 to whatever takes both hands."), Bonus(ALL_TRAITS, -4, (figures.WITH_BOTH_HANDS,)))
_CHARMLESS = _minor(T_("−2 Charisma."), Bonus(CHARISMA, -2))
_FOR_THE_STORY = T_("No modifier: it is for the story.")
_SPOKEN = (traits.INTIMIDATION, PERSUASION, traits.TAUNT)

ENTRIES = (
    _hindrance(
        "all_thumbs",
        T_("All Thumbs"),
        "Кривые руки",
        _minor(T_("−2 Repair."), Bonus(traits.REPAIR, -2)),
        _minor(T_("−2 to use a device."), Bonus(ALL_TRAITS, -2, (figures.WITH_A_DEVICE,))),
    ),
    _hindrance(
        "anemic",
        T_("Anemic"),
        "Болезненность, Anaemic",
        _minor(
            T_("−2 Vigor against Fatigue, poison and disease."),
            *_when_either(VIGOR, -2, figures.AGAINST_FATIGUE, figures.AGAINST_SICKNESS),
        ),
        _minor(T_("−2 Vigor against Fatigue."), Bonus(VIGOR, -2, (figures.AGAINST_FATIGUE,))),
    ),
    _hindrance(
        "bad_eyes",
        T_("Bad Eyes"),
        "Плохое зрение",
        _either_grade(T_("−2 to attack or notice anything from 5 cells away."), *_FROM_AFAR),
        _doubled_if_major(
            T_("−1 to ranged attacks and whatever takes sight; −2 if Major."),
            *_when_either(ALL_TRAITS, -1, RANGED, BY_SIGHT),
        ),
    ),
    _hindrance("bad_luck", T_("Bad Luck"), "Невезение, Неудачник", _BAD_LUCK, _BAD_LUCK),
    _hindrance(
        "blind",
        T_("Blind"),
        "Слепота",
        _major(
            T_("−6 to attacks and whatever takes sight, and −2 to social skills. The GM adds the free Edge."),
            *_UNSEEING,
            *_to_each(-2, *_SPOKEN, traits.STREETWISE),
        ),
        _major(T_("−6 to attacks and whatever takes sight. The GM adds the free Edge."), *_UNSEEING),
    ),
    _hindrance(
        "bloodthirsty",
        T_("Bloodthirsty"),
        "Кровожадность",
        _major(T_("−4 Charisma."), Bonus(CHARISMA, -4)),
        _major(_FOR_THE_STORY),
    ),
    _hindrance(
        "cant_swim",
        T_("Can't Swim"),
        "Не умеет плавать",
        None,
        _minor(
            T_("−2 Athletics when swimming. Swimming at a third of Pace is left to the GM."),
            Bonus(ATHLETICS, -2, (figures.WHILE_SWIMMING,)),
        ),
    ),
    _hindrance(
        "clueless",
        T_("Clueless"),
        "Невежда",
        _major(T_("−2 Smarts on common knowledge."), Bonus(traits.SMARTS, -2, (figures.ON_COMMON_KNOWLEDGE,))),
        _major(T_("−1 Common Knowledge and Notice."), *_to_each(-1, traits.COMMON_KNOWLEDGE, NOTICE)),
    ),
    _hindrance(
        "clumsy",
        T_("Clumsy"),
        "Неуклюжесть",
        None,
        _major(T_("−2 Athletics and Stealth."), *_to_each(-2, ATHLETICS, traits.STEALTH)),
    ),
    _hindrance(
        "doubting_thomas",
        T_("Doubting Thomas"),
        "Фома неверующий",
        _minor(
            T_("−2 to Fear checks against the supernatural."),
            Bonus(FEAR_CHECKS, -2, (figures.AGAINST_THE_SUPERNATURAL,)),
        ),
        _minor(_FOR_THE_STORY),
    ),
    _hindrance(
        "elderly",
        T_("Elderly"),
        "Старость",
        _major(
            T_("−1 Pace, and Strength and Vigor are a step lower. Starts with 5 more skill points."),
            Bonus(SKILL_POINTS, 5),
            Bonus(PACE, -1),
            Bonus(DIE_STEPS, -1, (STRENGTH,)),
            Bonus(DIE_STEPS, -1, (VIGOR,)),
        ),
        _major(
            T_("−1 Pace, and to running, Agility, Strength and Vigor rolls. Starts with 5 more skill points."),
            Bonus(SKILL_POINTS, 5),
            *_to_each(-1, PACE, figures.RUNNING, traits.AGILITY, STRENGTH, VIGOR),
        ),
    ),
    _hindrance(
        "habit",
        T_("Habit"),
        "Дурная привычка",
        _either_grade(T_("−1 Charisma. A Major addiction is left to the GM."), Bonus(CHARISMA, -1)),
        _either_grade(_FOR_THE_STORY),
    ),
    _hindrance(
        "hard_of_hearing",
        T_("Hard of Hearing"),
        "Тугой на ухо",
        _graded(T_("−2 Notice by ear; deaf if Major."), (Bonus(NOTICE, -2, (BY_EAR,)),), _DEAF),
        _graded(T_("−4 Notice by ear; deaf if Major."), (Bonus(NOTICE, -4, (BY_EAR,)),), _DEAF),
    ),
    _hindrance(
        "hesitant",
        T_("Hesitant"),
        "Нерешительность",
        None,
        _minor(T_("Gets two cards and keeps the worse, unless one is a Joker."), Bonus(figures.WORSE_CARD, 1)),
    ),
    _hindrance(
        "lame",
        T_("Lame"),
        "Хромота, Хромой, Медлительность",
        _major(T_("−2 Pace, and runs with a d4."), Bonus(PACE, -2), _RUNS_WITH_A_D4),
        _graded(
            T_("−1 Pace, and runs with a d4. If Major, −2 Pace and Athletics."),
            (Bonus(PACE, -1), _RUNS_WITH_A_D4),
            (Bonus(PACE, -2), _RUNS_WITH_A_D4, Bonus(ATHLETICS, -2)),
            T_("Slow"),
        ),
    ),
    _hindrance("mean", T_("Mean"), "Дурной характер", _CHARMLESS, _minor(T_("−1 Persuasion."), Bonus(PERSUASION, -1))),
    _hindrance(
        "mild_mannered",
        T_("Mild Mannered"),
        "Мягкость",
        None,
        _minor(T_("−2 Intimidation."), Bonus(traits.INTIMIDATION, -2)),
    ),
    _hindrance(
        "obese",
        T_("Obese"),
        "Толстяк",
        _minor(T_("+1 Toughness, −1 Pace, and runs with a d4."), *_STOUT),
        _minor(
            T_("+1 Toughness for Size, −1 Pace, runs with a d4, and Strength counts a step lower for armour."),
            *_STOUT,
            Bonus(figures.WORN_GEAR_STRENGTH, -1),
        ),
    ),
    _hindrance("one_arm", T_("One Arm"), "Однорукий", _ONE_ARM, _ONE_ARM),
    _hindrance(
        "one_eye",
        T_("One Eye"),
        "Одноглазый",
        _major(
            T_("−2 to ranged attacks and when judging depth."),
            *_when_either(ALL_TRAITS, -2, RANGED, figures.JUDGING_DEPTH),
        ),
        _major(T_("−2 to attack or notice anything from 5 cells away."), *_FROM_AFAR),
    ),
    _hindrance(
        "one_leg",
        T_("One Leg"),
        "Одноногий",
        _major(
            T_("Pace 2 in place of 6, no running, and −2 to whatever takes both legs."),
            Bonus(PACE, -4),
            Bonus(figures.NO_RUNNING, 1),
            Bonus(ALL_TRAITS, -2, (figures.ON_THE_MOVE,)),
        ),
        None,
    ),
    _hindrance(
        "outsider",
        T_("Outsider"),
        "Чужак",
        _CHARMLESS,
        _either_grade(T_("−2 Persuasion."), Bonus(PERSUASION, -2)),
    ),
    _hindrance(
        "phobia",
        T_("Phobia"),
        "Боязнь, Фобия",
        _doubled_if_major(
            T_("−2 to trait rolls near what they fear; −4 if Major."), Bonus(ALL_TRAITS, -2, (figures.NEAR_THE_PHOBIA,))
        ),
        _doubled_if_major(
            T_("−1 to trait rolls near what they fear; −2 if Major."), Bonus(ALL_TRAITS, -1, (figures.NEAR_THE_PHOBIA,))
        ),
    ),
    _hindrance(
        "small_hindrance",
        T_("Small"),
        "Коротышка, Маленький",
        _major(T_("−1 Toughness."), Bonus(TOUGHNESS, -1)),
        _minor(T_("−1 Toughness for Size."), Bonus(TOUGHNESS, -1)),
    ),
    _hindrance(
        "suspicious",
        T_("Suspicious"),
        "Подозрительность",
        None,
        _major(T_("Allies Support them at −2."), Bonus(SUPPORT_RECEIVED, -2)),
    ),
    _hindrance(
        "thin_skinned",
        T_("Thin Skinned"),
        "Обидчивость",
        None,
        _doubled_if_major(T_("−2 to resist a Taunt; −4 if Major."), Bonus(traits.RESOLVE, -2, (AGAINST_TAUNT,))),
    ),
    _hindrance(
        "tongue_tied",
        T_("Tongue-Tied"),
        "Косноязычие",
        None,
        _major(T_("−1 Intimidation, Performance, Persuasion and Taunt."), *_to_each(-1, *_SPOKEN, traits.PERFORMANCE)),
    ),
    _hindrance(
        "ugly",
        T_("Ugly"),
        "Уродство",
        _CHARMLESS,
        _doubled_if_major(T_("−1 Persuasion; −2 if Major."), Bonus(PERSUASION, -1)),
    ),
    _hindrance(
        "yellow",
        T_("Yellow"),
        "Трусость",
        _major(T_("−2 to Fear checks."), Bonus(FEAR_CHECKS, -2)),
        _major(
            T_("−2 to Fear checks and to resist Intimidation."),
            Bonus(FEAR_CHECKS, -2),
            Bonus(traits.RESOLVE, -2, (AGAINST_INTIMIDATION,)),
        ),
    ),
    _hindrance(
        "young",
        T_("Young"),
        "Юность",
        _major(
            T_("One more Benny, and fewer starting points."),
            Bonus(traits.BENNIES, 1),
            Bonus(ATTRIBUTE_POINTS, -2),
            Bonus(SKILL_POINTS, -5),
        ),
        _graded(
            T_("Fewer starting points and one more Benny; if Major, two and −1 Toughness."),
            (Bonus(traits.BENNIES, 1), Bonus(ATTRIBUTE_POINTS, -1), Bonus(SKILL_POINTS, -2)),
            (Bonus(traits.BENNIES, 2), Bonus(TOUGHNESS, -1), Bonus(ATTRIBUTE_POINTS, -2), Bonus(SKILL_POINTS, -2)),
        ),
    ),
)
