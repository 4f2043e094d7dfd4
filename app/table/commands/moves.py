"""Moving a token: planned on what the mover knows, then walked on what is true."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import Literal, NamedTuple

from pydantic import Field

from app.grid.cells import Cell, Cells, Square
from app.grid.paths import Stride, find_path, follow
from app.table import limits
from app.table.commands.base import Command
from app.table.commands.fields import CellName, Reference
from app.table.draft import Draft, check_on_board
from app.table.entities import LastMove, Region, Scene, Status, Token
from app.table.knowledge import Knowledge, knowledge_of
from app.table.minds import playing_sides, veils_for
from app.table.refusals import Reason, Refusal
from app.table.stage import stage_of
from app.table.state import Result, State, Walk


class Plan(NamedTuple):
    token: Token
    path: list[Stride]
    placed: bool = False
    """The GM is putting the token down, not walking it."""


class MoveToken(Command):
    for_players = True
    type: Literal["move_token"] = "move_token"
    token: Reference
    to: CellName
    via: list[CellName] = Field([], max_length=limits.WAYPOINTS, description="Waypoints.")
    place: bool = Field(False, description="For the GM: put the token there without walking.")
    one_step: bool = Field(False, description="Refuse, rather than go the long way round to a neighbouring cell.")

    def plan(self, draft: Draft) -> Plan:
        token = draft.own_token(self.token)
        known = knowledge_of(draft.state, draft.seat, draft.state.get(Scene, token.scene))
        for cell in (*self.via, self.to):
            check_on_board(known.scene, cell, token.size)
        if draft.is_gm:
            return self._plan_for_gm(draft.state, known, token)
        if not _cells_of(known.tokens.values(), token).isdisjoint(Square(self.to, token.size).cells):
            raise Refusal(Reason.OCCUPIED, cell=self.to.name)
        path = self._path(known, token)
        if path is None or (self.one_step and len(path) > 2):
            raise Refusal(Reason.NO_WAY, cell=self.to.name)
        return Plan(token, path)

    def _plan_for_gm(self, state: State, known: Knowledge, token: Token) -> Plan:
        path = None if self.place or self.one_step else self._path(known, token)
        if path and len(walkable(state, token, [stride.cell for stride in path[1:]])) == len(path):
            return Plan(token, path)
        return Plan(token, [Stride(token.cell), Stride.across(token.cell, self.to)], placed=True)

    def _path(self, known: Knowledge, token: Token) -> list[Stride] | None:
        barred = _cells_of(_enemies(known.tokens.values(), token), token)
        return find_path(known.chart.layout, Stride(token.cell), [*self.via, self.to], size=token.size, barred=barred)

    def run(self, draft: Draft) -> Result:
        token, path, placed = self.plan(draft)
        if placed:
            draft.put(replace(token, cell=self.to))
            return {"cell": self.to.name, "cost": path[-1].cost, "stopped": False}
        return walk(draft, token, [stride.cell for stride in path[1:]])


class TakeBack(Command):
    for_players = True
    type: Literal["take_back"] = "take_back"

    def run(self, draft: Draft) -> Result:
        last = retractable_move(draft.state, draft.seat.id)
        if last is None:
            raise Refusal(Reason.NO_TAKE_BACK)
        result = walk(draft, draft.own_token(last.token), list(reversed(last.path[:-1])))
        draft.remove(draft.state.find(LastMove, draft.seat.id))
        return result


def retractable_move(state: State, seat: str) -> LastMove | None:
    last = state.find(LastMove, seat)
    token = state.find(Token, last.token) if last else None
    if not (last and token and state.settings.take_backs):
        return None
    return last if (token.owner, token.scene, token.cell) == (seat, last.scene, last.path[-1]) else None


def _enemies(tokens: Iterable[Token], of: Token) -> list[Token]:
    return [token for token in tokens if token.side is not of.side]


def _cells_of(tokens: Iterable[Token], but: Token) -> Cells:
    """The fallen stand in nobody's way."""
    return frozenset(
        cell
        for token in tokens
        if token.id != but.id and Status.DOWN not in token.statuses
        for cell in token.square.cells
    )


def walkable(state: State, token: Token, cells: list[Cell]) -> list[Stride]:
    """As much of the way as is really open, starting with where the token stands."""
    scene = state.get(Scene, token.scene)
    tokens = state.shelf(Token, scene.id).values()
    is_playing = token.owner or token.side in playing_sides(state)
    veils = veils_for(state.shelf(Region, scene.id).values() if is_playing else (), token, token.owner) or frozenset()
    barriers = [_cells_of(_enemies(tokens, token), token), *veils]

    def is_open(cell: Cell) -> bool:
        return all(barrier.isdisjoint(Square(cell, token.size).cells) for barrier in barriers)

    layout = stage_of(state, scene).veiled(veils)
    path = follow(layout, Stride(token.cell), list(takewhile(is_open, cells)), size=token.size)
    taken = _cells_of(tokens, token)
    while len(path) > 1 and not taken.isdisjoint(Square(path[-1].cell, token.size).cells):
        path.pop()
    return path


def walk(draft: Draft, token: Token, cells: list[Cell]) -> Result:
    """Everyone looks around at every step. A stopped move gets one answer, whatever stopped it."""
    path = walkable(draft.state, token, cells)
    before = draft.knowledge if draft.state.settings.take_backs and not draft.is_gm else None
    learned_something = len(path) <= len(cells)
    seen_at: defaultdict[str, list[int]] = defaultdict(list)
    for place, stride in enumerate(path):
        if place:
            draft.put(replace(token, cell=stride.cell))
            draft.look_around()
            learned_something |= before is not None and _shows_more(draft.knowledge, before)
        for seat in draft.witnesses(token):
            seen_at[seat].append(place)
    walked = tuple(stride.cell for stride in path)
    draft.walk = Walk(token.id, walked, {seat: tuple(places) for seat, places in seen_at.items()})
    if before and not learned_something and cells:
        draft.put(LastMove(id=draft.seat.id, token=token.id, path=walked, scene=token.scene))
    else:
        draft.remove(draft.state.find(LastMove, draft.seat.id))
    return {"cell": walked[-1].name, "cost": path[-1].cost, "stopped": len(path) <= len(cells)}


def _shows_more(now: Knowledge, before: Knowledge) -> bool:
    return now.chart.patches != before.chart.patches or not now.tokens.keys() <= before.tokens.keys()
