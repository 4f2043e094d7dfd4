"""Pasted stat blocks, and the summary of what came of them."""

import asyncio
from html import unescape

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine.fields import Reference
from app.formats.statblock import StatBlock, read_stat_block, read_stat_blocks
from app.formats.statblock.summary import Adjustment
from app.game.board.token_sheets import ImportSheets
from app.game.characters.entities import house_of
from app.render.environment import explain, macro, term
from app.render.language import translate
from app.rules.powers.parts import Power
from app.rules.sheet import Feature, Item
from app.rules.words import N_, Objection
from app.web.access import CurrentVisit
from app.web.forms import fields_of

router = APIRouter()


class Pasted(BaseModel):
    text: str
    character: Reference = Field(
        "", description="Whose sheet it becomes. If left out, each block makes a hidden token."
    )
    to_cast: bool = Field(False, description="With no `character`: they join the cast, and get no token.")
    confirmed: bool = Field(True, description="False asks first, if a player's sheet would be replaced.")


class CharacterOut(BaseModel):
    id: str
    name: str
    not_understood: tuple[str, ...]
    played: tuple[str, ...] = Field((), description="Edges, Hindrances, abilities, powers and gear that take effect.")
    only_notes: tuple[str, ...] = Field((), description="Those that are on the sheet, but are left to the GM.")
    notices: tuple[str, ...] = Field((), description="What was renamed, assumed or left out.")


class PageSummary(CharacterOut):
    """With what only a page shows."""

    known_notes: tuple[str, ...] = Field(exclude=True)
    """`only_notes`, less what is under `not_understood` too."""
    money: tuple[str, ...] = Field(exclude=True)


def _label(language: str, thing: Feature | Power | Item) -> str:
    if isinstance(thing, Feature):
        return unescape(str(macro(language, "characters/features.title")(thing)))
    return term(language, thing.name)


def _notice(language: str, adjustment: Adjustment) -> str:
    now = ", ".join(term(language, one) for one in adjustment.now).replace("-", "−")
    return translate(language, adjustment.wording.value, {"was": term(language, adjustment.was), "now": now})


def summary_of(language: str, key: str, name: str, block: StatBlock) -> CharacterOut:
    is_played = {_label(language, one.thing): one.is_played for one in block.listed}
    notes = (_label(language, one.thing) for one in block.listed if not (one.is_played or one.is_unread))
    counted = macro(language, "characters/items.counted")
    return PageSummary(
        id=key,
        name=name,
        not_understood=block.not_understood,
        played=tuple(label for label, plays in is_played.items() if plays),
        only_notes=tuple(label for label, plays in is_played.items() if not plays),
        notices=tuple(_notice(language, adjustment) for adjustment in block.adjustments),
        known_notes=tuple(dict.fromkeys(notes)),
        money=tuple(unescape(str(counted(one.name, one.kind, one.count))) for one in block.sheet.gear if one.is_money),
    )


@router.post("/api/stat-blocks")
async def import_stat_blocks(visit: CurrentVisit, pasted: Pasted) -> list[CharacterOut]:
    visit.check_may_act(as_gm=not pasted.character)
    house = house_of(visit.state)

    def read() -> tuple[StatBlock, ...]:
        return (read_stat_block(pasted.text, house),) if pasted.character else read_stat_blocks(pasted.text, house)

    blocks = await asyncio.to_thread(read)
    names = [block.name or translate(visit.language, N_("Monster")) for block in blocks]
    sheets = list(zip(names, (block.sheet for block in blocks), strict=True))
    result = await visit.submit(
        ImportSheets(character=pasted.character, sheets=sheets, to_cast=pasted.to_cast, confirmed=pasted.confirmed)
    )
    ids = str(result["characters"]).split(",")
    return [summary_of(visit.language, *each) for each in zip(ids, names, blocks, strict=True)]


@router.post("/ui/stat-blocks", include_in_schema=False, response_class=HTMLResponse)
async def paste_stat_blocks(request: Request, visit: CurrentVisit) -> HTMLResponse:
    pasted = Pasted.model_validate({"confirmed": False, **await fields_of(request)})
    try:
        characters = await import_stat_blocks(visit, pasted)
    except Objection as objection:
        question = macro(visit.language, "characters/sheet_forms.paste_anyway")(
            explain(visit.language, objection), pasted
        )
        return HTMLResponse(question, headers={"x-result": "null"})
    return HTMLResponse(
        macro(visit.language, "characters/pasted.summary")(characters, not (pasted.character or pasted.to_cast))
    )
