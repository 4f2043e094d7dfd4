"""Edges of attack and defence."""

from collections.abc import Callable
from dataclasses import replace

from app.rules import names
from app.rules.catalogue.entry import AnySkill, Bonuses, CatalogueEntry, Version
from app.rules.figures import attacks as figures
from app.rules.figures.attacks import IN_A_COUNTERATTACK, IN_A_FRENZY, IN_A_SWEEP, MELEE, MISSILE, UNARMED, UNMOVED
from app.rules.figures.bennies import DAMAGE_REROLLS, REROLLED_DAMAGE
from app.rules.figures.edges import FREE_REROLLS, WITH_BOTH_HANDS
from app.rules.sheet import Bonus, FeatureKind
from app.rules.traits import (
    AGILITY,
    ALL_TRAITS,
    ATHLETICS,
    ATTACKS,
    DAMAGE,
    EVASION,
    FIGHTING,
    PARRY,
    SHOOTING,
    SMARTS,
    SPIRIT,
    STEALTH,
    STRENGTH,
    THROWING,
    TOUGHNESS,
    VIGOR,
    Rank,
)
from app.rules.words import T_

NOVICE, SEASONED, VETERAN, HEROIC = Rank.NOVICE, Rank.SEASONED, Rank.VETERAN, Rank.HEROIC
_DELUXE_SHOT = AnySkill(T_("Shooting or Throwing"), (SHOOTING, THROWING), 10)
_ADVENTURE_SHOT = AnySkill(T_("Athletics or Shooting"), (ATHLETICS, SHOOTING), 8)
_DELUXE_WEAPON = AnySkill(T_("Fighting, Shooting or Throwing"), (FIGHTING, SHOOTING, THROWING), 10)
_ADVENTURE_WEAPON = AnySkill(T_("Athletics, Fighting or Shooting"), (ATHLETICS, FIGHTING, SHOOTING), 8)


def _version(
    note: str, *bonuses: Bonus, rank: Rank = NOVICE, needs: dict[str, int] | AnySkill | None = None
) -> Version:
    if isinstance(needs, AnySkill):
        return Version(note=note, bonuses=bonuses, rank=rank, any_skill=needs)
    return Version(note=note, bonuses=bonuses, rank=rank, traits=tuple((needs or {}).items()))


def _edge(key: str, name: str, aliases: str, deluxe: Version | None, adventure: Version | None) -> CatalogueEntry:
    return CatalogueEntry(key, name, FeatureKind.EDGE, deluxe, adventure, tuple(aliases.split(", ")))


def _in_both(key: str, name: str, aliases: str, version: Version) -> CatalogueEntry:
    return _edge(key, name, aliases, version, version)


def _improving(plain: str, entry: CatalogueEntry) -> CatalogueEntry:
    deluxe, adventure = (one and replace(one, entries=(plain,)) for one in (entry.deluxe, entry.adventure))
    return replace(entry, deluxe=deluxe, adventure=adventure, improves=plain)


def _improved(plain: str, name: str, aliases: str, deluxe: Version | None, adventure: Version | None) -> CatalogueEntry:
    return _improving(plain, _edge(f"improved_{plain}", name, aliases, deluxe, adventure))


def _has(knack: str, *when: str) -> Bonus:
    return Bonus(knack, 1, when)


def _trademark(*, parries: bool) -> Callable[[int | None, str], Bonuses]:
    """The detail names the weapon. Without one the Edge is only a note."""

    def bonuses(_level: int | None, detail: str) -> Bonuses:
        name = names.GEAR.of(detail) or detail
        both = (Bonus(ATTACKS, 1, (figures.trapping(name),)), Bonus(PARRY, 1, (figures.in_hand(name),)))
        return both[: 1 + parries] if name.strip() else ()

    return bonuses


def _joker_edge(
    key: str, name: str, aliases: str, kind: str, notes: tuple[str, str], skill: str = ""
) -> CatalogueEntry:
    doubling = (figures.DOUBLE_DAMAGE, kind, figures.WITH_A_JOKER)
    deluxe = _version(notes[0], _has(*doubling), rank=SEASONED, needs={skill: 10} if skill else _DELUXE_SHOT)
    adventure = _version(notes[1], _has(*doubling, figures.FIRST_HIT), needs={skill: 8} if skill else _ADVENTURE_SHOT)
    return _edge(key, name, aliases, replace(deluxe, wild_card=True), replace(adventure, wild_card=True))


