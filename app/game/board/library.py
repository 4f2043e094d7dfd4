"""Tokens that the GM keeps, to place again in any scene."""

from dataclasses import replace
from typing import Literal

from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import CellName, Reference, References
from app.engine.state import Result
from app.game.board.checks import check_on_board
from app.game.board.entities import KeptToken
from app.game.board.losses import Loss, ask_first
from app.game.board.tokens import add_copy, copy_sheet, own_tokens
from app.game.characters.entities import Character
from app.vision.knowledge import viewed_scene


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
        check_on_board(viewed_scene(draft), self.cell, token.size)
        return {"token": add_copy(draft, replace(token, scene=viewed_scene(draft).id, cell=self.cell), self.kept)}


class DiscardKept(ConfirmableCommand):
    type: Literal["discard_kept"] = "discard_kept"
    kept: Reference

    def run(self, draft: Draft) -> None:
        kept = draft.state.get(KeptToken, self.kept)
        ask_first(draft, Loss.REMOVES_KEPT, name=kept.token.name)
        draft.remove(kept, draft.state.find(Character, self.kept))
