"""Background, leadership, professional and social Edges, and those of cards and Bennies."""

import re
from dataclasses import replace

from app.rules import names, traits
from app.rules.catalogue.entry import AnySkill, Bonuses, CatalogueEntry, Version
from app.rules.figures import edges as figures
from app.rules.figures.attacks import MELEE
from app.rules.figures.conditions import STUN_RECOVERY
from app.rules.figures.edges import CHARISMA, FOR_FOLLOWERS, FREE_REROLLS
from app.rules.sheet import Bonus, FeatureKind
from app.rules.traits import AGILITY, NOTICE, PERSUASION, SMARTS, SPIRIT, STEALTH, STRENGTH, VIGOR, Rank
from app.rules.words import T_

BATTLE, BATTLE_LORE = T_("Battle"), T_("Knowledge (Battle)")
_INVESTIGATION, _RESEARCH = T_("Investigation"), T_("Research")
_VEHICLES = (traits.BOATING, traits.DRIVING, traits.PILOTING)


def _edge(
    key: str, name: str, aliases: str, deluxe: Version | None, adventure: Version | None, improves: str = ""
) -> CatalogueEntry:
    return CatalogueEntry(key, name, FeatureKind.EDGE, deluxe, adventure, tuple(aliases.split(", ")), improves)


def _in_both(key: str, name: str, aliases: str, version: Version, improves: str = "") -> CatalogueEntry:
    return _edge(key, name, aliases, version, version, improves)


def _to_each(value: int, *subjects: str, when: tuple[str, ...] = ()) -> Bonuses:
    return tuple(Bonus(subject, value, when) for subject in subjects)


def _for_followers(value: int, *subjects: str) -> Bonuses:
    return _to_each(value, *subjects, when=(FOR_FOLLOWERS,))


def _scholarship(_level: int | None, detail: str) -> Bonuses:
    """The detail names the fields. Without one, the player ticks when a roll is in theirs."""
    fields = (part.strip() for part in detail.split(","))
    spellings = (
        names.TRAITS.of(name) or name
        for field in fields
        if field and not re.fullmatch(r"(?i)knowledge|знани[ея]", field)
        for name in (field, f"Knowledge ({field})", f"Знание ({field})")
    )
    return _to_each(2, *dict.fromkeys(spellings)) or (Bonus(traits.ALL_TRAITS, 2, (figures.IN_OWN_FIELD,)),)


_STURDY = ((STRENGTH, 6), (VIGOR, 6))
_CHARM = Version(note=T_("+2 Charisma."), bonuses=(Bonus(CHARISMA, 2),))
_KNOWLEDGE = AnySkill(T_("a Knowledge skill"), ("Knowledge", "Знание"), 8)
_LEARNING = AnySkill(
    T_("a learned skill"), ("Academics", "Battle", "Occult", "Research", "Science", *_KNOWLEDGE.skills), 8
)
_LOOKS = Version(note=T_("+1 Persuasion and Performance."), bonuses=_to_each(1, PERSUASION, traits.PERFORMANCE))
_FAME = Version(note=T_("+1 Persuasion when recognised."), bonuses=(Bonus(PERSUASION, 1, (figures.RECOGNISED,)),))
_LUCK = Version(note=T_("One more Benny."), bonuses=(Bonus(traits.BENNIES, 1),))
_ONE_MORE_CARD = (Bonus(figures.EXTRA_CARDS, 1),)

