"""What a roll comes to, in the words of the log."""

from app.engine.reports import LogMessage
from app.rules.dice import Roll
from app.rules.words import N_


class OutcomeMessage(LogMessage):
    FAILURE = "Outcome.FAILURE", N_("Failure")
    SUCCESS = "Outcome.SUCCESS", N_("Success")
    RAISE = "Outcome.RAISE", N_("Raise")
    SNAKE_EYES = "Outcome.SNAKE_EYES", N_("Snake eyes")
    CRITICAL_FAILURE = "outcome.critical_failure", N_("Critical Failure")
    NO_EFFECT = "Outcome.NO_EFFECT", N_("No effect")
    SHAKEN = "Outcome.SHAKEN", N_("Shaken")
    WOUNDS = "Outcome.WOUNDS", N_("{number:# Wound|# Wounds}")


def outcome_of(roll: Roll, target: int | None) -> str:
    if roll.snake_eyes:
        return (OutcomeMessage.CRITICAL_FAILURE if roll.critical else OutcomeMessage.SNAKE_EYES).key
    if target is None:
        return ""
    return (OutcomeMessage.FAILURE, OutcomeMessage.SUCCESS, OutcomeMessage.RAISE)[min(2, roll.successes(target))].key
