"""The spectators' delay: which of a table's changes they have yet to be shown."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.seats import Role
from app.engine.state import State
from app.game.combat.entities import Fight, fight_on
from app.vision.knowledge import scene_of


def latest_released(state: State, fight: Fight | None) -> int:
    """The latest change up to which the fight may be shown in full. A round may once enough later ones have ended."""
    delay = state.settings.spectator_delay
    return fight.rounds_began[-delay - 1 :][0] - 1 if fight and fight.rounds_began and delay else state.number


def latest_for_spectators(state: State) -> int:
    """Only the fight that they follow holds them back. One that the players have left may never end."""
    if not state.settings.spectator_delay:
        return state.number
    followed = fight_on(state, scene_of(state, state.seats(Role.SPECTATOR)[0]).id)
    return max(latest_released(state, followed), state.settings.delayed_since)


def keep_spectators_place(before: State, draft: Draft) -> None:
    """When the delay is switched on or up in a fight, or the players return to one, spectators wait at this change."""
    settings = draft.state.settings
    if settings.spectator_delay and latest_for_spectators(draft.state) < latest_for_spectators(before):
        draft.put(replace(settings, delayed_since=draft.number))
