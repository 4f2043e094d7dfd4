"""Figures of conditions, wounds, recovery, fear, Tests and grappling."""

from app.rules.figures.registry import circumstance, knack, number
from app.rules.words import T_

DIE_STEPS = number(T_("Die steps"))
"""Its bonus names the trait as its circumstance."""

DISTRACTED = knack(T_("Is Distracted"))
VULNERABLE = knack(T_("Is Vulnerable"))
IMMOBILE = knack(T_("Can't move"))
HELPLESS = knack(T_("Can't act"))
NO_RECOVERY = knack(T_("Can't recover from Shaken or Stunned"))
STUN_RECOVERY = number(T_("Recovering from Stunned"))

EXTRA_WOUNDS = number(T_("Extra Wounds"))
WOUNDS_IGNORED = number(T_("Points of Wound penalty ignored"))
NEVER_BLEEDS = knack(T_("Never bleeds out"))
CHEATS_DEATH = knack(T_("Survives every second death"))
DEATH_ROLL = circumstance(T_("On a roll against Incapacitation or death"))
KNOCKOUT = number(T_("Resisting a knockout"))
NATURAL_HEALING = number(T_("Natural healing"))
HEALING_DAYS = number(T_("Days between natural healing rolls"))

FEAR_CHECKS = number(T_("Fear checks"))
FEAR_TABLE = number(T_("Rolls on the Fear table"))
IMMUNE_TO_FEAR = knack(T_("Immune to Fear and Intimidation"))

AGAINST_TAUNT = circumstance(T_("Against a Taunt"))
AGAINST_INTIMIDATION = circumstance(T_("Against Intimidation"))
SUPPORT_RECEIVED = number(T_("Allies' rolls to Support this character"))
ESCAPE = number(T_("Breaking free"))
PHYSICAL_SKILL = circumstance(T_("With a skill linked to Agility or Strength"))
WITH_A_SKILL = circumstance(T_("With any skill"))

ONE_HANDED = knack(T_("Can't use the off hand"))
DYING = knack(T_("Dies when this effect runs out"))
GOES_BERSERK = knack(T_("Goes berserk when hurt"))
RAGING = knack(T_("Tires halfway through this effect, and at its end"))
ALWAYS_WILD = knack(T_("Every melee attack is a Wild Attack"))
DRINKS_COURAGE = knack(T_("Is hardier for a drink"))
TIPSY = knack(T_("Has had a drink this hour"))
WINS_TIES = knack(T_("Wins tied opposed rolls"))
REROLLS_ONES = knack(T_("Rerolls a 1 on the skill die in opposed rolls"))
IN_OWN_TEST = circumstance(T_("In a Test that they make"))
FEINTS = knack(T_("May aim a Fighting Test at Smarts"))
BY_WITS = circumstance(T_("With Agility, Smarts or one of their skills"))
