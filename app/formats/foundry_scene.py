"""A Foundry scene's JSON, from any version. It only names its picture, and that address is never read."""

from functools import cached_property
from math import ceil, floor
from typing import Annotated

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, Field

from app.engine import limits
from app.engine.refusals import Reason
from app.formats.gaps import close_gaps, ties_across_margin
from app.formats.summary import ImportNotice, ParsedMap
from app.game.board.blueprint import Blueprint, LightPlan, NotePlan, WallPlan, check_size, check_walls, light_colour
from app.game.board.entities import PictureFrame
from app.grid.cells import Point
from app.grid.walls import Segment, WallKind
from app.rules.words import N_, Refusal, Wording

_GRIDLESS, _SQUARE = 0, 1
_DOOR, _SECRET_DOOR = 1, 2
_OPEN, _LOCKED = 1, 2
_LIMITED = (2, 10)
"""Blocks sight at the second crossing: until Foundry 0.8, and since."""
_SEEN_THROUGH = (0, 30, 40)
_FARTHEST_CELLS = 10_000
_NOTE_MARK = "?"

_Pixels = Annotated[float, Field(allow_inf_nan=False, ge=-1e7, le=1e7)]
_Length = Annotated[_Pixels, Field(gt=0)]


class BadFoundryScene(Wording):
    HEX_GRID = N_(
        "This Foundry scene has a hexagonal grid, and only squares can be played here. "
        "Give it a square grid in Foundry and export it again, or drop its picture alone."
    )
    NO_GRID = N_(
        "This Foundry scene has no grid. Give it a square grid in Foundry and export it again, "
        "or drop its picture alone."
    )
    PACKED_SCENE = N_(
        "This comes from a Foundry compendium. In Foundry, right-click the scene, choose Export Data, "
        "and use that file."
    )


def _from(*paths: str) -> AliasChoices:
    """A field's places in the versions of Foundry, of which the first that is there counts."""
    return AliasChoices(*(AliasPath(*path.split(".")) for path in paths))


def _not_an_id(entry: object) -> object:
    if isinstance(entry, str):
        raise Refusal(BadFoundryScene.PACKED_SCENE)
    return entry


class _FoundryWall(BaseModel):
    c: tuple[_Pixels, _Pixels, _Pixels, _Pixels]
    move: int = 1
    sight: int = Field(1, validation_alias=_from("sight", "sense"))
    door: int = 0
    ds: int = 0
    dir: int = 0

    @property
    def kind(self) -> WallKind | None:
        """None if it stops only sound or light."""
        if self.door in (_DOOR, _SECRET_DOOR):
            return WallKind.DOOR if self.door == _DOOR else WallKind.SECRET
        if self.sight in _SEEN_THROUGH:
            return WallKind.WINDOW if self.move else None
        return WallKind.WALL if self.move else WallKind.CURTAIN


class _FoundryLight(BaseModel):
    """Radii are in the scene's units, such as feet."""

    x: _Pixels
    y: _Pixels
    dim: _Pixels = Field(0, validation_alias=_from("config.dim", "dim"))
    bright: _Pixels = Field(0, validation_alias=_from("config.bright", "bright"))
    negative: bool = Field(False, validation_alias=_from("config.negative"))
    luminosity: float = Field(0, validation_alias=_from("config.luminosity"))
    colour: Annotated[str, BeforeValidator(str)] = Field("", validation_alias=_from("config.color", "tintColor"))
    hidden: bool = False

    @property
    def shines(self) -> bool:
        is_darkness = self.negative or self.luminosity < 0
        return max(self.dim, self.bright) > 0 and not (self.hidden or is_darkness)


class _FoundryNote(BaseModel):
    x: _Pixels
    y: _Pixels
    text: str = ""


_IN_FULL = BeforeValidator(_not_an_id)


