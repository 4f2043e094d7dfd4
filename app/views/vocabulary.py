"""Names that views are written in. They hold no state, so `app.render` may have them."""

from app.engine import limits
from app.engine.log import Event
from app.engine.seats import Role, Side
from app.game.board.entities import TILE_CELLS, Colour, Fog, Lighting, StairsKind, Status
from app.game.characters.ready_sheets import STOCK_SHEETS
from app.game.combat.entities import Action
from app.rules.words import N_, Refusal

__all__ = [
    "N_",
    "STOCK_SHEETS",
    "TILE_CELLS",
    "Action",
    "Colour",
    "Event",
    "Fog",
    "Lighting",
    "Refusal",
    "Role",
    "Side",
    "StairsKind",
    "Status",
    "limits",
]