_BACKGROUND = (
    _in_both("alertness", T_("Alertness"), "Бдительность", Version(note=T_("+2 Notice."), bonuses=(Bonus(NOTICE, 2),))),
    _edge(
        "attractive",
        T_("Attractive"),
        "Привлекательность",
        replace(_CHARM, traits=((VIGOR, 6),)),
        replace(_LOOKS, traits=((VIGOR, 6),)),
    ),
    _edge("very_attractive", T_("Very Attractive"), "Привлекательность+", _CHARM, _LOOKS, "attractive"),
    _edge(
        "brawny",
        T_("Brawny"),
        "Бугай",
        Version(
            note=T_("+1 Toughness, and carries more."),
            bonuses=(Bonus(traits.TOUGHNESS, 1), Bonus(figures.CARRIES_MORE, 1)),
            traits=_STURDY,
        ),
        Version(
            note=T_("+1 Toughness for Size, and Strength counts a step higher for load and gear."),
            bonuses=(Bonus(traits.TOUGHNESS, 1), Bonus(figures.GEAR_STRENGTH, 1)),
            traits=_STURDY,
        ),
    ),
    _edge(
        "brute",
        T_("Brute"),
        "Здоровяк",
        None,
        Version(
            note=T_("Athletics is linked to Strength, and throws reach 1/2/4 cells further."),
            bonuses=_to_each(1, figures.ATHLETICS_BY_STRENGTH, figures.THROWING_RANGE),
            traits=_STURDY,
        ),
    ),
    _edge("fame", T_("Fame"), "Известность", None, _FAME),
    _edge("famous", T_("Famous"), "Известность+", None, replace(_FAME, rank=Rank.SEASONED), "fame"),
    _edge(
        "fleet_footed",
        T_("Fleet-Footed"),
        "Быстроногость, Быстроногий",
        Version(
            note=T_("+2 Pace, and runs with a d10."),
            bonuses=(Bonus(traits.PACE, 2), Bonus(traits.RUNNING_DIE, 4)),
            traits=((AGILITY, 6),),
        ),
        Version(
            note=T_("+2 Pace, and runs with a d8."),
            bonuses=_to_each(2, traits.PACE, traits.RUNNING_DIE),
            traits=((AGILITY, 6),),
        ),
    ),
    _edge(
        "free_runner",
        T_("Free Runner"),
        "Паркур",
        None,
        Version(
            note=T_("Difficult ground doesn't slow them. +2 Athletics when climbing and in a chase on foot."),
            bonuses=(
                Bonus(figures.SURE_FOOTED, 1),
                Bonus(traits.ATHLETICS, 2, (figures.WHILE_CLIMBING,)),
                Bonus(traits.ATHLETICS, 2, (figures.IN_A_CHASE,)),
            ),
            traits=((AGILITY, 8),),
        ),
    ),
    _edge(
        "noble",
        T_("Noble"),
        "Аристократ",
        _CHARM,
        Version(
            name=T_("Aristocrat"),
            note=T_("+2 Persuasion and Common Knowledge among elites."),
            bonuses=_to_each(2, PERSUASION, traits.COMMON_KNOWLEDGE, when=(figures.AMONG_ELITES,)),
        ),
    ),
    _edge(
        "danger_sense",
        T_("Danger Sense"),
        "Шестое чувство",
        Version(
            note=T_("May roll Notice at −2 to foresee an ambush. The GM calls for the roll."),
            bonuses=(Bonus(NOTICE, -2, (figures.FORESEEING_AN_AMBUSH,)),),
        ),
        Version(note=T_("+2 Notice against surprise."), bonuses=(Bonus(NOTICE, 2, (figures.AGAINST_SURPRISE,)),)),
    ),
    _in_both(
        "beast_master",
        T_("Beast Master"),
        "Повелитель зверей",
        Version(note=T_("Animals are friendly, and one is a companion."), traits=((SPIRIT, 8),)),
    ),
)

