"""Effects that take their toll as a turn begins: a berserk's rage, and a failing heart."""

from app.engine.draft import Draft
from app.game.characters.entities import sheet_of
from app.game.combat.conditions.inflicting import tire
from app.game.combat.harm import face_death
from app.rules.figures.conditions import DYING, RAGING
from app.rules.temper import RAGE_TURNS


def take_tolls(draft: Draft, who: str) -> None:
    """Call it once the turn has been counted off the character's effects."""
    for effect in sheet_of(draft.state, who).effects:
        figures = {bonus.to for bonus in effect.bonuses}
        if RAGING in figures and effect.turns in (RAGE_TURNS // 2, 0):
            tire(draft, who)
        if DYING in figures and effect.turns == 0:
            face_death(draft, who)
