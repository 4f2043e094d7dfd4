"""What the log says of powers."""

from app.engine.reports import LogMessage
from app.rules.words import N_


class PowerMessage(LogMessage):
    CASTS = "power.casts", N_("{actor} casts {term}")
    CASTS_AT = "power.casts_at", N_("{actor} casts {term} on {other}")
    BLOCKED = "power.blocked", N_("{actor} casts, but something is in the way.")
    BACKLASH = "power.backlash", N_("{actor} suffers backlash.")
    MALFUNCTION = "power.malfunction", N_("{actor}'s device malfunctions, as the GM sees fit.")
    RESISTS = "power.resists", N_("{actor} tries to resist {term}")
    TAKES_HOLD = "power.takes_hold", N_("{term} takes hold of {actor}.")
    NOTHING_TO_HEAL = "power.nothing_to_heal", N_("{actor} has no fresh wound to heal.")
    THROWN = "power.thrown", N_("{actor} is hurled away")
    VANISHES = "power.vanishes", N_("{actor} vanishes, and appears elsewhere.")
    HOLDS_ON = "power.holds_on", N_("{actor} tries to hold on to {term}")
    CONCENTRATES = "power.concentrates", N_("{actor} tries to maintain their powers")
    SHAKES_OFF = "power.shakes_off", N_("{actor} tries to shake off {term}")
    RUNNING_OUT = (
        "power.running_out",
        N_("{actor}'s {term} is running out. Maintaining it costs {number:# Power Point|# Power Points}."),
    )
    KEPT_UP = "power.kept_up", N_("{actor} maintains {term}.")
    ENDS = "power.ends", N_("{term} ends for {actor}.")
    WAKES = "power.wakes", N_("{actor} wakes.")
    MAY_ADD = "power.may_add", N_("{actor} can improve this roll for {number:# Power Point|# Power Points}.")
    ADDS = "power.adds", N_("{actor} spends Power Points on the roll")
    BENNY = "power.benny", N_("{actor} spends a Benny on Power Points.")
    SURGE = "power.surge", N_("The Joker gives {actor} a surge of Power Points")
    DRAINS = "power.drains", N_("{actor} draws Power Points from their soul")
    REPELS = "power.repels", N_("{actor} repels evil.")
    TIME_PASSES = "power.time_passes", N_("Time passes · {term}: {number}")
    """Only in older logs. `TimeMessage` has a sentence for each unit."""
