"""What came in with a map, and what was left out."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from app.game.board.blueprint import Blueprint
from app.grid.walls import WallKind
from app.rules.words import N_


class ImportNotice(Enum):
    NO_PICTURE = N_("The file holds no picture, so the map is drawn from its walls. You can add one on the Map tab.")
    PICTURE_ADDED = N_("The picture was fitted to this scene's walls. If it was meant for a new scene, undo this.")
    PICTURE_UNUSED = N_("The second file was left out: this map takes no separate picture.")
    OBJECTS = N_("Objects became walls. On the Map tab you can make them low walls, or leave them out.")
    LIMITED_WALLS = N_(
        "{count:# terrain wall now blocks|# terrain walls now block} sight. In Foundry, you can see past the first one."
    )
    ONE_WAY_WALLS = N_("{count:# one-way wall now works|# one-way walls now work} from both sides.")
    UNLIT_LIGHTS = N_(
        "{count:# light that was off or cast darkness was|# lights that were off or cast darkness were} left out."
    )
    TOKENS_AND_TILES = N_("{count:# Foundry token or tile was|# Foundry tokens and tiles were} left out.")
    LEVELS_MERGED = N_("The scene has {count} levels. The walls of them all are on this one map.")
    OPEN_PORTALS = N_(
        "{count:# opening became a window|# openings became windows}. On the Map tab you can choose open doors instead."
    )
    GAPS_CLOSED = N_("{count:# hairline gap between walls was|# hairline gaps between walls were} closed.")
    GRID_FROM_NAME = N_("The grid was taken from the file's name.")
    GRID_FROM_LINES = N_("The grid was found from the drawn lines. If it is off, use “Align the grid” on the Map tab.")
    GRID_UNKNOWN = N_("No grid was found. Set it with “Align the grid” on the Map tab.")
    NO_WALLS = N_("A picture has no walls. Draw them with the wall tool, or switch to manual fog.")
    STAIRS = N_(
        "{count:# staircase leads to another level. Link it|# staircases lead to other levels. Link them} "
        "under “Stairs” on the Map tab."
    )
    STEPS = N_("{count:# flight|# flights} of steps within the level became plain floor.")
    PORTCULLISES = N_("{count:# portcullis became a door|# portcullises became doors}.")
    WATER = N_("Water became difficult ground.")
    WANDERING_MONSTERS = N_("The table of wandering monsters was left out.")
    TITLE_LINES = N_("{count:# line of text above the map was|# lines of text above the map were} skipped.")
    LEGEND_LINES = N_("{count:# line of text below the map was|# lines of text below the map were} skipped.")


@dataclass
class ParsedMap:
    blueprint: Blueprint
    notices: dict[ImportNotice, int] = field(default_factory=dict)
    """Each with the number of things that it concerns."""
    picture: bytes | None = None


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
