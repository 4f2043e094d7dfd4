"""Placing, editing, copying and removing tokens."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import CellName, Name, OptionalName, Reach, Reference, References, Size
from app.engine.refusals import Reason
from app.engine.seats import Role, Side
from app.engine.state import Result
from app.game.board.checks import check_on_board
from app.game.board.entities import Colour, Scene, Status, Token, ViewedScene
from app.game.board.losses import Loss, ask_first, heroes_sheets, listed, named
from app.game.board.numbering import numbered
from app.game.board.placing import arrival_cell, free_cell_near
from app.game.characters.edit_log import edit_sheet
from app.game.characters.entities import Character, house_of, sheet_statuses, with_status
from app.game.characters.ready_sheets import give_stock_sheet
from app.grid.cells import Cell, Square
from app.rules.words import Refusal
from app.vision.knowledge import own_token, viewed_scene

_PLAYER_COLOURS = (Colour.BLUE, Colour.GREEN, Colour.VIOLET, Colour.TEAL, Colour.ORANGE, Colour.PINK)
_Shift = Annotated[int, Field(ge=-limits.MAP_SIDE, le=limits.MAP_SIDE)]


class AddToken(Command):
    type: Literal["add_token"] = "add_token"
    name: Name
    cell: CellName
    seat: Reference | None = None
    hidden: bool = False
    size: Size = 1
    side: Side | None = None
    fighter: OptionalName = Field("", description="A ready fighter's English name, whose sheet it gets.")
    numbered: bool = Field(False, description="If the name is taken in this scene, add a number to it.")

    def run(self, draft: Draft) -> Result:
        scene = viewed_scene(draft)
        check_on_board(scene, self.cell, self.size)
        owner = draft.player(self.seat) if self.seat else None
        side = self.side or (owner.side if owner else Side.HOSTILE)
        colour = Colour.RED if side is Side.HOSTILE else Colour.SLATE
        if owner:
            # By seat, not by the colours in use, which would betray hidden tokens.
            colour = _PLAYER_COLOURS[draft.state.seats(Role.PLAYER).index(owner) % len(_PLAYER_COLOURS)]
        token = Token(id=draft.new_id(), scene=scene.id, name=self.name, cell=self.cell, side=side, colour=colour)
        token = replace(token, size=self.size, hidden=self.hidden, owner=owner.id if owner else None)
        token = draft.add(numbered(draft.state, token) if self.numbered else token, limits.TOKENS)
        if self.fighter:
            give_stock_sheet(draft, token, self.fighter)
        return {"token": token.id}


class EditTokens(Command):
    type: Literal["edit_tokens"] = "edit_tokens"
    tokens: References
    name: Name | None = None
    size: Size | None = None
    side: Side | None = None
    owner: Reference | None = Field(None, description="A player's seat; empty gives the token back to the GM.")
    hidden: bool | None = None
    name_known: bool | None = None
    colour: Colour | None = None
    light: Reach | None = None
    night_vision: Reach | None = None

    def run(self, draft: Draft) -> None:
        edited = []
        for before in own_tokens(draft, self.tokens):
            token = self.applied_to(
                before, "name", "size", "side", "hidden", "name_known", "colour", "light", "night_vision"
            )
            if token.name != before.name:
                token = replace(token, wanted_name="")
            if self.owner is not None and (self.owner or None) != before.owner:
                token = replace(token, owner=self.owner or None)
                if self.owner:
                    owner = draft.player(self.owner)
                    token = replace(token, side=owner.side if token.side is before.side else token.side)
            check_on_board(draft.state.get(Scene, token.scene), token.cell, token.size)
            edited.append(token)
        draft.put(*edited)


class SetStatus(Command):
    for_players = True
    type: Literal["set_status"] = "set_status"
    tokens: References
    status: Status
    on: bool = True

    def run(self, draft: Draft) -> None:
        house = house_of(draft.state)
        for token in own_tokens(draft, self.tokens):
            character = draft.state.find(Character, token.id)
            if character and self.status in sheet_statuses(house, character.sheet):
                if draft.state.settings.referee and not (draft.is_gm or character.unlocked):
                    raise Refusal(Reason.MARK_FROM_SHEET)
                edit_sheet(draft, token.id, with_status(character.sheet, self.status, self.on, house))
            else:
                marks = (mark for mark in Status if (self.on if mark is self.status else mark in token.statuses))
                draft.put(replace(token, statuses=tuple(marks)))


class ClearTokenArt(Command):
    for_players = True
    type: Literal["clear_token_art"] = "clear_token_art"
    tokens: References

    def run(self, draft: Draft) -> None:
        draft.put(*(replace(token, art=None) for token in own_tokens(draft, self.tokens)))


class SetTokenArt(Command):
    """Sent by the upload route alone, once the picture is stored."""

    for_players = True
    type: Literal["set_token_art"] = "set_token_art"
    tokens: References
    picture: str

    def run(self, draft: Draft) -> None:
        draft.put(*(replace(token, art=self.picture) for token in own_tokens(draft, self.tokens)))


class RemoveTokens(ConfirmableCommand):
    type: Literal["remove_tokens"] = "remove_tokens"
    tokens: References

    def run(self, draft: Draft) -> None:
        tokens = own_tokens(draft, self.tokens)
        sheets = {character.id: character.name for character in heroes_sheets(draft.state, tokens)}
        if heroes := listed(token.name for token in tokens if token.owner or token.id in sheets):
            ask_first(draft, Loss.REMOVES_HEROES, named(Loss.SHEETS, sheets.values()), names=heroes)
        draft.remove(*tokens)


class ShiftTokens(Command):
    """Puts a group down elsewhere, in formation."""

    type: Literal["shift_tokens"] = "shift_tokens"
    tokens: References
    columns: _Shift
    rows: _Shift

    def run(self, draft: Draft) -> None:
        shifted = [
            replace(token, cell=token.cell.shifted(self.columns, self.rows)) for token in own_tokens(draft, self.tokens)
        ]
        for token in shifted:
            check_on_board(draft.state.get(Scene, token.scene), token.cell, token.size)
        draft.put(*shifted)


class DuplicateTokens(Command):
    type: Literal["duplicate_tokens"] = "duplicate_tokens"
    tokens: References

    def run(self, draft: Draft) -> Result:
        copies = []
        for token in own_tokens(draft, self.tokens):
            cell = free_cell_near(draft, draft.state.get(Scene, token.scene), token.square)
            copies.append(add_copy(draft, replace(token, cell=cell), token.id))
        return {"tokens": [*copies]}


class SendTokens(Command):
    """To another scene, on the floor around `cell` or in its middle. Their players follow."""

    type: Literal["send_tokens"] = "send_tokens"
    tokens: References
    scene: Reference | None = Field(None, description="If left out, the one that the GM is looking at.")
    cell: CellName | None = None

    def run(self, draft: Draft) -> None:
        scene = draft.state.get(Scene, self.scene) if self.scene else viewed_scene(draft)
        send_to_scene(draft, own_tokens(draft, self.tokens), scene, self.cell)


def send_to_scene(draft: Draft, tokens: Iterable[Token], scene: Scene, cell: Cell | None) -> None:
    cell = arrival_cell(draft, scene, cell)
    for token in tokens:
        draft.remove(token)
        spot = free_cell_near(draft, scene, Square(cell, token.size))
        draft.add(replace(token, scene=scene.id, cell=spot), limits.TOKENS)
        if token.owner:
            draft.put(ViewedScene(id=token.owner, scene=scene.id))


def own_tokens(draft: Draft, ids: list[str]) -> list[Token]:
    return [own_token(draft, token_id) for token_id in dict.fromkeys(ids)]


def copy_sheet(draft: Draft, source: str, copy: str) -> None:
    if character := draft.state.find(Character, source):
        draft.put(replace(character, id=copy, owner=None, lasting=False, sheet=character.sheet.rested))


def add_copy(draft: Draft, token: Token, sheet_of: str) -> str:
    copy = numbered(draft.state, replace(token, id=draft.new_id()))
    copy_sheet(draft, sheet_of, draft.add(copy, limits.TOKENS).id)
    return copy.id
