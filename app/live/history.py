"""A table's past. It is read backwards from the present, in batches, and only as far as someone has asked."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from threading import RLock

from app.engine.caches import Memo, cached_on_owner
from app.engine.log import LogLine
from app.engine.seats import Role, Seat
from app.engine.state import Change, Edit, State
from app.store.tables import Tables
from app.views.table.moments import ChangeSummary, LogReader, WalkAudience
from app.views.table.withdrawals import without_undone, without_withdrawn, without_withdrawn_steps

_BATCH = 32
MOST_KEYFRAMES = 128
"""States that are kept to seek from. As the history grows, they are spaced further apart."""
_ORDERS_IN_A_CHANGE = 1000
"""A line's `order` is its change's number times this, and its place in that change."""


def _without_lines(change: Change) -> Change:
    return replace(change, edits=tuple(edit for edit in change.edits if type(edit.subject) is not LogLine))


def _rewound(state: State, newest_first: list[Change]) -> State:
    if not newest_first:
        return state
    edits = (edit for change in newest_first for edit in change.edits if type(edit.subject) is not LogLine)
    earlier = state.edited(Edit(after, before) for before, after in edits)
    return State(earlier.groups, newest_first[-1].number - 1, newest_first[-1].cursor_before, state.memo)


def _played(state: State, changes: list[Change]) -> State:
    if not changes:
        return state
    later = state.edited(edit for change in changes for edit in change.edits if type(edit.subject) is not LogLine)
    return State(later.groups, changes[-1].number, changes[-1].cursor, state.memo)


@dataclass
class _Undone:
    """The changes that stand undone at `present`, as far as those after `read_back_to` tell."""

    present: int
    read_back_to: int
    numbers: set[int] = field(default_factory=set)


class History:
    """Every method may read the database: call it from a worker thread.

    What it gives out holds nothing that has been undone or withdrawn by `present`. The states that it keeps hold no
    log, which is most of a long game, and can be cut from the present one instead.
    """

    def __init__(self, table: str, tables: Tables, before_batch: Callable[[], None] = lambda: None) -> None:
        self._before_batch = before_batch
        # Never held for more than a batch, as the delayed spectators' playback waits for it, and the table for that.
        self._lock = RLock()
        self._memo = Memo()
        self._keyframes: dict[int, State] = {}
        self._spacing = _BATCH
        self._recent: list[State] = []
        self._summaries: list[ChangeSummary | None] = []
        """By the change's number. Equal entries are one object, so a change costs a pointer."""
        self._distinct: dict[ChangeSummary, ChangeSummary] = {}
        self._undone = _Undone(0, 0)
        self._load = lru_cache(4)(lambda after, up_to: tables.changes(table, after, up_to))

    def moments(self, present: State, seat: Seat, after: int = 0) -> Iterator[tuple[int, str]]:
        """Newest first, the changes of which the seat witnessed something: each one's number, and who made it."""
        reader, undone = LogReader(present, seat), set()
        for number in range(present.number, max(after, 1), -1):
            summary = self._summary(present, number)
            if number not in undone:
                undone.add(summary.reverses)
                if summary.is_moment_for(reader, present):
                    yield number, summary.seat
            if seat.id in summary.added_seats and seat.role is Role.PLAYER:
                return

    def state_at(self, present: State, number: int) -> State:
        if number >= present.number:
            return present
        return self._with_log(self.board_at(present, number), present.by_id(LogLine))

    @cached_on_owner
    def _with_log(self, board: State, lines: Mapping[str, LogLine]) -> State:
        # Only undo removes a line, so the present log holds exactly those that stand.
        end = (board.number + 1) * _ORDERS_IN_A_CHANGE
        log = {key: line for key, line in lines.items() if line.order < end}
        return replace(board, groups={**board.groups, LogLine: {"": log}})

    def board_at(self, present: State, number: int) -> State:
        """The state after that change, without its log."""
        # First, as it leaves the keyframes that keep the seeking below short.
        undone = self._undone_after(present, number)
        return self._as_it_stands(self._as_it_was(present, number), present, undone)

    @cached_on_owner
    def _as_it_stands(self, then: State, present: State, undone: set[int]) -> State:
        standing = without_undone(then, undone, lambda number: _without_lines(self._change(present, number)))
        return without_withdrawn(standing, present)

    def change_at(self, present: State, number: int) -> Change:
        change = self._change(present, number)
        if number in self._undone_after(present, number):
            return replace(change, edits=(), walk=None)
        if change.walk is None:
            return change
        return replace(change, walk=without_withdrawn_steps(change.walk, self._as_it_was(present, number), present))

    def _changes(self, present: State, after: int, up_to: int) -> list[Change]:
        """Through whole batches, so that stepping from one change to the next seldom asks the database."""
        starts = range(after // _BATCH * _BATCH, up_to, _BATCH) if after < up_to else ()
        batches = (self._load(start, min(start + _BATCH, present.number)) for start in starts)
        return [change for batch in batches for change in batch if after < change.number <= up_to]

    def _change(self, present: State, number: int) -> Change:
        return self._changes(present, number - 1, number)[0]

    def _undone_after(self, present: State, number: int) -> set[int]:
        undone = self._undone
        if undone.present != present.number:
            undone = self._undone = _Undone(present.number, present.number)
        while (latest := undone.read_back_to) > max(number, 1):
            reverses = self._summary(present, latest).reverses
            with self._lock:
                if reverses and latest not in undone.numbers:
                    undone.numbers.add(reverses)
                undone.read_back_to = min(undone.read_back_to, latest - 1)
        return undone.numbers

    def _summary(self, present: State, number: int) -> ChangeSummary:
        while (summary := self._summaries[number] if number < len(self._summaries) else None) is None:
            self._before_batch()
            with self._lock:
                self._read_batch(present, number)
        return summary

    def _read_batch(self, present: State, last: int) -> None:
        first = max(1, (last - 1) // _BATCH * _BATCH)
        self._summaries += [None] * (last + 1 - len(self._summaries))
        state, passed = self._as_it_was(present, last), list[Change]()
        for change in reversed(self._changes(present, first, last)):
            if change.walk:
                state, passed = _rewound(state, passed), []
            summary = ChangeSummary.of(change, WalkAudience.of(change, state))
            self._summaries[change.number] = self._distinct.setdefault(summary, summary)
            passed.append(change)
        self._keep(_rewound(state, passed))

    def _keep(self, state: State) -> None:
        self._recent = [state, *(other for other in self._recent[:7] if other is not state)]
        if state.number % self._spacing == 0:
            self._keyframes.setdefault(state.number, state)
        if len(self._keyframes) > MOST_KEYFRAMES:
            self._spacing *= 2
            self._keyframes = {number: kept for number, kept in self._keyframes.items() if number % self._spacing == 0}

    def _as_it_was(self, present: State, number: int) -> State:
        groups = {kind: of_kind for kind, of_kind in present.groups.items() if kind is not LogLine}
        now = State(groups, present.number, present.cursor, self._memo)
        with self._lock:
            kept = (state for state in (*self._recent, *self._keyframes.values()) if state.number <= present.number)
            nearest = min((*kept, now), key=lambda state: abs(state.number - number))
            if nearest.number <= number:
                state = _played(nearest, self._changes(present, nearest.number, number))
            else:
                state = _rewound(nearest, self._changes(present, number, nearest.number)[::-1])
            self._keep(state)
            return state
