"""A walk that goes up or down a cliff: it stops at the edge, for a roll or a question."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.board.entities import LastMove, Token
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.checks import Check
from app.game.combat.entities import LongClimb, fight_around, turn_of
from app.game.combat.height.climbers import cliffs_on
from app.game.combat.height.messages import DropChoice, HeightMessage, HeightNote
from app.game.combat.height.upkeep import take_fall
from app.game.combat.moving import ContinueWalk, cells_left, is_long_climb, may_climb_on, pay_for_move
from app.game.combat.sightlines import true_layout
from app.game.combat.walks import ground_for, walk, walkable
from app.grid.cells import Cell
from app.grid.layout import Layout
from app.grid.paths import Stride
from app.rules import derived, traits
from app.rules.conditions import may_move
from app.rules.figures.edges import WHILE_CLIMBING
from app.rules.words import Wording


class CliffNote(NamedTuple):
    reason: HeightNote
    details: dict[str, int]


def _is_rolled(state: State, who: str) -> bool:
    return house_of(state).climbs_always_rolled or fight_around(state, who) is not None


def cliff_notes(state: State, layout: Layout, token: Token, path: Sequence[Stride]) -> Iterator[CliffNote]:
    ground = ground_for(state, token, layout)
    for cliff in cliffs_on(ground, path):
        if cliff.rise < 0:
            yield CliffNote(HeightNote.DROP, {"height": -cliff.rise})
        else:
            note = HeightNote.ROLLED_CLIMB if _is_rolled(state, token.id) else HeightNote.CLIMB
            note = HeightNote.LONG_CLIMB if is_long_climb(state, layout, token, path) else note
            yield CliffNote(note, {"height": cliff.rise, "cost": ground.climber.cost(cliff.rise)})


@step("height.way")
class Way(Step):
    """Walks cells that were planned on what the mover knew. A cliff that the plan didn't have ends the walk."""

    start: Cell
    cells: tuple[Cell, ...]
    beyond_cliffs: tuple[Cell, ...]
    """The cells that the plan reaches by a climb or a drop."""
    unlimited: bool = False
    """The GM has waived the budget."""

    def run(self, draft: Draft) -> Iterator[Step]:
        if self.cells and self.may_go_from(draft.state, self.start):
            level = next((at for at, cell in enumerate(self.cells) if cell in self.beyond_cliffs), len(self.cells))
            if level:
                yield from self.walked(draft, level)
                yield self.after(level)
            else:
                yield from self._at_the_edge(draft)

    def _at_the_edge(self, draft: Draft) -> Iterator[Step]:
        state = draft.state
        if (crossing := self.crossing(state)) is None:
            return
        cost, rise = crossing
        if not (self.may_climb(state, cost) if rise > 0 else self.can_pay(state, cost)):
            return
        if not rise:
            yield from self.walked(draft, 1)
            yield self.after(1)
        elif rise < 0:
            yield OfferDrop(who=self.who, way=self)
        else:
            yield from self.climbed(draft, cost)

    def may_go_from(self, state: State, cell: Cell) -> bool:
        token, sheet = state.find(Token, self.who), sheet_of(state, self.who)
        return token is not None and token.cell == cell and sheet.is_fit and may_move(sheet)

    def crossing(self, state: State) -> tuple[int, int] | None:
        """The next step's cost, and its rise if it really is a cliff. None if it can't be taken."""
        if not self.may_go_from(state, self.start):
            return None
        token, turn = state.get(Token, self.who), turn_of(state, self.who)
        path = walkable(state, token, [self.cells[0]], turn.going.diagonals if turn else 0, over_cliffs=True)
        cliff = next(cliffs_on(ground_for(state, token, true_layout(state, token)), path), None)
        return (path[1].cost, cliff.rise if cliff else 0) if len(path) > 1 else None

    def can_pay(self, state: State, cost: int) -> bool:
        turn = turn_of(state, self.who)
        return turn is None or self.unlimited or cost <= cells_left(state, turn)

    def may_climb(self, state: State, cost: int) -> bool:
        turn = turn_of(state, self.who)
        return turn is None or self.can_pay(state, cost) or may_climb_on(state, turn)

    def climbed(self, draft: Draft, cost: int) -> Iterator[Step]:
        """A long climb is rolled in the turn that pays the last of it."""
        state, turn, fight = draft.state, turn_of(draft.state, self.who), fight_around(draft.state, self.who)
        climber = fight.combatant(self.who) if fight else None
        if not (turn and fight and climber) or self.can_pay(state, cost):
            yield _climb(state, self)
            return
        left, earlier = cells_left(state, turn), climber.climb
        climb = LongClimb(self.start, self.cells[0], left, fight.round)
        if earlier and earlier == replace(climb, paid=earlier.paid, round=fight.round - 1):
            climb = replace(climb, paid=earlier.paid + left)
        draft.put(fight.with_combatant(replace(climber, climb=climb if climb.paid < cost else None)))
        if climb.paid < cost:
            pay_for_move(draft, turn, left, turn.going.diagonals)
            tell(draft, HeightMessage.STILL_CLIMBING, self.who, number=cost - climb.paid)
        else:
            yield _climb(draft.state, replace(self, cells=self.cells[:1], unlimited=True))

    def walked(self, draft: Draft, count: int, *, over_cliffs: bool = False) -> Iterator[Step]:
        cells = self.cells[:count]
        if turn_of(draft.state, self.who):
            yield ContinueWalk(
                who=self.who, start=self.start, cells=cells, unlimited=self.unlimited, over_cliffs=over_cliffs
            )
        else:
            walk(draft, draft.state.get(Token, self.who), list(cells), over_cliffs=over_cliffs)
            # Taking the move back would spare the roll or the fall.
            draft.remove(draft.state.find(LastMove, draft.seat.id))

    def after(self, count: int) -> "Way":
        return replace(self, start=self.cells[count - 1], cells=self.cells[count:])


