"""Making, giving, placing and removing the table's own characters: the heroes and the GM's cast."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import CellName, Name, OptionalName, Reference, References
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.checks import check_on_board
from app.game.board.entities import Colour, Scene, Token
from app.game.board.losses import Loss, ask_first
from app.game.board.placing import arrival_cell, free_cell_near
from app.game.board.tokens import add_copy, check_few_enough, give_to_player, own_tokens, put_in_scene, token_for
from app.game.characters.editing import own_character
from app.game.characters.entities import Character, Roster, character_of, house_of
from app.game.characters.ready_sheets import STOCK_SHEETS
from app.game.characters.roster import check_room, look_of, new_character, set_look
from app.grid.cells import Square
from app.rules.editions.skills import suited_to
from app.rules.fighters import BLANK_EXTRA, BLANK_HERO
from app.rules.words import Refusal
from app.vision.knowledge import viewed_scene


def _listed(draft: Draft, character_id: str, *rosters: Roster) -> Character:
    character = draft.state.get(Character, character_id)
    if character.roster not in rosters:
        raise Refusal(Reason.NOT_FOUND)
    return character


class AddCharacter(Command):
    """With no token: a player's hero, or with no seat one of the cast."""

    type: Literal["add_character"] = "add_character"
    name: Name
    seat: Reference | None = None
    fighter: OptionalName = Field("", description="A ready fighter's English name. If left out, the sheet is blank.")
    extra: bool = Field(False, description="An Extra, not a Wild Card.")

    def run(self, draft: Draft) -> Result:
        if self.fighter and self.fighter not in STOCK_SHEETS:
            raise Refusal(Reason.NOT_FOUND)
        sheet = suited_to(
            STOCK_SHEETS.get(self.fighter, BLANK_EXTRA if self.extra else BLANK_HERO), house_of(draft.state)
        )
        sheet = replace(sheet, wild_card=sheet.wild_card and not self.extra)
        return {"character": new_character(draft, self.name, sheet, self.seat or None, extra=self.extra).id}


class EditCharacter(Command):
    type: Literal["edit_character"] = "edit_character"
    character: Reference
    name: Name | None = None
    name_known: bool | None = None
    colour: Colour | None = None

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        if token := draft.state.find(Token, character.id):
            token = replace(token, wanted_name="") if self.name not in (None, token.name) else token
            draft.put(self.applied_to(token, "name", "name_known", "colour"))
        else:
            look = replace(character.look, colour=self.colour or character.look.colour)
            draft.put(replace(self.applied_to(character, "name", "name_known"), look=look))


class GiveCharacters(Command):
    """They become visible, open and of the player's colour. One alone becomes a Wild Card, and a group doesn't."""

    type: Literal["give_characters"] = "give_characters"
    characters: References
    seat: Reference = Field(description="A player's seat; empty gives them back to the GM.")
    extra: bool | None = Field(None, description="True makes them allied Extras, and false Wild Cards.")

    def run(self, draft: Draft) -> None:
        characters = [own_character(draft, key) for key in dict.fromkeys(self.characters)]
        if any(one.is_on_expedition for one in characters):
            raise Refusal(Reason.NOT_FOUND)
        if self.seat:
            give_to_player(draft, characters, draft.player(self.seat), self.extra)
        else:
            draft.put(*(replace(draft.state.find(Token, one.id) or one, owner=None) for one in characters))


class PlaceCharacter(Command):
    """A hero or a Wild Card comes in person, from wherever they are. Of the cast's Extras, copies are placed."""

    type: Literal["place_character"] = "place_character"
    character: Reference
    cell: CellName | None = Field(None, description="If left out, the middle of the scene.")
    scene: Reference | None = Field(None, description="If left out, the one that the GM is looking at.")
    count: int = Field(1, ge=1, le=limits.GROUP, description="More than one places copies, around the cell.")
    hidden: bool | None = Field(None, description="For the cast. If left out, as it was kept.")

    def run(self, draft: Draft) -> Result:
        scene = draft.state.get(Scene, self.scene) if self.scene else viewed_scene(draft)
        character = own_character(draft, self.character)
        if not character.owner:
            _listed(draft, character.id, Roster.CAST)
        look = look_of(draft.state, character.id)
        if self.hidden is not None and not character.owner:
            look = replace(look, hidden=self.hidden)
        if character.owner or (character.sheet.wild_card and self.count == 1):
            set_look(draft, character.id, look)
            put_in_scene(draft, [character.id], scene, self.cell)
            return {"tokens": [character.id]}
        middle = arrival_cell(draft, scene, self.cell)
        model = replace(token_for(draft.state, character.id, scene), scene=scene.id, statuses=(), **vars(look))
        copies = []
        for _ in range(self.count):
            cell = free_cell_near(draft, scene, Square(middle, look.size))
            copies.append(add_copy(draft, replace(model, cell=cell), character.id))
        return {"tokens": [*copies]}


class RemoveCharacter(ConfirmableCommand):
    """A hero or one of the cast, with their token. Copies stay."""

    type: Literal["remove_character"] = "remove_character"
    character: Reference

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        if character.is_on_expedition:
            raise Refusal(Reason.NOT_FOUND)
        _remove(draft, character)


def _remove(draft: Draft, character: Character) -> None:
    ask_first(draft, Loss.REMOVES_CHARACTER if character.owner else Loss.REMOVES_KEPT, name=character.name)
    # Even a token's stand-in is seen to go, or the upkeep would keep it as a hero.
    draft.put(character)
    draft.remove(character, draft.state.find(Token, character.id))


class KeepTokens(Command):
    """Puts a copy of each into the cast."""

    type: Literal["keep_tokens"] = "keep_tokens"
    tokens: References

    def run(self, draft: Draft) -> Result:
        check_few_enough(self.tokens)
        tokens = own_tokens(draft, self.tokens)
        check_room(draft, Roster.CAST, len(tokens))
        kept = []
        for token in tokens:
            one = character_of(draft.state, token.id)
            copy = replace(one, id=draft.new_id(), sheet=one.sheet.rested, owner=None, watchers=(), look=token.look)
            # A provisional number would betray unseen tokens.
            draft.put(replace(copy, name=token.wanted_name or token.name, lasting=True, roster=Roster.CAST))
            kept.append(copy.id)
        return {"characters": [*kept]}


class PlaceKept(Command):
    """A copy of one of the cast, on that very cell."""

    type: Literal["place_kept"] = "place_kept"
    kept: Reference
    cell: CellName

    def run(self, draft: Draft) -> Result:
        scene = viewed_scene(draft)
        token = token_for(draft.state, _listed(draft, self.kept, Roster.CAST).id, scene)
        check_on_board(scene, self.cell, token.size)
        return {"token": add_copy(draft, replace(token, scene=scene.id, cell=self.cell, statuses=()), self.kept)}


class DiscardKept(ConfirmableCommand):
    type: Literal["discard_kept"] = "discard_kept"
    kept: Reference

    def run(self, draft: Draft) -> None:
        _remove(draft, _listed(draft, self.kept, Roster.CAST))
