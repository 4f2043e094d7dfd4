"""Reading “take the stairs”, and which of several is meant."""

from collections.abc import Sequence

from app.game.board.stairs import StairsRefusal, stairs_beside
from app.game.combat.height.levels import TakeStairs
from app.rules.words import Refusal
from app.turn_text.clauses import Clause
from app.turn_text.names import Word
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.turn_text.words import Phrases

_DIRECTIONS = Phrases(
    {
        1: "up, upstairs, ascend*, вверх, наверх, подн*, взбира*, забира*, залез*",
        -1: "down, downstairs, descend*, вниз, спус*, спущ*, слез*",
    }
)


def direction_in(words: Sequence[Word]) -> int:
    """1 for up, −1 for down, and 0 if the words don't say."""
    return next((found[0] for word in words if (found := _DIRECTIONS.at([word]))), 0)


def rehearse_stairs(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep) -> RehearsedStep:
    near = stairs_beside(rehearsal.state, rehearsal.knowledge, rehearsal.actor)
    meant = [one for one in near if not clause.direction or one.up == (clause.direction > 0)]
    if not meant:
        raise Refusal(StairsRefusal.OTHER_DIRECTION if near else StairsRefusal.NO_STAIRS_HERE)
    command = TakeStairs(token=rehearsal.who, stairs=meant[0].id)
    command.begin(rehearsal)
    return step._replace(command=command, cell=meant[0].cell)
