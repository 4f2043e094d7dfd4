"""Edges of wounds, recovery, fear and tests of will."""

from dataclasses import replace

from app.rules.catalogue.entry import CatalogueEntry, Version
from app.rules.figures import conditions as figures
from app.rules.figures.edges import FREE_REROLLS
from app.rules.sheet import MOST_WOUNDS, Bonus, FeatureKind
from app.rules.traits import FIGHTING, HEALING, INTIMIDATION, RECOVERY, RESOLVE, SOAK, SPIRIT, TAUNT, VIGOR, Rank
from app.rules.words import T_


def _edge(
    key: str, name: str, russian: str, deluxe: Version | None, adventure: Version, improves: str = ""
) -> CatalogueEntry:
    return CatalogueEntry(key, name, FeatureKind.EDGE, deluxe, adventure, (russian,), improves)


def _knack(figure: str) -> tuple[Bonus, ...]:
    return (Bonus(figure, 1),)


_HARD_TO_KILL = Version(
    note=T_("Wounds don't count against rolls to survive."),
    bonuses=(Bonus(figures.WOUNDS_IGNORED, MOST_WOUNDS, (figures.DEATH_ROLL,)),),
    traits=((SPIRIT, 8),),
)
_HARDER_TO_KILL = Version(
    note=T_("Survives a death on an even d6."),
    bonuses=_knack(figures.CHEATS_DEATH),
    rank=Rank.VETERAN,
    entries=("hard_to_kill",),
)
_NERVES = Version(
    note=T_("Ignores one point of Wound penalty."), bonuses=_knack(figures.WOUNDS_IGNORED), traits=((VIGOR, 8),)
)
_MORE_NERVES = replace(_NERVES, note=T_("Ignores a second point of Wound penalty."), entries=("nerves_of_steel",))
_BRAVE = Version(note=T_("+2 on Fear checks."), bonuses=(Bonus(figures.FEAR_CHECKS, 2),), traits=((SPIRIT, 6),))
_FAST_HEALER = Version(
    note=T_("+2 on natural healing."), bonuses=(Bonus(figures.NATURAL_HEALING, 2),), traits=((VIGOR, 8),)
)
_HEALER = Version(note=T_("+2 on Healing rolls."), bonuses=(Bonus(HEALING, 2),), traits=((SPIRIT, 8),))
_DRINKER = Version(
    note=T_("A drink raises Vigor a step and ignores a point of Wound penalty, for an hour or one fight."),
    bonuses=_knack(figures.DRINKS_COURAGE),
    traits=((VIGOR, 8),),
)

ENTRIES: tuple[CatalogueEntry, ...] = (
    _edge(
        "berserk",
        T_("Berserk"),
        "Берсерк",
        Version(
            note=T_("Hurt, may rage: +2 Fighting, Strength, melee damage and Toughness, −2 Parry, no Wound penalty."),
            bonuses=_knack(figures.GOES_BERSERK),
        ),
        Version(
            note=T_("Hurt, may rage for ten tiring turns: stronger, +2 Toughness, a Wound ignored, only Wild Attacks."),
            bonuses=_knack(figures.GOES_BERSERK),
        ),
    ),
    _edge(
        "brave",
        T_("Brave"),
        "Смелость",
        _BRAVE,
        replace(
            _BRAVE,
            note=T_("+2 on Fear checks, and −2 on the Fear table."),
            bonuses=(Bonus(figures.FEAR_CHECKS, 2), Bonus(figures.FEAR_TABLE, -2)),
        ),
    ),
    _edge(
        "combat_reflexes",
        T_("Combat Reflexes"),
        "Боевая закалка",
        Version(note=T_("+2 to recover from Shaken."), bonuses=(Bonus(RECOVERY, 2),), rank=Rank.SEASONED),
        Version(
            note=T_("+2 to recover from Shaken or Stunned."),
            bonuses=(Bonus(RECOVERY, 2), Bonus(figures.STUN_RECOVERY, 2)),
            rank=Rank.SEASONED,
        ),
    ),
    _edge(
        "fast_healer",
        T_("Fast Healer"),
        "Здоров как бык",
        _FAST_HEALER,
        replace(
            _FAST_HEALER,
            note=T_("+2 on natural healing, which is rolled every three days."),
            bonuses=(Bonus(figures.NATURAL_HEALING, 2), Bonus(figures.HEALING_DAYS, -2)),
        ),
    ),
    _edge(
        "feint",
        T_("Feint"),
        "Финт",
        None,
        Version(
            note=T_("A Test with Fighting may be against Smarts."),
            bonuses=_knack(figures.FEINTS),
            traits=((FIGHTING, 8),),
        ),
    ),
    _edge("hard_to_kill", T_("Hard to Kill"), "Крепкий орешек", replace(_HARD_TO_KILL, wild_card=True), _HARD_TO_KILL),
    _edge("harder_to_kill", T_("Harder to Kill"), "Крепкий орешек+", _HARDER_TO_KILL, _HARDER_TO_KILL, "hard_to_kill"),
    _edge("healer", T_("Healer"), "Целитель", _HEALER, _HEALER),
    _edge(
        "iron_jaw",
        T_("Iron Jaw"),
        "Железная челюсть",
        None,
        Version(
            note=T_("+2 to Soak, and against a knockout."),
            bonuses=(Bonus(SOAK, 2), Bonus(figures.KNOCKOUT, 2)),
            traits=((VIGOR, 8),),
        ),
    ),
    _edge(
        "killer_instinct",
        T_("Killer Instinct"),
        "Воля к победе",
        Version(
            note=T_("Wins ties, and rerolls a 1 on the skill die, in opposed rolls."),
            bonuses=(Bonus(figures.WINS_TIES, 1), Bonus(figures.REROLLS_ONES, 1)),
            rank=Rank.HEROIC,
        ),
        Version(
            note=T_("A free reroll of each Test that they make."),
            bonuses=(Bonus(FREE_REROLLS, 1, (figures.IN_OWN_TEST,)),),
            rank=Rank.SEASONED,
        ),
    ),
    _edge(
        "liquid_courage",
        T_("Liquid Courage"),
        "Глоток мужества",
        _DRINKER,
        replace(
            _DRINKER,
            note=T_(
                "For an hour or one fight: a Vigor step and a Wound ignored, at −1 to Agility, Smarts and their skills."
            ),
        ),
    ),
    _edge("nerves_of_steel", T_("Nerves of Steel"), "Стальные нервы", replace(_NERVES, wild_card=True), _NERVES),
    _edge(
        "improved_nerves_of_steel",
        T_("Improved Nerves of Steel"),
        "Стальные нервы+",
        replace(_MORE_NERVES, wild_card=True),
        _MORE_NERVES,
        "nerves_of_steel",
    ),
    _edge(
        "strong_willed",
        T_("Strong Willed"),
        "Железная воля",
        Version(
            note=T_("+2 to make and to resist tests of will."),
            bonuses=(Bonus(INTIMIDATION, 2), Bonus(TAUNT, 2), Bonus(RESOLVE, 2)),
            traits=((INTIMIDATION, 6), (TAUNT, 6)),
        ),
        Version(
            note=T_("+2 to resist Tests with Smarts or Spirit."), bonuses=(Bonus(RESOLVE, 2),), traits=((SPIRIT, 8),)
        ),
    ),
)
