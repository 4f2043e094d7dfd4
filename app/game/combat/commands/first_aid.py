"""Stabilising someone who is Bleeding Out."""

from typing import Literal

from pydantic import Field

from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.game.combat.actions import take_action
from app.game.combat.checks import Check
from app.game.combat.commands.base import RolledAction
from app.game.combat.entities import Action, fight_around
from app.game.combat.first_aid import first_aid_check, may_be_bleeding
from app.game.combat.line.space import gap_between, line_of
from app.game.combat.sightlines import are_adjacent
from app.rules.words import N_, Refusal, Wording
from app.vision.knowledge import knowledge_for


class FirstAidRefusal(Wording):
    NOT_BLEEDING = N_("They are not Bleeding Out.")
    NOT_BESIDE = N_("To stop someone's bleeding, stand beside them.")


class Stabilise(RolledAction):
    """A Healing roll that stops Bleeding Out. In a fight it is an action."""

    type: Literal["stabilise"] = "stabilise"
    target: Reference = Field(description="The patient, who must be adjacent.")

    def begin(self, draft: Draft) -> Check:
        who, is_beside = self.who(draft), self._is_beside(draft)
        if self.target == who or not may_be_bleeding(draft.state, draft.seat, self.target):
            raise Refusal(FirstAidRefusal.NOT_BLEEDING)
        actions = take_action(draft, who, Action.STABILISE)
        if not is_beside:
            draft.forbid(FirstAidRefusal.NOT_BESIDE)
        takes_a_round = fight_around(draft.state, self.target) is None
        return first_aid_check(draft.state, who, self.target, actions, takes_a_round=takes_a_round)

    def _is_beside(self, draft: Draft) -> bool:
        if line := line_of(draft.state, self.token):
            if (fighter := line.fight.combatant(self.target)) is None:
                raise Refusal(Reason.NOT_FOUND)
            return not gap_between(line.fighter(self.token), fighter)
        healer, known = self.actor(draft), knowledge_for(draft)
        if (patient := known.tokens.get(self.target)) is None or patient.scene != healer.scene:
            raise Refusal(Reason.NOT_FOUND)
        return are_adjacent(known.known_map.layout, healer.square, patient.square)
