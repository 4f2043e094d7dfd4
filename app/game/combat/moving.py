"""Moving in a turn: the budget, and free attacks on whoever withdraws."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from app.engine import limits
from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.refusals import Reason
from app.engine.state import State
from app.engine.steps import Step, step
from app.game.board.entities import Token
from app.game.board.occupancy import cells_of
from app.game.characters.effects import end_effect
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.actions import check_free, may_take, take_action
from app.game.combat.attacks import Battlefield, OfferFreeAttack, true_battlefield
from app.game.combat.entities import Action, Hiding, Turn, fight_around, turn_of
from app.game.combat.height.climbers import cliffs_on, without_cliffs
from app.game.combat.hiding import enemy_views, has_cover
from app.game.combat.refusals import FightRefusal
from app.game.combat.sightlines import are_adjacent
from app.game.combat.spaces import gets_free_attack
from app.game.combat.strikes.first_strikes import first_arrival
from app.game.combat.strikes.withdrawing import denies_every_attack, withdrawal_from
from app.game.combat.turn_state import put_turn
from app.game.combat.walks import barred_to, ground_for, walk, walkable
from app.grid.cells import Cell, Square
from app.grid.layout import Layout
from app.grid.paths import Stride, find_path
from app.rules.attack import AIM
from app.rules.attack.choices import Use
from app.rules.conditions import may_move
from app.rules.figures.powers import MOVING_IS_AN_ACTION
from app.rules.monsters.movement import is_underground
from app.rules.sheet import Posture
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge


class Withdrawal(NamedTuple):
    place: int
    """In the path: the last cell beside them."""
    foes: list[Token]


def cells_left(state: State, turn: Turn) -> int:
    return 0 if turn.move_over else turn.going.cells_left(sheet_of(state, turn.actor), house_of(state))


def _moving_is_an_action(state: State, turn: Turn) -> bool:
    return not turn.moved and sheet_of(state, turn.actor).figure(MOVING_IS_AN_ACTION) > 0


def may_set_out(state: State, turn: Turn) -> bool:
    """Where moving takes an action, there has to be one to spare."""
    return not _moving_is_an_action(state, turn) or may_take(state, turn, Action.OTHER)


def starting_stride(state: State, token: Token) -> Stride:
    """Diagonals are counted through a whole turn, so that splitting a move gains nothing."""
    turn = turn_of(state, token.id)
    return Stride(token.cell, 0, turn.going.diagonals if turn else 0)


def gain_by_running(draft: Draft, who: str, rolled: int) -> int:
    gained = max(house_of(draft.state).least_run, rolled)
    if turn := turn_of(draft.state, who):
        put_turn(draft, replace(turn, going=replace(turn.going, run=gained)))
    return gained


def check_vacant(known: Knowledge, token: Token, cell: Cell) -> None:
    if not cells_of(known.tokens.values(), token).isdisjoint(Square(cell, token.size).cells):
        raise Refusal(Reason.OCCUPIED, cell=cell.name)


def known_path(state: State, known: Knowledge, token: Token, stops: Sequence[Cell]) -> list[Stride] | None:
    """The cheapest way. It goes round a cliff if the turn's Pace allows, unless it is one step that crosses it."""
    layout, barred = ground_for(state, token, known.known_map.layout), barred_to(state, token, known.tokens.values())
    start, turn = starting_stride(state, token), turn_of(state, token.id)
    path = find_path(layout, start, stops, size=token.size, barred=barred, within=limits.MOVE_COST)
    if path and len(path) > len(stops) + 1 and any(cliffs_on(layout, path)):
        safe = find_path(without_cliffs(layout), start, stops, size=token.size, barred=barred, within=limits.MOVE_COST)
        if safe and (turn is None or safe[-1].cost <= max(path[-1].cost, cells_left(state, turn))):
            return safe
    return path


def budget_objections(state: State, turn: Turn, cost: int) -> Iterator[Refusal]:
    if turn.move_over:
        yield Refusal(FightRefusal.MOVE_IS_OVER)
    elif cost > (left := cells_left(state, turn)):
        yield Refusal(FightRefusal.TOO_FAR, cost=cost, left=left)


def may_climb_on(state: State, turn: Turn) -> bool:
    """A climb that is too long for one turn takes the whole move of each."""
    return not turn.moved and cells_left(state, turn) > 0 and sheet_of(state, turn.actor).posture is not Posture.PRONE


def is_long_climb(state: State, layout: Layout, token: Token, path: Sequence[Stride]) -> bool:
    """One step up a cliff, which this turn can only pay part of."""
    turn = turn_of(state, token.id) if layout.heights and len(path) == 2 else None
    if turn is None or path[-1].cost <= cells_left(state, turn) or not may_climb_on(state, turn):
        return False
    return any(cliff.rise > 0 for cliff in cliffs_on(ground_for(state, token, layout), path))


