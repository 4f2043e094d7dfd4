"""Answering the referee's questions."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.rules.words import Refusal
from app.table.characters import character_of
from app.table.commands.base import Command
from app.table.commands.fields import Adjustment, Reference
from app.table.draft import Draft
from app.table.entities import Role, Seat
from app.table.referee.agenda import resume
from app.table.referee.fouls import Foul
from app.table.referee.steps import Agenda
from app.table.refusals import Reason
from app.table.state import State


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
