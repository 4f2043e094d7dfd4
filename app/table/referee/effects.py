"""Ending an effect before its time."""

from dataclasses import replace

from app.rules.sheet import named, without_named
from app.table.characters import sheet_of
from app.table.draft import Draft


def end_effect(draft: Draft, who: str, name: str) -> None:
    """Without it, nothing is stored, so a stand-in sheet stays one."""
    if named((sheet := sheet_of(draft.state, who)).effects, name):
        draft.put_sheet(who, replace(sheet, effects=without_named(sheet.effects, name)))