def move_objections(field: Battlefield, token: Token, path: Sequence[Stride]) -> Iterator[Refusal]:
    turn = turn_of(field.state, token.id)
    if turn and not is_long_climb(field.state, field.layout, token, path):
        yield from budget_objections(field.state, turn, path[-1].cost)
    withdrawal = first_withdrawal(field, token, path, turn) if turn else None
    if withdrawal and not denies_every_attack(field.state, token.id, len(withdrawal.foes)):
        yield Refusal(FightRefusal.PROVOKES)
    if breaks_cover(field, token, path):
        yield Refusal(FightRefusal.LOSES_HIDING)


def check_move(draft: Draft, who: str, objections: Iterable[Refusal]) -> Turn | None:
    """Gives the turn that pays for the move. None outside a fight, and when the GM moves a token out of turn."""
    is_free = not fight_around(draft.state, who) or (draft.is_gm and not turn_of(draft.state, who))
    turn = None if is_free else check_free(draft, who)
    if (turn or not draft.is_gm) and not may_move(sheet_of(draft.state, who)):
        draft.forbid(FightRefusal.IMMOBILE)
    for objection in objections if turn or not draft.is_gm else ():
        heed = draft.warn if objection.reason in (FightRefusal.PROVOKES, FightRefusal.LOSES_HIDING) else draft.forbid
        heed(objection.reason, **objection.details)
    if turn and _moving_is_an_action(draft.state, turn):
        take_action(draft, who, Action.OTHER, locks=False)
        return turn_of(draft.state, who)
    return turn


def pay_for_move(draft: Draft, turn: Turn, cost: int, diagonals: int = 0) -> None:
    """Any step spoils an aim."""
    going = turn.going.after_moving(sheet_of(draft.state, turn.actor), cost, diagonals, house_of(draft.state))
    put_turn(draft, replace(turn, going=going, moved=True))
    end_effect(draft, turn.actor, AIM)


def pay_for_walk(draft: Draft, turn: Turn, walked: Sequence[Stride]) -> None:
    if len(walked) > 1:
        pay_for_move(draft, turn, walked[-1].cost, walked[-1].diagonals)
    else:
        put_turn(draft, turn)


def first_withdrawal(field: Battlefield, token: Token, path: Sequence[Stride], turn: Turn) -> Withdrawal | None:
    if field.state.find(Hiding, token.id) or is_underground(sheet_of(field.state, token.id)):
        return None
    for place, (here, there) in enumerate(pairwise(path)):
        foes = [
            foe
            for foe in field.threats_to(token, token.square_on(field.layout.heights, here.cell))
            if gets_free_attack(field.state, foe.id, turn)
            if not are_adjacent(field.layout, foe.square, token.square_on(field.layout.heights, there.cell))
        ]
        if foes:
            return Withdrawal(place, sorted(foes, key=lambda foe: foe.cell))
    return None


def breaks_cover(field: Battlefield, token: Token, path: Sequence[Stride]) -> bool:
    along = (token.moved_to(field.layout.heights, stride.cell) for stride in path[1:])
    return bool(field.state.find(Hiding, token.id)) and not all(
        has_cover(field.state, hider, enemy_views(field.state, hider, field.tokens.values(), field.layout))
        for hider in along
    )


@step("WalkOn")
class ContinueWalk(Step):
    start: Cell
    """The walk is given up if the GM has meanwhile put the token elsewhere."""
    cells: tuple[Cell, ...]
    unlimited: bool = False
    """The GM has waived the budget."""
    faced: tuple[Id, ...] = ()
    """Those who have had their chance of a First Strike."""
    over_cliffs: bool = False

    def run(self, draft: Draft) -> Iterator[Step]:
        state, token, turn = draft.state, draft.state.find(Token, self.who), turn_of(draft.state, self.who)
        if token is None or turn is None or token.cell != self.start or not sheet_of(state, self.who).is_fit:
            return
        # A wound taken on the way lowers Pace.
        left, diagonals = cells_left(state, turn), turn.going.diagonals
        path = walkable(state, token, list(self.cells), diagonals, over_cliffs=self.over_cliffs)
        affordable = takewhile(lambda stride: self.unlimited or stride.cost <= left, path[1:])
        path = walkable(state, token, [stride.cell for stride in affordable], diagonals, over_cliffs=self.over_cliffs)
        field = true_battlefield(state, token)
        withdrawal = first_withdrawal(field, token, path, turn)
        arrival = None if is_underground(sheet_of(state, self.who)) else first_arrival(field, token, path, self.faced)
        if arrival and withdrawal:
            arrival, withdrawal = (arrival, None) if arrival.place <= withdrawal.place else (None, withdrawal)
        cells, stop = [stride.cell for stride in path[1:]], arrival or withdrawal
        walked = walk(draft, token, cells[: stop.place] if stop else cells, diagonals, over_cliffs=self.over_cliffs)
        left_behind, met = [foe.id for foe in withdrawal.foes] if withdrawal else [], arrival.foes if arrival else []
        pay_for_walk(draft, replace(turn, provoked=(*turn.provoked, *left_behind)), walked)
        yield from withdrawal_from(draft.state, self.who, left_behind)
        yield from (OfferFreeAttack(who=foe, victim=self.who, use=Use.FIRST_STRIKE) for foe in met)
        if stop and (rest := tuple(cells[len(walked) - 1 :])):
            yield replace(self, start=walked[-1].cell, cells=rest, faced=(*self.faced, *met))
