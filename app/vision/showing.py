"""How much of an event is open to those who are shown everything: delayed spectators, and readers of a replay."""

from app.engine.reports import Showing
from app.engine.seats import Role
from app.engine.state import State
from app.game.combat.entities import fight_on
from app.vision.knowledge import scene_of


def showing_of(state: State, scene: str | None) -> Showing:
    """The `Showing` of an event that happens in that scene now."""
    if not any(scene_of(state, seat).id == scene for seat in state.seats(Role.SPECTATOR)):
        return Showing.ELSEWHERE
    is_delayed = state.settings.spectator_delay and scene and fight_on(state, scene)
    return Showing.DELAYED_FIGHT if is_delayed else Showing.FOLLOWED_SCENE