_AGILE, _FENCER = {AGILITY: 8}, {FIGHTING: 8}
_BLOCKING = (Bonus(PARRY, 1), Bonus(figures.GANG_UP_CANCELLED, 1))
_BRAWLING = (Bonus(TOUGHNESS, 1), Bonus(figures.UNARMED_DIE, 1))
_MARTIAL_ARTS = (Bonus(ATTACKS, 1, (UNARMED,)), Bonus(figures.UNARMED_DIE, 1))
_SWEEPING = (_has(figures.SWEEPS), Bonus(ATTACKS, -2, (IN_A_SWEEP,)))
_TRADEMARK = Version(note=T_("+1 to attack with the weapon named in brackets."), bonuses=_trademark(parries=False))
_PARRYING_TRADEMARK = Version(
    note=T_("+1 to attack and Parry with the weapon named in brackets."), bonuses=_trademark(parries=True)
)
_ASSASSIN = {AGILITY: 8, FIGHTING: 6, STEALTH: 8}
_SMITES_EVIL = Bonus(DAMAGE, 2, (figures.EVIL_TARGET,))
_EVERY_TIME = 99

_DEFENCE = (
    _edge(
        "block",
        T_("Block"),
        "Блок",
        _version(T_("+1 Parry."), Bonus(PARRY, 1), rank=SEASONED, needs=_FENCER),
        _version(T_("+1 Parry, and cancels 1 of gang-up."), *_BLOCKING, rank=SEASONED, needs=_FENCER),
    ),
    _improved(
        "block",
        T_("Improved Block"),
        "Блок+",
        _version(T_("+2 Parry in all."), Bonus(PARRY, 1), rank=VETERAN),
        _version(T_("+2 Parry in all, and cancels 2 of gang-up."), *_BLOCKING, rank=VETERAN),
    ),
    _edge(
        "dodge",
        T_("Dodge"),
        "Уклонение, Увёртливость",
        _version(T_("−1 to be shot, and +1 to dive clear."), Bonus(EVASION, 1), rank=SEASONED, needs=_AGILE),
        _version(T_("−2 to be shot."), Bonus(figures.TO_BE_HIT, -2, (figures.RANGED,)), rank=SEASONED, needs=_AGILE),
    ),
    _improved(
        "dodge",
        T_("Improved Dodge"),
        "Уклонение+, Увёртливость+",
        _version(T_("−2 to be shot and +2 to dive clear, in all."), Bonus(EVASION, 1), rank=VETERAN),
        _version(T_("+2 to dive clear."), Bonus(figures.DIVING, 2), rank=SEASONED),
    ),
    _edge(
        "acrobat",
        T_("Acrobat"),
        "Акробат",
        _version(
            T_("+2 on acrobatics, and +1 Parry."),
            Bonus(ALL_TRAITS, 2, (figures.ACROBATICS,)),
            Bonus(PARRY, 1),
            needs={AGILITY: 8, STRENGTH: 6},
        ),
        _version(
            T_("A free reroll on acrobatics."), _has(FREE_REROLLS, figures.ACROBATICS), needs={AGILITY: 8, ATHLETICS: 8}
        ),
    ),
    _improved(
        "acrobat",
        T_("Combat Acrobat"),
        "Акробат+, Боевой акробат",
        None,
        _version(T_("−1 to be hit."), Bonus(figures.TO_BE_HIT, -1), rank=SEASONED),
    ),
)

