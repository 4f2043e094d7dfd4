"""Rolling a trait from a sheet."""

from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, Reference
from app.engine.refusals import Reason
from app.engine.steps import PendingSteps
from app.game.characters.editing import own_character
from app.game.characters.entities import house_of
from app.game.combat.checks import Check
from app.game.combat.questions import run_steps
from app.rules import derived, names
from app.rules.attack import RULING
from app.rules.dice import Modifier
from app.rules.words import Refusal


class RollTrait(Command):
    for_players = True
    type: Literal["roll_trait"] = "roll_trait"
    character: Reference
    trait: Name
    modifier: Adjustment = 0
    secret: bool = False

    def run(self, draft: Draft) -> None:
        character = own_character(draft, self.character)
        if any(pending.prompt.who == character.id for pending in draft.state.every(PendingSteps)):
            raise Refusal(Reason.WAITING)
        trait = names.meant(self.trait, character.sheet.traits, names.TRAITS)
        attempt = derived.attempt(character.sheet, trait, house_of(draft.state))
        attempt = attempt.with_modifiers(Modifier(RULING if draft.is_gm else "", self.modifier))
        witnesses = (draft.seat.id,) if self.secret else None
        check = Check(who=character.id, attempt=attempt, witnesses=witnesses, unasked=self.secret and draft.is_gm)
        run_steps(draft, [check])
