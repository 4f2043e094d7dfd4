"""What comes of grappling, crushing and breaking free."""

from collections.abc import Iterator

from app.engine.draft import Draft
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import readers_now, tell
from app.game.combat.conditions.inflicting import inflict, lift, shake
from app.game.combat.contests import ContestResult
from app.game.combat.harm import RollDamage
from app.rules import traits
from app.rules.conditions import restraint_on
from app.rules.damage import Damage
from app.rules.dice import Handful, Modifier, Sum, listed
from app.rules.figures.attacks import MELEE, UNARMED
from app.rules.sheet import Condition, Sheet
from app.rules.words import N_


class GrappleMessage(LogMessage):
    GRAPPLES = "grapple.made", N_("{actor} grapples · {term}")
    SLIPS = "grapple.failed", N_("{actor} holds out.")
    CRUSHES = "grapple.crushes", N_("{actor} tries to crush a foe · {term}")
    SQUEEZES = "grapple.squeezes", N_("{actor} crushes {other}.")
    STRUGGLES = "grapple.struggles", N_("{actor} tries to break free · {term}")
    STAYS = "grapple.stays", N_("{actor} can't break free.")


def holder_of(state: State, who: str) -> str | None:
    hold = restraint_on(sheet_of(state, who))
    return hold.holder if hold else None


@step("grapple.result")
class GrappleResult(ContestResult):
    def run(self, draft: Draft) -> None:
        is_held = restraint_on(sheet_of(draft.state, self.foe)) is not None
        if not self.successes:
            tell(draft, GrappleMessage.SLIPS, self.foe)
        elif house_of(draft.state).is_adventure:
            stage = Condition.BOUND if is_held or self.successes > 1 else Condition.ENTANGLED
            inflict(draft, self.foe, stage, holder=self.who)
        else:
            inflict(draft, self.foe, Condition.GRAPPLED, holder=self.who)
            if self.successes > 1:
                shake(draft, self.foe)


def crushing_damage(sheet: Sheet, who: str) -> Damage:
    strength = sheet.die(traits.STRENGTH)
    modifiers = listed(Modifier(traits.STRENGTH, strength.plus), *sheet.bonuses_to(traits.DAMAGE, MELEE, UNARMED))
    return Damage(
        Sum((Handful(1, strength.sides, aces=True),), modifiers), circumstances=(MELEE, UNARMED), attacker=who
    )


@step("grapple.crush")
class CrushResult(ContestResult):
    def run(self, draft: Draft) -> Iterator[Step]:
        if not self.successes:
            tell(draft, GrappleMessage.SLIPS, self.foe)
            return
        tell(draft, GrappleMessage.SQUEEZES, self.who, self.foe)
        damage = crushing_damage(sheet_of(draft.state, self.who), self.who)
        damage = damage.with_raise() if self.successes > 1 else damage
        yield RollDamage(who=self.foe, damage=damage, dice_known_to=readers_now(draft.state, self.who))


def _break_free(draft: Draft, who: str, successes: int) -> None:
    if not ((hold := restraint_on(sheet_of(draft.state, who))) and hold.condition):
        return
    if not successes:
        tell(draft, GrappleMessage.STAYS, who)
        return
    lift(draft, who, hold.condition)
    if hold.condition is Condition.BOUND and successes == 1 and house_of(draft.state).is_adventure:
        inflict(draft, who, Condition.ENTANGLED, holder=hold.holder)


@step("escape.from_holder")
class OpposedEscapeResult(ContestResult):
    def run(self, draft: Draft) -> None:
        _break_free(draft, self.who, self.successes)


@step("escape.result")
class EscapeResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        _break_free(draft, self.who, self.roll.successes())
