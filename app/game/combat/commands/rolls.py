"""Rolling a trait from a sheet."""

from typing import Literal

from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Adjustment, Name, Reference
from app.engine.refusals import Reason
from app.engine.steps import PendingSteps
from app.game.characters.editing import own_character
from app.game.characters.entities import house_of
from app.game.combat.actions import spend_action_on_roll
from app.game.combat.checks import Check
from app.game.combat.questions import run_steps
from app.rules import derived, names
from app.rules.attack import RULING
from app.rules.catalogue.rolls import forbidding
from app.rules.dice import Modifier
from app.rules.movement import multi_action
from app.rules.words import N_, Refusal, Wording


class RollRefusal(Wording):
    RULED_OUT = N_("{term} makes that roll impossible.")


class RollTrait(RefereedCommand):
    """In the character's own turn it is one of the turn's actions, unless the GM rolls it in secret."""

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
        house, unasked = house_of(draft.state), self.secret and draft.is_gm
        for obstacle in forbidding(character.sheet, trait):
            draft.forbid(RollRefusal.RULED_OUT, term=obstacle.label)
        actions = 1 if unasked else spend_action_on_roll(draft, character.id)
        attempt = derived.attempt(character.sheet, trait, house).with_modifiers(
            multi_action(actions, house), Modifier(RULING if draft.is_gm else "", self.modifier)
        )
        witnesses = (draft.seat.id,) if self.secret else None
        check = Check(who=character.id, attempt=attempt, witnesses=witnesses, unasked=unasked)
        run_steps(draft, [check])
