"""The names of traits, and of the other things that a bonus can be to."""

from enum import IntEnum

from app.rules.words import T_

AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR = T_("Agility"), T_("Smarts"), T_("Spirit"), T_("Strength"), T_("Vigor")
ATTRIBUTES = (AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR)

FIGHTING, SHOOTING, THROWING = T_("Fighting"), T_("Shooting"), T_("Throwing")
NOTICE, STEALTH, INTIMIDATION, TAUNT = T_("Notice"), T_("Stealth"), T_("Intimidation"), T_("Taunt")
HEALING, SURVIVAL, LOCKPICKING = T_("Healing"), T_("Survival"), T_("Lockpicking")
MUTANT_LORE, ANOMALY_LORE = T_("Knowledge (Mutants)"), T_("Knowledge (Anomalies)")
SWIMMING, RIDING, DRIVING, CLIMBING = T_("Swimming"), T_("Riding"), T_("Driving"), T_("Climbing")
REPAIR, TRACKING, SPELLCASTING, PERSUASION = T_("Repair"), T_("Tracking"), T_("Spellcasting"), T_("Persuasion")
ATHLETICS, COMMON_KNOWLEDGE, THIEVERY = T_("Athletics"), T_("Common Knowledge"), T_("Thievery")
BOATING, PILOTING, GAMBLING, STREETWISE = T_("Boating"), T_("Piloting"), T_("Gambling"), T_("Streetwise")
FAITH, FOCUS, PSIONICS, WEIRD_SCIENCE = T_("Faith"), T_("Focus"), T_("Psionics"), T_("Weird Science")
PERFORMANCE = T_("Performance")
SKILLS = {
    **dict.fromkeys((FIGHTING, SHOOTING, THROWING, STEALTH, LOCKPICKING), AGILITY),
    **dict.fromkeys((SWIMMING, RIDING, DRIVING), AGILITY),
    **dict.fromkeys((NOTICE, TAUNT, HEALING, SURVIVAL, MUTANT_LORE, ANOMALY_LORE), SMARTS),
    **dict.fromkeys((REPAIR, TRACKING, SPELLCASTING), SMARTS),
    **dict.fromkeys((INTIMIDATION, PERSUASION), SPIRIT),
    CLIMBING: STRENGTH,
}
"""Those that the house rules' tables offer, each with its linked attribute."""
LINKED_ATTRIBUTES = {
    **SKILLS,
    **dict.fromkeys((ATHLETICS, THIEVERY, BOATING, PILOTING), AGILITY),
    **dict.fromkeys((FAITH, FOCUS, PERFORMANCE), SPIRIT),
}
"""Any other skill is linked to Smarts unless the sheet says otherwise."""

ALL_TRAITS, ATTACKS, DAMAGE = T_("All trait rolls"), T_("Attacks"), T_("Damage")
PARRY, TOUGHNESS, ARMOUR, PACE = T_("Parry"), T_("Toughness"), T_("Armour"), T_("Pace")
RUNNING_DIE, BENNIES, SOAK = T_("Running die"), T_("Bennies"), T_("Soak")
RECOVERY, RESOLVE, EVASION = T_("Recovering from Shaken"), T_("Resisting tests of will"), T_("Harder to shoot")
FIGURES = (
    ALL_TRAITS,
    ATTACKS,
    DAMAGE,
    PARRY,
    TOUGHNESS,
    ARMOUR,
    PACE,
    RUNNING_DIE,
    BENNIES,
    SOAK,
    RECOVERY,
    RESOLVE,
    EVASION,
)

DICE = (4, 6, 8, 10, 12)


class Rank(IntEnum):
    NOVICE = 0
    SEASONED = 1
    VETERAN = 2
    HEROIC = 3
    LEGENDARY = 4

    @property
    def term(self) -> str:
        return _RANKS[self]


_RANKS = (T_("Novice"), T_("Seasoned"), T_("Veteran"), T_("Heroic"), T_("Legendary"))
