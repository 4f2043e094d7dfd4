"""Fear checks, and the table that terror is rolled on."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, report, tell
from app.game.combat.checks import Check
from app.game.combat.conditions.forced_moves import force_away
from app.game.combat.conditions.inflicting import inflict, shake, tire
from app.game.combat.entities import fight_around
from app.game.combat.harm import face_death
from app.rules import derived, traits
from app.rules.catalogue.lookup import find_feature
from app.rules.catalogue.on_sheets import with_feature
from app.rules.conditions import may_move
from app.rules.conditions.fear import Fright, fright_of
from app.rules.dice import Handful, Modifier, Sum, listed, total_of
from app.rules.figures.conditions import DYING, FEAR_CHECKS, FEAR_TABLE, HELPLESS, IMMOBILE, IMMUNE_TO_FEAR
from app.rules.figures.edges import AGAINST_FATIGUE, CHARISMA
from app.rules.movement import running
from app.rules.sheet import Bonus, Condition, Effect, Injury, Lasting
from app.rules.words import N_, T_

FEAR, _CRITICAL = T_("Fear"), T_("Critical Failure")
_ADRENALINE, _MARK, _HEART_ATTACK = T_("Adrenaline"), T_("The mark of fear"), T_("Heart attack")
_CONDITIONS = {
    Fright.DISTRACTED: Condition.DISTRACTED,
    Fright.VULNERABLE: Condition.VULNERABLE,
    Fright.STUNNED: Condition.STUNNED,
}
_HINDRANCES = {
    Fright.HESITANT: "hesitant",
    Fright.MINOR_PHOBIA: "phobia (Minor)",
    Fright.MAJOR_PHOBIA: "phobia (Major)",
}


class FearMessage(LogMessage):
    CHECKS = "fear.checks", N_("{actor} makes a Fear check")
    RETCHES = "fear.retches", N_("{actor} fights down nausea")
    TABLE = "fear.table", N_("{actor} rolls on the Fear table")
    GAINS = "fear.gains", N_("{actor} gains: {term}.")
    PANICS = "fear.panics", N_("{actor} panics, and flees up to {number:# cell|# cells}.")
    HEART = "fear.heart", N_("{actor} has a heart attack")
    FAILING = "fear.failing", N_("{actor} will die in {number:# round|# rounds} unless a healer helps.")


@step("fear.check")
class FearCheck(Step):
    """The fearless, and those out of the fight, make none."""

    penalty: int = 0
    """As listed: −2 for Fear (−2)."""
    gore: bool = False
    """Something sickening. Otherwise it is terror."""
    source: Id | None = None
    """The character to flee from in a panic."""
    subjects: tuple[str, ...] = ()
    """Further figures and circumstances of the roll."""
    witnesses: Readers = None
    """If given, the seats told of the roll."""

    def run(self, draft: Draft) -> Iterator[Step]:
        sheet = sheet_of(draft.state, self.who)
        if sheet.is_fit and sheet.figure(IMMUNE_TO_FEAR) <= 0:
            attempt = derived.attempt(sheet, traits.SPIRIT, house_of(draft.state), FEAR_CHECKS, *self.subjects)
            yield Check(
                who=self.who,
                attempt=attempt.with_modifiers(Modifier(FEAR, self.penalty)),
                then=FearResult(who=self.who, check=self),
                deed=FearMessage.CHECKS.key,
                witnesses=self.witnesses,
            )


@step("fear.result")
class FearResult(AfterRoll):
    check: FearCheck

    def is_moot(self, state: State) -> bool:
        return not sheet_of(state, self.who).is_fit

    def run(self, draft: Draft) -> Iterator[Step]:
        if self.roll.successes():
            return
        who, house, sheet = self.who, house_of(draft.state), sheet_of(draft.state, self.who)
        is_critical = house.is_adventure and self.roll.snake_eyes and not self.roll.bought_off
        if self.check.gore:
            yield from self._sicken(draft)
        if self.check.gore and not (is_critical and sheet_of(draft.state, who).is_fit):
            return
        if not sheet.wild_card:
            _panic(draft, who, self.check.source)
            return
        worse = Modifier(_CRITICAL, 2 * (is_critical and not self.check.gore))
        modifiers = listed(Modifier(FEAR, max(0, -self.check.penalty)), worse, *sheet.bonuses_to(FEAR_TABLE))
        roll = Sum((Handful(1, 20),), modifiers).roll(draft.dice)
        publish(draft, replace(report(draft.state, FearMessage.TABLE, who), roll=roll), onlookers(draft.state, who))
        yield from _frighten(draft, who, fright_of(roll.total, house), self.check.source)

    def _sicken(self, draft: Draft) -> Iterator[Step]:
        shake(draft, self.who)
        if (house := house_of(draft.state)).is_adventure:
            tire(draft, self.who)
            return
        attempt = derived.attempt(sheet_of(draft.state, self.who), traits.VIGOR, house, AGAINST_FATIGUE)
        yield Check(who=self.who, attempt=attempt, then=NauseaResult(who=self.who), deed=FearMessage.RETCHES.key)


def _frighten(draft: Draft, who: str, fright: Fright, source: str | None) -> Iterator[Step]:
    sheet, house = sheet_of(draft.state, who), house_of(draft.state)
    if fright in _CONDITIONS:
        inflict(draft, who, _CONDITIONS[fright])
    elif fright in _HINDRANCES and (hindrance := find_feature(_HINDRANCES[fright], house.edition)):
        had = (feature.level or 0 for feature in sheet.features if feature.id == hindrance.id and not feature.detail)
        if max(had, default=0) <= (hindrance.level or 0):
            put_sheet(draft, who, with_feature(sheet, hindrance))
        tell(draft, FearMessage.GAINS, who, term=hindrance.name)
    elif fright is Fright.ADRENALINE:
        bonuses = (Bonus(traits.ALL_TRAITS, 2), Bonus(traits.DAMAGE, 2))
        put_sheet(draft, who, sheet.with_effect(Effect(_ADRENALINE, bonuses, turns=1, to_turn_end=True)))
        tell(draft, FearMessage.GAINS, who, term=_ADRENALINE)
    elif fright is Fright.PANIC:
        _panic(draft, who, source)
    elif fright is Fright.HEART_ATTACK:
        attempt = derived.attempt(sheet, traits.VIGOR, house).with_modifiers(Modifier(_HEART_ATTACK, -2))
        yield Check(who=who, attempt=attempt, then=HeartResult(who=who), deed=FearMessage.HEART.key)
    elif fright is Fright.MARKED:
        mark = Injury(_MARK, Lasting.FOR_GOOD, (Bonus(CHARISMA, -1),))
        put_sheet(draft, who, replace(sheet, injuries=(*sheet.injuries, mark)))
        tell(draft, FearMessage.GAINS, who, term=_MARK)
    if fright in (Fright.SHAKEN, Fright.MARKED):
        shake(draft, who)


def _panic(draft: Draft, who: str, source: str | None) -> None:
    """With no source to flee from, the GM moves the token."""
    sheet, house = sheet_of(draft.state, who), house_of(draft.state)
    if may_move(sheet):
        cells = total_of(derived.pace(sheet, house)) + max(0, running(sheet, house).roll(draft.dice).total)
        tell(draft, FearMessage.PANICS, who, number=cells)
        if source:
            force_away(draft, who, source, cells, fleeing=True)
    shake(draft, who)


@step("fear.nausea")
class NauseaResult(AfterRoll):
    def run(self, draft: Draft) -> None:
        if not self.roll.successes():
            tire(draft, self.who)


@step("fear.heart")
class HeartResult(AfterRoll):
    """Out of a fight there are no rounds to count, so the GM is asked at once, and may wait for a healer."""

    def run(self, draft: Draft) -> None:
        if self.roll.successes():
            shake(draft, self.who)
            return
        rounds = Sum((Handful(2, 6),)).roll(draft.dice).total
        tell(draft, FearMessage.FAILING, self.who, number=rounds)
        if not fight_around(draft.state, self.who):
            face_death(draft, self.who)
            return
        bonuses = tuple(Bonus(figure, 1) for figure in (DYING, HELPLESS, IMMOBILE))
        failing = Effect(_HEART_ATTACK, bonuses, turns=rounds, to_turn_end=True, is_buff=False)
        put_sheet(draft, self.who, sheet_of(draft.state, self.who).with_effect(failing))