_CARDS = (
    _in_both(
        "quick",
        T_("Quick"),
        "Стремительность, Стремительный",
        Version(
            note=T_("A card of 5 or less is dealt again."),
            bonuses=(Bonus(figures.REDRAWS_LOW_CARDS, 1),),
            traits=((AGILITY, 8),),
        ),
    ),
    _in_both(
        "level_headed",
        T_("Level Headed"),
        "Хладнокровие",
        Version(
            note=T_("Gets two cards and keeps the better."),
            bonuses=_ONE_MORE_CARD,
            rank=Rank.SEASONED,
            traits=((SMARTS, 8),),
        ),
    ),
    _in_both(
        "improved_level_headed",
        T_("Improved Level Headed"),
        "Хладнокровие+",
        Version(note=T_("Gets three cards and keeps the best."), bonuses=_ONE_MORE_CARD, rank=Rank.SEASONED),
        "level_headed",
    ),
    _edge(
        "calculating",
        T_("Calculating"),
        "Расчётливость",
        None,
        Version(
            note=T_("With a card of 5 or less, the turn's first skill roll with a penalty ignores 2 points of it."),
            bonuses=(Bonus(figures.LOW_CARD_RELIEF, 2),),
            traits=((SMARTS, 8),),
        ),
    ),
)

_BENNIES = (
    _in_both("luck", T_("Luck"), "Везение, Lucky", _LUCK),
    _in_both("great_luck", T_("Great Luck"), "Везение+", _LUCK, "luck"),
    _in_both(
        "elan",
        T_("Elan"),
        "Упорство, Élan",
        Version(
            note=T_("+2 when a Benny rerolls a trait."),
            bonuses=(Bonus(figures.BENNY_REROLLS, 2),),
            traits=((SPIRIT, 8),),
        ),
    ),
    _in_both(
        "common_bond",
        T_("Common Bond"),
        "Мы команда",
        Version(
            note=T_("May give Bennies to allies."),
            bonuses=(Bonus(figures.SHARES_WITH_ALLIES, 1),),
            traits=((SPIRIT, 8),),
            wild_card=True,
        ),
    ),
    _in_both(
        "beast_bond",
        T_("Beast Bond"),
        "Верный зверь",
        Version(
            note=T_("May give Bennies to the Extras that they run. The GM judges which are animals."),
            bonuses=(Bonus(figures.SHARES_WITH_ANIMALS, 1),),
        ),
    ),
)

_COMMAND = ("command",)
_PRESENCE = Version(
    note=T_("Leadership reaches 10 cells."), bonuses=(Bonus(figures.LEADERSHIP_REACH, 5),), entries=_COMMAND
)
_A_CARD_TO_GIVE = (Bonus(figures.CARDS_TO_GIVE, 1),)

