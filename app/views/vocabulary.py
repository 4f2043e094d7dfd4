"""Names that views are written in. They hold no state, so `app.render` may have them."""

from app.table import limits
from app.table.entities import TILE_CELLS, Colour, Fog, Lighting, Role, Side, Status
from app.table.log import Event
from app.table.refusals import N_, Refusal

__all__ = ["N_", "TILE_CELLS", "Colour", "Event", "Fog", "Lighting", "Refusal", "Role", "Side", "Status", "limits"]