_REACTIONS = (
    _edge(
        "counterattack",
        T_("Counterattack"),
        "Контратака",
        _version(
            T_("Once a round, a free attack at −2 on a foe who misses in melee."),
            Bonus(figures.COUNTERATTACKS, 1),
            Bonus(ATTACKS, -2, (IN_A_COUNTERATTACK,)),
            rank=SEASONED,
            needs=_FENCER,
        ),
        _version(
            T_("Once a round, a free attack on a foe who misses in melee."),
            Bonus(figures.COUNTERATTACKS, 1),
            rank=SEASONED,
            needs=_FENCER,
        ),
    ),
    _improved(
        "counterattack",
        T_("Improved Counterattack"),
        "Контратака+",
        _version(T_("A Counterattack takes no penalty."), Bonus(ATTACKS, 2, (IN_A_COUNTERATTACK,)), rank=VETERAN),
        _version(T_("Three Counterattacks a round."), Bonus(figures.COUNTERATTACKS, 2), rank=VETERAN),
    ),
    _in_both(
        "first_strike",
        T_("First Strike"),
        "Упреждающий удар",
        _version(
            T_("Once a round, a free attack on a foe who steps up."), Bonus(figures.FIRST_STRIKES, 1), needs=_AGILE
        ),
    ),
    _improved(
        "first_strike",
        T_("Improved First Strike"),
        "Упреждающий удар+",
        _version(T_("A First Strike on every foe."), Bonus(figures.FIRST_STRIKES, _EVERY_TIME - 1), rank=HEROIC),
        _version(T_("Three First Strikes a round."), Bonus(figures.FIRST_STRIKES, 2), rank=HEROIC),
    ),
    _edge(
        "extraction",
        T_("Extraction"),
        "Разрыв дистанции",
        _version(
            T_("On withdrawing, an Agility roll denies one foe the free attack."),
            _has(figures.ROLLS_TO_WITHDRAW),
            needs=_AGILE,
        ),
        _version(T_("On withdrawing, one foe gets no free attack."), Bonus(figures.EXTRACTIONS, 1), needs=_AGILE),
    ),
    _improved(
        "extraction",
        T_("Improved Extraction"),
        "Разрыв дистанции+",
        _version(T_("A raise on that roll denies every free attack."), _has(figures.WITHDRAWS_FREELY)),
        _version(T_("On withdrawing, three foes get no free attack."), Bonus(figures.EXTRACTIONS, 2), rank=SEASONED),
    ),
)

_BARE_HANDED = (
    _edge(
        "brawler",
        T_("Brawler"),
        "Тяжёлая рука",
        _version(T_("Bare hands deal 2 more."), Bonus(DAMAGE, 2, (UNARMED,)), needs={STRENGTH: 8}),
        _version(T_("+1 Toughness, and a step of bare-handed damage."), *_BRAWLING, needs={STRENGTH: 8, VIGOR: 8}),
    ),
    _improved(
        "brawler",
        T_("Bruiser"),
        "Тяжёлая рука+, Громила",
        _version(T_("A bare-handed raise adds a d8."), Bonus(figures.RAISE_DIE, 2, (UNARMED,)), rank=SEASONED),
        _version(T_("+1 more Toughness, and another step of bare-handed damage."), *_BRAWLING, rank=SEASONED),
    ),
    _edge(
        "martial_artist",
        T_("Martial Artist"),
        "Мастер боевых искусств, Мастер безоружного боя",
        _version(
            T_("Bare hands add a d4 and count as a weapon."),
            _has(figures.COUNTS_AS_ARMED),
            Bonus(figures.UNARMED_DIE, 1),
            needs={FIGHTING: 6},
        ),
        _version(
            T_("Bare hands count as a weapon, with +1 to hit and a step of damage."),
            _has(figures.COUNTS_AS_ARMED),
            *_MARTIAL_ARTS,
            needs={FIGHTING: 6},
        ),
    ),
    _improved(
        "martial_artist",
        T_("Improved Martial Artist"),
        "Мастер боевых искусств+, Легенда боевых искусств",
        _version(T_("Bare hands add a d6."), Bonus(figures.UNARMED_DIE, 1), rank=VETERAN, needs={FIGHTING: 10}),
        replace(
            _version(T_("+2 to hit bare-handed in all, and another step of damage."), *_MARTIAL_ARTS, rank=SEASONED),
            name=T_("Martial Warrior"),
        ),
    ),
    _edge(
        "chi",
        T_("Chi"),
        "Ци",
        None,
        replace(
            _version(
                T_("Once a fight: reroll a miss, make a foe reroll a hit, or add a d6 bare-handed."),
                _has(figures.CHANNELS_CHI),
                rank=VETERAN,
            ),
            entries=("improved_martial_artist",),
        ),
    ),
)

