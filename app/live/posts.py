"""Gathering a post from a table's history, with no more knowledge than its readers may have."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import Art, Scene
from app.live.live_table import LiveTable
from app.rules.words import N_, Refusal, Wording
from app.views.table.forum import CommonKnowledge
from app.views.table.moments import as_seated_then, latest_shown
from app.views.table.posts import Moment, Post, Scope, may_post_for_spectators, post_of
from app.views.whole import View, view_of


class PostRefusal(Wording):
    NOTHING_YET = N_("Nothing has happened there that could be posted.")
    NOT_YOUR_VIEW = N_("Here the spectators may be shown what you don't know. Post your own view, or ask the GM.")


class BoardSnapshot(NamedTuple):
    """What a picture is drawn from."""

    view: View
    art: Art | None


def board_of(state: State, seat: Seat) -> BoardSnapshot:
    view = view_of(state, seat)
    return BoardSnapshot(view, state.get(Scene, view.frame.scene).art)


class PostMaker:
    """Makes one seat's posts. It reads the database: use it from a worker thread."""

    def __init__(self, live_table: LiveTable, author_id: str, *, is_own_view: bool, moment: int | None = None) -> None:
        """`moment` is a past change to post from, in place of the latest."""
        self._history, self._now, self._is_own_view = live_table.history, live_table.state, is_own_view
        self._author = self._now.get(Seat, author_id)
        if moment and self._author.role is Role.SPECTATOR:
            raise Refusal(Reason.WATCHING_ONLY)
        self._seat = self._author if is_own_view else self._now.seats(Role.SPECTATOR)[0]
        self._latest = min(moment or self._now.number, latest_shown(self._now, self._author))
        if not self._may_post(self._board(self._latest)):
            raise Refusal(PostRefusal.NOT_YOUR_VIEW)
        self._latest = min(self._latest, latest_shown(self._now, self._seat))

    def post(self, scope: Scope | Literal["picture"], back: int = 0) -> tuple[Post | None, BoardSnapshot]:
        """The turn or the round, unless only a picture is wanted, and the board after it."""
        if scope == "picture":
            return None, board_of(*self._as_known(self._board(self._latest)))
        if not (found := post_of(self._moments(), scope, back)):
            raise Refusal(PostRefusal.NOTHING_YET)
        post, last = found
        return post, board_of(last.after, last.seat)

    def _board(self, number: int) -> State:
        return self._history.board_at(self._now, number)

    def _may_post(self, state: State) -> bool:
        if self._is_own_view or self._author.role is not Role.PLAYER:
            return True
        author = state.find(Seat, self._author.id)
        return bool(author and may_post_for_spectators(state, author))

    def _common(self, state: State) -> CommonKnowledge:
        return CommonKnowledge(state, self._author.id if self._author.role is Role.PLAYER else None)

    def _as_known(self, state: State) -> tuple[State, Seat]:
        if self._is_own_view:
            return state, as_seated_then(state, self._now, self._seat)
        common = self._common(state)
        return common.state(state), common.seat

    def _moments(self) -> Iterator[Moment]:
        """Newest first, and read only as far as they are asked for."""
        _, seat = self._as_known(self._board(self._latest))
        for number, _ in self._history.moments(self._now, seat):
            if number > self._latest:
                continue
            after, change = self._board(number), self._history.change_at(self._now, number)
            before = self._board(number - 1)
            if not (self._may_post(before) and self._may_post(after)):
                return
            change = change if self._is_own_view else self._common(after).change(change)
            yield Moment(self._as_known(before)[0], change, *self._as_known(after))
