"""Setting a table's reminder and deadline, and playing for someone who has missed it."""

from contextlib import suppress
from typing import Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import PendingSteps
from app.game.by_post.calls import Call, CallKind, calls_of
from app.game.by_post.entities import ByPost, WaitHours, by_post_of
from app.game.characters.logs import onlookers, publish, report
from app.game.combat.commands.actions import Act
from app.game.combat.commands.fight import EndTurn
from app.game.combat.questions import resume
from app.game.expedition.commands.camping import Rest
from app.game.expedition.context import all_parties, party_of
from app.game.requests.entities import Due, RollRequest, witnesses_for
from app.game.requests.rolling import roll_due
from app.game.requests.rounds import hold
from app.rules.words import N_, Refusal, Wording

_MOST_STEPS = 20
"""A roll may lead to a question, and its answer to another."""


class OverdueMessage(LogMessage):
    TIME_IS_UP = "Overdue.TIME_IS_UP", N_("Time is up for {actor}, so the referee plays for them.")


class OverdueRefusal(Wording):
    NOT_AWAITED = N_("Nobody is waiting for that player to do this any more.")


class SetByPost(Command):
    # Undoing a move must not switch off someone's notices.
    undoable = False
    type: Literal["set_by_post"] = "set_by_post"
    on: bool = Field(True, description="False stops the timing of waits, and all notices.")
    reminder_hours: WaitHours | None = Field(None, description="0 for no reminder.")
    deadline_hours: WaitHours | None = Field(None, description="0 for no deadline.")

    def run(self, draft: Draft) -> None:
        if self.on:
            draft.put(self.applied_to(by_post_of(draft.state) or ByPost(), "reminder_hours", "deadline_hours"))
        else:
            draft.remove(by_post_of(draft.state))


class StartNotices(Command):
    """The server's own, for whoever links a channel. As a change, it reaches every server before the next move."""

    for_players = True
    while_paused = True
    undoable = False
    type: Literal["start_notices"] = "start_notices"

    def run(self, draft: Draft) -> None:
        draft.put(by_post_of(draft.state) or ByPost())


class PlayOverdue(Command):
    """Answers at no cost in Bennies but what orders spend, rolls what was asked, Defends, or rests a lagging party."""

    type: Literal["play_overdue"] = "play_overdue"
    seat: Reference
    call: str = Field("", max_length=200, description="The wait that is meant. If it is over, nothing is done.")

    def run(self, draft: Draft) -> None:
        call = next((call for call in self._playable(draft) if self.call in ("", call.key)), None)
        if call is None:
            raise Refusal(OverdueRefusal.NOT_AWAITED)
        who = call.character
        publish(draft, report(draft.state, OverdueMessage.TIME_IS_UP, who), self._witnesses(draft, call))
        for _ in range(_MOST_STEPS):
            _play(draft, call)
            if (call := next((call for call in self._playable(draft) if call.character == who), None)) is None:
                return

    def _playable(self, draft: Draft) -> list[Call]:
        return [call for call in calls_of(draft.state, draft.player(self.seat)) if has_default(draft.state, call)]

    def _witnesses(self, draft: Draft, call: Call) -> tuple[str, ...]:
        """Others may not know of a private roll, or of a question on the side."""
        state = draft.state
        if call.kind is CallKind.ROLL:
            is_open = witnesses_for(state, _request_of(draft, call), call.character) is None
        else:
            is_open = call.kind is not CallKind.QUESTION or state.get(PendingSteps, call.occasion).actor is not None
        return onlookers(state, call.character) if is_open else (self.seat,)


def has_default(state: State, call: Call) -> bool:
    return call.kind is not CallKind.CHOICE or _hours_to_rest(state, call.character) > 0


def _hours_to_rest(state: State, explorer: str) -> int:
    """Until the next party's hour, if that is waiting for this one. Unbounded, an abandoned party would starve."""
    context = party_of(state, explorer)
    if context.threats or context.fight_here:
        return 0
    ahead = (other.party.clock for other in all_parties(state) if other.is_ahead and other.living)
    return min(min(ahead, default=context.party.clock) - context.party.clock, limits.HOURS) * bool(context.fit)


def _request_of(draft: Draft, call: Call) -> RollRequest:
    return draft.state.get(RollRequest, call.occasion.partition(":")[0])


def _play(draft: Draft, call: Call) -> None:
    who = call.character
    if call.kind is CallKind.QUESTION:
        # Standing orders have answered all that they cover, and the first choice is the one that costs nothing.
        pending = draft.state.get(PendingSteps, call.occasion)
        resume(draft, pending, pending.prompt.question(draft.state).choices[0])
    elif call.kind is CallKind.ROLL:
        request = _request_of(draft, call)
        one = next(one for one in request.participants if one.id == who)
        if one.due is Due.CARD and one.drawn:
            hold(draft, request.id, who, max(one.drawn))
        else:
            roll_due(draft, request, one)
    elif call.kind is CallKind.CHOICE:
        Rest(explorer=who, hours=_hours_to_rest(draft.state, who)).run(draft)
    else:
        # Someone who is Shaken, or has acted already, can't Defend.
        with suppress(Refusal), draft.all_or_nothing():
            Act(token=who, action="defend").run(draft)
        EndTurn(token=who).run(draft)
