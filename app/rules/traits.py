"""The names of traits, and of the other things that a bonus can be to."""

from enum import IntEnum

from app.rules.words import T_

AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR = T_("Agility"), T_("Smarts"), T_("Spirit"), T_("Strength"), T_("Vigor")
ATTRIBUTES = (AGILITY, SMARTS, SPIRIT, STRENGTH, VIGOR)

FIGHTING, SHOOTING, THROWING = T_("Fighting"), T_("Shooting"), T_("Throwing")
NOTICE, STEALTH, INTIMIDATION, TAUNT = T_("Notice"), T_("Stealth"), T_("Intimidation"), T_("Taunt")
HEALING, SURVIVAL, LOCKPICKING = T_("Healing"), T_("Survival"), T_("Lockpicking")
MUTANT_LORE, ANOMALY_LORE = T_("Knowledge (Mutants)"), T_("Knowledge (Anomalies)")
SKILLS = {
    **dict.fromkeys((FIGHTING, SHOOTING, THROWING, STEALTH, LOCKPICKING), AGILITY),
    **dict.fromkeys((T_("Swimming"), T_("Riding"), T_("Driving")), AGILITY),
    **dict.fromkeys((NOTICE, TAUNT, HEALING, SURVIVAL, MUTANT_LORE, ANOMALY_LORE), SMARTS),
    **dict.fromkeys((T_("Repair"), T_("Tracking"), T_("Spellcasting")), SMARTS),
    **dict.fromkeys((INTIMIDATION, T_("Persuasion")), SPIRIT),
    T_("Climbing"): STRENGTH,
}
"""Each with its linked attribute. Any other skill is linked to Smarts unless the sheet says otherwise."""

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
