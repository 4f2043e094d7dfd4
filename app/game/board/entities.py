"""Scenes and what stands on them. These are stored as they are: a new field needs a default."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from app.engine import limits
from app.engine.entities import Entity, Id, OnBoard, entity
from app.engine.fields import Height, LightRadius, MapSide, PropSide, Reach, Silhouette, Size, Tint
from app.engine.packing import PackedCells, PackedLevels
from app.engine.seats import Side
from app.grid.areas import Area
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.heights import Heights
from app.grid.lazy import cached_property
from app.grid.props import PropShape
from app.grid.walls import Barrier, Segment, WallKind
from app.rules.sheet import Item

TILE_CELLS = 8
"""Map art is cut into squares of this many cells a side."""


class Fog(StrEnum):
    SIGHT = "sight"
    MANUAL = "manual"


class Lighting(StrEnum):
    BRIGHT = "bright"
    DIM = "dim"
    DARK = "dark"
    PITCH = "pitch"


class Colour(StrEnum):
    SLATE = "slate"
    RED = "red"
    ORANGE = "orange"
    GREEN = "green"
    TEAL = "teal"
    BLUE = "blue"
    VIOLET = "violet"
    PINK = "pink"


class Status(StrEnum):
    SHAKEN = "shaken"
    WOUNDED = "wounded"
    PRONE = "prone"
    CROUCHED = "crouched"
    DISTRACTED = "distracted"
    VULNERABLE = "vulnerable"
    STUNNED = "stunned"
    ENTANGLED = "entangled"
    GRAPPLED = "grappled"
    POISONED = "poisoned"
    BURNING = "burning"
    BOUND = "bound"
    ASLEEP = "asleep"
    MARKED = "marked"
    DOWN = "down"


class Footing(StrEnum):
    GROUND = "ground"
    AIR = "air"
    """It falls unless it can fly."""
    HELD = "held"
    """The GM has put it up there, and it stays whatever its sheet says."""


@entity("Focus")
class ViewedScene(Entity):
    """The scene that the seat of this id chose to look at."""

    scene: Id


@dataclass(frozen=True)
class Art:
    id: Id
    """Names the tiles."""
    columns: int
    rows: int
    pixels_per_cell: int
    """Of the tiles."""
    original: Id
    """The picture as uploaded, which is kept so that its grid can be corrected."""
    original_cell: float
    original_offset: tuple[float, float]
    """Where the board's top-left corner lies in the original, in its pixels."""

    def tile_name(self, x: int, y: int) -> str:
        return f"{self.id}_{x}_{y}"


class PictureFrame(NamedTuple):
    """Where on the board a map's picture belongs, in cells."""

    left: Annotated[float, Field(ge=0, le=1)]
    top: Annotated[float, Field(ge=0, le=1)]
    columns: Annotated[float, Field(gt=0, le=limits.MAP_SIDE + 1)]
    rows: Annotated[float, Field(gt=0, le=limits.MAP_SIDE + 1)]


@entity("Scene")
class Scene(Entity):
    frees_caches: ClassVar[bool] = True

    name: str
    columns: MapSide
    rows: MapSide
    fog: Fog = Fog.SIGHT
    lighting: Lighting = Lighting.BRIGHT
    art: Art | None = None
    picture_frame: PictureFrame | None = None
    """While a map that came without its picture waits for it."""

    def holds(self, square: Square) -> bool:
        column, row = square.cell
        return 0 <= column <= self.columns - square.size and 0 <= row <= self.rows - square.size


@entity("Terrain")
class Terrain(OnBoard):
    """One for each scene, under the scene's id."""

    rock: PackedCells = frozenset()
    difficult: PackedCells = frozenset()
    heights: PackedLevels = frozenset()


@entity("Wall")
class Wall(OnBoard):
    segment: Segment
    kind: WallKind = WallKind.WALL
    open: bool = False
    locked: bool = False
    guessed: bool = False
    """Imported as a window, from a file that may have meant an open door."""
    is_object: bool = False
    """Imported as a wall, from the outline of something that may be low."""

    @cached_property
    def barrier(self) -> Barrier:
        is_door = self.kind is WallKind.DOOR
        return Barrier(self.segment, self.kind, is_door and self.open, self.id if is_door else "")


@dataclass(frozen=True)
class Senses:
    """What a token's sheet adds to its sight."""

    dark: Reach = 0
    """Cells seen clearly with no light."""
    faint: Reach = 0
    """Cells made out with no light."""
    undimmed: tuple[Lighting, ...] = ()
    """In these it sees as by day, however far."""


@dataclass(frozen=True)
class Look:
    """What a character with no token keeps for their next one. `art` is their portrait."""

    size: Size = 1
    side: Side = Side.HOSTILE
    hidden: bool = False
    colour: Colour = Colour.SLATE
    art: Id | None = None
    light: Reach = 0
    night_vision: Reach = 0
    figure: str = ""
    wounds_known: bool = False


