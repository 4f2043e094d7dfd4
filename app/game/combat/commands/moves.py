"""Moving a token: planned on what the mover knows, then walked on what is true."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import CellName, Reference
from app.engine.refusals import Reason
from app.engine.state import Result, State
from app.game.board.checks import check_on_board
from app.game.board.doors import no_way
from app.game.board.entities import LastMove, Scene, Terrain, Token
from app.game.combat.attacks import Battlefield
from app.game.combat.entities import Hiding, fight_around, turn_of
from app.game.combat.height.cliffs import Way
from app.game.combat.height.climbers import cliffs_on
from app.game.combat.monsters.burrowing import Surface
from app.game.combat.moving import (
    ContinueWalk,
    cells_left,
    check_move,
    check_vacant,
    is_long_climb,
    known_path,
    move_objections,
)
from app.game.combat.questions import questions_blocking, run_steps
from app.game.combat.walks import ground_for, walk, walkable
from app.grid.cells import Cell
from app.grid.paths import Stride
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge, knowledge_of, own_token


class MovePlan(NamedTuple):
    token: Token
    path: list[Stride]
    placed: bool = False
    """The GM is putting the token down, not walking it."""


class MoveToken(RefereedCommand):
    type: Literal["move_token"] = "move_token"
    token: Reference
    to: CellName
    via: list[CellName] = Field([], max_length=limits.WAYPOINTS, description="Waypoints.")
    place: bool = Field(False, description="For the GM: put the token there without walking.")
    one_step: bool = Field(False, description="Refuse, rather than go the long way round to a neighbouring cell.")

    def plan(self, draft: Draft) -> MovePlan:
        token = own_token(draft, self.token)
        known = knowledge_of(draft.state, draft.seat, draft.state.get(Scene, token.scene))
        for cell in (*self.via, self.to):
            check_on_board(known.scene, cell, token.size)
        if draft.is_gm:
            return self._plan_for_gm(draft.state, known, token)
        check_vacant(known, token, self.to)
        path = known_path(draft.state, known, token, [*self.via, self.to])
        if path is None or (self.one_step and len(path) > 2):
            raise no_way(known, token, [*self.via, self.to])
        return MovePlan(token, path)

    def _plan_for_gm(self, state: State, known: Knowledge, token: Token) -> MovePlan:
        path = None if self.place or self.one_step else known_path(state, known, token, [*self.via, self.to])
        # Outside a token's turn, the GM's hand needs no roll to get over a cliff.
        is_in_turn = turn_of(state, token.id) is not None
        if path and len(walkable(state, token, [one.cell for one in path[1:]], over_cliffs=is_in_turn)) == len(path):
            return MovePlan(token, path)
        return MovePlan(token, [Stride(token.cell), Stride.across(token.cell, self.to)], placed=True)

    def run(self, draft: Draft) -> Result:
        token, path, placed = self.plan(draft)
        if placed:
            draft.put(replace(token, cell=self.to))
            return {"cell": self.to.name, "cost": path[-1].cost, "stopped": False}
        cells = [stride.cell for stride in path[1:]]
        turn = check_move(draft, token.id, warnings_about(draft, token, path))
        unlimited = turn is not None and path[-1].cost > cells_left(draft.state, turn)
        if beyond_cliffs := _beyond_cliffs(draft, token, path):
            layout = knowledge_of(draft.state, draft.seat, draft.state.get(Scene, token.scene)).known_map.layout
            unlimited = unlimited and not is_long_climb(draft.state, layout, token, path)
            return _over_cliffs(draft, token, path, beyond_cliffs, unlimited=unlimited)
        if turn is None:
            walked = walk(draft, token, cells)
            run_steps(draft, [Surface(who=token.id)], token.id)
            return _outcome(walked, len(path))
        onwards = ContinueWalk(who=token.id, start=token.cell, cells=tuple(cells), unlimited=unlimited)
        run_steps(draft, [onwards, Surface(who=token.id)], token.id)
        return _outcome(path[: len(draft.walk.cells) if draft.walk else 1], len(path))


def _beyond_cliffs(draft: Draft, token: Token, path: list[Stride]) -> tuple[Cell, ...]:
    """As far as the mover can know."""
    state = draft.state
    if not state.get(Terrain, token.scene).heights:
        return ()
    layout = knowledge_of(state, draft.seat, state.get(Scene, token.scene)).known_map.layout
    return tuple(cliff.beyond for cliff in cliffs_on(ground_for(state, token, layout), path))


def _over_cliffs(
    draft: Draft, token: Token, path: list[Stride], beyond: tuple[Cell, ...], *, unlimited: bool
) -> Result:
    if questions_blocking(draft.state, token.id):
        raise Refusal(Reason.WAITING)
    cells = tuple(stride.cell for stride in path[1:])
    way = Way(who=token.id, start=token.cell, cells=cells, beyond_cliffs=beyond, unlimited=unlimited)
    run_steps(draft, [way], token.id)
    gone = len(draft.walk.cells) if draft.walk else 1
    outcome = _outcome(path[:gone], len(path))
    return {**outcome, "at_cliff": True} if gone < len(path) and path[gone].cell in beyond else outcome


def warnings_about(draft: Draft, token: Token, path: list[Stride]) -> Iterator[Refusal]:
    """As far as the mover can know."""
    state, turn = draft.state, turn_of(draft.state, token.id)
    if turn is None and not state.find(Hiding, token.id):
        return
    known = knowledge_of(state, draft.seat, state.get(Scene, token.scene))
    yield from move_objections(Battlefield(state, known.known_map.layout, known.tokens), token, path)


class TakeBack(Command):
    for_players = True
    type: Literal["take_back"] = "take_back"

    def run(self, draft: Draft) -> Result:
        last = retractable_move(draft.state, draft.seat.id)
        if last is None:
            raise Refusal(Reason.NO_TAKE_BACK)
        path = walk(draft, own_token(draft, last.token), list(reversed(last.path[:-1])))
        draft.remove(draft.state.find(LastMove, draft.seat.id))
        return _outcome(path, len(last.path))


def retractable_move(state: State, seat: str) -> LastMove | None:
    last = state.find(LastMove, seat)
    token = state.find(Token, last.token) if last else None
    if not (last and token and state.settings.take_backs) or fight_around(state, token.id):
        return None
    return last if (token.owner, token.scene, token.cell) == (seat, last.scene, last.path[-1]) else None


def _outcome(path: list[Stride], planned: int) -> Result:
    """A stopped move gets one answer, whatever stopped it."""
    return {"cell": path[-1].cell.name, "cost": path[-1].cost, "stopped": len(path) < planned}
