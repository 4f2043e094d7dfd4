"""What came in with a map, and what was left out."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from app.game.board.blueprint import Blueprint
from app.grid.walls import WallKind
from app.rules.words import N_


class ImportNotice(Enum):
    NO_PICTURE = N_("The file holds no picture, so the map is drawn from its walls.")
    OPEN_PORTALS = N_("Open portals became windows: {count}. On the Map tab you can make them open doors.")
    GAPS_CLOSED = N_("Hairline gaps between walls were closed: {count}.")
    GRID_FROM_NAME = N_("The grid was taken from the file's name.")
    GRID_FROM_LINES = N_("The grid was found from the drawn lines. If it is off, use “Align the grid” on the Map tab.")
    GRID_UNKNOWN = N_("No grid was found. Set it with “Align the grid” on the Map tab.")
    NO_WALLS = N_("A picture has no walls. Draw them with the wall tool, or switch to manual fog.")
    COLUMNS = N_("Columns were left out: {count}.")
    ROUND_ROOMS = N_("Round rooms were made square: {count}.")
    STAIRS = N_("Stairs to other levels: {count}. Link them to other scenes under “Stairs” on the Map tab.")
    STEPS = N_("Steps within the level became plain floor: {count}.")
    PORTCULLISES = N_("Portcullises became doors: {count}.")
    WATER = N_("Water became difficult ground.")
    WANDERING_MONSTERS = N_("The table of wandering monsters was left out.")
    TITLE_LINES = N_("Lines of text above the map were skipped: {count}.")
    LEGEND_LINES = N_("Lines of text below the map were skipped: {count}.")


@dataclass
class MapPicture:
    data: bytes
    columns: float
    """How many cells its width spans."""
    corner: tuple[float, float] = (0, 0)
    """Where its top-left corner lies on the board, in cells."""


@dataclass
class ParsedMap:
    blueprint: Blueprint
    notices: dict[ImportNotice, int] = field(default_factory=dict)
    """Each with the number of things that it concerns."""
    picture: MapPicture | None = None


def contents(blueprint: Blueprint) -> list[tuple[str, int]]:
    """Untranslated labels with their counts."""
    kinds = Counter(wall.kind for wall in blueprint.walls)
    counts = [
        (N_("Walls"), kinds[WallKind.WALL]),
        (N_("Doors"), kinds[WallKind.DOOR]),
        (N_("Secret doors"), kinds[WallKind.SECRET]),
        (N_("Windows"), kinds[WallKind.WINDOW]),
        (N_("Hidden rooms"), len(blueprint.rooms)),
        (N_("Notes"), len(blueprint.notes)),
        (N_("Lights"), len(blueprint.lights)),
    ]
    return [(label, count) for label, count in counts if count]
