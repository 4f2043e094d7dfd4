"""Characters on their way in, waiting for the GM, and on their way out, to another table."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.entities import Character, character_of
from app.game.characters.offers import waiting_offers
from app.game.characters.portable import portable
from app.rules.sheet import Ledger, Sheet
from app.views.characters.sheets import sheet_view


class OfferView(NamedTuple):
    id: str
    name: str
    player: str
    may_decide: bool
    is_extra: bool
    """For the GM alone, who may have changed the sheet."""


def offer_views(state: State, seat: Seat) -> tuple[OfferView, ...]:
    is_gm = seat.role is Role.GM
    return tuple(
        OfferView(
            offer.id,
            offer.name,
            state.get(Seat, offer.seat).name,
            is_gm,
            is_gm and not state.get(Character, offer.id).sheet.wild_card,
        )
        for offer in waiting_offers(state, seat)
    )


def sheet_to_export(state: State, seat: Seat, character_id: str) -> tuple[str | None, Sheet] | None:
    """Its name and sheet as far as the seat reads them. None unless the seat may read the sheet."""
    if (view := sheet_view(state, seat, character_id)) is None:
        return None
    sheet = portable(character_of(state, character_id).sheet)
    return view.name, replace(sheet, notes=view.sheet.notes, ledger=view.sheet.ledger or Ledger())
