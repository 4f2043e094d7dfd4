"""The rounds of a dramatic task or a chase: dealing, holding a card, and the ending."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage, Mention, Report
from app.engine.state import State
from app.game.board.entities import Token
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.editing import put_sheet
from app.game.characters.effects import end_effect
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.characters.logs import publish
from app.game.combat.bennies.cards import pay_enemies, pay_players
from app.game.combat.entities import fight_around
from app.game.requests.entities import (
    Due,
    Participant,
    RequestEnding,
    RequestKind,
    RollRequest,
    awaited,
    in_play,
    present,
)
from app.game.requests.messages import RequestMessage
from app.rules import cards
from app.rules.editions.chases import complication_of
from app.rules.sheet import Sheet

_ENDINGS = {
    RequestEnding.WON: RequestMessage.TASK_WON,
    RequestEnding.LOST: RequestMessage.TASK_LOST,
    RequestEnding.ESCAPED: RequestMessage.ESCAPED,
    RequestEnding.CAUGHT: RequestMessage.CAUGHT,
}


def tell_table(draft: Draft, deed: LogMessage, who: str | None = None, term: str = "", number: int = 0) -> None:
    """Tasks and chases are played in front of everyone, wherever the tokens are."""
    character = character_of(draft.state, who) if who else None
    owners = (character.owner,) if character and character.owner else ()
    actor = Mention(character.name, None if character.name_known else owners) if character else None
    publish(draft, Report(deed=deed.key, actor=actor, term=term, number=number), None)


def put_participant(draft: Draft, request_id: str, changed: Participant) -> None:
    draft.put(draft.state.get(RollRequest, request_id).with_participant(changed))


def participant_of(state: State, request_id: str, who: str) -> Participant:
    return state.get(RollRequest, request_id).participant(who) or Participant(who)


def draw(draft: Draft, request_id: str, sheet: Sheet | None = None) -> cards.Card:
    """With a sheet, it is dealt as an action card is, by that sheet's Edges."""
    request = draft.state.get(RollRequest, request_id)
    deck, held = list(request.deck), {card for one in request.participants for card in (one.card, *one.drawn)}
    card = cards.deal(sheet or Sheet(), deck, draft.dependencies.chance, held)
    draft.put(replace(request, deck=tuple(deck), reshuffle=request.reshuffle or cards.is_joker(card)))
    return card


def hold(draft: Draft, request_id: str, who: str, card: cards.Card) -> None:
    request, one = draft.state.get(RollRequest, request_id), participant_of(draft.state, request_id, who)
    if request.kind is RequestKind.CHASE and complication_of(card, on_track=bool(request.track)):
        due = Due.COMPLICATION
    else:
        due = Due.ROLL if request.is_on_cards else Due.NOTHING
    put_participant(draft, request_id, replace(one, card=card, drawn=(), due=due))
    tell_table(draft, RequestMessage.DEALT, who, cards.card_name(card))
    _set_joker(draft, who, cards.is_joker(card))
    if cards.is_joker(card) and card != one.card and house_of(draft.state).jokers_wild:
        _pay_for_joker(draft, request, one)


def _set_joker(draft: Draft, who: str, is_held: bool) -> None:
    """In a fight, the fight's card decides."""
    if fight_around(draft.state, who):
        return
    if is_held:
        put_sheet(draft, who, sheet_of(draft.state, who).with_effect(cards.JOKER))
    else:
        end_effect(draft, who, cards.JOKER.name)


def _pay_for_joker(draft: Draft, request: RollRequest, holder: Participant) -> None:
    everyone = present(draft.state, request)
    players_sides = {one.is_quarry for one in everyone if character_of(draft.state, one.id).owner}
    if character_of(draft.state, holder.id).owner:
        pay_players(draft, draft.state.find(Token, holder.id))
    elif players_sides == {not holder.is_quarry}:
        pay_enemies(draft, [one.id for one in everyone if one.is_quarry == holder.is_quarry])


def drop_jokers(draft: Draft, request: RollRequest) -> None:
    for one in present(draft.state, request):
        if cards.is_joker(one.card):
            _set_joker(draft, one.id, False)


def may_draw_again(state: State, request: RollRequest, one: Participant) -> bool:
    is_open = one.due in (Due.ROLL, Due.COMPLICATION) and not one.has_rolled and not cards.is_joker(one.card)
    return is_open and request.is_on_cards and house_of(state).card_redraws and bennies_of(state, one.id) > 0


def draw_again(draft: Draft, request_id: str, who: str) -> None:
    spend_benny(draft, who)
    one = participant_of(draft.state, request_id, who)
    offer_cards(draft, request_id, who, [*([] if one.card is None else [one.card]), draw(draft, request_id)])


def offer_cards(draft: Draft, request_id: str, who: str, drawn: list[cards.Card]) -> None:
    """Only a Club is a reason to keep any card but the highest."""
    if len(drawn) > 1 and cards.is_club(max(drawn)):
        one = participant_of(draft.state, request_id, who)
        put_participant(draft, request_id, replace(one, drawn=tuple(sorted(drawn, reverse=True)), due=Due.CARD))
    elif drawn:
        hold(draft, request_id, who, max(drawn))


def deal_in(draft: Draft, request_id: str, who: str) -> None:
    if draft.state.get(RollRequest, request_id).is_on_cards:
        hold(draft, request_id, who, draw(draft, request_id, sheet_of(draft.state, who)))


def next_round(draft: Draft, request_id: str) -> None:
    """After the last round, time is up."""
    request = draft.state.get(RollRequest, request_id)
    is_task = request.kind is RequestKind.TASK
    if 0 < request.rounds <= request.round:
        finish(draft, request_id, RequestEnding.LOST if is_task else RequestEnding.ESCAPED)
        return
    drop_jokers(draft, request)
    fresh = (
        replace(one, due=Due.ROLL, card=None, drawn=(), has_rolled=False, has_acted=False)
        for one in present(draft.state, request)
    )
    deck = cards.FULL_DECK if request.reshuffle else request.deck
    request = replace(
        request, participants=tuple(fresh), round=min(999, request.round + 1), helpers=(), deck=deck, reshuffle=False
    )
    draft.put(request)
    tell_table(draft, RequestMessage.TASK_ROUND if is_task else RequestMessage.CHASE_ROUND, number=request.round)
    for one in in_play(draft.state, request):
        deal_in(draft, request_id, one.id)


def finish(draft: Draft, request_id: str, ending: RequestEnding) -> None:
    draft.put(request := replace(draft.state.get(RollRequest, request_id), ending=ending))
    drop_jokers(draft, request)
    tell_table(draft, _ENDINGS[ending])


def settle(draft: Draft, request_id: str) -> None:
    """A task goes on by itself. A chase's round waits for the GM, since attacks follow its rolls."""
    state, request = draft.state, draft.state.get(RollRequest, request_id)
    running = in_play(state, request)
    if request.ending:
        return
    if request.kind is RequestKind.TASK and request.successes >= request.needed:
        finish(draft, request_id, RequestEnding.WON)
    elif request.kind is RequestKind.TASK and running and not awaited(state, request):
        next_round(draft, request_id)
    elif request.kind is RequestKind.CHASE and len({one.is_quarry for one in running}) < 2:
        is_free = any(one.is_quarry for one in running) or any(one.has_escaped for one in request.participants)
        finish(draft, request_id, RequestEnding.ESCAPED if is_free else RequestEnding.CAUGHT)
