"""The attacks that an ability gives: a breath, a stomp, and a swarm's bites."""

from collections.abc import Iterator

from app.grid.areas import Shape
from app.rules.bounds import MOST_DICE
from app.rules.figures import monsters as figures
from app.rules.sheet import Bonus, Sheet, Weapon
from app.rules.traits import ATHLETICS
from app.rules.words import T_

STOMP = T_("Stomp")


def dice_of(bonuses: tuple[Bonus, ...], count: str, sides: str) -> tuple[int, ...]:
    """From the figures for their number and their sides. They are d6 if no sides are given."""
    size = next((bonus.value for bonus in bonuses if bonus.to == sides), 6)
    return (max(2, min(20, size)),) * min(MOST_DICE, sum(bonus.value for bonus in bonuses if bonus.to == count))


def _breath(bonuses: tuple[Bonus, ...], dice: tuple[int, ...]) -> Weapon:
    made_of = (one for bonus in bonuses if bonus.to == figures.BREATH_DICE for one in bonus.when)
    needs_no_roll = any(bonus.to == figures.BREATH_FILLS_THE_TURN for bonus in bonuses)
    return Weapon(
        skill=ATHLETICS,
        with_strength=False,
        dice=dice,
        area=Shape.CONE,
        is_pistol=True,
        allows_evasion=True,
        trappings=(figures.BREATH, *made_of, *[figures.WITH_NO_ROLL] * needs_no_roll),
    )


def innate_weapons(sheet: Sheet) -> Iterator[tuple[str, Weapon]]:
    """Each with its name. Like a pistol, they can be used with a foe at hand."""
    for feature in sheet.features:
        given = {bonus.to for bonus in feature.bonuses if bonus.value > 0}
        if figures.BREATH_DICE in given and (
            dice := dice_of(feature.bonuses, figures.BREATH_DICE, figures.BREATH_SIDES)
        ):
            yield feature.name, _breath(feature.bonuses, dice)
        if figures.STOMPS in given:
            yield STOMP, Weapon(plus=max(0, sheet.size))
        elif figures.STOMPS_AN_AREA in given:
            yield (
                STOMP,
                Weapon(
                    skill=ATHLETICS,
                    area=Shape.MEDIUM,
                    reach=1,
                    ignores_range=True,
                    is_pistol=True,
                    allows_evasion=True,
                    trappings=(figures.UNDERFOOT,),
                ),
            )
