"""Universal VTT: .dd2vtt, .uvtt and .df2vtt."""

import base64
import binascii
from itertools import pairwise
from math import ceil
from typing import Annotated

from pydantic import BaseModel, Field

from app.formats.gaps import close_gaps
from app.formats.pictures import is_picture
from app.formats.places import Number, Place
from app.formats.summary import Notice, Picture, Reading
from app.grid.cells import Point
from app.grid.walls import Segment, WallKind
from app.table import limits
from app.table.blueprint import Blueprint, WallPlan, check_size, check_walls
from app.table.refusals import Reason, Refusal

_LONGEST_PATH = 500


class _Resolution(BaseModel):
    map_origin: Place = Place(x=0, y=0)
    map_size: Place


class _Portal(BaseModel):
    bounds: Annotated[list[Place], Field(min_length=2)]
    closed: bool = True


class _Light(BaseModel):
    position: Place
    range: Number


class UniversalVtt(BaseModel):
    resolution: _Resolution
    line_of_sight: list[list[Place]] | None = None
    objects_line_of_sight: list[list[Place]] | None = None
    portals: list[_Portal] | None = None
    lights: Annotated[list[_Light], Field(max_length=limits.THINGS)] | None = None
    image: str | None = None

    def read(self, _room_word: str) -> Reading:
        size = self.resolution.map_size
        # Exporters write 20.000002 for 20.
        columns, rows = ceil(size.x - 1e-4), ceil(size.y - 1e-4)
        check_size(columns, rows)
        walls = [wall for wall in self._walls() if wall.segment.length]
        check_walls(wall.segment for wall in walls)
        blueprint = Blueprint(columns, rows)
        blueprint.walls, gaps = close_gaps(walls, columns, rows)
        blueprint.lights = [
            (self._point(light.position), min(light.range, limits.RADIUS))
            for light in self.lights or ()
            if light.range > 0
        ]
        picture = self._picture()
        notices = {
            Notice.NO_PICTURE: int(picture is None),
            Notice.OPEN_PORTALS: sum(wall.guessed for wall in walls),
            Notice.GAPS_CLOSED: gaps,
            Notice.LIGHT_COLOURS: len(blueprint.lights),
        }
        return Reading(blueprint, notices, picture)

    def _point(self, place: Place) -> Point:
        origin = self.resolution.map_origin
        return Point.from_cells(place.x - origin.x, place.y - origin.y)

    def _walls(self) -> list[WallPlan]:
        lines = [*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())]
        walls = [WallPlan(Segment.between(*ends)) for line in lines for ends in pairwise(map(self._point, line))]
        for portal in self.portals or ():
            segment = Segment.between(self._point(portal.bounds[0]), self._point(portal.bounds[-1]))
            kind = WallKind.DOOR if portal.closed else WallKind.WINDOW
            walls.append(WallPlan(segment, kind, guessed=not portal.closed))
        return walls

    def _picture(self) -> Picture | None:
        encoded = self.image or ""
        if encoded.startswith("data:"):
            encoded = encoded.partition(",")[2]
        try:
            data = base64.b64decode(encoded)
        except (binascii.Error, ValueError):
            data = b""
        if is_picture(data):
            return Picture(data, self.resolution.map_size.x)
        if len(encoded) > _LONGEST_PATH:
            raise Refusal(Reason.BROKEN_PICTURE)
        return None
