"""How much of a deed is open to those who are shown everything: delayed spectators, and readers of a replay."""

from enum import IntEnum

from app.table.entities import Role
from app.table.fights import Fight
from app.table.knowledge import scene_of
from app.table.state import State


class Showing(IntEnum):
    """Where a deed was done. Each is shown to more readers than the one before it."""

    ELSEWHERE = 0
    """They get no more of it than the spectators saw."""
    FOLLOWED_SCENE = 1
    DELAYED_FIGHT = 2


def showing_of(state: State, scene: str | None) -> Showing:
    """For a deed done in that scene now."""
    if not any(scene_of(state, seat).id == scene for seat in state.seats(Role.SPECTATOR)):
        return Showing.ELSEWHERE
    is_delayed = state.settings.spectator_delay and state.find(Fight, scene)
    return Showing.DELAYED_FIGHT if is_delayed else Showing.FOLLOWED_SCENE
