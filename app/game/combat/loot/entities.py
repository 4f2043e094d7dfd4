"""The party's stash, and who has searched whom. What lies on a cell is a `GroundItem` of the board."""

from app.engine.entities import Entity, entity
from app.engine.seats import Side
from app.rules.sheet import Item


@entity("loot.stashed_item")
class StashedItem(Entity):
    side: Side
    item: Item

    @property
    def group(self) -> str:
        return self.side.value


@entity("loot.searched_body")
class SearchedBody(Entity):
    """Under the id of a fallen character, for as long as they lie there."""

    sides: tuple[Side, ...]
    """Those that know what they carry."""
