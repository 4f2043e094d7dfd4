"""What the log says of requests, and why a roll may be refused."""

from app.engine.reports import LogMessage
from app.rules.words import N_, Wording


class RequestMessage(LogMessage):
    ASKED = "request.asked", N_("{actor} is asked to roll: {term}.")
    NO_ROLL = "request.no_roll", N_("No roll")
    WINS = "request.wins", N_("Wins")
    WINS_BY_A_RAISE = "request.wins_by_a_raise", N_("Wins with a raise")
    LOSES = "request.loses", N_("Loses")
    LOSES_BY_A_RAISE = "request.loses_by_a_raise", N_("Loses by a raise")
    DEALT = "request.dealt", N_("{actor} holds the card {term}.")
    TASK_ROUND = "request.task_round", N_("Dramatic task: round {number}.")
    PROGRESS = "request.progress", N_("Dramatic task: {number:# success|# successes} so far.")
    TASK_WON = "request.task_won", N_("The dramatic task succeeds.")
    TASK_LOST = "request.task_lost", N_("The dramatic task fails.")
    CHASE_ROUND = "request.chase_round", N_("Chase: round {number}.")
    MANOEUVRES = "request.manoeuvres", N_("{actor} manoeuvres with {term}")
    COMPLICATION = "request.complication", N_("{actor} meets a complication with {term}")
    FLEES = "request.flees", N_("{actor} tries to get away with {term}")
    MOVES = "request.moves", N_("{actor} is now on card {number} of the chase.")
    DROPS_OUT = "request.drops_out", N_("{actor} drops out of the chase.")
    GETS_AWAY = "request.gets_away", N_("{actor} gets away.")
    ESCAPED = "request.escaped", N_("The chase is over: the quarry gets away.")
    CAUGHT = "request.caught", N_("The chase is over: the quarry is caught.")


class RequestRefusal(Wording):
    NOBODY_TO_ASK = N_("Choose who is to roll.")
    NO_OPPONENT = N_("An opposed roll needs an opponent, and someone else to roll against them.")
    NEEDS_TWO_SIDES = N_("A chase needs someone who flees, and someone else who pursues.")
    NO_ROLL_DUE = N_("Nobody is waiting for that roll now.")
    ROUND_HAS_PASSED = N_("Another round has begun, so nothing was changed. Look again first.")
    HAS_SUPPORTED = N_("This character can give no more Support now.")
    TOO_CLOSE_TO_FLEE = N_("To get away takes at least four cards between you and the nearest pursuer.")
    ACTION_IS_SPENT = N_("This character has used their action this round.")
    NO_OTHER_CARD = N_("Another card takes a Benny, and can be drawn only before you roll.")
    NOT_A_CARD = N_("“{typed}” is not a card. Type a value and a suit, such as QH or 10♣.")
