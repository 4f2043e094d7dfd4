"""Supporting an ally."""

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.entities import fight_around
from app.game.combat.turn_state import has_turn_under_way
from app.rules import derived
from app.rules.conditions.support import support_from, supported
from app.rules.dice import Modifiers
from app.rules.editions.skills import skill_rolled
from app.rules.figures.conditions import SUPPORT_RECEIVED
from app.rules.sheet import Sheet
from app.rules.words import N_


class SupportMessage(LogMessage):
    SUPPORTS = "support.made", N_("{actor} supports {other} · {term}")
    HELPED = "support.helps", N_("{actor} gets help with {term}: +{number}.")
    HINDERED = "support.hinders", N_("{actor} is hindered in {term}: −{number}.")


def support_check(
    state: State, who: str, ally: str, helped: str, used: str = "", modifiers: Modifiers = (), seen: Sheet | None = None
) -> Check:
    """Only Adventure Edition lets another trait be `used`. `seen` is the ally's sheet as the helper knows it."""
    house = house_of(state)
    attempt = derived.attempt(sheet_of(state, who), used if used and house.is_adventure else helped, house)
    return Check(
        who=who,
        attempt=attempt.with_modifiers(*modifiers, *(seen or sheet_of(state, ally)).bonuses_to(SUPPORT_RECEIVED)),
        then=SupportResult(who=ally, trait=helped),
        enough=2,
        deed=SupportMessage.SUPPORTS.key,
        other=ally,
    )


@step("support.result")
class SupportResult(AfterRoll):
    """`who` is the ally."""

    trait: str

    def run(self, draft: Draft) -> None:
        house, sheet, fight = (
            house_of(draft.state),
            sheet_of(draft.state, self.who),
            fight_around(draft.state, self.who),
        )
        if value := support_from(self.roll, house):
            in_turn = fight is not None and has_turn_under_way(fight, self.who)
            put_sheet(draft, self.who, supported(sheet, skill_rolled(sheet, self.trait, house), value, in_turn=in_turn))
            deed = SupportMessage.HELPED if value > 0 else SupportMessage.HINDERED
            tell(draft, deed, self.who, term=self.trait, number=abs(value))
