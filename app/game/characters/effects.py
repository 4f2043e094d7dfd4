"""Ending an effect before its time."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.rules.sheet import named, without_named


def end_effect(draft: Draft, who: str, name: str) -> None:
    """Without it, nothing is stored, so a stand-in sheet stays one."""
    if named((sheet := sheet_of(draft.state, who)).effects, name):
        put_sheet(draft, who, replace(sheet, effects=without_named(sheet.effects, name)))
