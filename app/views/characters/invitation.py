"""Inviting a player who has no character to build one."""

from enum import StrEnum

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.builds import CharacterBuild, may_build


class Invitation(StrEnum):
    START = "start"
    GO_ON = "go_on"


def invitation_for(state: State, seat: Seat) -> Invitation | None:
    if seat.role is not Role.PLAYER or not may_build(state, seat):
        return None
    return Invitation.GO_ON if state.find(CharacterBuild, seat.id) else Invitation.START
