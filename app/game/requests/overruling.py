"""The GM runs a request, and overrules any part of it."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, OptionalName, Reference
from app.engine.refusals import Reason
from app.game.characters.entities import character_of
from app.game.characters.outcomes import OutcomeMessage
from app.game.requests.asking import named_trait, put_away, tell_asked
from app.game.requests.chases import move_to
from app.game.requests.entities import (
    LONGEST_TRACK,
    MOST_PARTICIPANTS,
    Due,
    Participant,
    RequestEnding,
    RequestKind,
    RollRequest,
    awaited,
    present,
)
from app.game.requests.messages import RequestMessage, RequestRefusal
from app.game.requests.results import record
from app.game.requests.rolling import is_deciding, roll_due
from app.game.requests.rounds import (
    deal_in,
    finish,
    hold,
    next_round,
    participant_of,
    put_participant,
    settle,
    tell_table,
)
from app.rules.cards import parse_card
from app.rules.words import Refusal

_Count = Annotated[int, Field(ge=0, le=99)]


class _GmRequestCommand(Command):
    request: Reference
    round: int | None = Field(None, description="The round that a page showed. If another has begun, it is refused.")

    def find(self, draft: Draft) -> RollRequest:
        request = draft.state.get(RollRequest, self.request)
        if self.round not in (None, request.round):
            raise Refusal(RequestRefusal.ROUND_HAS_PASSED)
        return request


class RollTheRest(_GmRequestCommand):
    """Every roll that is owed this round, in the order of the cards. Of several cards, the highest is kept."""

    type: Literal["roll_the_rest"] = "roll_the_rest"
    players_too: bool = Field(False, description="Otherwise only the GM's own characters.")

    def run(self, draft: Draft) -> None:
        began = self.find(draft)
        # Each owes at most a roll, a choice of cards and a complication.
        for _ in range(3 * len(began.participants)):
            state, request = draft.state, self.find_in_round(draft, began.round)
            owing = [
                one
                for one in (awaited(state, request) if request else ())
                if not is_deciding(state, began, one.id) and (self.players_too or not character_of(state, one.id).owner)
            ]
            if not (request and owing):
                return
            one = max(owing, key=lambda one: -1 if one.card is None else one.card)
            if one.due is Due.CARD and one.drawn:
                hold(draft, request.id, one.id, max(one.drawn))
            else:
                roll_due(draft, request, one)

    def find_in_round(self, draft: Draft, number: int) -> RollRequest | None:
        request = draft.state.get(RollRequest, self.request)
        return request if request.round == number else None


class NextRequestRound(_GmRequestCommand):
    """Rolls that are still owed are lost. After the last round, time is up."""

    type: Literal["next_request_round"] = "next_request_round"

    def run(self, draft: Draft) -> None:
        request = self.find(draft)
        if not request.kind.has_rounds or request.ending:
            raise Refusal(Reason.NOT_FOUND)
        # An attack may have left one side of a chase with nobody standing.
        if request.kind is RequestKind.CHASE:
            settle(draft, request.id)
        if not self.find(draft).ending:
            next_round(draft, request.id)


class EditRequest(_GmRequestCommand):
    """Rolls that were made stand."""

    type: Literal["edit_request"] = "edit_request"
    trait: Name | None = None
    modifier: Adjustment | None = None
    successes: _Count | None = None
    needed: Annotated[_Count, Field(ge=1)] | None = None
    rounds: _Count | None = Field(None, description="0 is no limit.")
    ending: RequestEnding | Literal["none"] | None = Field(None, description="`none` takes an ending back.")

    def run(self, draft: Draft) -> None:
        before = self.find(draft)
        request = self.applied_to(before, "modifier", "successes", "needed", "rounds")
        if self.trait and request.kind is not RequestKind.FEAR:
            everyone = [one.id for one in present(draft.state, request)]
            request = replace(request, trait=named_trait(draft.state, self.trait, everyone))
        if self.ending == "none":
            request = _reopened(request)
        draft.put(request)
        if request.kind is RequestKind.TASK and request.successes != before.successes:
            tell_table(draft, RequestMessage.PROGRESS, number=request.successes)
        if isinstance(self.ending, RequestEnding) and request.kind.has_rounds:
            finish(draft, request.id, self.ending)
        elif request.kind is RequestKind.TASK:
            settle(draft, request.id)


def _reopened(request: RollRequest) -> RollRequest:
    """With a success or a round more, where it would otherwise end again at once."""
    if request.ending is RequestEnding.WON:
        request = replace(request, needed=min(999, max(request.needed, request.successes + 1)))
    is_spent = all(one.due is Due.NOTHING or one.is_out for one in request.participants)
    if request.ending and is_spent and 0 < request.rounds <= request.round:
        request = replace(request, rounds=min(999, request.round + 1))
    return replace(request, ending=None)


class EditParticipant(_GmRequestCommand):
    """A character who is not in the request yet joins it."""

    type: Literal["edit_participant"] = "edit_participant"
    character: Reference
    again: bool = Field(False, description="They owe their roll again. What the first one brought stands.")
    out: bool | None = Field(None, description="They take no further part, or do again.")
    outcome: Literal["failure", "success", "raise"] | None = Field(
        None, description="Shown in place of the roll's. It changes nothing else."
    )
    card: OptionalName = Field("", description="The card that they hold, such as `QH`, `10♣` or `Joker`.")
    place: Annotated[int, Field(ge=1, le=LONGEST_TRACK)] | None = Field(None, description="On the chase's row.")
    quarry: bool | None = Field(None, description="In a chase, they flee rather than pursue.")

    def run(self, draft: Draft) -> None:
        request, who = self.find(draft), character_of(draft.state, self.character).id
        if request.participant(who) is None:
            self._join(draft, request)
        one = participant_of(draft.state, request.id, who)
        if self.quarry is not None and request.kind is RequestKind.CHASE:
            one = replace(one, is_quarry=self.quarry)
        if self.out is not None:
            one = replace(one, is_out=self.out, has_escaped=False)
        if self.again:
            one = replace(one, due=Due.ROLL, result=None, drawn=(), has_rolled=False, has_acted=False, is_out=False)
            tell_asked(draft, request, who)
        put_participant(draft, request.id, one)
        if self.outcome and who != request.opponent:
            roll = one.result.roll if one.result and one.has_rolled else None
            record(draft, request.id, who, roll, OutcomeMessage[self.outcome.upper()].key)
        if self.card and request.kind.has_rounds:
            self._give_card(draft, request)
        if self.place and request.track:
            move_to(draft, request.id, who, self.place - 1)
        settle(draft, request.id)

    def _join(self, draft: Draft, request: RollRequest) -> None:
        if len(request.participants) >= MOST_PARTICIPANTS:
            raise Refusal(Reason.TOO_MANY, limit=MOST_PARTICIPANTS)
        fellows = (one.place for one in request.participants if one.is_quarry == bool(self.quarry))
        newcomer = Participant(self.character, is_quarry=bool(self.quarry), place=min(fellows, default=0))
        draft.put(replace(request, participants=(*request.participants, newcomer)))
        tell_asked(draft, request, self.character)
        deal_in(draft, request.id, self.character)

    def _give_card(self, draft: Draft, request: RollRequest) -> None:
        """Someone who has played their turn doesn't get another with it."""
        if (card := parse_card(self.card)) is None:
            raise Refusal(RequestRefusal.NOT_A_CARD, typed=self.card[:20])
        is_done = participant_of(draft.state, request.id, self.character).due is Due.NOTHING
        draft.put(
            replace(draft.state.get(RollRequest, request.id), deck=tuple(each for each in request.deck if each != card))
        )
        hold(draft, request.id, self.character, card)
        if is_done and request.is_on_cards:
            one = participant_of(draft.state, request.id, self.character)
            put_participant(draft, request.id, replace(one, due=Due.NOTHING))


class CloseRequest(_GmRequestCommand):
    type: Literal["close_request"] = "close_request"

    def run(self, draft: Draft) -> None:
        put_away(draft, self.find(draft))
