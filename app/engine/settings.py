"""A table's own settings."""

from typing import Literal

from app.engine.entities import Entity, Id, entity
from app.engine.seats import Side

WeightUnit = Literal["", "kg", "lb"]


@entity("Settings")
class Settings(Entity):
    id: Id = "table"
    name: str
    scene: Id
    """Where play goes on: what a player with no token is shown."""
    paused: bool = False
    shared_sight: bool = True
    look_from_centre: bool = False
    bursts_on_centres: bool = False
    take_backs: bool = False
    referee: bool = True
    weight_unit: WeightUnit = ""
    """Blank leaves it to the rules and the reader's language."""
    spectators_side: Side | None = None
    spectator_delay: int = 0
    """In rounds."""
    delayed_since: int = 0
    """The change at which the delay last took hold in the middle of a fight. Spectators are never behind it."""
