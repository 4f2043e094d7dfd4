"""Universal VTT: .dd2vtt, .uvtt and .df2vtt."""

import base64
import binascii
from functools import cached_property
from itertools import pairwise
from math import ceil, floor
from typing import Annotated

from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.refusals import Reason
from app.formats.gaps import close_gaps, ties_across_margin
from app.formats.map_point import MapPoint, Number
from app.formats.pictures import is_picture
from app.formats.summary import ImportNotice, ParsedMap
from app.game.board.blueprint import Blueprint, LightPlan, WallPlan, check_size, check_walls, light_colour
from app.game.board.entities import PictureFrame
from app.grid.cells import Point
from app.grid.walls import Segment, WallKind
from app.rules.words import Refusal

_LONGEST_PATH = 500


class _Resolution(BaseModel):
    map_origin: MapPoint = MapPoint(x=0, y=0)
    map_size: MapPoint


class _Portal(BaseModel):
    bounds: Annotated[list[MapPoint], Field(min_length=2)]
    closed: bool = True


class _UvttLight(BaseModel):
    position: MapPoint
    range: Number
    color: object = None


class UniversalVtt(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[MapPoint]] | None = None
    objects_line_of_sight: list[list[MapPoint]] | None = None
    portals: list[_Portal] | None = None
    lights: Annotated[list[_UvttLight], Field(max_length=limits.THINGS)] | None = None
    image: str | None = None

    def read(self, _room_word: str) -> ParsedMap:
        size, (left, top) = self.resolution.map_size, self._margin
        # Exporters write 20.000002 for 20.
        columns, rows = ceil(left + size.x - 1e-4), ceil(top + size.y - 1e-4)
        check_size(columns, rows)
        walls = [wall for wall in self._walls() if wall.segment.length]
        check_walls(wall.segment for wall in walls)
        frame = PictureFrame(left, top, size.x, size.y)
        blueprint = Blueprint(columns, rows, picture_frame=frame)
        blueprint.walls, gaps = close_gaps(walls, columns, rows)
        if left or top:
            blueprint.walls += ties_across_margin(blueprint.walls, frame, columns, rows)
        blueprint.lights = [
            LightPlan(self._point(light.position), min(light.range, limits.RADIUS), colour=light_colour(light.color))
            for light in self.lights or ()
            if light.range > 0
        ]
        picture = self._picture()
        notices = {
            ImportNotice.NO_PICTURE: int(picture is None),
            ImportNotice.OPEN_PORTALS: sum(wall.guessed for wall in walls),
            ImportNotice.OBJECTS: int(any(wall.is_object for wall in walls)),
            ImportNotice.GAPS_CLOSED: gaps,
        }
        return ParsedMap(blueprint, notices, picture)

    @cached_property
    def _margin(self) -> tuple[float, float]:
        """From the board's corner to the picture's, which may have been cropped in the middle of a cell."""
        origin, lines = self.resolution.map_origin, self.line_of_sight or self.objects_line_of_sight or ()
        places = [place for line in lines for place in line]
        size = self.resolution.map_size
        return (
            _past_grid_line(origin.x, size.x, [place.x for place in places]),
            _past_grid_line(origin.y, size.y, [place.y for place in places]),
        )

    def _point(self, place: MapPoint) -> Point:
        origin, (left, top) = self.resolution.map_origin, self._margin
        return Point.from_cells(place.x - origin.x + left, place.y - origin.y + top)

    def _walls(self) -> list[WallPlan]:
        # Some exporters list every wall among the objects.
        groups = (self.line_of_sight, False), (self.objects_line_of_sight, bool(self.line_of_sight))
        walls = [
            WallPlan(Segment.between(*ends), is_object=is_object)
            for lines, is_object in groups
            for line in lines or ()
            for ends in pairwise(map(self._point, line))
        ]
        for portal in self.portals or ():
            segment = Segment.between(self._point(portal.bounds[0]), self._point(portal.bounds[-1]))
            kind = WallKind.DOOR if portal.closed else WallKind.WINDOW
            walls.append(WallPlan(segment, kind, guessed=not portal.closed))
        return walls

    def _picture(self) -> bytes | None:
        encoded = self.image or ""
        if encoded.startswith("data:"):
            encoded = encoded.partition(",")[2]
        try:
            data = base64.b64decode(encoded)
        except (binascii.Error, ValueError):
            data = b""
        if is_picture(data):
            return data
        if len(encoded) > _LONGEST_PATH:
            raise Refusal(Reason.BROKEN_PICTURE)
        return None


def _past_grid_line(origin: float, length: float, corners: list[float]) -> float:
    """Grid lines are at whole numbers, unless more of the walls' corners are whole cells from the origin."""

    def is_whole(value: float) -> bool:
        return abs(value - round(value)) < 0.01

    # A wall that the crop cut short says nothing about the grid.
    corners = [corner for corner in corners if 0.01 < corner - origin < length - 0.01]
    if is_whole(origin) or sum(is_whole(corner - origin) for corner in corners) > sum(map(is_whole, corners)):
        return 0
    return origin - floor(origin)
