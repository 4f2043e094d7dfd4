"""Reading and changing a character from a command."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.characters.entities import Character, character_of
from app.rules.sheet import Sheet
from app.vision.knowledge import own_token


def own_character(draft: Draft, character_id: str) -> Character:
    character = draft.state.find(Character, character_id)
    if character and character.is_played_by(draft.seat):
        return character
    return character_of(draft.state, own_token(draft, character_id).id)


def put_sheet(draft: Draft, character_id: str, sheet: Sheet) -> None:
    draft.put(replace(character_of(draft.state, character_id), sheet=sheet))
