"""What rage and drink do to those with an Edge for them."""

from app.rules import traits
from app.rules.figures.attacks import MELEE
from app.rules.figures.conditions import ALWAYS_WILD, BY_WITS, DIE_STEPS, RAGING, TIPSY, WOUNDS_IGNORED
from app.rules.house import House
from app.rules.sheet import MOST_WOUNDS, Bonus, Effect
from app.rules.words import T_

RAGE, DRINK = T_("Berserk rage"), T_("A stiff drink")
RAGE_TURNS = 10


def rage(house: House) -> Effect:
    if house.is_adventure:
        knacks = (Bonus(figure, 1) for figure in (WOUNDS_IGNORED, ALWAYS_WILD, RAGING))
        bonuses = (Bonus(DIE_STEPS, 1, (traits.STRENGTH,)), Bonus(traits.TOUGHNESS, 2), *knacks)
        return Effect(RAGE, bonuses, turns=RAGE_TURNS, to_turn_end=True, is_buff=False)
    fury = (Bonus(figure, 2) for figure in (traits.FIGHTING, traits.STRENGTH, traits.TOUGHNESS))
    rest = (Bonus(traits.DAMAGE, 2, (MELEE,)), Bonus(traits.PARRY, -2), Bonus(WOUNDS_IGNORED, MOST_WOUNDS))
    return Effect(RAGE, (*fury, *rest), is_buff=False)


def drink(house: House) -> Effect:
    bonuses = (Bonus(DIE_STEPS, 1, (traits.VIGOR,)), Bonus(WOUNDS_IGNORED, 1), Bonus(TIPSY, 1))
    return Effect(DRINK, (*bonuses, *[Bonus(traits.ALL_TRAITS, -1, (BY_WITS,))] * house.is_adventure))
