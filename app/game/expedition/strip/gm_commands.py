"""The GM's hand in a fight on the strip."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.combat.questions import run_steps
from app.game.expedition.commands.base import check_answered, interrupt, on_the_strip, own_stance
from app.game.expedition.strip.turns import EndStripFight, NewTurn

Metres = Annotated[int, Field(ge=-9999, le=9999)]


class PlaceFighter(Command):
    type: Literal["place_fighter"] = "place_fighter"
    fighter: Reference
    metres: Metres

    def run(self, draft: Draft) -> None:
        stance = own_stance(draft, self.fighter)
        stance.put(draft, replace(stance.fighter, metres=self.metres))


class FlipTurn(Command):
    type: Literal["flip_turn"] = "flip_turn"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, skirmish = on_the_strip(draft, self.party)
        check_answered(context)
        run_steps(draft, [NewTurn(who=context.leader, enemies=not skirmish.enemies_turn)], context.leader)


class EndSkirmish(RefereedCommand):
    for_players = False
    type: Literal["end_skirmish"] = "end_skirmish"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, skirmish = on_the_strip(draft, self.party)
        if context.pending_steps:
            interrupt(draft, context)
            draft.put(skirmish)
        run_steps(draft, [EndStripFight(who=context.members[0].id)], context.members[0].id)
