"""Answering the referee's questions."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Reference
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.steps import PendingSteps
from app.game.characters.entities import character_of
from app.game.combat.questions import resume
from app.game.combat.refusals import FightRefusal
from app.rules.words import Refusal


def may_answer(state: State, seat: Seat, pending: PendingSteps) -> bool:
    prompt = pending.prompt
    return seat.role is Role.GM or (
        character_of(state, prompt.who).owner == seat.id and not prompt.question(state).for_gm
    )


class Answer(Command):
    for_players = True
    type: Literal["answer"] = "answer"
    prompt: Reference
    choice: Reference

    def run(self, draft: Draft) -> None:
        pending = draft.state.get(PendingSteps, self.prompt)
        if not may_answer(draft.state, draft.seat, pending):
            raise Refusal(Reason.NOT_FOUND)
        choices = {choice.code: choice for choice in pending.prompt.question(draft.state).choices}
        if self.choice not in choices:
            raise Refusal(FightRefusal.NOT_AN_ANSWER)
        resume(draft, pending, choices[self.choice])


class AmendPrompt(Command):
    type: Literal["amend_prompt"] = "amend_prompt"
    prompt: Reference
    by: Adjustment = Field(description="Added to the roll, or to the wounds, in question.")

    def run(self, draft: Draft) -> None:
        pending = draft.state.get(PendingSteps, self.prompt)
        draft.put(replace(pending, steps=(pending.prompt.amended(self.by), *pending.steps[1:])))
