"""Watabou's One Page Dungeon."""

from collections import Counter
from itertools import count
from typing import Annotated

from pydantic import BaseModel, Field

from app.engine import limits
from app.engine.refusals import Reason
from app.formats.dungeon import carved, door_in
from app.formats.map_point import MapPoint
from app.formats.round_rooms import column_walls, rounded
from app.formats.summary import ImportNotice, ParsedMap
from app.game.board.blueprint import NotePlan, RoomPlan, StairsPlan, WallPlan, check_size
from app.grid.cells import SIDES, Cell, Cells, Point, rectangle
from app.grid.walls import WallKind, edge
from app.rules.words import Refusal

_DOORS = {1: WallKind.DOOR, 4: WallKind.DOOR, 5: WallKind.DOOR, 6: WallKind.SECRET, 7: WallKind.DOOR}
_PORTCULLIS, _STAIRS_UP, _STAIRS_DOWN, _STEPS = 4, 3, 8, 9
_MARGIN = 1
_NO_NUMBER = "?"


class _WatabouCell(BaseModel):
    x: int
    y: int


class _Rect(_WatabouCell):
    w: Annotated[int, Field(gt=0)]
    h: Annotated[int, Field(gt=0)]
    rotunda: bool = False

    @property
    def is_round(self) -> bool:
        return self.rotunda and min(self.w, self.h) > 2


class _WatabouDoor(_WatabouCell):
    type: int = 1
    dir: MapPoint | None = None

    def leaves_the_level(self, cell: Cell, floor: Cells) -> bool:
        """Steps do so only where they are a dead end."""
        is_dead_end = sum(cell.shifted(*side) in floor for side in SIDES) < 2
        return cell in floor and (self.type in (_STAIRS_UP, _STAIRS_DOWN) or (self.type == _STEPS and is_dead_end))

    def wall(self, cell: Cell, floor: Cells, in_room: Cells) -> WallPlan:
        """A secret door lies flush with the wall that it is found in, which is faced along `dir`."""
        kind = _DOORS[self.type]
        if kind is WallKind.SECRET and self.dir and (back := (-round(self.dir.x), -round(self.dir.y))) in SIDES:
            return WallPlan(edge(cell, back), kind)
        return door_in(cell, floor, in_room.__contains__, kind)


class _Note(BaseModel):
    text: str
    ref: str | int = ""
    pos: MapPoint


class OnePageDungeon(BaseModel):
    title: str = ""
    story: str = ""
    rects: Annotated[list[_Rect], Field(min_length=1, max_length=limits.THINGS)]
    doors: Annotated[list[_WatabouDoor], Field(max_length=limits.THINGS)] = []
    notes: Annotated[list[_Note], Field(max_length=limits.THINGS)] = []
    columns: Annotated[list[MapPoint], Field(max_length=limits.THINGS)] = []
    water: list[_WatabouCell] = []

    def read(self, room_word: str) -> ParsedMap:
        left, top = min(rect.x for rect in self.rects) - _MARGIN, min(rect.y for rect in self.rects) - _MARGIN
        columns = max(rect.x + rect.w for rect in self.rects) + _MARGIN - left
        rows = max(rect.y + rect.h for rect in self.rects) + _MARGIN - top
        check_size(columns, rows)
        # Rooms barely overlap, and thousands laid on one another would fill the memory.
        if sum(rect.w * rect.h for rect in self.rects) > 2 * limits.MAP_SIDE**2:
            raise Refusal(Reason.BROKEN_MAP, path="rects")

        def cell(place: _WatabouCell) -> Cell:
            return Cell(place.x - left, place.y - top)

        def cells(rect: _Rect) -> Cells:
            return frozenset(rectangle(cell(rect), cell(rect).shifted(rect.w - 1, rect.h - 1)))

        covered = Counter(spot for rect in self.rects for spot in cells(rect))
        floor = frozenset(spot for rect in self.rects if not rect.is_round for spot in cells(rect))
        rooms, curves = [], []
        for rect in self.rects:
            room = cells(rect)
            if rect.is_round:
                around = {spot.shifted(*side) for spot in room for side in SIDES}
                room, walls = rounded(room, frozenset(spot for spot in around if covered[spot] > (spot in room)))
                curves += walls
            if rect.w > 1 and rect.h > 1:
                rooms.append(room)
        floor = floor.union(*rooms)
        for column in self.columns:
            curves += column_walls(column.x - left, column.y - top)
        in_room = frozenset[Cell]().union(*rooms)
        blueprint = carved(columns, rows, floor)
        blueprint.title = self.title
        blueprint.difficult = floor.intersection(map(cell, self.water))
        blueprint.walls = [
            door.wall(cell(door), floor, in_room) for door in self.doors if door.type in _DOORS and cell(door) in floor
        ]
        blueprint.walls += map(WallPlan, curves)
        ways = {cell(door): door.type == _STAIRS_UP for door in self.doors if door.leaves_the_level(cell(door), floor)}
        blueprint.stairs = [StairsPlan(*way) for way in ways.items()]
        blueprint.notes = [
            NotePlan(
                Point.from_cells(note.pos.x - left, note.pos.y - top), str(note.ref).strip() or _NO_NUMBER, note.text
            )
            for note in self.notes
        ]
        blueprint.rooms = _numbered(rooms, blueprint.notes, room_word)
        if self.story:
            blueprint.notes.append(NotePlan(Cell(0, 0).centre, self.title or _NO_NUMBER, self.story))
        notices = {
            ImportNotice.STAIRS: len(blueprint.stairs),
            ImportNotice.STEPS: sum(door.type == _STEPS and cell(door) not in ways for door in self.doors),
            ImportNotice.PORTCULLISES: sum(door.type == _PORTCULLIS for door in self.doors),
            ImportNotice.WATER: len(blueprint.difficult),
        }
        return ParsedMap(blueprint, notices)


def _numbered(rooms: list[Cells], notes: list[NotePlan], room_word: str) -> list[RoomPlan]:
    """A room has the number of its pin, as on the printed page. The others get numbers that no pin has."""
    pinned: dict[Cells, dict[str, None]] = {}
    for note in notes:
        cell = note.point.cell
        around = [room for room in rooms if cell in room]
        if around and note.title != _NO_NUMBER:
            pinned.setdefault(min(around, key=len), {})[note.title] = None
    taken = {note.title for note in notes}
    spare = (number for number in map(str, count(1)) if number not in taken)
    return [RoomPlan(f"{room_word} {', '.join(pinned.get(room, ())) or next(spare)}", room) for room in rooms]
