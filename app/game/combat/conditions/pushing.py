"""What comes of a push."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.conditions.forced_moves import force_away
from app.game.combat.contests import ContestResult
from app.rules import derived, traits
from app.rules.dice import Modifier
from app.rules.sheet import Posture
from app.rules.words import N_, T_

_HARD_PUSH = T_("A hard push")


class PushMessage(LogMessage):
    PUSHES = "push.made", N_("{actor} pushes · {term}")
    STANDS_FIRM = "push.failed", N_("{actor} stands firm.")
    PUSHED = "push.moved", N_("{actor} is pushed back {number:# cell|# cells}.")
    STAGGERS = "push.staggers", N_("{actor} tries to stay on their feet")
    FALLS = "push.falls", N_("{actor} is knocked prone.")


def _knock_prone(draft: Draft, who: str) -> None:
    put_sheet(draft, who, replace(sheet_of(draft.state, who), posture=Posture.PRONE))
    tell(draft, PushMessage.FALLS, who)


@step("push.result")
class PushResult(ContestResult):
    prone: bool = False
    """Deluxe's choice to knock the foe down where they stand."""

    def run(self, draft: Draft) -> Iterator[Step]:
        house = house_of(draft.state)
        if not self.successes:
            tell(draft, PushMessage.STANDS_FIRM, self.foe)
            return
        if self.prone and not house.is_adventure:
            _knock_prone(draft, self.foe)
            return
        cells = min(2, self.successes) if house.is_adventure else self.successes
        tell(draft, PushMessage.PUSHED, self.foe, number=force_away(draft, self.foe, self.who, cells))
        if house.is_adventure and (sheet := sheet_of(draft.state, self.foe)).posture is not Posture.PRONE:
            attempt = derived.attempt(sheet, traits.ATHLETICS, house).with_modifiers(
                Modifier(_HARD_PUSH, -2 * (cells > 1))
            )
            yield Check(who=self.foe, attempt=attempt, then=FootingResult(who=self.foe), deed=PushMessage.STAGGERS.key)


@step("push.footing")
class FootingResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            _knock_prone(draft, self.who)
