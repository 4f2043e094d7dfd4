"""Names that views are written in. They hold no state, so `app.render` may have them."""

from app.table import limits
from app.table.entities import TILE_CELLS, Colour, Fog, Lighting, Role, Side, Status
from app.table.fights import Action
from app.table.log import Event
from app.table.refusals import N_, Refusal
from app.table.stock import STOCK_SHEETS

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
    "Status",
    "limits",
]
