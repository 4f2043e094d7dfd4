"""Odds, house rules, sheets, target cards and stat blocks."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.fields import Reference
from app.formats.statblock import StatBlock, read_stat_block, read_stat_blocks
from app.game.board.token_sheets import ImportSheets
from app.game.characters.entities import house_of
from app.render.environment import explain, macro
from app.render.language import translate
from app.rules.dice import TARGET, dice_rules
from app.rules.notation import LARGEST_NUMBER, parse_roll
from app.rules.odds import odds_of
from app.rules.words import N_, Objection, Refusal
from app.views.characters.sheets import sheet_view
from app.views.characters.table_rules import rules_in_force
from app.views.combat.casting_card import POWER_KEY, casting_card
from app.views.combat.targets import target_card
from app.web.access import CurrentVisit
from app.web.forms import fields_of

router = APIRouter()


class OddsOut(BaseModel):
    success: float
    with_raise: float = Field(serialization_alias="raise")


class Pasted(BaseModel):
    text: str
    character: Reference = Field(
        "", description="Whose sheet it becomes. If left out, each block makes a hidden token."
    )
    confirmed: bool = Field(True, description="False asks first, if a player's sheet would be replaced.")


class CharacterOut(BaseModel):
    id: str
    name: str
    not_understood: tuple[str, ...]


@router.get("/api/odds")
def get_odds(
    visit: CurrentVisit, roll: str, target: Annotated[int | None, Query(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] = None
) -> OddsOut:
    """Exact, under the table's rules. The target is 4 unless it is given here or in the roll."""
    # An unescaped plus sign in an address arrives as a space.
    formula, typed_target = parse_roll(roll if "+" in roll else re.sub(r"(?<=[\d!]) (?=\w)(?![tт])", "+", roll))
    number = next(number for number in (target, typed_target, TARGET) if number is not None)
    return OddsOut(**odds_of(formula, number, dice_rules(house_of(visit.state)))._asdict())


@router.post("/api/stat-blocks")
async def import_stat_blocks(visit: CurrentVisit, pasted: Pasted) -> list[CharacterOut]:
    visit.check_may_act(as_gm=not pasted.character)
    house = house_of(visit.state)

    def read() -> tuple[StatBlock, ...]:
        return (read_stat_block(pasted.text, house),) if pasted.character else read_stat_blocks(pasted.text, house)

    blocks = await asyncio.to_thread(read)
    names = [block.name[: limits.NAME_LENGTH] or translate(visit.language, N_("Monster")) for block in blocks]
    sheets = list(zip(names, (block.sheet for block in blocks), strict=True))
    result = await visit.submit(ImportSheets(character=pasted.character, sheets=sheets, confirmed=pasted.confirmed))
    ids = str(result["characters"]).split(",")
    return [
        CharacterOut(id=key, name=name, not_understood=block.not_understood)
        for key, name, block in zip(ids, names, blocks, strict=True)
    ]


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
    return HTMLResponse(macro(visit.language, "characters/sheet.pasted")(characters, not pasted.character))


@router.get("/ui/house-rules", include_in_schema=False, response_class=HTMLResponse)
def show_house_rules(visit: CurrentVisit) -> str:
    return macro(visit.language, "characters/house_rules.reading")(*rules_in_force(visit.state))


@router.get("/ui/sheet", include_in_schema=False, response_class=HTMLResponse)
def show_sheet(visit: CurrentVisit, of: str = "") -> str:
    view = sheet_view(visit.state, visit.seat, of)
    return macro(visit.language, "characters/sheet.sheet" if view else "characters/sheet.absent")(
        view or bool(of), visit.seat.role
    )


@router.get("/ui/target", include_in_schema=False, response_class=HTMLResponse)
def show_target(request: Request, visit: CurrentVisit) -> str:
    """Empty once the attacker or the target is gone."""
    query = request.query_params
    fields = {name: ",".join(query.getlist(name)) for name in query}
    try:
        if fields.get("how", "").startswith(POWER_KEY):
            casting = casting_card(visit.state, visit.seat, fields)
            return macro(visit.language, "combat/casting.card")(casting, visit.seat.role)
        card = target_card(visit.state, visit.seat, {name: value for name, value in fields.items() if value})
    except Refusal:
        return ""
    return macro(visit.language, "combat/target.card")(card, visit.seat.role)
