"""Storing a change to the turn that is under way."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.combat.entities import Turn, fight_around


def put_turn(draft: Draft, turn: Turn) -> None:
    if fight := fight_around(draft.state, turn.actor):
        draft.put(replace(fight, turns=(turn, *(other for other in fight.turns if other.actor != turn.actor))))
