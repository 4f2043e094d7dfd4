"""The roll that a participant owes, as the referee's steps, and who may Support it."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import PendingSteps, Step
from app.game.board.entities import Token
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.checks import Check, OfferReroll
from app.game.combat.commands.hazards import nearest_enemy
from app.game.combat.conditions.fear import FearCheck
from app.game.combat.contests import Contest, ResistContest
from app.game.combat.questions import run_steps
from app.game.requests import chases
from app.game.requests.entities import (
    Due,
    Participant,
    RequestKind,
    RollRequest,
    Secrecy,
    awaited,
    in_play,
    witnesses_for,
)
from app.game.requests.messages import RequestMessage
from app.game.requests.results import AskedResult, DramaticTaskResult, OpponentResult, OpposedResult, record
from app.rules import derived, names
from app.rules.attack import RULING
from app.rules.dice import Attempt, Modifier, listed
from app.rules.editions.chases import complication_of
from app.rules.editions.dramatic_tasks import COMPLICATION, club_penalty
from app.rules.figures.edges import AGAINST_THE_SUPERNATURAL, IN_A_CHASE


def is_deciding(state: State, request: RollRequest, who: str) -> bool:
    """A roll of theirs, or their opponent's for a tie with them, is waiting for a word about a Benny."""
    for pending in state.every(PendingSteps):
        if isinstance(offer := pending.prompt, OfferReroll):
            then = offer.check.then
            if offer.who == who or (isinstance(then, Contest) and offer.who == request.opponent and who in then.foes):
                return True
    return False


def trait_for(state: State, request: RollRequest, who: str) -> str:
    return names.meant(request.trait_of(who), sheet_of(state, who).traits, names.TRAITS)


def attempt_for(state: State, request: RollRequest, who: str, *modifiers: Modifier) -> Attempt:
    subjects = (IN_A_CHASE,) * (request.kind is RequestKind.CHASE)
    is_opponent = who == request.opponent
    attempt = derived.attempt(
        sheet_of(state, who), trait_for(state, request, who), house_of(state), *subjects, opposed=is_opponent
    )
    return attempt.with_modifiers(Modifier(RULING, request.modifier * (not is_opponent)), *modifiers)


def roll_due(draft: Draft, request: RollRequest, one: Participant, *modifiers: Modifier) -> None:
    """Nobody else waits for it, so it holds up no fight."""
    if request.kind is RequestKind.FEAR:
        steps = list(_fear_check(draft, request, one.id))
    elif request.kind is RequestKind.OPPOSED:
        steps = [_opposed_roll(draft, request, one.id)]
    elif request.kind is RequestKind.CHASE:
        steps = [_chase_roll(draft.state, request, one, *modifiers)]
    elif request.kind is RequestKind.TASK:
        attempt = attempt_for(draft.state, request, one.id, club_penalty(one.card))
        then = DramaticTaskResult(who=one.id, request=request.id, round=request.round)
        steps = [Check(who=one.id, attempt=attempt, then=then, enough=max(1, request.needed - request.successes))]
    else:
        steps = [_check(draft.state, request, one.id)]
    run_steps(draft, steps)


def _check(state: State, request: RollRequest, who: str) -> Check:
    return Check(
        who=who,
        attempt=attempt_for(state, request, who),
        then=AskedResult(who=who, request=request.id),
        witnesses=witnesses_for(state, request, who),
        unasked=request.secrecy is Secrecy.BLIND,
    )


def _fear_check(draft: Draft, request: RollRequest, who: str) -> Iterator[Step]:
    token = draft.state.find(Token, who)
    fear = FearCheck(
        who=who,
        penalty=request.modifier,
        gore=request.gore,
        source=nearest_enemy(draft.state, token) if token else None,
        subjects=(AGAINST_THE_SUPERNATURAL,) * request.supernatural,
        witnesses=witnesses_for(draft.state, request, who),
    )
    if isinstance(check := next(fear.run(draft), None), Check):
        yield replace(check, then=AskedResult(who=who, request=request.id, then=check.then))
    else:
        record(draft, request.id, who, None, RequestMessage.NO_ROLL.key)


def _opposed_roll(draft: Draft, request: RollRequest, who: str) -> Step:
    first = request.participant(request.opponent)
    if not (first and first.id != who and first.result and first.result.roll and request.opponent_attempt):
        check = _check(draft.state, request, who)
        draft.put(replace(request, opponent_attempt=check.attempt))
        return replace(check, then=OpponentResult(who=who, request=request.id), target=None)
    contest = Contest(
        who=first.id,
        roll=first.result.roll,
        attempt=request.opponent_attempt,
        foes=(who,),
        resisted_with=trait_for(draft.state, request, who),
        resistance=listed(Modifier(RULING, request.modifier)),
        prize=OpposedResult(who=first.id, request=request.id),
        in_plain_view=True,
        witnesses=witnesses_for(draft.state, request, who),
        unasked=request.secrecy is Secrecy.BLIND,
    )
    return ResistContest(who=who, challenge=contest)


def _chase_roll(state: State, request: RollRequest, one: Participant, *modifiers: Modifier) -> Check:
    if one.due is Due.COMPLICATION and (complication := complication_of(one.card, on_track=bool(request.track))):
        return Check(
            who=one.id,
            attempt=attempt_for(state, request, one.id, Modifier(COMPLICATION, complication.penalty)),
            then=chases.ComplicationResult(who=one.id, request=request.id, round=request.round),
            deed=RequestMessage.COMPLICATION.key,
        )
    speed = () if request.track else (chases.speed_bonus(state, request, one),)
    return Check(
        who=one.id,
        attempt=attempt_for(state, request, one.id, *speed, *modifiers),
        then=chases.ChaseManoeuvreResult(who=one.id, request=request.id, round=request.round),
        enough=2,
        deed=RequestMessage.MANOEUVRES.key,
    )


def roll_to_flee(draft: Draft, request: RollRequest, who: str, penalty: Modifier) -> None:
    then = chases.GetawayResult(who=who, request=request.id, round=request.round)
    attempt = attempt_for(draft.state, request, who, penalty)
    run_steps(draft, [Check(who=who, attempt=attempt, then=then, deed=RequestMessage.FLEES.key)])


def may_be_supported(state: State, request: RollRequest, one: Participant) -> bool:
    is_open = request.secrecy is Secrecy.OPEN and request.kind is not RequestKind.FEAR
    return is_open and one.due is not Due.CARD and one in awaited(state, request)


def may_support(state: State, request: RollRequest, helper: str, ally: Participant) -> bool:
    """Once a round. It takes the turn of someone who works at a task, and the action of someone in a chase."""
    if helper == ally.id or helper in request.helpers or not sheet_of(state, helper).is_fit:
        return False
    if (own := request.participant(helper)) is None:
        return True
    if request.kind is RequestKind.CHASE:
        return own in in_play(state, request) and not own.has_acted and own.is_quarry == ally.is_quarry
    if request.kind is RequestKind.TASK:
        return own.is_out or own.due is Due.ROLL
    return request.opponent not in (helper, ally.id)
