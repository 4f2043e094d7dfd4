"""What a player does about a request: rolls, Supports, keeps a card or passes."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import OptionalName, Reference
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.editing import own_character
from app.game.characters.entities import character_of, sheet_of
from app.game.characters.logs import onlookers
from app.game.combat.commands.rolls import RollRefusal
from app.game.combat.conditions.supporting import support_check
from app.game.combat.questions import run_steps
from app.game.requests.asking import named_trait
from app.game.requests.chases import fleeing_penalty
from app.game.requests.entities import (
    Due,
    Participant,
    RequestKind,
    RollRequest,
    Secrecy,
    awaited,
    in_play,
    present,
)
from app.game.requests.messages import RequestRefusal
from app.game.requests.results import SettleRequest
from app.game.requests.rolling import is_deciding, may_be_supported, may_support, roll_due, roll_to_flee, trait_for
from app.game.requests.rounds import draw_again, hold, may_draw_again, put_participant, settle
from app.rules.cards import card_name
from app.rules.catalogue.rolls import forbidding
from app.rules.editions.chases import AS_AN_ACTION
from app.rules.words import Refusal


def participants_known(state: State, request: RollRequest, seat: Seat) -> list[Participant]:
    """A seat that knows of none doesn't know of the request."""
    everyone = present(state, request)
    if seat.role is Role.GM or request.kind.has_rounds:
        return everyone
    owners = {one.id: character_of(state, one.id).owner for one in everyone}
    first = request.participant(request.opponent)
    # Waiting for the GM's word on a reroll would show that an unseen opponent has Bennies.
    if first and not owners.get(first.id) and first.result is None:
        return []
    if request.secrecy is not Secrecy.OPEN:
        return [one for one in everyone if owners[one.id] == seat.id]
    return [one for one in everyone if owners[one.id] or seat.id in onlookers(state, one.id)]


class _RequestCommand(RefereedCommand):
    request: Reference
    character: Reference
    round: int | None = Field(None, description="The round that a page showed. If another has begun, it is refused.")

    def find(self, draft: Draft, who: str) -> tuple[RollRequest, Participant]:
        """A request or a participant that the seat doesn't know of is refused just as one that doesn't exist."""
        own_character(draft, self.character)
        request = draft.state.get(RollRequest, self.request)
        one = request.participant(who)
        if one is None or one not in participants_known(draft.state, request, draft.seat):
            raise Refusal(Reason.NOT_FOUND)
        if self.round not in (None, request.round):
            raise Refusal(RequestRefusal.ROUND_HAS_PASSED)
        if is_deciding(draft.state, request, self.character):
            raise Refusal(Reason.WAITING)
        return request, one


class RollForRequest(_RequestCommand):
    """The roll that the character owes. The GM may make it for anyone."""

    type: Literal["roll_request"] = "roll_request"
    how: Literal["roll", "action", "flee", "pass", "redraw"] = Field(
        "roll",
        description="In a task or a chase, `pass` gives the roll up and `redraw` spends a Benny on another card. "
        "In Adventure Edition's chase, `action` changes position at +2, and `flee` tries to get away.",
    )

    def run(self, draft: Draft) -> None:
        request, one = self.find(draft, self.character)
        if self.how == "flee":
            self._flee(draft, request, one)
        elif self.how not in ways_to_roll(draft.state, request, one):
            raise Refusal(RequestRefusal.NO_OTHER_CARD if self.how == "redraw" else RequestRefusal.NO_ROLL_DUE)
        elif self.how == "redraw":
            draw_again(draft, request.id, one.id)
        elif self.how == "pass":
            put_participant(draft, request.id, replace(one, due=Due.NOTHING))
            settle(draft, request.id)
        else:
            for obstacle in forbidding(sheet_of(draft.state, one.id), trait_for(draft.state, request, one.id)):
                draft.forbid(RollRefusal.RULED_OUT, term=obstacle.label)
            is_action = self.how == "action"
            draft.put(request := request.with_participant(replace(one, has_acted=one.has_acted or is_action)))
            roll_due(draft, request, one, *[AS_AN_ACTION] * is_action)

    def _flee(self, draft: Draft, request: RollRequest, one: Participant) -> None:
        if (penalty := fleeing_penalty(draft.state, request, one)) is None:
            raise Refusal(RequestRefusal.TOO_CLOSE_TO_FLEE)
        if "flee" not in ways_to_roll(draft.state, request, one):
            raise Refusal(RequestRefusal.ACTION_IS_SPENT if one.has_acted else RequestRefusal.NO_ROLL_DUE)
        put_participant(draft, request.id, replace(one, has_acted=True))
        roll_to_flee(draft, request, one.id, penalty)


def ways_to_roll(state: State, request: RollRequest, one: Participant) -> list[str]:
    """The values of `how` that are open to a participant now."""
    if request.ending or one not in in_play(state, request):
        return []
    is_due = one.due is not Due.CARD and one in awaited(state, request)
    may_act = bool(request.track) and not one.has_acted and one.due in (Due.ROLL, Due.NOTHING)
    ways = {
        "roll": is_due,
        "action": is_due and may_act,
        "flee": may_act and fleeing_penalty(state, request, one) is not None,
        "redraw": is_due and may_draw_again(state, request, one),
        "pass": is_due and request.kind.has_rounds and one.due is Due.ROLL,
    }
    return [how for how, is_open in ways.items() if is_open]


class SupportRequest(_RequestCommand):
    """Before the ally rolls. Anyone may, once a round, whether they were asked or not."""

    type: Literal["support_request"] = "support_request"
    ally: Reference
    trait: OptionalName = Field("", description="In Adventure Edition, the skill to help with; else the same.")

    def run(self, draft: Draft) -> None:
        request, ally = self.find(draft, self.ally)
        state, who = draft.state, self.character
        if not may_be_supported(state, request, ally):
            raise Refusal(RequestRefusal.NO_ROLL_DUE)
        if not may_support(state, request, who, ally):
            raise Refusal(RequestRefusal.HAS_SUPPORTED)
        if (own := request.participant(who)) and request.kind.has_rounds:
            due = Due.NOTHING if request.kind is RequestKind.TASK else own.due
            request = request.with_participant(replace(own, due=due, has_acted=True))
        draft.put(replace(request, helpers=(*request.helpers, who)))
        used = named_trait(state, self.trait, [who]) if self.trait else ""
        check = support_check(state, who, ally.id, trait_for(state, request, ally.id), used)
        run_steps(draft, [check, SettleRequest(who=who, request=request.id, round=request.round)])


class KeepCard(_RequestCommand):
    """One of those drawn, when the highest is a Club."""

    type: Literal["keep_card"] = "keep_card"
    card: Reference = Field(description="As it is shown, such as `10♥`.")

    def run(self, draft: Draft) -> None:
        request, one = self.find(draft, self.character)
        drawn = {card_name(card): card for card in one.drawn if one in awaited(draft.state, request)}
        if self.card not in drawn:
            raise Refusal(Reason.NOT_FOUND)
        hold(draft, request.id, one.id, drawn[self.card])
