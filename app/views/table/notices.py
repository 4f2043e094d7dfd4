"""What a change gives a seat or a group to be told. Whether there is anything depends only on what they know."""

from collections.abc import Iterator
from enum import Enum, auto

from app.engine.seats import Role, Seat
from app.engine.state import Change, State
from app.engine.steps import PendingSteps
from app.game.by_post.calls import Call, CallKind, calls_of
from app.game.characters.entities import character_of
from app.game.characters.logs import onlookers
from app.game.combat.entities import fight_around, fight_on
from app.game.expedition.context import party_of
from app.game.requests.entities import RollRequest, Secrecy
from app.views.table.forum import CommonKnowledge
from app.views.table.moments import latest_shown
from app.views.table.posts import Moment, has_entries, turn_key
from app.vision.knowledge import is_watching, scene_of

__all__ = ["Call", "CallKind", "GroupNews", "calls_of", "first_call", "group_news", "public_calls"]


class GroupNews(Enum):
    TURN_ENDED = auto()
    BETWEEN_FIGHTS = auto()
    """Something was done where there are no turns, and more may follow."""


def first_call(state: State, seat: Seat) -> Call | None:
    return next(iter(calls_of(state, seat)), None)


def _is_delayed(state: State) -> bool:
    return latest_shown(state, state.seats(Role.SPECTATOR)[0]) < state.number


def group_news(before: State, change: Change, after: State) -> GroupNews | None:
    if _is_delayed(before) or _is_delayed(after):
        spectators = after.seats(Role.SPECTATOR)[0]
        return GroupNews.TURN_ENDED if latest_shown(before, spectators) != latest_shown(after, spectators) else None
    common = CommonKnowledge(after)
    moment = Moment(CommonKnowledge(before).state(before), common.change(change), common.state(after), common.seat)
    turn = turn_key(moment.after, moment.seat, "")
    if turn != turn_key(moment.before, moment.seat, ""):
        return GroupNews.TURN_ENDED
    return GroupNews.BETWEEN_FIGHTS if turn.round is None and has_entries(moment) else None


def public_calls(state: State) -> dict[str, tuple[Call, ...]]:
    """By seat, the players' calls that the spectators and all the players know of. Behind a delay there are none."""
    if _is_delayed(state) or state.settings.paused:
        return {}
    common = CommonKnowledge(state)
    calls = {seat.id: tuple(_public_calls(state, common, seat)) for seat in state.seats(Role.PLAYER)}
    return {seat: its_calls for seat, its_calls in calls.items() if its_calls}


def _public_calls(state: State, common: CommonKnowledge, seat: Seat) -> Iterator[Call]:
    for call in calls_of(state, seat):
        if _is_public(state, common, call):
            yield _as_named(state, call)
    # Not from `calls_of`, where a turn also waits for questions that only its own player knows of.
    scene = scene_of(state, common.seat).id
    fight = fight_on(state, scene) if is_watching(state, common.seat, scene) else None
    for turn in sorted(fight.turns, key=lambda turn: turn.actor) if fight else ():
        character, combatant = character_of(state, turn.actor), fight and fight.combatant(turn.actor)
        is_known = character.owner == seat.id and combatant and common.includes_everyone(combatant.known_to)
        if fight and is_known and not any(_is_seen(state, common, pending) for pending in state.every(PendingSteps)):
            yield _as_named(state, Call(CallKind.TURN, character.id, character.name, str(fight.round)))


def _is_seen(state: State, common: CommonKnowledge, pending: PendingSteps) -> bool:
    return pending.actor is not None and common.includes_everyone(onlookers(state, pending.prompt.who))


def _is_public(state: State, common: CommonKnowledge, call: Call) -> bool:
    if call.kind is CallKind.QUESTION:
        return _is_seen(state, common, state.get(PendingSteps, call.occasion))
    if call.kind is CallKind.ROLL:
        request = state.get(RollRequest, call.occasion.partition(":")[0])
        return request.secrecy is Secrecy.OPEN and (request.opponent is None or request.kind.has_rounds)
    fight = fight_around(state, call.character)
    is_with_party = call.kind is CallKind.CHOICE or (fight is not None and fight.scene is None)
    return is_with_party and common.includes_everyone(party_of(state, call.character).seats)


def _as_named(state: State, call: Call) -> Call:
    return call if character_of(state, call.character).name_known else call._replace(name="")
