"""Chat and whispers."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import ChatText, Reference
from app.engine.log import Event
from app.engine.refusals import Reason
from app.engine.seats import Role
from app.engine.state import Result
from app.game.board.entities import Token
from app.game.characters.entities import Character, character_of
from app.game.table.backdrops import shown_backdrop
from app.game.table.dice import roll_in
from app.rules.words import Refusal
from app.vision.knowledge import scene_of, viewed_scene
from app.vision.preparing import is_being_prepared


class Say(Command):
    for_players = True
    while_paused = True
    undoable = False
    type: Literal["say"] = "say"
    text: ChatText
    to: Reference | None = Field(None, description='A player\'s seat, or "gm", for a whisper. GMs read every whisper.')
    speaker: Reference = Field("", description="A character to speak as: any for the GM, and for a player their own.")

    def run(self, draft: Draft) -> Result | None:
        if roll := roll_in(self.text, self.to):
            return roll.run(draft)
        if not self.to:
            line = replace(draft.log(Event.SAID, text=self.text), scene=_scene_that_hears(draft))
        elif self.to == Role.GM:
            line = draft.log(Event.WHISPERED, text=self.text, witnesses=[draft.seat.id])
        else:
            hearer = draft.player(self.to)
            line = draft.log(Event.WHISPERED, text=self.text, to=hearer.name, witnesses=[draft.seat.id, hearer.id])
        if self.speaker:
            speaker = _own_character(draft, self.speaker)
            line = replace(line, who=speaker.name if speaker.name_known else None, speaker=speaker.id)
        draft.put(line)
        return None


def _own_character(draft: Draft, character_id: str) -> Character:
    """Someone else's is refused just as one that doesn't exist."""
    character, token = character_of(draft.state, character_id), draft.state.find(Token, character_id)
    is_unknown = token and is_being_prepared(draft.state, token.scene)
    if not draft.is_gm and (character.owner != draft.seat.id or is_unknown):
        raise Refusal(Reason.NOT_FOUND)
    return character


def _scene_that_hears(draft: Draft) -> str | None:
    """A GM who is looking at a scene with no players in it is heard where play goes on."""
    state, scene = draft.state, viewed_scene(draft).id
    if draft.is_gm and all(scene_of(state, player).id != scene for player in state.seats(Role.PLAYER)):
        scene = state.settings.scene
    return scene if shown_backdrop(state, scene) else None
