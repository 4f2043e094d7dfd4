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
from app.engine.steps import Agenda
from app.game.characters.entities import character_of
from app.game.combat.questions import resume
from app.game.combat.refusals import Foul
from app.rules.words import Refusal


def may_answer(state: State, seat: Seat, agenda: Agenda) -> bool:
    prompt = agenda.prompt
    return seat.role is Role.GM or (
        character_of(state, prompt.who).owner == seat.id and not prompt.question(state).for_gm
    )


class Answer(Command):
    for_players = True
    type: Literal["answer"] = "answer"
    prompt: Reference
    choice: Reference

    def run(self, draft: Draft) -> None:
        agenda = draft.state.get(Agenda, self.prompt)
        if not may_answer(draft.state, draft.seat, agenda):
            raise Refusal(Reason.NOT_FOUND)
        choices = {choice.code: choice for choice in agenda.prompt.question(draft.state).choices}
        if self.choice not in choices:
            raise Refusal(Foul.NOT_AN_ANSWER)
        resume(draft, agenda, choices[self.choice])


class AmendPrompt(Command):
    type: Literal["amend_prompt"] = "amend_prompt"
    prompt: Reference
    by: Adjustment = Field(description="Added to the roll, or to the wounds, in question.")

    def run(self, draft: Draft) -> None:
        agenda = draft.state.get(Agenda, self.prompt)
        draft.put(replace(agenda, steps=(agenda.prompt.amended(self.by), *agenda.steps[1:])))
