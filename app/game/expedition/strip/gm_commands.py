"""The GM's hand in a fight on the strip."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.game.combat.line.space import line_of
from app.game.combat.turns import remove_fight
from app.game.expedition.commands.base import check_answered, fighting_party
from app.game.expedition.messages import ExpeditionRefusal
from app.game.expedition.strip.ending import end_party_fight
from app.rules.words import Refusal

Metres = Annotated[int, Field(ge=-9999, le=9999)]


class PlaceFighter(Command):
    type: Literal["place_fighter"] = "place_fighter"
    fighter: Reference
    metres: Metres

    def run(self, draft: Draft) -> None:
        if (line := line_of(draft.state, self.fighter)) is None:
            raise Refusal(ExpeditionRefusal.NO_FIGHT)
        draft.put(line.fight.with_combatant(replace(line.fighter(self.fighter), metres=self.metres)))


class FlipTurn(Command):
    type: Literal["flip_turn"] = "flip_turn"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, fight = fighting_party(draft, self.party)
        check_answered(context)
        draft.put(replace(fight, turns=tuple(replace(turn, over=True) for turn in fight.turns)))


class EndSkirmish(RefereedCommand):
    for_players = False
    type: Literal["end_skirmish"] = "end_skirmish"
    party: Reference

    def run(self, draft: Draft) -> None:
        context, fight = fighting_party(draft, self.party)
        if ongoing := [pending for pending in context.pending_steps if pending.actor]:
            draft.warn(ExpeditionRefusal.INTERRUPTS)
            draft.remove(*ongoing)
        if fight.scene:
            # The upkeep does the rest, as it does for `end_fight`.
            remove_fight(draft, fight)
        else:
            end_party_fight(draft, fight)
