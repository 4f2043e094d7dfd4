"""A map that is not yet a scene: what every importer produces."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from app.engine import limits
from app.engine.entities import Entity
from app.engine.fields import Tint
from app.engine.refusals import Reason
from app.game.board.entities import Art, Light, PictureFrame, Pin, Region, Scene, Stairs, Terrain, Wall
from app.grid.cells import UNIT, Cell, Cells, Point
from app.grid.walls import Segment, WallKind
from app.rules.words import Refusal

_TINT: TypeAdapter[str] = TypeAdapter(Tint)


class WallPlan(NamedTuple):
    segment: Segment
    kind: WallKind = WallKind.WALL
    locked: bool = False
    guessed: bool = False
    open: bool = False
    is_object: bool = False


class RoomPlan(NamedTuple):
    name: str
    cells: Cells


class NotePlan(NamedTuple):
    point: Point
    title: str
    text: str


class LightPlan(NamedTuple):
    point: Point
    radius: float
    dim: float = 0
    colour: str = ""


def light_colour(written: object) -> str:
    """From `aarrggbb`, `#rrggbb` or `#rgb`. Anything else is plain light."""
    try:
        return _TINT.validate_python(written[2:] if isinstance(written, str) and len(written) == 8 else written)
    except ValidationError:
        return ""


class StairsPlan(NamedTuple):
    cell: Cell
    up: bool


@dataclass
class Blueprint:
    columns: int = 30
    rows: int = 20
    title: str = ""
    rock: Cells = frozenset()
    difficult: Cells = frozenset()
    walls: list[WallPlan] = field(default_factory=list)
    rooms: list[RoomPlan] = field(default_factory=list)
    notes: list[NotePlan] = field(default_factory=list)
    lights: list[LightPlan] = field(default_factory=list)
    art: Art | None = None
    stairs: list[StairsPlan] = field(default_factory=list)
    picture_frame: PictureFrame | None = None

    def built(self, scene: str, name: str, new_id: Callable[[], str]) -> list[Entity]:
        return [
            Scene(
                id=scene,
                name=name,
                columns=self.columns,
                rows=self.rows,
                art=self.art,
                picture_frame=self.picture_frame,
            ),
            Terrain(id=scene, scene=scene, rock=self.rock, difficult=self.difficult),
            *(Wall(id=new_id(), scene=scene, **wall._asdict()) for wall in self.walls),
            *(Region(id=new_id(), scene=scene, on_sight=True, **room._asdict()) for room in self.rooms),
            *(Pin(id=new_id(), scene=scene, **note._asdict()) for note in self.notes),
            *(Light(id=new_id(), scene=scene, **LightPlan(*light)._asdict()) for light in self.lights),
            *(Stairs(id=new_id(), scene=scene, **stairs._asdict()) for stairs in self.stairs),
        ]


def check_size(columns: int, rows: int) -> None:
    if not (0 < columns <= limits.MAP_SIDE and 0 < rows <= limits.MAP_SIDE):
        raise Refusal(Reason.MAP_TOO_BIG, columns=columns, rows=rows, limit=limits.MAP_SIDE)


def check_walls(segments: Iterable[Segment]) -> None:
    lengths = [segment.length for segment in segments]
    if len(lengths) > limits.WALLS or sum(lengths) > limits.WALL_CELLS * UNIT:
        raise Refusal(Reason.TOO_MANY_WALLS, limit=limits.WALLS, length=limits.WALL_CELLS)