_LEADERSHIP = (
    _edge(
        "command",
        T_("Command"),
        "Командный голос",
        Version(
            note=T_("Allied Extras within 5 cells get +1 to recover from Shaken."),
            bonuses=_for_followers(1, traits.RECOVERY),
            traits=((SMARTS, 6),),
        ),
        Version(
            note=T_("Allied Extras within 5 cells get +1 to recover from Shaken or Stunned."),
            bonuses=_for_followers(1, traits.RECOVERY, STUN_RECOVERY),
            traits=((SMARTS, 6),),
        ),
    ),
    _edge(
        "command_presence", T_("Command Presence"), "Сила личности", _PRESENCE, replace(_PRESENCE, rank=Rank.SEASONED)
    ),
    _in_both(
        "fervor",
        T_("Fervor"),
        "Боевой пыл, Fervour",
        Version(
            note=T_("Followers within reach deal 1 more in melee."),
            bonuses=(Bonus(traits.DAMAGE, 1, (FOR_FOLLOWERS, MELEE)),),
            rank=Rank.VETERAN,
            traits=((SPIRIT, 8),),
            entries=_COMMAND,
        ),
    ),
    _in_both(
        "hold_the_line",
        T_("Hold the Line!"),
        "Держать строй!",
        Version(
            note=T_("Followers within reach get +1 Toughness."),
            bonuses=_for_followers(1, traits.TOUGHNESS),
            rank=Rank.SEASONED,
            traits=((SMARTS, 8),),
            entries=_COMMAND,
        ),
    ),
    _edge(
        "inspire",
        T_("Inspire"),
        "Воодушевление",
        Version(
            note=T_("Followers within reach get a further +1 to recover from Shaken."),
            bonuses=_for_followers(1, traits.RECOVERY),
            rank=Rank.SEASONED,
            entries=_COMMAND,
        ),
        Version(
            note=T_("As an action, a Battle roll Supports one trait of every follower within reach."),
            bonuses=(Bonus(figures.INSPIRES, 1),),
            rank=Rank.SEASONED,
            entries=_COMMAND,
        ),
    ),
    _edge(
        "leader_of_men",
        T_("Leader of Men"),
        "Предводитель",
        Version(
            note=T_("Followers within reach make group rolls with a d10 Wild Die."),
            bonuses=_for_followers(4, figures.GROUP_WILD_DIE),
            rank=Rank.VETERAN,
            entries=_COMMAND,
        ),
        None,
    ),
    _edge(
        "natural_leader",
        T_("Natural Leader"),
        "Прирождённый лидер",
        Version(
            note=T_("May give Bennies to followers within reach."),
            bonuses=(Bonus(figures.SHARES_WITH_FOLLOWERS, 1),),
            traits=((SPIRIT, 8),),
            entries=_COMMAND,
        ),
        Version(
            note=T_("Allied Wild Cards count as followers too."),
            bonuses=(Bonus(figures.LEADS_WILD_CARDS, 1),),
            rank=Rank.SEASONED,
            traits=((SPIRIT, 8),),
            entries=_COMMAND,
        ),
    ),
    _edge(
        "tactician",
        T_("Tactician"),
        "Тактик",
        Version(
            note=T_("A Battle roll at the start of a fight wins a card to give for each success and raise."),
            bonuses=(Bonus(figures.ROLLS_FOR_CARDS, 1),),
            rank=Rank.SEASONED,
            traits=((SMARTS, 8), (BATTLE_LORE, 6)),
            entries=_COMMAND,
        ),
        Version(
            note=T_("Each round, gets a card to give to a follower within reach."),
            bonuses=_A_CARD_TO_GIVE,
            rank=Rank.SEASONED,
            traits=((SMARTS, 8), (BATTLE, 6)),
            entries=_COMMAND,
        ),
    ),
    _edge(
        "master_tactician",
        T_("Master Tactician"),
        "Тактик+",
        None,
        Version(note=T_("Each round, gets two cards to give."), bonuses=_A_CARD_TO_GIVE, rank=Rank.VETERAN),
        "tactician",
    ),
)

_CLUES = Bonus(NOTICE, 2, (figures.FINDING_CLUES,))
_REPAIRS = Version(note=T_("+2 Repair."), bonuses=(Bonus(traits.REPAIR, 2),), traits=((traits.REPAIR, 8),))
_IN_THE_WILD = (Bonus(traits.SURVIVAL, 2), Bonus(STEALTH, 2, (figures.IN_THE_WILD,)))
_OUTDOORS = ((SPIRIT, 6), (traits.SURVIVAL, 8))

