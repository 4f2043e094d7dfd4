"""The arena's Edges and Hindrances, as Deluxe has them. The rest are in `app.rules.catalogue`."""

from app.rules.catalogue import CATALOGUE
from app.rules.house import Edition
from app.rules.sheet import Bonus, Feature, FeatureKind
from app.rules.traits import (
    BENNIES,
    EVASION,
    INTIMIDATION,
    NOTICE,
    PACE,
    PARRY,
    RECOVERY,
    RESOLVE,
    RUNNING_DIE,
    TAUNT,
    TOUGHNESS,
    Rank,
)
from app.rules.words import T_

MARTIAL_ARTIST, BRAWLER, BRAWNY = T_("Martial Artist"), T_("Brawler"), T_("Brawny")
KILLER_INSTINCT, AMBIDEXTROUS = T_("Killer Instinct"), T_("Ambidextrous")
QUICK, LEVEL_HEADED = T_("Quick"), T_("Level Headed")

_HINDRANCE = FeatureKind.HINDRANCE
BEFORE_THE_CATALOGUE = (
    Feature(T_("Alertness"), bonuses=(Bonus(NOTICE, 2),)),
    Feature(AMBIDEXTROUS, note=T_("The off hand takes no penalty.")),
    Feature(BRAWLER, note=T_("Bare hands deal 2 more.")),
    Feature(BRAWNY, bonuses=(Bonus(TOUGHNESS, 1),), note=T_("Carries more.")),
    Feature(T_("Fleet-Footed"), bonuses=(Bonus(PACE, 2), Bonus(RUNNING_DIE, 4))),
    Feature(T_("Luck"), bonuses=(Bonus(BENNIES, 1),)),
    Feature(MARTIAL_ARTIST, note=T_("Bare hands add a d4 and count as a weapon.")),
    Feature(QUICK, note=T_("A card of 5 or less is dealt again.")),
    Feature(T_("Strong Willed"), bonuses=(Bonus(INTIMIDATION, 2), Bonus(TAUNT, 2), Bonus(RESOLVE, 2))),
    Feature(T_("Block"), rank=Rank.SEASONED, bonuses=(Bonus(PARRY, 1),)),
    Feature(T_("Combat Reflexes"), rank=Rank.SEASONED, bonuses=(Bonus(RECOVERY, 2),)),
    Feature(T_("Dodge"), rank=Rank.SEASONED, bonuses=(Bonus(EVASION, 1),)),
    Feature(LEVEL_HEADED, rank=Rank.SEASONED, note=T_("Gets two cards and keeps the better.")),
    Feature(
        KILLER_INSTINCT, rank=Rank.HEROIC, note=T_("Wins ties, and rerolls a 1 on the skill die, in opposed rolls.")
    ),
    Feature(T_("Bad Luck"), _HINDRANCE, bonuses=(Bonus(BENNIES, -1),)),
    Feature(T_("Lame"), _HINDRANCE, bonuses=(Bonus(PACE, -2), Bonus(RUNNING_DIE, -2))),
)
"""As formats 1 and 2 stored them."""

_ENTRIES = {entry.name: entry for entry in CATALOGUE.values()}
FEATURES = tuple(
    _ENTRIES[old.name].feature(Edition.DELUXE) if old.name in _ENTRIES else old for old in BEFORE_THE_CATALOGUE
)