@dataclass(frozen=True)
class SheetMarks:
    """What a token's sheet adds to its looks. The referee keeps it in step with the sheet."""

    open: bool = False
    wild_card: bool = False
    wounds: int = 0
    figure: str = ""


_LOOK_FIELDS = [field.name for field in fields(Look)]


@entity("Token")
class Token(OnBoard):
    name: str
    cell: Cell
    size: Size = 1
    side: Side = Side.HOSTILE
    owner: Id | None = None
    hidden: bool = False
    name_known: bool = True
    colour: Colour = Colour.SLATE
    art: Id | None = None
    statuses: tuple[Status, ...] = ()
    light: Reach = 0
    night_vision: Reach = 0
    """Both in cells."""
    senses: Senses = Senses()
    wanted_name: str = ""
    """While its number is provisional: the name that it is numbered from when players first see it."""
    height: Height = 0
    """Counted from 0, not from the ground. The referee keeps it at the ground's, or above that."""
    footing: Footing = Footing.GROUND
    figure: str = ""
    """If one was chosen by hand."""
    wounds_known: bool = False
    """Players see how many wounds it has and whether it is a Wild Card, even while its sheet is closed."""
    sheet_marks: SheetMarks | None = None

    @cached_property
    def square(self) -> Square:
        return Square(self.cell, self.size).at_height(self.height)

    @property
    def is_aloft(self) -> bool:
        return self.footing is not Footing.GROUND

    def height_on(self, heights: Heights, cell: Cell) -> int:
        """Were it to go there. A flyer keeps its height over lower ground."""
        ground = heights.at(cell, self.height)
        return max(ground, self.height) if self.is_aloft else ground

    def square_on(self, heights: Heights, cell: Cell) -> Square:
        return Square(cell, self.size).at_height(self.height_on(heights, cell))

    def moved_to(self, heights: Heights, cell: Cell) -> "Token":
        return replace(self, cell=cell, height=self.height_on(heights, cell))

    @property
    def look(self) -> Look:
        return Look(**{name: getattr(self, name) for name in _LOOK_FIELDS})


@entity("LastMove")
class LastMove(Entity):
    """The latest move by the seat of this id, if it showed them nothing new."""

    token: Id
    path: tuple[Cell, ...]
    scene: Id | None = None


@entity("Region")
class Region(OnBoard):
    name: str
    cells: PackedCells
    on_sight: bool = False
    revealed: bool = False
    revealed_to: tuple[Id, ...] = ()

    def is_hidden_from(self, seat: str | None) -> bool:
        return not self.revealed and seat not in self.revealed_to


@entity("Template")
class Template(OnBoard):
    author: Id
    area: Area
    source: Cell
    """Whoever sees this cell sees a burst."""
    private: bool = False


@entity("Light")
class Light(OnBoard):
    point: Point
    radius: LightRadius
    """Of its bright light."""
    dim: LightRadius = 0
    """Where its dim light ends. There is none unless that is past `radius`."""
    colour: Tint = ""

    @property
    def reach(self) -> float:
        return max(self.radius, self.dim)


@entity("power.darkness")
class Darkness(OnBoard):
    """Made by a power. No lamp or night vision gets through it."""

    area: Area
    cells: PackedCells
    penalty: int

    @property
    def is_pitch(self) -> bool:
        """Then it hides all but what is within arm's reach."""
        return self.penalty >= 6


@entity("Prop")
class Prop(OnBoard):
    name: str
    picture: Id
    silhouette: Silhouette
    aspect: Annotated[float, Field(ge=1e-4, le=1e4)]
    """Its height over its width."""
    point: Point
    size: PropSide
    angle: Annotated[int, Field(ge=0, lt=360)] = 0
    hidden: bool = False
    order: int = 0

    @cached_property
    def shape(self) -> PropShape:
        width = self.size * UNIT / max(1, self.aspect)
        across, down = max(1, round(width)), max(1, round(width * self.aspect))
        return PropShape(self.order, self.picture, self.silhouette, self.point, across, down, self.angle)


@entity("Pin")
class Pin(OnBoard):
    point: Point
    title: str
    text: str = ""
    public: bool = False


class StairsKind(StrEnum):
    STAIRS = "stairs"
    LADDER = "ladder"


@entity("Stairs")
class Stairs(OnBoard):
    """One end of a way between two scenes."""

    cell: Cell
    kind: StairsKind = StairsKind.STAIRS
    up: bool = False
    hidden: bool = False
    other_end: Id | None = None

    @property
    def square(self) -> Square:
        return Square(self.cell)


@entity("loot.ground_item")
class GroundItem(OnBoard):
    """An item that lies on a cell."""

    cell: Cell
    item: Item
    hidden: bool = False
    hider: Id | None = None
    """Who dropped it while hiding. Until they are out of hiding, it is seen only by those who see them."""


@entity("Drawing")
class Drawing(OnBoard):
    """A freehand line, or a label if it has text."""

    author: Id
    points: tuple[Point, ...]
    colour: Colour
    text: str = ""
    private: bool = False
