"""Tells how far off a target is and how far an action goes, in the table's own measure."""

from app.rules.attack.choices import NoAttack
from app.rules.house import House
from app.rules.words import N_, Refusal, Wording


class HowFar(Wording):
    INCHES = N_("It is {distance}″ away, and the most is {reach}″.")
    INCHES_TO_TOUCH = N_("It is {distance}″ away, and you have to be next to it.")
    CELLS = N_("There {distance:is # cell|are # cells} between you, and the most is {reach}.")
    CELLS_TO_TOUCH = N_("There {distance:is # cell|are # cells} between you, and you have to be next to it.")
    METRES = N_("It is {distance} m away, and the most is {reach} m.")
    METRES_TO_TOUCH = N_("It is {distance} m away, and you have to be next to it.")


def how_far(obstacle: NoAttack, house: House, gap: int, reach: int, *, on_line: bool) -> tuple[Refusal, ...]:
    """The notes that follow a refusal. `gap` and `reach` are both 0 for a neighbour."""
    if obstacle is not NoAttack.OUT_OF_REACH:
        return ()
    if on_line:
        return (Refusal(HowFar.METRES if reach else HowFar.METRES_TO_TOUCH, distance=gap, reach=reach),)
    if house.counts_inches:
        wording = HowFar.INCHES if reach else HowFar.INCHES_TO_TOUCH
    else:
        wording = HowFar.CELLS if reach else HowFar.CELLS_TO_TOUCH
    return (Refusal(wording, distance=house.distance(gap), reach=house.distance(reach)),)
