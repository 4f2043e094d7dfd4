"""Edges, Hindrances and abilities follow the table's edition."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.characters.entities import Character, HouseRules, house_of
from app.rules.catalogue.on_sheets import in_edition


def follow_edition(draft: Draft) -> None:
    """Whichever command changed the rules, or handed out a sheet that was made for other rules."""
    edited = [after for _, after in draft.edits if isinstance(after, Character | HouseRules)]
    has_new_rules = any(isinstance(one, HouseRules) for one in edited)
    for character in list(draft.state.every(Character)) if has_new_rules else edited:
        if isinstance(character, Character):
            sheet = in_edition(character.sheet, house_of(draft.state).edition)
            if sheet is not character.sheet:
                draft.put(replace(character, sheet=sheet))
