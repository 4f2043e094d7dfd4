"""Finished requests leave the dock when play moves on."""

from app.engine.draft import Draft
from app.engine.state import State
from app.game.combat.entities import fight_on
from app.game.requests.asking import put_away_finished
from app.game.requests.entities import RollRequest


def update_requests(before: State, draft: Draft) -> None:
    """Only the scene in play counts, or a card that went would tell of a fight that players don't know about."""
    if next(before.every(RollRequest), None) is None:
        return
    scene = draft.state.settings.scene
    has_fight_begun = fight_on(draft.state, scene) is not None and fight_on(before, scene) is None
    if has_fight_begun or scene != before.settings.scene:
        put_away_finished(draft)
