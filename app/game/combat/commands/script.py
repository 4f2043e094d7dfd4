"""A whole turn sent at once. It waits where the referee asks a question, and then goes on by itself."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.invalid_fields import Invalid
from app.engine.reports import LogMessage
from app.engine.seats import Role, Seat
from app.engine.state import Result, State
from app.engine.steps import PendingSteps, Step, step
from app.game.board.doors import SetDoor
from app.game.board.entities import Status, Token
from app.game.board.occupancy import cells_of
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import publish, report
from app.game.combat.commands import actions, manoeuvres
from app.game.combat.commands.attacks import MakeAttack, TargetedAction, TestWill, Trick
from app.game.combat.commands.base import FighterCommand
from app.game.combat.commands.care import Drink
from app.game.combat.commands.fight import EndTurn, Hold
from app.game.combat.commands.first_aid import Stabilise
from app.game.combat.commands.gear import DropItem, Ready, Reload, draws_freely
from app.game.combat.commands.hiding import Hide, Search, Unhide
from app.game.combat.commands.moves import MoveToken
from app.game.combat.conditions.hindering import as_named
from app.game.combat.entities import Action, fight_around, turn_of
from app.game.combat.height.flying import Fly
from app.game.combat.height.levels import TakeStairs
from app.game.combat.loot.taking import PickUp
from app.game.combat.monsters.commands import Burrow, Swim
from app.game.combat.moving import cells_left
from app.game.combat.powers.casting import CastPower
from app.game.combat.questions import questions_blocking
from app.game.combat.strikes.uses import attacks_with_both_hands
from app.game.combat.upkeep import update_fights
from app.grid.cells import Square
from app.rules.figures.powers import MOVING_IS_AN_ACTION
from app.rules.sheet import Posture
from app.rules.words import N_, Refusal
from app.vision.knowledge import knowledge_for
from app.vision.remembering import remember_sights

TurnCommand = Annotated[
    MoveToken
    | SetDoor
    | MakeAttack
    | TestWill
    | Trick
    | CastPower
    | actions.Run
    | actions.SetPosture
    | Ready
    | DropItem
    | PickUp
    | Reload
    | Hide
    | Unhide
    | Search
    | Stabilise
    | manoeuvres.MakeTest
    | manoeuvres.Support
    | manoeuvres.Grapple
    | manoeuvres.Crush
    | manoeuvres.Push
    | manoeuvres.Escape
    | manoeuvres.LetGo
    | Drink
    | Swim
    | Burrow
    | Fly
    | TakeStairs
    | actions.Act
    | actions.Unshake
    | Hold
    | EndTurn,
    Field(discriminator="type"),
]
_ACTIONS: dict[type, Action] = {
    MakeAttack: Action.ATTACK,
    manoeuvres.Escape: Action.ESCAPE,
    Drink: Action.OTHER,
    actions.Run: Action.RUN,
    Reload: Action.RELOAD,
    PickUp: Action.DRAW,
    Hide: Action.HIDE,
    Stabilise: Action.STABILISE,
}


class ScriptMessage(LogMessage):
    FELL_SHORT = "Halting.FELL_SHORT", N_("{actor} did not get all the way, so the rest of the turn is left to you.")
    TARGET_DOWN = "Halting.TARGET_DOWN", N_("The target is down, so the rest of the turn is left to you.")
    IMPOSSIBLE = (
        "Halting.IMPOSSIBLE",
        N_("Step {number} of the typed turn can no longer be done, so the rest is left to you."),
    )


def _actions_in(state: State, who: str, deeds: Sequence[TurnCommand]) -> Iterator[Action]:
    house, sheet = house_of(state), sheet_of(state, who)
    posture = sheet.posture
    turn = turn_of(state, who)
    owes_for_moving = sheet_of(state, who).figure(MOVING_IS_AN_ACTION) > 0 and not (turn and turn.moved)
    for deed in deeds:
        match deed:
            case actions.SetPosture():
                if posture is Posture.PRONE and deed.posture is not posture and house.standing_is_an_action:
                    yield Action.STAND
                posture = deed.posture
            case MoveToken() | TakeStairs() if owes_for_moving:
                owes_for_moving = False
                yield Action.OTHER
            case CastPower() if not deed.is_free(sheet_of(state, who)):
                yield Action.CAST
            case Ready() if deed.item and not draws_freely(sheet, house):
                yield Action.DRAW
            case Search() if not house.search_is_free:
                yield Action.SEARCH
            case TestWill() | Trick() | actions.Act() | manoeuvres.Manoeuvre():
                yield as_named(Action(deed.action), house)
            case _ if type(deed) in _ACTIONS:
                yield _ACTIONS[type(deed)]


def declare(draft: Draft, who: str, deeds: Sequence[TurnCommand]) -> None:
    """Adds to the turn's declaration whatever more these deeds need."""
    if turn := turn_of(draft.state, who):
        planned = Counter((*turn.done, *_actions_in(draft.state, who, deeds)))
        planned[Action.ATTACK] -= planned[Action.ATTACK] > 1 and attacks_with_both_hands(draft.state, who)
        needed = planned - Counter(turn.declared)
        if needed:
            # Not validated: too many actions are the referee's to refuse, in its own words.
            actions.Declare.model_construct(token=who, actions=[*turn.declared, *needed.elements()]).run(draft)


