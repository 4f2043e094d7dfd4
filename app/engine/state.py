"""A table at one moment, and the changes that lead from one moment to the next."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple, TypeVar, cast

from pydantic import JsonValue

from app.engine.caches import Memo
from app.engine.entities import Entity
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.settings import Settings
from app.grid.cells import Cell, Point
from app.rules.words import Refusal

FORMAT_VERSION = 3
E = TypeVar("E", bound=Entity)
Result = dict[str, JsonValue]
_EMPTY: Mapping[str, Any] = MappingProxyType({})


class Edit(NamedTuple):
    before: Entity | None
    after: Entity | None

    @property
    def subject(self) -> Entity:
        return cast(Entity, self.after or self.before)


@dataclass(frozen=True)
class UndoSummary:
    """A step that can be undone, as it was first taken. For GMs only."""

    id: str
    command: str
    subject: str
    seat: str
    author: str


class UndoCursor(NamedTuple):
    """The numbers of the changes that undo and redo would reverse, and what those did, if that was recorded."""

    undo: int | None = None
    redo: int | None = None
    to_undo: UndoSummary | None = None
    to_redo: UndoSummary | None = None


@dataclass(frozen=True)
class Walk:
    token: str
    cells: tuple[Cell, ...]
    witnesses: Mapping[str, tuple[int, ...]]
    """For each seat but the GMs, the places in `cells` at which it saw the token."""
    lines_before: int = 0
    """How many lines its change had logged when it began."""


@dataclass(frozen=True)
class Ping:
    scene: str
    point: Point
    focus: bool = False


class LinkChange(NamedTuple):
    """Ends a seat's link and may ask for a new one. The keys themselves are no part of state or history."""

    seat: str
    issue: bool = True


@dataclass(frozen=True, kw_only=True)
class Change:
    version: int = FORMAT_VERSION
    number: int
    seat: str
    command: str
    command_id: str | None = None
    command_digest: str | None = None
    """Tells a retry from another command under the same id."""
    edits: tuple[Edit, ...]
    cursor_before: UndoCursor = UndoCursor()  # noqa: RUF009 (a tuple)
    cursor: UndoCursor = UndoCursor()  # noqa: RUF009
    walk: Walk | None = None
    ping: Ping | None = None
    links: tuple[LinkChange, ...] = ()
    result: Result = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    """Immutable. A group that a change didn't touch is the same object afterwards, which `cached` relies on."""

    groups: Mapping[type[Entity], Mapping[str, Mapping[str, Entity]]] = field(default_factory=dict)
    number: int = 0
    cursor: UndoCursor = UndoCursor()  # noqa: RUF009
    memo: Memo = field(default_factory=Memo, compare=False, repr=False)
    stamp: object = field(default_factory=object, init=False, compare=False, repr=False)
    """Tells a cache that it has met this very state, without keeping the state in memory."""

    def by_id(self, kind: type[E], group: str = "") -> Mapping[str, E]:
        """The entities of one group: a scene's id for what stands in a scene, and nothing for other kinds."""
        # Called hundreds of times in a move.
        groups = self.groups.get(kind)
        return groups.get(group, _EMPTY) if groups else _EMPTY  # type: ignore[return-value]

    def every(self, kind: type[E]) -> Iterator[E]:
        for name in self.groups.get(kind, _EMPTY):
            yield from self.by_id(kind, name).values()

    def entities(self) -> Iterator[Entity]:
        for kind in self.groups:
            yield from self.every(kind)

    def find(self, kind: type[E], entity_id: str | None) -> E | None:
        for group in self.groups.get(kind, _EMPTY).values():
            if entity_id in group:
                return group[entity_id]  # type: ignore[index, return-value]
        return None

    def get(self, kind: type[E], entity_id: str) -> E:
        found = self.find(kind, entity_id)
        if found is None:
            raise Refusal(Reason.NOT_FOUND)
        return found

    @property
    def settings(self) -> Settings:
        return self.by_id(Settings)[Settings.id]

    def seats(self, *roles: Role) -> list[Seat]:
        return [seat for seat in self.by_id(Seat).values() if seat.role in roles and seat.replay_until is None]

    def edited(self, edits: Iterable[Edit]) -> "State":
        touched: dict[tuple[type[Entity], str], dict[str, Entity]] = {}

        def group_of(entity: Entity) -> dict[str, Entity]:
            key = type(entity), entity.group
            if key not in touched:
                touched[key] = dict(self.by_id(*key))
            return touched[key]

        memo = self.memo
        for before, after in edits:
            if after is None and before and before.frees_caches:
                memo = Memo()
            if before and (after is None or after.group != before.group):
                group_of(before).pop(before.id, None)
            if after:
                group_of(after)[after.id] = after
        groups = dict(self.groups)
        for (kind, name), group in touched.items():
            kept = {key: held for key, held in {**groups.pop(kind, _EMPTY), name: group}.items() if held}
            if kept:
                groups[kind] = kept
        return State(groups, self.number, self.cursor, memo)

    def after(self, change: Change) -> "State":
        return self.edited(change.edits).numbered_as(change)

    def numbered_as(self, change: Change) -> "State":
        numbered = State(self.groups, change.number, change.cursor, self.memo)
        # No cached function can read the number or the cursor, so what was checked for this state holds for that.
        object.__setattr__(numbered, "stamp", self.stamp)
        return numbered