_MELEE = (
    _edge(
        "frenzy",
        T_("Frenzy"),
        "Боевая ярость",
        _version(
            T_("Once a turn, a melee attack rolls two dice at −2."),
            Bonus(figures.FRENZY_DICE, 1),
            Bonus(ATTACKS, -2, (IN_A_FRENZY,)),
            rank=SEASONED,
            needs={FIGHTING: 10},
        ),
        _version(
            T_("Once a turn, a melee attack rolls two dice."),
            Bonus(figures.FRENZY_DICE, 1),
            rank=SEASONED,
            needs=_FENCER,
        ),
    ),
    _improved(
        "frenzy",
        T_("Improved Frenzy"),
        "Боевая ярость+",
        _version(T_("A Frenzy takes no penalty."), Bonus(ATTACKS, 2, (IN_A_FRENZY,)), rank=VETERAN),
        _version(T_("A Frenzy rolls three dice."), Bonus(figures.FRENZY_DICE, 1), rank=VETERAN),
    ),
    _edge(
        "sweep",
        T_("Sweep"),
        "Круговой удар",
        _version(T_("One roll at −2 against everyone adjacent."), *_SWEEPING, needs={STRENGTH: 8, FIGHTING: 8}),
        _version(
            T_("One roll against everyone in reach, at −2 unless the weapon is two-handed."),
            *_SWEEPING,
            Bonus(ATTACKS, 2, (IN_A_SWEEP, WITH_BOTH_HANDS)),
            needs={STRENGTH: 8, FIGHTING: 8},
        ),
    ),
    _improved(
        "sweep",
        T_("Improved Sweep"),
        "Круговой удар+",
        _version(T_("A Sweep takes no penalty."), Bonus(ATTACKS, 2, (IN_A_SWEEP,)), rank=VETERAN),
        _version(T_("A Sweep spares allies."), _has(figures.SPARES_ALLIES), rank=VETERAN),
    ),
    _edge(
        "florentine",
        T_("Florentine"),
        "Флорентийская школа",
        _version(
            T_("With two weapons: +1 against one weapon and no shield, and cancels 1 of gang-up."),
            Bonus(ATTACKS, 1, (figures.TWO_WEAPONS, figures.AGAINST_ONE_WEAPON)),
            Bonus(figures.GANG_UP_CANCELLED, 1, (figures.TWO_WEAPONS,)),
            needs={AGILITY: 8, FIGHTING: 8},
        ),
        None,
    ),
    _joker_edge(
        "mighty_blow",
        T_("Mighty Blow"),
        "Могучий удар",
        MELEE,
        (T_("A Joker doubles melee damage."), T_("A Joker doubles the damage of the first melee hit.")),
        FIGHTING,
    ),
)

_RANGED = (
    _joker_edge(
        "dead_shot",
        T_("Dead Shot"),
        "Смертельный выстрел",
        MISSILE,
        (T_("A Joker doubles ranged damage."), T_("A Joker doubles the damage of the first ranged hit.")),
    ),
    _edge(
        "double_tap",
        T_("Double Tap"),
        "Двойной выстрел",
        None,
        _version(
            T_("Two rounds as one shot: +1 to hit and to damage."),
            _has(figures.DOUBLE_TAPS),
            rank=SEASONED,
            needs={SHOOTING: 6},
        ),
    ),
    _edge(
        "marksman",
        T_("Marksman"),
        "Меткий стрелок",
        _version(
            T_("Without moving, shoots as if aimed: +2."),
            Bonus(figures.STEADY_AIM, 2, (MISSILE, UNMOVED)),
            rank=SEASONED,
        ),
        _version(
            T_("Without moving, a single shot gains +1 or ignores 2 of penalties."),
            Bonus(figures.STEADY_AIM, 1, (MISSILE, UNMOVED, figures.SINGLE_SHOT)),
            rank=SEASONED,
            needs=_ADVENTURE_SHOT,
        ),
    ),
    _edge(
        "rapid_fire",
        T_("Rapid Fire"),
        "Беглый огонь",
        None,
        _version(
            T_("+1 Rate of Fire, once a turn."), Bonus(figures.RAPID_FIRES, 1), rank=SEASONED, needs={SHOOTING: 6}
        ),
    ),
    _improved(
        "rapid_fire",
        T_("Improved Rapid Fire"),
        "Беглый огонь+",
        None,
        _version(T_("Rapid Fire twice a turn."), Bonus(figures.RAPID_FIRES, 1), rank=VETERAN),
    ),
    _in_both(
        "rock_and_roll",
        T_("Rock and Roll!"),
        "Рок-н-ролл!, Rock 'n' Roll, Rock & Roll",
        _version(
            T_("Without moving, takes no recoil."),
            Bonus(ATTACKS, 2, (figures.WITH_RECOIL, UNMOVED)),
            rank=SEASONED,
            needs={SHOOTING: 8},
        ),
    ),
    _in_both(
        "steady_hands",
        T_("Steady Hands"),
        "Твёрдая рука",
        _version(
            T_("No penalty for an unstable platform, and running costs an attack only 1."),
            Bonus(ATTACKS, 2, (figures.RANGED, figures.UNSTEADY)),
            Bonus(ATTACKS, 1, (figures.AFTER_RUNNING,)),
            needs=_AGILE,
        ),
    ),
)

