"""Chat and whispers."""

from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import ChatText, Reference
from app.engine.log import Event
from app.engine.seats import Role
from app.engine.state import Result
from app.game.table.dice import roll_in


class Say(Command):
    for_players = True
    while_paused = True
    undoable = False
    type: Literal["say"] = "say"
    text: ChatText
    to: Reference | None = Field(None, description='A player\'s seat, or "gm", for a whisper. GMs read every whisper.')

    def run(self, draft: Draft) -> Result | None:
        if roll := roll_in(self.text, self.to):
            return roll.run(draft)
        if not self.to:
            draft.log(Event.SAID, text=self.text)
        elif self.to == Role.GM:
            draft.log(Event.WHISPERED, text=self.text, witnesses=[draft.seat.id])
        else:
            hearer = draft.player(self.to)
            draft.log(Event.WHISPERED, text=self.text, to=hearer.name, witnesses=[draft.seat.id, hearer.id])
        return None
