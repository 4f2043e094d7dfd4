"""Giving tokens their sheets, and saying who may read and edit them."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import ConfirmableCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Reference, References
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import Colour, Token
from app.game.board.losses import listed
from app.game.board.tokens import check_few_enough, send_to_scene
from app.game.characters.edit_log import record_new_sheet
from app.game.characters.editing import own_character
from app.game.characters.entities import Character
from app.game.characters.ready_sheets import give_sheet, give_stock_sheet
from app.game.characters.roster import new_character
from app.game.characters.sheets import editable
from app.grid.cells import Cell
from app.rules.belongings import with_supplies_of
from app.rules.derived import token_size
from app.rules.fighters import FIGHTERS
from app.rules.sheet import Sheet
from app.rules.words import N_, Objection, Refusal, Wording
from app.vision.knowledge import own_token, viewed_scene

PLAYERS_FIGHTERS = {name: sheet for name, sheet in FIGHTERS.items() if sheet.wild_card}


class SheetLoss(Wording):
    LOSES_SHEET = N_("This replaces the sheet of {name}. Its traits, wounds and notes are lost.")
    ADVANCES = N_("{count:# Advance|# Advances}.")
    FEATURES = N_("{count:# Edge or Hindrance|# Edges and Hindrances}.")
    GEAR = N_("{count:# piece|# pieces} of gear.")


def _ask_before_replacing(draft: Draft, ids: list[str]) -> list[str]:
    """Gives those of them that are players' own sheets."""
    owned = [one for key in ids if (one := draft.state.find(Character, key)) and one.owner]
    if owned and not draft.confirmed:
        counts = {
            SheetLoss.ADVANCES: sum(one.sheet.ledger.advances for one in owned),
            SheetLoss.FEATURES: sum(len(one.sheet.features) for one in owned),
            SheetLoss.GEAR: sum(not item.is_supply for one in owned for item in one.sheet.gear),
        }
        losses = (Refusal(loss, count=count) for loss, count in counts.items() if count)
        raise Objection(SheetLoss.LOSES_SHEET, *losses, name=listed(one.name for one in owned))
    return [one.id for one in owned]


def _listed_or_on_board(draft: Draft, key: str) -> str:
    character = own_character(draft, key)
    return character.id if character.roster else own_token(draft, key).id


class GiveSheet(ConfirmableCommand):
    """A player may choose a ready Wild Card for a token of theirs that has no sheet yet, or an unlocked one."""

    for_players = True
    type: Literal["give_sheet"] = "give_sheet"
    tokens: References
    fighter: Name = Field(description="A ready fighter's English name.")

    def run(self, draft: Draft) -> None:
        check_few_enough(self.tokens)
        ids = [_listed_or_on_board(draft, key) for key in dict.fromkeys(self.tokens)]
        for key in ids:
            if draft.state.find(Character, key):
                editable(draft, key)
            if not draft.is_gm and self.fighter not in PLAYERS_FIGHTERS:
                raise Refusal(Reason.GM_ONLY)
        replaced = _ask_before_replacing(draft, ids)
        for key in ids:
            give_stock_sheet(draft, key, self.fighter)
        for who in replaced:
            record_new_sheet(draft, who)


class ImportSheets(ConfirmableCommand):
    """Sent by the stat-block route alone, once the text is read. With no character, each makes a hidden token."""

    for_players = True
    type: Literal["import_sheets"] = "import_sheets"
    character: Reference = ""
    sheets: list[tuple[Name, Sheet]]
    to_cast: bool = False

    def run(self, draft: Draft) -> Result:
        if self.to_cast and draft.is_gm and not self.character:
            return {"characters": ",".join(new_character(draft, name, sheet).id for name, sheet in self.sheets)}
        ids = []
        for name, sheet in self.sheets:
            character = editable(draft, self.character or _new_token(draft, name, sheet))
            is_replaced = bool(_ask_before_replacing(draft, [character.id]))
            if character.roster or draft.state.find(Token, character.id):
                # A block seldom says that a player's hero is a Wild Card.
                is_wild = sheet.wild_card or bool(character.owner and character.sheet.wild_card)
                give_sheet(draft, character.id, replace(sheet, wild_card=is_wild), is_open=bool(character.owner))
            else:
                draft.put(replace(character, sheet=with_supplies_of(sheet, character.sheet)))
            if is_replaced:
                record_new_sheet(draft, character.id)
            ids.append(character.id)
        return {"characters": ",".join(ids)}


def _new_token(draft: Draft, name: str, sheet: Sheet) -> str:
    if not draft.is_gm:
        raise Refusal(Reason.GM_ONLY)
    scene, size = viewed_scene(draft), token_size(sheet)
    token = Token(
        id=draft.new_id(), scene=scene.id, name=name, cell=Cell(0, 0), size=size, hidden=True, colour=Colour.RED
    )
    draft.put(token)
    send_to_scene(draft, [token], scene, None)
    return token.id
