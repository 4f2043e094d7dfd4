"""donjon's random dungeons."""

from collections import defaultdict
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, JsonValue

from app.engine import limits
from app.formats.dungeon import carved, door_in
from app.formats.summary import ImportNotice, ParsedMap
from app.game.board.blueprint import NotePlan, RoomPlan, StairsPlan, check_size
from app.grid.cells import Cell, Cells
from app.grid.walls import WallKind

_Value = TypeVar("_Value")
_Index = Annotated[int, Field(ge=0, le=limits.MAP_SIDE)]


class _Legend(BaseModel):
    room: int
    corridor: int
    room_id: Annotated[int, Field(gt=0)] = 65472
    door: int = 0
    locked: int = 0
    trapped: int = 0
    secret: int = 0
    portcullis: int = 0


class _Place(BaseModel):
    row: _Index
    col: _Index


class _DonjonDoor(_Place):
    desc: str = ""
    trap: JsonValue = None
    secret: JsonValue = None


class _DonjonStairs(_Place):
    key: str = "down"


class _Room(BaseModel):
    id: int
    doors: dict[str, list[_DonjonDoor]] | None = None
    contents: dict[str, JsonValue] | None = None


class _CorridorFeature(BaseModel):
    key: str = "?"
    detail: str = ""
    marks: list[_Place] = []


class _DonjonSettings(BaseModel):
    name: str = ""
    bleed: _Index = 0


class Donjon(BaseModel):
    cells: Annotated[list[list[int]], Field(min_length=1)]
    cell_bit: _Legend
    rooms: Annotated[list[_Room | None], Field(max_length=limits.THINGS)] = []
    corridor_features: dict[str, _CorridorFeature] | None = None
    stairs: Annotated[list[_DonjonStairs], Field(max_length=limits.THINGS)] | None = None
    settings: _DonjonSettings = _DonjonSettings()
    wandering_monsters: JsonValue = None

    def read(self, room_word: str) -> ParsedMap:
        columns, rows = max(map(len, self.cells)), len(self.cells)
        check_size(columns, rows)
        bit = self.cell_bit
        floor, in_room = self._flagged(bit.room | bit.corridor), self._flagged(bit.room)
        locked, secret = self._flagged(bit.locked), self._flagged(bit.secret)
        doors = self._flagged(bit.door | bit.locked | bit.trapped | bit.secret | bit.portcullis) & floor
        by_room: defaultdict[int, set[Cell]] = defaultdict(set)
        for cell in in_room:
            by_room[(self.cells[cell.row][cell.column] & bit.room_id) // (bit.room_id & -bit.room_id)].add(cell)

        blueprint = carved(columns, rows, floor)
        blueprint.title = self.settings.name
        blueprint.walls = [
            door_in(
                cell,
                floor,
                in_room.__contains__,
                WallKind.SECRET if cell in secret else WallKind.DOOR,
                locked=cell in locked,
            )
            for cell in sorted(doors)
        ]
        blueprint.rooms = [RoomPlan(f"{room_word} {number}", frozenset(by_room[number])) for number in sorted(by_room)]
        blueprint.notes = [
            NotePlan(sorted(cells)[len(cells) // 2].centre, str(room.id), text)
            for room in self.rooms
            if room and (cells := by_room.get(room.id)) and (text := self._describe(room))
        ]
        blueprint.notes += [
            NotePlan(self._cell(mark).centre, feature.key, feature.detail)
            for feature in _by_key(self.corridor_features or {})
            for mark in feature.marks[:1]
        ]
        ways = {self._cell(one): one.key.strip().lower() == "up" for one in self.stairs or ()}
        blueprint.stairs = [StairsPlan(cell, up) for cell, up in ways.items() if cell in floor]
        notices = {
            ImportNotice.STAIRS: len(blueprint.stairs),
            ImportNotice.PORTCULLISES: len(self._flagged(bit.portcullis)),
            ImportNotice.WANDERING_MONSTERS: int(bool(self.wandering_monsters)),
        }
        return ParsedMap(blueprint, notices)

    def _flagged(self, bits: int) -> Cells:
        return frozenset(Cell(x, y) for y, row in enumerate(self.cells) for x, value in enumerate(row) if value & bits)

    def _cell(self, place: _Place) -> Cell:
        return Cell(place.col + self.settings.bleed, place.row + self.settings.bleed)

    def _describe(self, room: _Room) -> str:
        contents = room.contents or {}
        doors = (door for side in _by_key(room.doors or {}) for door in side if door.desc)
        lines = [
            f"- {self._cell(door).name}: {'; '.join(_texts([door.desc, door.trap, door.secret]))}" for door in doors
        ]
        return "\n\n".join([*_texts(contents.get("detail") or contents.get("summary")), "\n".join(lines)]).strip()


def _by_key(fields: dict[str, _Value]) -> list[_Value]:
    """The order of a JSON object's keys means nothing, and editors change it."""
    return [fields[key] for key in sorted(fields)]


def _texts(value: JsonValue) -> list[str]:
    if isinstance(value, dict | list):
        return [text for item in (_by_key(value) if isinstance(value, dict) else value) for text in _texts(item)]
    return [value.strip()] if isinstance(value, str) and value.strip("- ") else []
