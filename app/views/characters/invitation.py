"""Inviting a player who has no character to build one."""

from enum import StrEnum

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.builds import CharacterBuild, may_build
from app.game.characters.offers import waiting_offers


class Invitation(StrEnum):
    START = "start"
    GO_ON = "go_on"


def invitation_for(state: State, seat: Seat) -> Invitation | None:
    if seat.role is not Role.PLAYER or not may_build(state, seat):
        return None
    if state.find(CharacterBuild, seat.id):
        return Invitation.GO_ON
    return None if waiting_offers(state, seat) else Invitation.START
