"""Effects that take their toll as a turn begins: a berserk's rage, and a failing heart."""

from dataclasses import replace

from app.engine.draft import Draft
from app.game.characters.editing import put_sheet
from app.game.characters.entities import sheet_of
from app.game.combat.conditions.inflicting import tire
from app.game.combat.harm import face_death
from app.rules.conditions.healing import effects_without
from app.rules.conditions.temper import RAGE, RAGE_TURNS
from app.rules.figures.conditions import DYING, RAGING


def take_tolls(draft: Draft, who: str) -> None:
    """Call it once the turn has been counted off the character's effects."""
    for effect in sheet_of(draft.state, who).effects:
        figures = {bonus.to for bonus in effect.bonuses}
        if RAGING in figures and effect.turns in (RAGE_TURNS // 2, 0):
            tire(draft, who)
        if DYING in figures and effect.turns == 0:
            face_death(draft, who)


def end_with_the_fight(draft: Draft, who: str) -> None:
    """Conditions and rage end. With no more rounds to count, the GM is asked about a failing heart."""
    sheet = sheet_of(draft.state, who)
    kept = tuple(effect for effect in effects_without(sheet, DYING) if not effect.condition and effect.name != RAGE)
    if kept != sheet.effects:
        put_sheet(draft, who, replace(sheet, effects=kept))
    if sheet.figure(DYING) > 0:
        face_death(draft, who)
