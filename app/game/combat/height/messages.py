"""What is said of climbing, flying and falling."""

from app.engine.reports import LogMessage
from app.rules.words import N_, Wording


class HeightMessage(LogMessage):
    CLIMBS = "height.climbs", N_("{actor} climbs · {term}")
    STILL_CLIMBING = "height.still_climbing", N_("{actor} is still climbing, with {number} Pace to go.")
    NO_HOLD = "height.no_hold", N_("{actor} finds no hold, and gets nowhere.")
    AT_A_DROP = "height.at_a_drop", N_("{actor} is at the edge of a drop of {number:# cell|# cells}.")
    JUMPS = "height.jumps", N_("{actor} jumps down.")
    FALLS = "height.falls", N_("{actor} falls {number:# cell|# cells}.")
    FLIES = "height.flies", N_("{actor} is in the air, at height {number}.")
    LANDS = "height.lands", N_("{actor} lands.")


class StairsMessage(LogMessage):
    GOES_UP = "stairs.goes_up", N_("{actor} goes up the stairs.")
    GOES_DOWN = "stairs.goes_down", N_("{actor} goes down the stairs.")
    CLIMBS_UP = "stairs.climbs_up", N_("{actor} climbs up the ladder.")
    CLIMBS_DOWN = "stairs.climbs_down", N_("{actor} climbs down the ladder.")
    ARRIVES = "stairs.arrives", N_("{actor} arrives from another level.")


class DropChoice(Wording):
    STAY_UP = N_("Stay here")
    CLIMB_DOWN = N_("Climb down")
    JUMP_DOWN = N_("Jump, and take the fall")


class HeightNote(Wording):
    """On a path's preview. It asks for no confirmation."""

    CLIMB = N_("Climbing {height:# cell|# cells} takes {cost} Pace")
    ROLLED_CLIMB = N_("Climbing {height:# cell|# cells} takes {cost} Pace and a roll")
    LONG_CLIMB = N_("A climb of {height}, at a cost of {cost}: it takes more than one turn")
    DROP = N_("A drop of {height:# cell|# cells}: climb down, or jump and fall")


class HeightRefusal(Wording):
    NO_FLIGHT = N_("This character can't fly.")
    GROUNDED = N_("This character is in no state to fly. They must be on their feet, and free to move.")
    WOULD_FALL = N_("Going prone in the air means falling.")