class PlayTurn(FighterCommand):
    """Declares the actions of all its steps, and then takes them in order.

    If the first step is refused, nothing is changed. A later refusal, a move that falls short or a target that is
    already down ends it there, and the turn stays open. `confirmed` here covers the declaration; each step has its own.
    """

    type: Literal["play_turn"] = "play_turn"
    steps: list[TurnCommand] = Field(min_length=1, max_length=limits.TURN_STEPS)

    def run(self, draft: Draft) -> Result:
        who = self.actor(draft).id
        if any(getattr(deed, "token", getattr(deed, "character", who)) != who for deed in self.steps):
            raise Refusal(Invalid.ANOTHERS_STEP, field="steps")
        declare(draft, who, self.steps)
        script = ContinueTurn(
            who=who,
            seat=draft.seat.id,
            deeds=tuple(self.steps),
            round=_round_of(draft.state, who),
            fallen=tuple(filter(None, (_fallen_target(draft, deed) for deed in self.steps))),
        )
        return {"taken": script.play(draft), "waiting": bool(_awaited(draft.state, who))}


def _awaited(state: State, who: str) -> list[PendingSteps]:
    """Out of turn, only the fighter's own: whether someone unseen has a question open is not theirs to learn."""
    is_in_turn = turn_of(state, who) is not None
    waiting = (pending for pending in questions_blocking(state, who) if is_in_turn or pending.actor == who)
    return sorted(waiting, key=lambda pending: (pending.order, pending.id))


def _round_of(state: State, who: str) -> int | None:
    """None unless it is this fighter's turn."""
    fight = fight_around(state, who)
    return fight.round if fight and (turn := turn_of(state, who)) and not turn.over else None


def _fallen_target(draft: Draft, deed: TurnCommand) -> str | None:
    target = knowledge_for(draft).tokens.get(deed.target or "") if isinstance(deed, TargetedAction) else None
    return target.id if target and Status.DOWN in target.statuses else None


@step("Script")
class ContinueTurn(Step):
    seat: Id
    """Whose turn it is to play, whoever answers the questions on the way."""
    deeds: tuple[TurnCommand, ...]
    taken: int = 0
    round: int | None = None
    fallen: tuple[str, ...] = ()
    """Targets that were down from the start."""

    def run(self, draft: Draft) -> None:
        seat, token = draft.state.find(Seat, self.seat), draft.state.find(Token, self.who)
        if seat and token and (seat.role is Role.GM or token.owner == seat.id):
            answering, draft.seat = draft.seat, seat
            self.play(draft)
            draft.seat = answering

    def play(self, draft: Draft) -> int:
        """Gives the number of deeds taken so far."""
        for place, deed in enumerate(self.deeds[self.taken :], self.taken):
            if place:
                update_fights(draft)
                remember_sights(draft)
            if _round_of(draft.state, self.who) != self.round:
                return place
            if place and (waiting := _awaited(draft.state, self.who)):
                draft.put(replace(waiting[-1], steps=(*waiting[-1].steps, replace(self, taken=place))))
                return place
            if halt := self._take(draft, place, deed):
                publish(draft, report(draft.state, halt, self.who, number=place + 1), (self.seat,))
                return place
        return len(self.deeds)

    def _take(self, draft: Draft, place: int, deed: TurnCommand) -> ScriptMessage | None:
        last = self.deeds[place - 1] if place else None
        if isinstance(last, MoveToken) and draft.state.get(Token, self.who).cell != last.to:
            return ScriptMessage.FELL_SHORT
        if _fallen_target(draft, deed) not in (None, *self.fallen):
            return ScriptMessage.TARGET_DOWN
        draft.confirmed = isinstance(deed, RefereedCommand) and deed.confirmed
        try:
            with draft.all_or_nothing():
                is_running = any(isinstance(earlier, actions.Run) for earlier in self.deeds[:place])
                (_within_reach(draft, deed) if is_running and isinstance(deed, MoveToken) else deed).run(draft)
        except Refusal:
            # Taking back the earlier deeds would give a free look round a corner, or a free roll.
            if not place:
                raise
            return ScriptMessage.IMPOSSIBLE
        return None


def _within_reach(draft: Draft, move: MoveToken) -> MoveToken:
    """A runner names the goal before the die is rolled, and gets as far as the die allows."""
    (token, path, _), turn = move.plan(draft), turn_of(draft.state, move.token)
    if turn is None or path[-1].cost <= (left := cells_left(draft.state, turn)):
        return move
    taken = cells_of(knowledge_for(draft).tokens.values(), token)
    way = [stride.cell for stride in path if stride.cost <= left]
    while len(way) > 1 and not taken.isdisjoint(Square(way[-1], token.size).cells):
        way.pop()
    return move.model_copy(update={"to": way[-1], "via": [cell for cell in move.via if cell in way]})
