"""What the game is waiting for from a seat. A seat's calls hold only what its own pages show."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.engine.steps import PendingSteps
from app.game.board.entities import Scene, Token
from app.game.characters.entities import character_of, sheet_of
from app.game.combat.entities import Fight
from app.game.combat.questions import questions_blocking
from app.game.expedition.context import all_parties
from app.game.requests.answering import participants_known
from app.game.requests.entities import RollRequest, awaited
from app.game.requests.rolling import is_deciding
from app.rules.figures.powers import PLAYED_BY_THE_GM
from app.vision.knowledge import scenes_open_to, tokens_seen


class CallKind(StrEnum):
    QUESTION = "question"
    ROLL = "roll"
    TURN = "turn"
    CHOICE = "choice"
    """What an expedition's party does next."""


class Call(NamedTuple):
    kind: CallKind
    character: str
    name: str
    """The character's."""
    occasion: str
    """The question's id, the request's id and round, the fight's round, or the party's hour and place."""

    @property
    def key(self) -> str:
        """The same for as long as this call stands, and another for the next."""
        return f"{self.kind}:{self.character}:{self.occasion}"


def calls_of(state: State, seat: Seat) -> tuple[Call, ...]:
    """The most pressing first. A GM is called only for what is no player's to do."""
    if seat.role is Role.SPECTATOR or (seat.role is Role.PLAYER and state.settings.paused):
        return ()
    return (*_questions(state, seat), *_rolls(state, seat), *_turns(state, seat), *_choices(state, seat))


def _owner_id(seat: Seat) -> str | None:
    return None if seat.role is Role.GM else seat.id


def _questions(state: State, seat: Seat) -> Iterator[Call]:
    for pending in sorted(state.every(PendingSteps), key=lambda pending: (pending.order, pending.id)):
        character = character_of(state, pending.prompt.who)
        if seat.role is Role.GM or character.owner == seat.id:
            answerer = None if character.owner is None or pending.prompt.question(state).for_gm else character.owner
            if answerer == _owner_id(seat):
                yield Call(CallKind.QUESTION, character.id, character.name, pending.id)


def _rolls(state: State, seat: Seat) -> Iterator[Call]:
    for request in sorted(state.every(RollRequest), key=lambda request: request.order):
        for one in awaited(state, request):
            character = character_of(state, one.id)
            is_theirs = character.owner == _owner_id(seat) and one in participants_known(state, request, seat)
            if is_theirs and not is_deciding(state, request, one.id):
                yield Call(CallKind.ROLL, one.id, character.name, f"{request.id}:{request.round}")


def _turns(state: State, seat: Seat) -> Iterator[Call]:
    for fight in sorted(state.every(Fight), key=lambda fight: fight.id):
        for turn in sorted(fight.turns, key=lambda turn: turn.actor):
            if turn.over or not _plays(state, seat, fight, turn.actor) or questions_blocking(state, turn.actor):
                continue
            yield Call(CallKind.TURN, turn.actor, character_of(state, turn.actor).name, str(fight.round))


def _plays(state: State, seat: Seat, fight: Fight, who: str) -> bool:
    owner = character_of(state, who).owner
    if seat.role is Role.PLAYER and owner != seat.id:
        return False
    if owner is None or sheet_of(state, who).figure(PLAYED_BY_THE_GM) > 0 or _is_unseen(state, owner, fight, who):
        return seat.role is Role.GM
    return seat.role is Role.PLAYER


def _is_unseen(state: State, owner: str, fight: Fight, who: str) -> bool:
    """By its own player, as while the GM is still preparing its scene."""
    if fight.scene is None:
        return False
    player, scene = (
        state.find(Seat, owner),
        state.get(Scene, state.get(Token, who).scene if fight.levels else fight.scene),
    )
    return not (player and scene in scenes_open_to(state, player) and who in tokens_seen(state, player, scene))


def _choices(state: State, seat: Seat) -> Iterator[Call]:
    """Any able member may choose for a party, so each of its players is called, once."""
    for context in all_parties(state) if seat.role is Role.PLAYER else ():
        own = next((one for one in context.members if one.character.owner == seat.id and one.is_alive), None)
        if own and (own.is_able or not context.can_act) and not (context.is_busy or context.is_ahead):
            yield Call(CallKind.CHOICE, own.id, own.character.name, f"{context.party.clock}:{context.party.area}")
