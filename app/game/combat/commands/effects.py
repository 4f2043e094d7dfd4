"""Putting a temporary effect on a sheet."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.draft import Draft
from app.engine.fields import blank_as_none
from app.game.board.entities import Token
from app.game.characters.editing import own_character
from app.game.characters.entities import sheet_of
from app.game.characters.sheets import WithBonuses
from app.game.combat.entities import Hiding
from app.game.combat.hiding import stealth_check
from app.game.combat.questions import run_steps
from app.rules import names
from app.rules.sheet import Effect, Sheet, named


class SetEffect(WithBonuses):
    """Someone who turns invisible rolls Stealth at once, and it is no action."""

    type: Literal["set_effect"] = "set_effect"
    turns: Annotated[Annotated[int, Field(ge=1, le=99)] | None, BeforeValidator(blank_as_none)] = Field(
        None, description="It ends as this many of the bearer's turns have begun; else with the fight."
    )
    buff: bool = Field(True, description="Lost when snake eyes are bought off.")
    invisible: bool = False

    def edited(self, sheet: Sheet) -> Sheet:
        name = names.meant(self.name, sheet.effects)
        bonuses = self.bonuses(sheet, named(sheet.effects, name))
        return sheet.with_effect(Effect(name, bonuses, self.turns, self.buff, self.invisible))

    def run(self, draft: Draft) -> None:
        was_invisible = own_character(draft, self.character).sheet.is_invisible
        super().run(draft)
        state, token = draft.state, draft.state.find(Token, self.character)
        if was_invisible or not (self.invisible and token and state.settings.referee):
            return
        if sheet_of(state, token.id).is_fit and not state.find(Hiding, token.id):
            run_steps(draft, [stealth_check(state, token, actions=1)])
