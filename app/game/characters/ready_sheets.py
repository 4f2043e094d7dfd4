"""Sheets that are ready to hand out."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.game.board.entities import Scene, Token
from app.game.characters.entities import character_of, house_of
from app.rules import derived
from app.rules.belongings import with_supplies_of
from app.rules.editions.skills import suited_to
from app.rules.fighters import BLANK_EXTRA, BLANK_HERO, FIGHTERS
from app.rules.sheet import Sheet
from app.rules.words import T_, Refusal

STOCK_SHEETS = {**FIGHTERS, T_("Blank Wild Card"): BLANK_HERO, T_("Blank Extra"): BLANK_EXTRA}


def give_sheet(draft: Draft, character_id: str, sheet: Sheet, *, is_open: bool) -> None:
    character = character_of(draft.state, character_id)
    fresh = derived.starting_bennies(sheet, house_of(draft.state), of_gm=not character.owner)
    sheet = replace(sheet, bennies=sheet.bennies or fresh)
    draft.put(replace(character, sheet=with_supplies_of(sheet, character.sheet), open=is_open))
    if token := draft.state.find(Token, character_id):
        grown = replace(token, size=derived.token_size(sheet))
        if grown.size > token.size and draft.state.get(Scene, token.scene).holds(grown.square):
            draft.put(grown)


def give_stock_sheet(draft: Draft, character_id: str, fighter: str) -> None:
    """Anyone can look a ready fighter up, so its sheet starts open, unless it is the GM's blank to fill in."""
    if fighter not in STOCK_SHEETS:
        raise Refusal(Reason.NOT_FOUND)
    sheet = suited_to(STOCK_SHEETS[fighter], house_of(draft.state))
    is_open = fighter in FIGHTERS or bool(character_of(draft.state, character_id).owner)
    give_sheet(draft, character_id, sheet, is_open=is_open)
