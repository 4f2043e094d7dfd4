"""Figures of casters, of those who resist them, and of what powers do."""

from app.rules.figures.registry import circumstance, knack, number
from app.rules.words import T_

POWER_POINTS = number(T_("Power Points"))
POWERS_KNOWN = number(T_("Powers known"))
CASTING = number(T_("Casting rolls"))
RECHARGE_DOUBLINGS = number(T_("Times that recharging is doubled"))
RESISTING_POWERS = number(T_("Resisting powers"))
HOSTILE_CASTING = number(T_("Enemies' casting rolls"))
JOKER_POINTS = number(T_("Power Points regained on a Joker"))
JOKER_POINT_DICE = number(T_("d6 of Power Points regained on a Joker"))
POINTS_SAVED_BY_A_RAISE = number(T_("Power Points saved by a raise"))
POINTS_SAVED_BY_EACH_RAISE = number(T_("Power Points saved by each raise"))
SOAK_FOR_POINTS = number(T_("Most Power Points added to a Soak roll"))

OPPOSED_CASTING = circumstance(T_("when a power is opposed"))
FROM_A_POWER = circumstance(T_("against a power's damage"))
FIRST_POWER = circumstance(T_("for the first power on the sheet"))

CASTS_WITH_SPELLCASTING = knack(T_("Casts with Spellcasting"))
CASTS_WITH_FAITH = knack(T_("Casts with Faith"))
CASTS_WITH_PSIONICS = knack(T_("Casts with Psionics"))
CASTS_WITH_WEIRD_SCIENCE = knack(T_("Casts with Weird Science"))
CASTS_WITH_FOCUS = knack(T_("Casts with Focus"))
BACKLASH_SHAKES = knack(T_("A 1 on the casting die Shakes"))
BACKLASH_MALFUNCTIONS = knack(T_("A 1 on the casting die is a malfunction"))
DOUBLE_DURATIONS = knack(T_("Powers last twice as long"))
EXTRA_EFFORT = knack(T_("Buys a casting bonus with Power Points"))
SOUL_DRAIN = knack(T_("Draws Power Points from the soul"))
CHANGES_TRAPPINGS = knack(T_("Changes a trapping for a Power Point"))
REPELS_EVIL = knack(T_("Repels evil for a Power Point"))
PIERCING_FISTS = knack(T_("Unarmed AP 2 for a Power Point"))
FREE_CASTING_ON_SELF = knack(T_("Casts a chosen power on self as a free action"))

DOUBLE_PACE = knack(T_("Pace is doubled"))
HALF_PACE = knack(T_("Pace is halved"))
FREE_RUNNING = knack(T_("Runs with no penalty"))
MOVING_IS_AN_ACTION = knack(T_("Moving is an action"))
PLAYED_BY_THE_GM = knack(T_("Is played by the GM"))
REDRAWS_HIGH_CARDS = knack(T_("Redraws cards above 10"))
