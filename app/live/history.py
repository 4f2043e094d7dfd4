"""A table's past. It is read backwards from the present, only as far as someone has asked, and then kept."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from threading import RLock

from app.engine.caches import Memo
from app.engine.state import Change, Edit, State
from app.store.tables import Tables
from app.views.table.moments import ChangeSummary

_KEYFRAME = 32
"""A state is kept at every multiple of this. States share all that didn't change between them."""


def _rewound(state: State, newest_first: list[Change]) -> State:
    if not newest_first:
        return state
    earlier = state.edited(Edit(after, before) for change in newest_first for before, after in change.edits)
    return replace(earlier, number=newest_first[-1].number - 1, cursor=newest_first[-1].cursor_before)


def _played(state: State, changes: list[Change]) -> State:
    if not changes:
        return state
    later = state.edited(edit for change in changes for edit in change.edits)
    return replace(later, number=changes[-1].number, cursor=changes[-1].cursor)


class History:
    """For threads: each method may read the database."""

    def __init__(self, table: str, tables: Tables) -> None:
        self._table, self._tables = table, tables
        self._lock = RLock()
        self._memo = Memo()
        self._keyframes: dict[int, State] = {}
        self._entries: dict[int, ChangeSummary] = {}
        self._recent: list[State] = []
        self.change = lru_cache(4)(lambda number: tables.change(table, number))

    def _changes(self, after: int, up_to: int) -> list[Change]:
        return self._tables.changes(self._table, after, up_to) if after < up_to else []

    def _read_back(self, present: State, to: int) -> None:
        """Afterwards every change since `to` has its entry, and every keyframe since then its state."""
        state = replace(present, memo=self._memo)
        while state.number > max(to, 1):
            keyframe = max(1, (state.number - 1) // _KEYFRAME * _KEYFRAME)
            if keyframe in self._keyframes and state.number in self._entries:
                state = self._keyframes[keyframe]
                continue
            changes = self._changes(keyframe, state.number)
            self._entries.update((change.number, ChangeSummary.of(change)) for change in changes)
            state = self._keyframes.setdefault(keyframe, _rewound(state, changes[::-1]))

    def entries(self, present: State, since: int) -> list[ChangeSummary]:
        """Newest first."""
        with self._lock:
            self._read_back(present, since)
            return [self._entries[number] for number in range(present.number, max(since, 1), -1)]

    def state_at(self, present: State, number: int) -> State:
        if number >= present.number:
            return present
        with self._lock:
            below = max(1, number // _KEYFRAME * _KEYFRAME)
            if below not in self._keyframes:
                self._read_back(present, number)
            above = self._keyframes.get(below + _KEYFRAME) or replace(present, memo=self._memo)
            known: Iterable[State] = (*self._recent, self._keyframes[below], above)
            nearest = min(known, key=lambda state: abs(state.number - number))
            if nearest.number <= number:
                state = _played(nearest, self._changes(nearest.number, number))
            else:
                state = _rewound(nearest, self._changes(number, nearest.number)[::-1])
            self._recent = [state, *(other for other in self._recent[:7] if other is not state)]
            return state
