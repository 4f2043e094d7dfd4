"""Figures of cards, Bennies, leadership and everyday rolls, and the circumstances that people tick."""

from app.rules.figures.registry import circumstance, judged, knack, number
from app.rules.words import T_

EXTRA_CARDS = number(T_("Extra action cards to choose from"))
REDRAWS_LOW_CARDS = knack(T_("Redraws cards of 5 or lower"))
WORSE_CARD = knack(T_("Takes the worse of two cards"))
LOW_CARD_RELIEF = number(T_("Penalty ignored on one action, with a card of 5 or lower"))
CARDS_TO_GIVE = number(T_("Cards to give each round"))
ROLLS_FOR_CARDS = knack(T_("Rolls Battle for cards to give"))

BENNY_REROLLS = number(T_("Trait rerolls for a Benny"))
FREE_REROLLS = number(T_("Free rerolls"))
"""Its bonus may name a trait as its circumstance, as may that of the next two."""
PENALTY_RELIEF = number(T_("Penalty ignored on a trait roll"))
CANNOT_ROLL = knack(T_("Can't make the roll"))
SHARES_WITH_ALLIES = knack(T_("Gives Bennies to allies"))
SHARES_WITH_FOLLOWERS = knack(T_("Gives Bennies to followers"))
SHARES_WITH_ANIMALS = knack(T_("Gives Bennies to own animals"))

FOR_FOLLOWERS = circumstance(T_("for followers within reach"))
"""A bonus that waits for this is not its owner's: it passes to the allied Extras nearby."""
LEADERSHIP_REACH = number(T_("Reach of leadership"))
LEADS_WILD_CARDS = knack(T_("Leads Wild Cards too"))
INSPIRES = knack(T_("Supports all followers with a Battle roll"))
GROUP_WILD_DIE = number(T_("Sides added to a group roll's Wild Die"))

CHARISMA = number(T_("Charisma"))
UNTRAINED_SMARTS = circumstance(T_("untrained in a Smarts skill"))
PICKS_UP_SKILLS = knack(T_("Picks up a skill with a Smarts roll"))
BORROWED_DIE = number(T_("Die of an untrained skill"))
"""Its bonus names the skill as its circumstance."""
ATHLETICS_BY_STRENGTH = knack(T_("Athletics is linked to Strength"))
THROWING_RANGE = number(T_("Short range of a throw"))

CARRIES_MORE = knack(T_("Carries more"))
GEAR_STRENGTH = number(T_("Strength steps for load and gear"))
WORN_GEAR_STRENGTH = number(T_("Strength steps for armour"))
RUNNING = number(T_("Running rolls"))
NO_RUNNING = knack(T_("Can't run"))
SURE_FOOTED = knack(T_("Is not slowed by difficult ground"))

IN_A_CITY = judged(T_("in a city"))
IN_THE_WILD = judged(T_("in the wild"))
RECOGNISED = judged(T_("when recognised"))
AMONG_ELITES = judged(T_("among elites"))
FINDING_CLUES = judged(T_("looking for clues"))
WITH_TRAPS = judged(T_("with traps"))
IN_OWN_FIELD = judged(T_("in their own field"))
ON_COMMON_KNOWLEDGE = judged(T_("on common knowledge"))
AGAINST_SURPRISE = judged(T_("against surprise"))
FORESEEING_AN_AMBUSH = judged(T_("foreseeing an ambush"))
WHILE_CLIMBING = judged(T_("climbing"))
WHILE_SWIMMING = judged(T_("swimming"))
IN_A_CHASE = judged(T_("in a chase on foot"))
ON_THE_MOVE = judged(T_("when it takes both legs"))
WITH_BOTH_HANDS = judged(T_("when it takes both hands"))
WITH_A_DEVICE = judged(T_("with a device"))
BY_SIGHT = judged(T_("by sight"))
BY_EAR = judged(T_("by ear"))
AT_A_DISTANCE = judged(T_("at a distance"))
JUDGING_DEPTH = judged(T_("judging depth"))
NEAR_THE_PHOBIA = judged(T_("near what they fear"))
AGAINST_THE_SUPERNATURAL = judged(T_("against the supernatural"))
AGAINST_FATIGUE = judged(T_("against Fatigue"))
AGAINST_SICKNESS = judged(T_("against poison or disease"))
AGAINST_HAZARDS = judged(T_("against a hazard"))
