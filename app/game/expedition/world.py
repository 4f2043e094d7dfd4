"""The GM's secret map. These are stored as they are: a new field needs a default."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from app.engine import limits
from app.engine.entities import Entity, Id, entity
from app.engine.state import State
from app.rules.sheet import Item
from app.rules.survival.rulings import Rulings
from app.rules.survival.supplies import CLEAN, Taint

Slot = Annotated[int, Interval(ge=0, le=limits.PLAN_SIDE - 1)]


@entity("Expedition")
class Expedition(Entity):
    """A table has one once its GM has started it."""

    id: Id = "expedition"
    rulings: Rulings = Rulings()


@entity("Floor")
class Floor(Entity):
    number: int
    name: str = ""


@entity("Area")
class FloorArea(Entity):
    floor: Id
    name: str
    column: Slot
    row: Slot
    description: str = ""
    notes: str = ""
    """For the GM alone."""
    radiation: int = 0
    """Each hour."""
    scene: Id | None = None


@entity("Passage")
class Passage(Entity):
    ends: tuple[Id, Id]
    names: tuple[str, str] = ("", "")
    """As a way out of each end."""
    locked: bool = False

    def name_at(self, area: str) -> str:
        return self.names[self.ends.index(area)]

    def beyond(self, area: str) -> str:
        return self.ends[1 - self.ends.index(area)]


@dataclass(frozen=True, kw_only=True)
class InArea(Entity):
    area: Id

    @property
    def group(self) -> str:
        return self.area


@entity("Anomaly")
class Anomaly(InArea):
    """It bars every way out but the one that a party came by."""

    name: str


class Lurking(StrEnum):
    OPENLY = "openly"
    STRIKES = "strikes"
    WAITS = "waits"


@entity("Foe")
class Foe(InArea):
    """Under its character's id. That character's name is what anyone would call it on sight."""

    species: str
    lore: str = ""
    lurking: Lurking = Lurking.OPENLY
    stealth: int | None = None
    """What it rolled to lie in ambush."""
    meat: Taint = CLEAN
    butchered: bool = False
    wanted_name: str = ""
    """While its number is provisional: the name that it is numbered from when explorers first see it."""


@entity("Thing")
class LooseItem(InArea):
    """An item that nobody carries."""

    item: Item
    hidden: bool = False
    locked: bool = False


@entity("Desk")
class EditorSelection(Entity):
    """What the GM of this id has open in the editor."""

    floor: Id
    area: Id | None = None


def floors_of(state: State) -> list[Floor]:
    return sorted(state.by_id(Floor).values(), key=lambda floor: floor.number)


def floor_of(state: State, area: str) -> Floor:
    return state.get(Floor, state.get(FloorArea, area).floor)


def passages_of(state: State, area: str) -> list[Passage]:
    found = (passage for passage in state.by_id(Passage).values() if area in passage.ends)
    return sorted(found, key=lambda passage: (passage.name_at(area), passage.id))


def anomalies_of(state: State, area: str) -> list[Anomaly]:
    return sorted(state.by_id(Anomaly, area).values(), key=lambda anomaly: (anomaly.name, anomaly.id))


def outward_from(state: State, start: str) -> Iterator[tuple[str, int]]:
    """The floor's areas that can be reached without opening a lock, nearest first, with the moves to each."""
    floor, queue, seen = state.get(FloorArea, start).floor, deque([(start, 0)]), {start}
    while queue:
        area, moves = queue.popleft()
        yield area, moves
        for passage in passages_of(state, area):
            beyond = passage.beyond(area)
            if not passage.locked and beyond not in seen and state.get(FloorArea, beyond).floor == floor:
                seen.add(beyond)
                queue.append((beyond, moves + 1))
