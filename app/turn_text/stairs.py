"""Reading “take the stairs”, and which of several is meant."""

from collections.abc import Sequence

from app.game.board.entities import StairsKind
from app.game.board.stairs import StairsRefusal
from app.game.combat.height.levels import TakeStairs, stairs_beside
from app.rules.words import Refusal
from app.turn_text.clauses import Clause
from app.turn_text.names import Word
from app.turn_text.phrases import Phrases
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.turn_text.words import Verb

_DIRECTIONS = Phrases(
    {
        1: "up, upstairs, ascend*, вверх, наверх, подн*, взбира*",
        -1: "down, downstairs, descend*, вниз, спус*, спущ*, слез*",
    }
)
_LADDER = Phrases({True: "ladder, лезу, лезет, слез*"})


def note_way(clause: Clause, verb: Sequence[Word]) -> None:
    """The verb's own words may say up or down, and stairs or ladder."""
    if clause.verb is Verb.STAIRS:
        clause.direction = next((found[0] for word in verb if (found := _DIRECTIONS.at([word]))), 0)
        clause.ladder = any(_LADDER.at([word]) for word in verb)


def rehearse_stairs(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep) -> RehearsedStep:
    near = stairs_beside(rehearsal.state, rehearsal.knowledge, rehearsal.actor)
    meant = [one for one in near if not clause.direction or one.up == (clause.direction > 0)]
    if not meant:
        raise Refusal(StairsRefusal.OTHER_DIRECTION if near else StairsRefusal.NO_STAIRS_HERE)
    stairs = min(meant, key=lambda one: (one.kind is StairsKind.LADDER) != clause.ladder)
    command = TakeStairs(token=rehearsal.who, stairs=stairs.id)
    command.begin(rehearsal)
    return step._replace(command=command, cell=stairs.cell)