_HANDS = (
    _edge(
        "ambidextrous",
        T_("Ambidextrous"),
        "Амбидекстр",
        _version(T_("The off hand takes no penalty."), _has(figures.NO_OFF_HAND), needs=_AGILE),
        _version(
            T_("The off hand takes no penalty, and both weapons add to Parry."),
            _has(figures.NO_OFF_HAND),
            _has(figures.PARRIES_WITH_BOTH),
            needs=_AGILE,
        ),
    ),
    _edge(
        "two_fisted",
        T_("Two-Fisted"),
        "Атака с двух рук",
        _version(T_("After one hand attacks, the other's attack is free."), _has(figures.SECOND_HAND), needs=_AGILE),
        _version(
            T_("After one hand attacks, the other's melee attack is free."),
            _has(figures.SECOND_HAND, MELEE),
            needs=_AGILE,
        ),
    ),
    _edge(
        "two_gun_kid",
        T_("Two-Gun Kid"),
        "Стрельба с двух рук",
        None,
        _version(
            T_("After one hand attacks, the other's ranged attack is free."),
            _has(figures.SECOND_HAND, MISSILE),
            needs=_AGILE,
        ),
    ),
    _edge(
        "quick_draw",
        T_("Quick Draw"),
        "Быстрая реакция",
        _version(T_("Drawing a weapon is a free action."), _has(figures.DRAWS_FREELY), needs=_AGILE),
        None,
    ),
    _in_both(
        "improvisational_fighter",
        T_("Improvisational Fighter"),
        "Боец-импровизатор",
        _version(
            T_("No penalty for an improvised weapon."), _has(figures.IMPROVISES), rank=SEASONED, needs={SMARTS: 6}
        ),
    ),
    _edge(
        "trademark_weapon",
        T_("Trademark Weapon"),
        "Именное оружие",
        replace(_TRADEMARK, any_skill=_DELUXE_WEAPON),
        replace(_PARRYING_TRADEMARK, any_skill=_ADVENTURE_WEAPON),
    ),
    _improved(
        "trademark_weapon",
        T_("Improved Trademark Weapon"),
        "Именное оружие+",
        replace(_TRADEMARK, note=T_("+2 in all with that weapon."), rank=VETERAN),
        replace(_PARRYING_TRADEMARK, note=T_("+2 in all with that weapon."), rank=SEASONED),
    ),
)

_DAMAGE = (
    _edge(
        "no_mercy",
        T_("No Mercy"),
        "Беспощадный",
        _version(T_("Bennies may reroll damage."), _has(DAMAGE_REROLLS), rank=SEASONED),
        _version(T_("+2 to damage rerolled for a Benny."), Bonus(REROLLED_DAMAGE, 2), rank=SEASONED),
    ),
    _in_both(
        "giant_killer",
        T_("Giant Killer"),
        "Убийца великанов",
        _version(
            T_("+d6 damage against a foe at least 3 Sizes larger."),
            Bonus(figures.EXTRA_DAMAGE_DIE, 6, (figures.MUCH_LARGER_TARGET,)),
            rank=VETERAN,
        ),
    ),
    _edge(
        "assassin",
        T_("Assassin"),
        "Убийца",
        _version(T_("+2 damage against the unaware."), Bonus(DAMAGE, 2, (figures.UNAWARE_TARGET,)), needs=_ASSASSIN),
        _version(
            T_("+2 damage against the Vulnerable, or with the Drop."),
            Bonus(DAMAGE, 2, (figures.EXPOSED_TARGET,)),
            needs=_ASSASSIN,
        ),
    ),
    _edge(
        "champion",
        T_("Champion"),
        "Избранный",
        _version(
            T_("+2 damage and Toughness against supernatural evil."),
            _SMITES_EVIL,
            Bonus(TOUGHNESS, 2, (figures.EVIL_ATTACKER,)),
            needs={SPIRIT: 8, FIGHTING: 8},
        ),
        _version(T_("+2 damage against supernatural evil."), _SMITES_EVIL, needs={SPIRIT: 8, FIGHTING: 6}),
    ),
)

ENTRIES = (*_DEFENCE, *_REACTIONS, *_BARE_HANDED, *_MELEE, *_RANGED, *_HANDS, *_DAMAGE)