def _climb(state: State, way: Way) -> Step:
    result = ClimbResult(who=way.who, way=way)
    if not _is_rolled(state, way.who):
        return replace(result, is_rolled=False)
    attempt = derived.attempt(sheet_of(state, way.who), traits.CLIMBING, house_of(state), WHILE_CLIMBING)
    return Check(who=way.who, attempt=attempt, then=result, deed=HeightMessage.CLIMBS.key)


@step("height.drop")
class OfferDrop(Prompt):
    way: Way

    def is_moot(self, state: State) -> bool:
        crossing = self.way.crossing(state)
        return crossing is None or crossing[1] >= 0

    def question(self, state: State) -> Question:
        cost, rise = self.way.crossing(state) or (0, 0)
        may_climb = self.way.may_climb(state, cost - rise * house_of(state).climb_cost)
        choices = DropChoice.STAY_UP, *[DropChoice.CLIMB_DOWN] * may_climb, DropChoice.JUMP_DOWN
        return Question(report(state, HeightMessage.AT_A_DROP, self.who, number=-rise), choices)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if (crossing := self.way.crossing(draft.state)) is None:
            return
        if choice is DropChoice.CLIMB_DOWN:
            yield from self.way.climbed(draft, crossing[0] - crossing[1] * house_of(draft.state).climb_cost)
        elif choice is DropChoice.JUMP_DOWN:
            tell(draft, HeightMessage.JUMPS, self.who)
            yield from self.way.walked(draft, 1, over_cliffs=True)
            yield HitGround(who=self.who, cell=self.way.cells[0], cells=-crossing[1])


@step("height.climbed")
class ClimbResult(AfterRoll):
    way: Way
    is_rolled: bool = True

    def run(self, draft: Draft) -> Iterator[Step]:
        house, way = house_of(draft.state), self.way
        if (crossing := way.crossing(draft.state)) is None:
            return
        cost, rise = crossing
        # The step's own cost has the way up in it, but not the way down.
        down = max(0, -rise) * house.climb_cost
        if not self.is_rolled or self.roll.successes():
            self._pay(draft, down)
            yield from way.walked(draft, 1, over_cliffs=True)
            yield way.after(1)
            return
        is_disaster = self.roll.snake_eyes or (self.roll.total <= 1 and not house.is_adventure)
        if not (house.failed_climbs_fall or (is_disaster and not self.roll.bought_off)):
            self._pay(draft, cost + down)
            tell(draft, HeightMessage.NO_HOLD, self.who)
        elif rise > 0:
            self._pay(draft, cost)
            take_fall(draft, self.who, ceil(rise / 2))
        else:
            yield from way.walked(draft, 1, over_cliffs=True)
            yield HitGround(who=self.who, cell=way.cells[0], cells=ceil(-rise / 2))

    def _pay(self, draft: Draft, cost: int) -> None:
        if cost and (turn := turn_of(draft.state, self.who)):
            pay_for_move(draft, turn, cost, turn.going.diagonals)


@step("height.hit_ground")
class HitGround(Step):
    cell: Cell
    """A free attack may have stopped them at the edge."""
    cells: int

    def run(self, draft: Draft) -> None:
        if (token := draft.state.find(Token, self.who)) and token.cell == self.cell:
            take_fall(draft, self.who, self.cells)
