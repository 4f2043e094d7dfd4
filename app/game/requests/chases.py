"""A chase's rolls: manoeuvring, complications and getting away."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import step
from app.game.characters.entities import house_of, sheet_of
from app.game.combat.conditions.inflicting import tire
from app.game.requests.entities import LONGEST_TRACK, Due, Participant, RollRequest, in_play
from app.game.requests.messages import RequestMessage
from app.game.requests.results import AfterAskedRoll
from app.game.requests.rounds import draw, offer_cards, participant_of, put_participant, settle, tell_table
from app.rules import derived
from app.rules.dice import Modifier, total_of
from app.rules.editions import chases
from app.rules.editions.chases import Setback

_MOST_CARDS = 10


def foes_of(state: State, request: RollRequest, one: Participant) -> list[Participant]:
    return [other for other in in_play(state, request) if other.is_quarry != one.is_quarry]


def cards_apart(state: State, request: RollRequest, one: Participant) -> int | None:
    """From the nearest on the other side."""
    return min((abs(foe.place - one.place) for foe in foes_of(state, request, one)), default=None)


def fleeing_penalty(state: State, request: RollRequest, one: Participant) -> Modifier | None:
    """None for someone who may not try."""
    apart = cards_apart(state, request, one)
    return chases.fleeing_penalty(apart) if request.track and one.is_quarry and apart else None


def speed_bonus(state: State, request: RollRequest, one: Participant) -> Modifier:
    def pace(who: str) -> int:
        return total_of(derived.pace(sheet_of(state, who), house_of(state)))

    return chases.speed_bonus(pace(one.id), (pace(foe.id) for foe in foes_of(state, request, one)))


def lay_track(draft: Draft, request_id: str, length: int) -> None:
    """From a second deck, which has no Jokers."""
    request = draft.state.get(RollRequest, request_id)
    track = list(request.track)
    while len(track) < length:
        track.append(draft.dependencies.chance.choice([card for card in range(LONGEST_TRACK) if card not in track]))
    draft.put(replace(request, track=tuple(track)))


def move_to(draft: Draft, request_id: str, who: str, place: int) -> None:
    """The row grows for whoever runs off its end."""
    one, place = participant_of(draft.state, request_id, who), max(0, min(LONGEST_TRACK - 1, place))
    if place != one.place:
        lay_track(draft, request_id, place + 1)
        put_participant(draft, request_id, replace(one, place=place))
        tell_table(draft, RequestMessage.MOVES, who, number=place + 1)


@step("request.manoeuvre_result")
class ChaseManoeuvreResult(AfterAskedRoll):
    def run(self, draft: Draft) -> None:
        one, won = self.record(draft), self.roll.successes()
        request = draft.state.get(RollRequest, self.request)
        if not request.track:
            offer_cards(draft, request.id, one.id, [draw(draft, request.id) for _ in range(min(_MOST_CARDS, won))])
            return
        most = min(2, won)
        # A pursuer makes for the nearest quarry, and stops on their card.
        gaps = (foe.place - one.place for foe in foes_of(draft.state, request, one))
        way = most if one.is_quarry else max(-most, min(most, min(gaps, key=abs, default=0)))
        move_to(draft, request.id, one.id, one.place + way)


@step("request.complication_result")
class ComplicationResult(AfterAskedRoll):
    def run(self, draft: Draft) -> None:
        one, request = self.record(draft), draft.state.get(RollRequest, self.request)
        complication = chases.complication_of(one.card, on_track=bool(request.track))
        if request.track:
            put_participant(draft, request.id, replace(one, due=Due.ROLL))
        match complication.setback if complication and not self.roll.successes() else None:
            case Setback.FALLS_BACK:
                move_to(draft, request.id, one.id, one.place - 1)
            case Setback.FATIGUE:
                tire(draft, one.id)
            case Setback.DROPS_OUT:
                put_participant(draft, request.id, replace(one, is_out=True))
                tell_table(draft, RequestMessage.DROPS_OUT, one.id)
        settle(draft, request.id)


@step("request.flight_result")
class GetawayResult(AfterAskedRoll):
    def run(self, draft: Draft) -> None:
        due, has_escaped = participant_of(draft.state, self.request, self.who).due, self.roll.successes() > 0
        put_participant(draft, self.request, replace(self.record(draft), due=due, has_escaped=has_escaped))
        if has_escaped:
            tell_table(draft, RequestMessage.GETS_AWAY, self.who)
        settle(draft, self.request)