class FoundryScene(BaseModel):
    name: str = ""
    width: _Length
    height: _Length
    padding: Annotated[float, Field(ge=0, le=1)] = 0.25
    cell: Annotated[_Pixels, Field(ge=1)] = Field(validation_alias=_from("grid.size", "grid"))
    grid_type: int = Field(_SQUARE, validation_alias=_from("grid.type", "gridType"))
    cell_distance: _Length = Field(5, validation_alias=_from("grid.distance", "gridDistance"))
    shift_x: _Pixels = Field(0, validation_alias=_from("background.offsetX", "shiftX"))
    shift_y: _Pixels = Field(0, validation_alias=_from("background.offsetY", "shiftY"))
    walls: list[Annotated[_FoundryWall, _IN_FULL]] = []
    lights: Annotated[list[Annotated[_FoundryLight, _IN_FULL]], Field(max_length=limits.THINGS)] = []
    notes: Annotated[list[Annotated[_FoundryNote, _IN_FULL]], Field(max_length=limits.THINGS)] = []
    tokens: list[object] = []
    tiles: list[object] = []
    levels: list[object] = []

    def read(self, _room_word: str) -> ParsedMap:
        if self.grid_type != _SQUARE:
            raise Refusal(BadFoundryScene.NO_GRID if self.grid_type == _GRIDLESS else BadFoundryScene.HEX_GRID)
        left, top = (max(0, at - first) for at, first in zip(self._picture_corner, self._first_cell, strict=True))
        frame = PictureFrame(left, top, self.width / self.cell, self.height / self.cell)
        columns, rows = ceil(left + frame.columns - 1e-4), ceil(top + frame.rows - 1e-4)
        check_size(columns, rows)
        walls = [wall for wall in self._walls() if wall.segment.length]
        check_walls(wall.segment for wall in walls)
        blueprint = Blueprint(columns, rows, self.name, picture_frame=frame)
        blueprint.walls, gaps = close_gaps(walls, columns, rows)
        blueprint.walls += ties_across_margin(blueprint.walls, frame, columns, rows)
        blueprint.lights = [
            LightPlan(
                self._point(light.x, light.y, "lights"),
                self._cells(light.bright),
                self._cells(light.dim),
                light_colour(light.colour),
            )
            for light in self.lights
            if light.shines
        ]
        blueprint.notes = [
            NotePlan(self._point(note.x, note.y, "notes"), _NOTE_MARK, note.text)
            for note in self.notes
            if note.text.strip()
        ]
        plain = [wall for wall in self.walls if wall.kind in (WallKind.WALL, WallKind.CURTAIN)]
        notices = {
            ImportNotice.NO_PICTURE: 1,
            ImportNotice.LIMITED_WALLS: sum(wall.sight in _LIMITED for wall in plain),
            ImportNotice.ONE_WAY_WALLS: sum(bool(wall.dir and wall.kind) for wall in self.walls),
            ImportNotice.GAPS_CLOSED: gaps,
            ImportNotice.UNLIT_LIGHTS: len(self.lights) - len(blueprint.lights),
            ImportNotice.TOKENS_AND_TILES: len(self.tokens) + len(self.tiles),
            ImportNotice.LEVELS_MERGED: len(self.levels) if len(self.levels) > 1 else 0,
        }
        return ParsedMap(blueprint, notices)

    @cached_property
    def _picture_corner(self) -> tuple[float, float]:
        """In cells from the corner of the padding, where Foundry's coordinates and its grid both start."""
        across, down = (ceil(self.padding * length / self.cell) for length in (self.width, self.height))
        return across - self.shift_x / self.cell, down - self.shift_y / self.cell

    @cached_property
    def _first_cell(self) -> tuple[int, int]:
        """The board starts with the cell that holds the picture's corner."""
        return floor(self._picture_corner[0] + 1e-4), floor(self._picture_corner[1] + 1e-4)

    def _point(self, x: float, y: float, field: str) -> Point:
        across, down = x / self.cell - self._first_cell[0], y / self.cell - self._first_cell[1]
        if max(abs(across), abs(down)) > _FARTHEST_CELLS:
            raise Refusal(Reason.BROKEN_MAP, path=field)
        return Point.from_cells(across, down)

    def _cells(self, distance: float) -> float:
        return min(max(0, distance) / self.cell_distance, limits.RADIUS)

    def _walls(self) -> list[WallPlan]:
        return [
            WallPlan(
                Segment.between(self._point(*wall.c[:2], "walls"), self._point(*wall.c[2:], "walls")),
                kind,
                locked=bool(wall.door) and wall.ds == _LOCKED,
                open=kind is WallKind.DOOR and wall.ds == _OPEN,
            )
            for wall in self.walls
            if (kind := wall.kind)
        ]
