"""The decision to flee."""

from typing import Literal

from pydantic import Field

from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.characters.logs import tell
from app.game.combat.actions import check_free
from app.game.combat.entities import Turn
from app.game.combat.line.moving import free_attacks_on
from app.game.combat.line.space import Line
from app.game.combat.questions import run_steps
from app.game.expedition.commands.base import one_of
from app.game.expedition.context import party_of
from app.game.expedition.messages import ExpeditionRefusal, StripMessage
from app.game.expedition.strip.chase import RunStretch
from app.game.expedition.strip.commands import StripCommand
from app.game.expedition.strip.entities import Chase
from app.rules.words import Refusal


def may_flee(turn: Turn) -> bool:
    return not (turn.done or turn.going.spent)


class Flee(StripCommand):
    """Alone, back the way that the party came. The others decide for themselves."""

    type: Literal["flee"] = "flee"
    passage: Reference = Field("", description="Another way, for the GM or where there is no way back.")

    def play(self, draft: Draft, line: Line) -> None:
        context, turn = party_of(draft.state, self.fighter), check_free(draft, self.fighter)
        if turn and not may_flee(turn):
            draft.forbid(ExpeditionRefusal.ACTED)
        ways = context.escapes
        if not self.passage and not ways:
            raise Refusal(ExpeditionRefusal.NOWHERE_TO_RUN)
        passage = one_of(context.exits if draft.is_gm else ways, self.passage) if self.passage else ways[0]
        draft.put(Chase(id=line.fight.id, runner=self.fighter, passage=passage.id))
        tell(draft, StripMessage.FLEES, self.fighter)
        free_attacks = free_attacks_on(draft, line, turn) if turn else []
        run_steps(draft, [*free_attacks, RunStretch(who=self.fighter)], self.fighter)
