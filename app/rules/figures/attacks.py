"""Figures of attack and defence, and the circumstances of an attack.

The same circumstances reach the attacker's roll and damage, and the target's Parry, Toughness, armour and `TO_BE_HIT`.
"""

from app.rules.figures.registry import circumstance, judged, knack, number
from app.rules.words import T_

MELEE = circumstance(T_("in melee"))
RANGED = circumstance(T_("at range"))
MISSILE = circumstance(T_("shot or thrown"))
THROWN = circumstance(T_("thrown"))
UNARMED = circumstance(T_("bare-handed"))
NATURAL_WEAPON = circumstance(T_("with a natural weapon"))
AREA = circumstance(T_("in an area attack"))
UNMOVED = circumstance(T_("without having moved"))
SINGLE_SHOT = circumstance(T_("at Rate of Fire 1"))
WITH_RECOIL = circumstance(T_("with recoil"))
AFTER_RUNNING = circumstance(T_("after running"))
IN_A_FRENZY = circumstance(T_("in a Frenzy"))
IN_A_SWEEP = circumstance(T_("in a Sweep"))
IN_A_COUNTERATTACK = circumstance(T_("in a Counterattack"))
UNSTEADY = circumstance(T_("from an unstable platform"))
ACROBATICS = judged(T_("on acrobatics"))
WILD = circumstance(T_("in a Wild Attack"))
CALLED_SHOT = circumstance(T_("in a Called Shot"))
AT_THE_HEAD = circumstance(T_("at the head"))
AT_AN_ARM = circumstance(T_("at an arm"))
AT_A_LEG = circumstance(T_("at a leg"))
WITH_THE_DROP = circumstance(T_("with the Drop"))
WITH_A_JOKER = circumstance(T_("with a Joker"))
FIRST_HIT = circumstance(T_("on the round's first hit"))
UNAWARE_TARGET = circumstance(T_("against the unaware"))
EXPOSED_TARGET = circumstance(T_("against the Vulnerable, or with the Drop"))
MUCH_LARGER_TARGET = circumstance(T_("against a foe 3 Sizes larger"))
FAR_TARGET = circumstance(T_("from 5 cells away"))
EVIL_TARGET = circumstance(T_("against supernatural evil"))
EVIL_ATTACKER = circumstance(T_("attacked by supernatural evil"))
TWO_WEAPONS = circumstance(T_("with a weapon in each hand"))
AGAINST_ONE_WEAPON = circumstance(T_("against one weapon and no shield"))

MAGICAL = circumstance(T_("magical"))
HEAVY_WEAPON = circumstance(T_("with a Heavy Weapon"))
EDGED = circumstance(T_("cutting or piercing"))
IMPROVISED = circumstance(T_("with an improvised weapon"))
WEAPON_TRAPPINGS = (MAGICAL, HEAVY_WEAPON, EDGED, IMPROVISED)
"""Those that a weapon brings. It may also bring any word of the GM's, such as silver."""

TO_BE_HIT = number(T_("To be hit"))
"""On the target: added to its attacker's roll."""
STEADY_AIM = number(T_("Aims without taking a turn"))
"""Its value stands in for Aim's +2."""
FRENZY_DICE = number(T_("Extra dice in a Frenzy"))
RAPID_FIRES = number(T_("Attacks a turn with +1 Rate of Fire"))
FIRST_STRIKES = number(T_("First Strikes a round"))
COUNTERATTACKS = number(T_("Counterattacks a round"))
EXTRACTIONS = number(T_("Free attacks denied on withdrawing"))
PIERCING = number(T_("Armour piercing"))
REACH = number(T_("Reach in melee"))
EXTRA_DAMAGE_DIE = number(T_("Sides of an extra damage die"))
"""Each source adds a die of its own."""
UNARMED_DIE = number(T_("Steps of the bare-handed damage die"))
"""1 is a d4, 2 a d6, and so on."""
RAISE_DIE = number(T_("Sides added to the damage die for a raise"))
PENALTY_IGNORED = number(T_("Penalty ignored for range, cover, Called Shot and Scale"))
GANG_UP_CANCELLED = number(T_("Gang-up cancelled"))
DIVING = number(T_("Evading area attacks"))

DOUBLE_DAMAGE = knack(T_("Doubles damage"))
NO_VITALS = knack(T_("Takes no extra damage from Called Shots"))
EVIL = knack(T_("Is supernatural evil"))
COUNTS_AS_ARMED = knack(T_("Counts as armed when bare-handed"))
NO_OFF_HAND = knack(T_("No off-hand penalty"))
PARRIES_WITH_BOTH = knack(T_("Both weapons add to Parry"))
SECOND_HAND = knack(T_("The second hand's attack is free"))
DRAWS_FREELY = knack(T_("Drawing is a free action"))
IMPROVISES = knack(T_("No penalty for an improvised weapon"))
SWEEPS = knack(T_("May Sweep"))
SPARES_ALLIES = knack(T_("A Sweep spares allies"))
DOUBLE_TAPS = knack(T_("May Double Tap"))
CHANNELS_CHI = knack(T_("Has Chi, once a fight"))
ROLLS_TO_WITHDRAW = knack(T_("Rolls Agility to deny a free attack"))
WITHDRAWS_FREELY = knack(T_("A raise on withdrawing denies every free attack"))
REACTIONS = (FIRST_STRIKES, COUNTERATTACKS, EXTRACTIONS, ROLLS_TO_WITHDRAW, CHANNELS_CHI)
"""Those for which the referee asks a question."""


def trapping(word: str) -> str:
    """The circumstance for a word that somebody typed: a weapon's name, or what it is made of.

    >>> trapping(" Cold  Iron") == trapping("cold iron")
    True
    """
    return " ".join(word.casefold().replace("ё", "е").split())


def in_hand(name: str) -> str:
    """The circumstance of holding that weapon, for its holder's Parry."""
    return f"{trapping(name)} in hand"
