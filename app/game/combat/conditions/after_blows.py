"""The rolls that follow a blow which got through: against a knockout, and against going berserk."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.rules import derived, traits
from app.rules.conditions import temper
from app.rules.damage import Damage
from app.rules.dice import Modifier
from app.rules.figures.attacks import AT_THE_HEAD, WITH_THE_DROP
from app.rules.figures.conditions import GOES_BERSERK, KNOCKOUT
from app.rules.sheet import named
from app.rules.words import N_, T_

_HEAD = T_("At the head")


class BlowMessage(LogMessage):
    REELS = "knockout.resists", N_("{actor} tries to stay conscious")
    KNOCKED_OUT = "knockout.falls", N_("{actor} is knocked out.")
    SEETHES = "berserk.resists", N_("{actor} struggles with rage")
    RAGES = "berserk.begins", N_("{actor} goes berserk.")


@step("blow.after")
class AfterBlow(Step):
    """Nothing follows a blow that was Soaked whole."""

    damage: Damage

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet, house, held = sheet_of(draft.state, self.who), house_of(draft.state), self.damage.circumstances
        if not (sheet.is_fit and sheet.shaken):
            return
        if house.is_adventure and WITH_THE_DROP in held:
            attempt = derived.attempt(sheet, traits.VIGOR, house, KNOCKOUT)
            attempt = attempt.with_modifiers(Modifier(_HEAD, -2 * (AT_THE_HEAD in held)))
            yield Check(who=self.who, attempt=attempt, then=KnockoutResult(who=self.who), deed=BlowMessage.REELS.key)
        if sheet.figure(GOES_BERSERK) > 0 and not named(sheet.effects, temper.RAGE):
            attempt = derived.attempt(sheet, traits.SMARTS, house)
            yield Check(who=self.who, attempt=attempt, then=BerserkResult(who=self.who), deed=BlowMessage.SEETHES.key)


@step("knockout.result")
class KnockoutResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            put_sheet(draft, self.who, sheet_of(draft.state, self.who).knocked_out)
            tell(draft, BlowMessage.KNOCKED_OUT, self.who)


@step("berserk.result")
class BerserkResult(AfterRoll):
    def is_moot(self, state: State) -> bool:
        return not sheet_of(state, self.who).is_fit

    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(temper.rage(house_of(draft.state))))
            tell(draft, BlowMessage.RAGES, self.who)
