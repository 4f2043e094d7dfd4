"""Tokens that the GM keeps, to place again in any scene."""

from dataclasses import replace
from typing import Literal

from app.table.characters import Character
from app.table.commands.base import Command, Confirmable
from app.table.commands.fields import CellName, Reference, References
from app.table.commands.tokens import add_copy, copy_sheet, own_tokens
from app.table.draft import Draft, check_on_board
from app.table.entities import KeptToken
from app.table.losses import Loss, ask_first
from app.table.state import Result


class KeepTokens(Command):
    type: Literal["keep_tokens"] = "keep_tokens"
    tokens: References

    def run(self, draft: Draft) -> None:
        for token in own_tokens(draft, self.tokens):
            kept = KeptToken(id=draft.new_id(), token=replace(token, owner=None, statuses=()))
            draft.add(kept)
            copy_sheet(draft, token.id, kept.id)


class PlaceKept(Command):
    type: Literal["place_kept"] = "place_kept"
    kept: Reference
    cell: CellName

    def run(self, draft: Draft) -> Result:
        token = draft.state.get(KeptToken, self.kept).token
        check_on_board(draft.scene, self.cell, token.size)
        return {"token": add_copy(draft, replace(token, scene=draft.scene.id, cell=self.cell), self.kept)}


class DiscardKept(Confirmable):
    type: Literal["discard_kept"] = "discard_kept"
    kept: Reference

    def run(self, draft: Draft) -> None:
        kept = draft.state.get(KeptToken, self.kept)
        ask_first(draft, Loss.REMOVES_KEPT, name=kept.token.name)
        draft.remove(kept, draft.state.find(Character, self.kept))
