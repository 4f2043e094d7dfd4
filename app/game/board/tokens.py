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
from app.engine.seats import Seat, Side
from app.engine.state import Result, State
from app.game.board.checks import check_on_board
from app.game.board.entities import Colour, Look, Scene, Status, Token, ViewedScene
from app.game.board.losses import Loss, ask_first, heroes_sheets, listed, named
from app.game.board.numbering import numbered
from app.game.board.placing import arrival_cell, free_cell_near
from app.game.characters.edit_log import edit_sheet
from app.game.characters.editing import own_character
from app.game.characters.entities import Character, character_of, house_of, sheet_statuses, with_status
from app.game.characters.ready_sheets import give_stock_sheet
from app.game.characters.roster import colour_of, hand_over, look_of, set_look
from app.grid.cells import Cell, Square
from app.rules.derived import token_size
from app.rules.words import Refusal
from app.vision.knowledge import own_token, viewed_scene
from app.vision.preparing import Preparation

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
            colour = colour_of(draft.state, owner)
        token = Token(id=draft.new_id(), scene=scene.id, name=self.name, cell=self.cell, side=side, colour=colour)
        token = replace(token, size=self.size, hidden=self.hidden, owner=owner.id if owner else None)
        token = draft.add(numbered(draft.state, token) if self.numbered else token, limits.TOKENS)
        if self.fighter:
            give_stock_sheet(draft, token.id, self.fighter)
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
    extra: bool | None = Field(None, description="With `owner`: true makes allied Extras, and false Wild Cards.")
    wounds_known: bool | None = Field(None, description="Shows its wounds and Wild Card star despite a closed sheet.")

    def run(self, draft: Draft) -> None:
        tokens = own_tokens(draft, self.tokens)
        if self.owner and (given := [one for one in tokens if one.owner != self.owner or self.extra is not None]):
            characters = [character_of(draft.state, token.id) for token in given]
            give_to_player(draft, characters, draft.player(self.owner), self.extra, as_group=len(tokens) > 1)
        edited = []
        for before in tokens:
            token = self.applied_to(
                draft.state.get(Token, before.id),
                "name",
                "size",
                "hidden",
                "name_known",
                "colour",
                "light",
                "night_vision",
                "wounds_known",
            )
            if self.side and self.side is not before.side:
                token = replace(token, side=self.side)
            if token.name != before.name:
                token = replace(token, wanted_name="")
            if self.owner == "":
                token = replace(token, owner=None)
            check_on_board(draft.state.get(Scene, token.scene), token.cell, token.size)
            edited.append(token)
        draft.put(*edited)


def give_to_player(
    draft: Draft, characters: list[Character], player: Seat, extra: bool | None, *, as_group: bool = False
) -> None:
    """Unless the GM says which they are, only one alone, who had no player, becomes a Wild Card."""
    check_few_enough([one.id for one in characters])
    for one in characters:
        is_new_hero = not (one.owner or one.is_on_expedition or as_group or len(characters) > 1)
        hand_over(draft, one.id, player, wild_card=(is_new_hero or None) if extra is None else not extra)


class SetStatus(Command):
    for_players = True
    type: Literal["set_status"] = "set_status"
    tokens: References
    status: Status
    on: bool = True

    def run(self, draft: Draft) -> None:
        check_few_enough(self.tokens)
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
        _set_art(draft, self.tokens, None)


class SetTokenArt(Command):
    """Sent by the upload route alone, once the picture is stored."""

    for_players = True
    type: Literal["set_token_art"] = "set_token_art"
    tokens: References
    picture: str

    def run(self, draft: Draft) -> None:
        _set_art(draft, self.tokens, self.picture)


def _set_art(draft: Draft, ids: list[str], picture: str | None) -> None:
    """A token's picture is its character's portrait, so a character with no token may be named too."""
    check_few_enough(ids)
    for key in ids:
        set_look(draft, own_character(draft, key).id, replace(look_of(draft.state, key), art=picture))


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
        check_few_enough(self.tokens)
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
        check_few_enough(self.tokens)
        send_to_scene(draft, own_tokens(draft, self.tokens), scene, self.cell)


def send_to_scene(draft: Draft, tokens: Iterable[Token], scene: Scene, cell: Cell | None) -> None:
    cell = arrival_cell(draft, scene, cell)
    for token in tokens:
        draft.remove(draft.state.find(Token, token.id))
        spot = free_cell_near(draft, scene, Square(cell, token.size))
        draft.add(replace(token, scene=scene.id, cell=spot), limits.TOKENS)
        if token.owner:
            draft.put(ViewedScene(id=token.owner, scene=scene.id))


def token_for(state: State, character_id: str, scene: Scene) -> Token:
    """The character's token, or else a new one for this scene, which has yet to be given its cell."""
    if token := state.find(Token, character_id):
        return token
    one = state.get(Character, character_id)
    player = state.find(Seat, one.owner)
    look = replace(one.look, side=player.side, hidden=False) if player else one.look
    look = replace(look, size=max(look.size, token_size(one.sheet)))
    return Token(
        id=one.id,
        scene=scene.id,
        name=one.name,
        cell=Cell(0, 0),
        owner=one.owner,
        name_known=one.name_known,
        **vars(look),
    )


def put_in_scene(draft: Draft, character_ids: Iterable[str], scene: Scene, cell: Cell | None = None) -> None:
    """Moves each character's token there, or makes one. A player's character opens the scene to them."""
    tokens = [token_for(draft.state, key, scene) for key in character_ids]
    send_to_scene(draft, tokens, scene, cell)
    if any(token.owner for token in tokens):
        draft.remove(draft.state.find(Preparation, scene.id))


def check_few_enough(ids: list[str]) -> None:
    """For work that takes a millisecond or more for each token, while the whole table waits."""
    if len(set(ids)) > limits.TOKENS_AT_ONCE:
        raise Refusal(Reason.TOO_MANY_AT_ONCE, limit=limits.TOKENS_AT_ONCE)


def own_tokens(draft: Draft, ids: list[str]) -> list[Token]:
    return [own_token(draft, token_id) for token_id in dict.fromkeys(ids)]


def copy_sheet(draft: Draft, source: str, copy: str) -> None:
    if character := draft.state.find(Character, source):
        unlisted = replace(character, lasting=False, roster=None, watchers=(), look=Look())
        draft.put(replace(unlisted, id=copy, owner=None, sheet=character.sheet.rested))


def add_copy(draft: Draft, token: Token, sheet_of: str) -> str:
    copy = numbered(draft.state, replace(token, id=draft.new_id()))
    copy_sheet(draft, sheet_of, draft.add(copy, limits.TOKENS).id)
    return copy.id
