"""Gathering a post from a table's history, with no more knowledge than its readers may have."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Literal, NamedTuple

from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import TILE_CELLS, Art, Scene
from app.grid.cells import Cell
from app.live.live_table import LiveTable
from app.render.art import cut_tile
from app.render.picture import PictureSources, board_picture
from app.rules.words import N_, Refusal, Wording
from app.store.pictures import Pictures
from app.views.board.tiles import Tile
from app.views.table.forum import CommonKnowledge
from app.views.table.moments import as_seated_then, latest_shown
from app.views.table.posts import (
    Moment,
    Post,
    Scope,
    finished_posts,
    may_post_for_spectators,
    position_after,
    post_of,
    turn_key,
)
from app.views.whole import View, view_of

MOST_POSTS_AT_ONCE = 10
"""A group that could not be reached for long gets only its latest posts."""


class PostRefusal(Wording):
    NOTHING_YET = N_("Nothing has happened there that could be posted.")
    NOT_YOUR_VIEW = N_("Spectators may see what you don't. Choose “As I know it, secrets included”, or ask the GM.")


class BoardSnapshot(NamedTuple):
    """What a picture is drawn from."""

    view: View
    art: Art | None


def board_of(state: State, seat: Seat) -> BoardSnapshot:
    view = view_of(state, seat)
    return BoardSnapshot(view, state.get(Scene, view.frame.scene).art)


def _board_after(post: Post, last: Moment) -> BoardSnapshot:
    """It is titled with the post's round, though the post's last step may have begun the next."""
    view, art = board_of(last.after, last.seat)
    if view.fight and post.round is not None:
        view = view._replace(fight=view.fight._replace(round=post.round))
    return BoardSnapshot(view, art)


def load_tile(pictures: Pictures, table: str, art: Art, tile: Tile, shrink: int = 1) -> bytes:
    stored = pictures.load(table, art.tile_name(tile.first.column // TILE_CELLS, tile.first.row // TILE_CELLS))
    return cut_tile(stored, art.pixels_per_cell, tile, shrink)


def picture_of(
    pictures: Pictures, table: str, board: BoardSnapshot, language: str, corners: tuple[Cell, Cell] | None
) -> bytes:
    def cut(tile: Tile) -> bytes:
        if board.art is None:
            raise Refusal(Reason.NO_PICTURE)
        return load_tile(pictures, table, board.art, tile)

    return board_picture(board.view, language, PictureSources(cut, partial(pictures.load, table)), corners)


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
        return post, _board_after(post, last)

    @classmethod
    def for_group(cls, live_table: LiveTable) -> "PostMaker":
        return cls(live_table, live_table.state.seats(Role.SPECTATOR)[0].id, is_own_view=False)

    def finished(self, scope: Scope, after: int) -> Sequence[tuple[Post, int, Callable[[], BoardSnapshot]]]:
        """Oldest first, the latest turns or rounds that have ended past that position, with their own and the board."""
        # A delay holds back whole rounds, so nothing that it has released is still under way.
        is_present = self._latest == self._now.number
        under_way = turn_key(*self._as_known(self._board(self._latest)), "") if is_present else None
        found = islice(finished_posts(self._moments(after), scope, after, under_way), MOST_POSTS_AT_ONCE)
        return [(post, position, partial(_board_after, post, last)) for post, position, last in found][::-1]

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

    def _moments(self, after_position: int = 0) -> Iterator[Moment]:
        """Newest first, and read only as far as they are asked for."""
        _, seat = self._as_known(self._board(self._latest))
        for number, _ in self._history.moments(self._now, seat):
            if position_after(number) <= after_position:
                return
            if number > self._latest:
                continue
            after, change = self._board(number), self._history.change_at(self._now, number)
            before = self._board(number - 1)
            if not (self._may_post(before) and self._may_post(after)):
                return
            change = change if self._is_own_view else self._common(after).change(change)
            yield Moment(self._as_known(before)[0], change, *self._as_known(after))
