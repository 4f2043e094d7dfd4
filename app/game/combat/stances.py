"""Actions that take the whole turn: Aim, Defend and Full Defense."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.steps import AfterRoll, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.entities import Action, turn_of
from app.game.combat.refusals import FightRefusal
from app.game.combat.turn_state import put_turn
from app.rules import derived, traits
from app.rules.attack import AIM
from app.rules.dice import Modifier, total_of
from app.rules.sheet import Bonus, Effect
from app.rules.words import N_, T_, Wording

DEFEND, FULL_DEFENSE = T_("Defend"), T_("Full Defense")


class StanceMessage(LogMessage):
    AIMS = "Bracing.AIMS", N_("{actor} takes aim.")
    DEFENDS = "Bracing.DEFENDS", N_("{actor} defends: +2 Parry.")
    DEFENDS_BY = "stance.defends_by", N_("{actor} defends: +{number} Parry.")
    DEFENDS_FULLY = "Bracing.DEFENDS_FULLY", N_("{actor} does nothing but defend")


class NoStance(Wording):
    NO_FULL_DEFENSE = N_("These rules have no Full Defense. Defend instead.")


def take_stance(draft: Draft, who: str, action: Action) -> Check | None:
    """Gives the roll to make, if there is one."""
    sheet, turn = sheet_of(draft.state, who), turn_of(draft.state, who)
    house = house_of(draft.state)
    if action is Action.FULL_DEFENSE and not house.full_defense:
        draft.forbid(NoStance.NO_FULL_DEFENSE)
    if action is not Action.DEFEND and turn:
        if turn.moved:
            draft.forbid(FightRefusal.NEEDS_STILLNESS)
        put_turn(draft, replace(turn, move_over=True))
    if action is Action.AIM:
        put_sheet(draft, who, sheet.with_effect(Effect(AIM, turns=2)))
        tell(draft, StanceMessage.AIMS, who)
    elif action is Action.DEFEND:
        put_sheet(draft, who, sheet.with_effect(Effect(DEFEND, (Bonus(traits.PARRY, house.defend_bonus),), turns=1)))
        tell(draft, StanceMessage.DEFENDS_BY, who, number=house.defend_bonus)
    else:
        attempt = derived.attempt(sheet, traits.FIGHTING, house).with_modifiers(Modifier(FULL_DEFENSE, 2))
        return Check(
            who=who, attempt=attempt, then=FullDefenseResult(who=who), target=None, deed=StanceMessage.DEFENDS_FULLY.key
        )
    return None


@step("Guard")
class FullDefenseResult(AfterRoll):
    """The roll stands in for Parry, if it is higher."""

    def run(self, draft: Draft) -> None:
        sheet = sheet_of(draft.state, self.who)
        if (gain := self.roll.total - total_of(derived.parry(sheet))) > 0 and not self.roll.snake_eyes:
            put_sheet(draft, self.who, sheet.with_effect(Effect(FULL_DEFENSE, (Bonus(traits.PARRY, gain),), turns=1)))
