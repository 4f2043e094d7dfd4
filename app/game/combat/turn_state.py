"""Storing a change to the turn that is under way."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.combat.entities import Fight, Turn, fight_around


def put_turn(draft: Draft, turn: Turn) -> None:
    if fight := fight_around(draft.state, turn.actor):
        draft.put(replace(fight, turns=(turn, *(other for other in fight.turns if other.actor != turn.actor))))


def has_turn_under_way(fight: Fight, who: str) -> bool:
    """One that is interrupted or on Hold has not ended."""
    is_waiting = (combatant := fight.combatant(who)) is not None and (combatant.holding or combatant.cuts_in)
    return is_waiting or any(turn.actor == who for turn in (*fight.turns, *fight.interrupted))
