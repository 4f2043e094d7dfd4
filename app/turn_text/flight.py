"""Reading the height in “fly to 3”, “fly up 2” and “fly down 1”."""

from collections.abc import Sequence

from app.engine import limits
from app.engine.refusals import Reason
from app.game.combat.height.flying import Fly
from app.rules.words import Refusal
from app.turn_text.clauses import Clause, ReadingError, TextSpan
from app.turn_text.names import Word
from app.turn_text.phrases import Phrases
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.turn_text.words import Verb

_TAKE_OFF = 2
"""With no number: the least that is out of a walker's reach."""
_BEFORE_A_HEIGHT = Phrases(
    {
        0: "to, at, height, to height, at height, up to, down to, на, до, высот*, на высот*, до высот*",
        1: "up, up by, higher, вверх, вверх на, выше, выше на",
        -1: "down, down by, lower, вниз, вниз на, ниже, ниже на",
    }
)


def take_height(clause: Clause, words: Sequence[Word]) -> int:
    """The number of words that it takes."""
    if clause.verb is not Verb.FLY or clause.height is not None:
        return 0
    direction, count = _BEFORE_A_HEIGHT.at(words) or (0, 0)
    number = words[count] if count < len(words) and words[count].text.isdecimal() else None
    if number is None and not direction:
        return 0
    if number and int(number.text) > limits.HEIGHT:
        refusal = Refusal(Reason.OUT_OF_RANGE, field=number.text, limit=limits.HEIGHT)
        raise ReadingError(refusal, TextSpan(number.start, number.end))
    clause.height, clause.direction = int(number.text) if number else _TAKE_OFF, direction
    return count + bool(number)


def rehearse_flight(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep) -> RehearsedStep:
    now = rehearsal.actor.height
    if clause.verb is Verb.LAND:
        height = None
    elif clause.height is None:
        height = now + _TAKE_OFF
    else:
        height = now + clause.direction * clause.height if clause.direction else clause.height
    command = Fly(token=rehearsal.who, height=height and max(-limits.HEIGHT, min(limits.HEIGHT, height)))
    rehearsal.put_actor(command.begin(rehearsal)[0])
    return step._replace(command=command, height=rehearsal.actor.height)
