"""The card in which a request's rolls gather."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.entities import character_of, house_of
from app.game.requests.answering import participants_known, ways_to_roll
from app.game.requests.asking import players_characters
from app.game.requests.chases import cards_apart, foes_of
from app.game.requests.entities import (
    Due,
    Participant,
    RequestEnding,
    RequestKind,
    RollRequest,
    Secrecy,
    awaited,
    in_play,
)
from app.game.requests.rolling import is_deciding, may_be_supported, may_support
from app.rules.cards import card_name, is_club
from app.rules.editions import chases
from app.views.requests.form import Candidate, candidates_of, traits_offered
from app.views.table.reports import ReportView, report_view


class SupporterView(NamedTuple):
    id: str
    name: str
    skills: tuple[str, ...]
    """To choose from, in Adventure Edition."""


class ParticipantView(NamedTuple):
    id: str
    name: str | None
    trait: str
    is_mine: bool
    """For the GM: no player's."""
    due: Due
    result: ReportView | None
    has_rolled: bool
    """In this round. A result from an earlier one is shown until the next."""
    ways: tuple[str, ...]
    """What the seat may do for them: values of `how` in `roll_request`."""
    supporters: tuple[SupporterView, ...]
    """The seat's characters that may Support them."""
    card: str | None
    is_complicated: bool
    drawn: tuple[str, ...]
    """For the seat to choose from."""
    is_opponent: bool
    is_quarry: bool
    is_out: bool
    has_escaped: bool
    place: int | None
    """On a chase's row, from 1."""
    cells: int | None
    """There, the range to the nearest on the other side."""
    range: str | None
    targets: tuple[str | None, ...]
    """In Deluxe's chase, the range that their card gives, and whom they may attack."""


class RequestView(NamedTuple):
    id: str
    kind: RequestKind
    title: str
    trait: str
    modifier: int
    secrecy: Secrecy
    participants: tuple[ParticipantView, ...]
    round: int
    rounds: int
    successes: int
    needed: int
    track: tuple[str, ...]
    ending: RequestEnding | None
    traits: tuple[str, ...]
    outsiders: tuple[Candidate, ...]
    """For the GM: the traits that may be asked for, and the characters that may join."""


def requests_of(state: State, seat: Seat) -> tuple[RequestView, ...]:
    requests = sorted(state.every(RollRequest), key=lambda request: request.order)
    views = (_request_view(state, seat, request) for request in requests)
    return tuple(view for view in views if view.participants or seat.role is Role.GM)


def _request_view(state: State, seat: Seat, request: RollRequest) -> RequestView:
    known, is_gm = participants_known(state, request, seat), seat.role is Role.GM
    if request.is_on_cards:
        known = sorted(known, key=lambda one: 1 if one.card is None else -one.card)
    return RequestView(
        id=request.id,
        kind=request.kind,
        title=request.title,
        trait=request.trait,
        modifier=request.modifier,
        secrecy=request.secrecy,
        participants=tuple(_participant_view(state, seat, request, one) for one in known),
        round=request.round,
        rounds=request.rounds,
        successes=request.successes,
        needed=request.needed,
        track=tuple(map(card_name, request.track)),
        ending=request.ending,
        traits=traits_offered(state) if is_gm else (),
        outsiders=tuple(one for one in candidates_of(state, seat) if not request.participant(one.id)) if is_gm else (),
    )


def _name(state: State, seat: Seat, who: str) -> str | None:
    character = character_of(state, who)
    return character.name if character.name_known or character.is_played_by(seat) else None


def _participant_view(state: State, seat: Seat, request: RollRequest, one: Participant) -> ParticipantView:
    character, is_gm = character_of(state, one.id), seat.role is Role.GM
    may_play = character.is_played_by(seat) and not is_deciding(state, request, one.id)
    is_shown = is_gm or request.secrecy is not Secrecy.BLIND
    is_in = one in in_play(state, request)
    is_running = is_in and request.kind is RequestKind.CHASE and not request.ending
    apart = cards_apart(state, request, one) if is_running and request.track else None
    by_card = is_running and not request.track
    foes = foes_of(state, request, one) if by_card else ()
    return ParticipantView(
        id=one.id,
        name=_name(state, seat, one.id),
        trait=request.trait_of(one.id),
        is_mine=character.owner == (None if is_gm else seat.id),
        due=one.due if is_in and not request.ending else Due.NOTHING,
        result=report_view(one.result, seat) if one.result and is_shown else None,
        has_rolled=one.has_rolled,
        ways=tuple(ways_to_roll(state, request, one)) if may_play else (),
        supporters=_supporters(state, seat, request, one),
        card=None if one.card is None else card_name(one.card),
        is_complicated=is_club(one.card),
        drawn=tuple(map(card_name, one.drawn)) if may_play and one in awaited(state, request) else (),
        is_opponent=one.id == request.opponent,
        is_quarry=one.is_quarry,
        is_out=not is_in and not one.has_escaped,
        has_escaped=one.has_escaped,
        place=one.place + 1 if request.track else None,
        cells=None if apart is None else apart * chases.CELLS_PER_CARD,
        range=chases.range_of(one.card) if by_card and one.card is not None else None,
        targets=tuple(_name(state, seat, foe.id) for foe in foes if chases.may_attack(one.card, foe.card)),
    )


def _supporters(state: State, seat: Seat, request: RollRequest, ally: Participant) -> tuple[SupporterView, ...]:
    if seat.role is Role.SPECTATOR or not may_be_supported(state, request, ally):
        return ()
    has_choice = house_of(state).is_adventure
    return tuple(
        SupporterView(one.id, one.name, tuple(trait.name for trait in one.sheet.traits) if has_choice else ())
        for one in players_characters(state)
        if one.is_played_by(seat) and may_support(state, request, one.id, ally)
        if not is_deciding(state, request, one.id)
    )
