"""Odds, house rules, sheets and target cards."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.game.characters.entities import house_of
from app.render.environment import macro
from app.rules.dice import TARGET, dice_rules
from app.rules.notation import LARGEST_NUMBER, parse_roll
from app.rules.odds import odds_of
from app.rules.words import Refusal
from app.views.characters.advances import offers_view
from app.views.characters.invitation import invitation_for
from app.views.characters.sheets import sheet_view
from app.views.characters.table_rules import rules_in_force
from app.views.combat.casting_card import POWER_KEY, casting_card
from app.views.combat.targets import target_card
from app.web.access import CurrentVisit

router = APIRouter()


class OddsOut(BaseModel):
    success: float
    with_raise: float = Field(serialization_alias="raise")


@router.get("/api/odds")
def get_odds(
    visit: CurrentVisit, roll: str, target: Annotated[int | None, Query(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] = None
) -> OddsOut:
    """Exact, under the table's rules. The target is 4 unless it is given here or in the roll."""
    # An unescaped plus sign in an address arrives as a space.
    formula, typed_target = parse_roll(roll if "+" in roll else re.sub(r"(?<=[\d!]) (?=\w)(?![tт])", "+", roll))
    number = next(number for number in (target, typed_target, TARGET) if number is not None)
    return OddsOut(**odds_of(formula, number, dice_rules(house_of(visit.state)))._asdict())


@router.get("/ui/house-rules", include_in_schema=False, response_class=HTMLResponse)
def show_house_rules(visit: CurrentVisit) -> str:
    return macro(visit.language, "characters/house_rules.reading")(*rules_in_force(visit.state))


@router.get("/ui/sheet", include_in_schema=False, response_class=HTMLResponse)
def show_sheet(visit: CurrentVisit, of: str = "", offers: bool = False) -> str:
    view = sheet_view(visit.state, visit.seat, of)
    if view is None:
        invited = invitation_for(visit.state, visit.seat)
        return macro(visit.language, "characters/sheet.absent")(bool(of), visit.seat.role, invited)
    listed = offers_view(visit.state, visit.seat, view) if offers else None
    return macro(visit.language, "characters/sheet.sheet")(view, visit.seat.role, visit.reader.place, offers=listed)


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