_PROFESSIONAL = (
    _edge(
        "ace",
        T_("Ace"),
        "Ас",
        Version(
            note=T_("+2 Boating, Driving and Piloting. The GM handles Soaks for a vehicle."),
            bonuses=_to_each(2, *_VEHICLES),
            traits=((AGILITY, 8),),
        ),
        Version(
            note=T_("Boating, Driving and Piloting ignore 2 points of penalty. The GM handles Soaks for a vehicle."),
            bonuses=tuple(Bonus(figures.PENALTY_RELIEF, 2, (skill,)) for skill in _VEHICLES),
            traits=((AGILITY, 8),),
        ),
    ),
    _edge(
        "investigator",
        T_("Investigator"),
        "Исследователь",
        Version(
            note=T_("+2 Investigation and Streetwise, and Notice when looking for clues."),
            bonuses=(*_to_each(2, _INVESTIGATION, traits.STREETWISE), _CLUES),
            traits=((SMARTS, 8), (_INVESTIGATION, 8), (traits.STREETWISE, 8)),
        ),
        Version(
            note=T_("+2 Research, and Notice when looking for clues."),
            bonuses=(Bonus(_RESEARCH, 2), _CLUES),
            traits=((SMARTS, 8), (_RESEARCH, 8)),
        ),
    ),
    _edge(
        "jack_of_all_trades",
        T_("Jack-of-All-Trades"),
        "Мастер на все руки",
        Version(
            note=T_("An untrained skill that is linked to Smarts rolls a plain d4."),
            bonuses=(Bonus(traits.ALL_TRAITS, 2, (figures.UNTRAINED_SMARTS,)),),
            traits=((SMARTS, 10),),
        ),
        Version(
            note=T_("A Smarts roll lends a d4 in one untrained skill at a time, or a d6 with a raise."),
            bonuses=(Bonus(figures.PICKS_UP_SKILLS, 1),),
            traits=((SMARTS, 10),),
        ),
    ),
    _edge(
        "mr_fix_it",
        T_("Mr. Fix It"),
        "Золотые руки, Mister Fix It",
        replace(_REPAIRS, traits=((SMARTS, 10), (traits.REPAIR, 8), (traits.WEIRD_SCIENCE, 8))),
        _REPAIRS,
    ),
    _edge(
        "scholar",
        T_("Scholar"),
        "Учёный",
        Version(note=T_("+2 to two Knowledge skills, named in brackets."), bonuses=_scholarship, any_skill=_KNOWLEDGE),
        Version(note=T_("+2 to one learned skill, named in brackets."), bonuses=_scholarship, any_skill=_LEARNING),
    ),
    _edge(
        "soldier",
        T_("Soldier"),
        "Солдат",
        None,
        Version(
            note=T_("Strength counts a step higher for load and gear. A free reroll of Vigor against a hazard."),
            bonuses=(Bonus(figures.GEAR_STRENGTH, 1), Bonus(FREE_REROLLS, 1, (VIGOR, figures.AGAINST_HAZARDS))),
            traits=_STURDY,
        ),
    ),
    _edge(
        "thief",
        T_("Thief"),
        "Вор",
        Version(
            note=T_("+2 Climbing and Lockpicking, Notice and Repair with traps, and Stealth in a city."),
            bonuses=(
                *_to_each(2, traits.CLIMBING, traits.LOCKPICKING),
                *_to_each(2, NOTICE, traits.REPAIR, when=(figures.WITH_TRAPS,)),
                Bonus(STEALTH, 2, (figures.IN_A_CITY,)),
            ),
            traits=((AGILITY, 8), (traits.CLIMBING, 6), (traits.LOCKPICKING, 6), (STEALTH, 8)),
        ),
        Version(
            note=T_("+1 Thievery, and Stealth and climbing in a city."),
            bonuses=(
                Bonus(traits.THIEVERY, 1),
                Bonus(STEALTH, 1, (figures.IN_A_CITY,)),
                Bonus(traits.ATHLETICS, 1, (figures.WHILE_CLIMBING, figures.IN_A_CITY)),
            ),
            traits=((AGILITY, 8), (STEALTH, 6), (traits.THIEVERY, 6)),
        ),
    ),
    _edge(
        "woodsman",
        T_("Woodsman"),
        "Егерь",
        Version(
            note=T_("+2 Survival and Tracking, and Stealth in the wild."),
            bonuses=(*_IN_THE_WILD, Bonus(traits.TRACKING, 2)),
            traits=_OUTDOORS,
        ),
        Version(note=T_("+2 Survival, and Stealth in the wild."), bonuses=_IN_THE_WILD, traits=_OUTDOORS),
    ),
)

ENTRIES = (*_BACKGROUND, *_CARDS, *_BENNIES, *_LEADERSHIP, *_PROFESSIONAL)
