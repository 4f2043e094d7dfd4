"""What an attack roll comes to: for each die or victim a hit and its damage, or a miss and whatever follows that."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from annotated_types import MinLen

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage, Readers
from app.engine.steps import AfterRoll, Step, Stored, step
from app.game.characters.entities import house_of, is_in_play, sheet_of
from app.game.characters.logs import tell
from app.game.combat.checks import Check
from app.game.combat.monsters.hits import hit
from app.game.combat.strikes.uses import note_use, uses_of
from app.rules.attack import RULING
from app.rules.attack.choices import Use
from app.rules.damage import Damage
from app.rules.dice import Attempt, Die
from app.rules.words import N_


class StrikeMessage(LogMessage):
    AGAINST = "attack.against", N_("{actor}: the result against {other}")
    BYSTANDER = "attack.bystander", N_("{actor} hits {other} by mistake.")


@step("attack.stray")
class StrayShot(Step):
    bystanders: tuple[Id, ...]
    damage: Damage
    face: int = 1
    """It follows a miss whose skill die shows this or less."""

    def run(self, draft: Draft) -> Iterator[Step]:
        if standing := [
            one for one in self.bystanders if is_in_play(draft.state, one) and sheet_of(draft.state, one).is_fit
        ]:
            victim = standing[draft.dice.roll(len(standing)).total - 1 if len(standing) > 1 else 0]
            tell(draft, StrikeMessage.BYSTANDER, self.who, victim)
            yield from hit(draft.state, self.who, victim, self.damage)


@step("Hit")
class AttackResult(AfterRoll):
    victim: Id
    target: int
    damage: Damage
    later_damage: Damage | None = None
    """If given, `damage` is for the round's first hit alone."""
    stray: StrayShot | None = None
    if_missed: Stored[Step] | None = None

    def run(self, draft: Draft) -> Iterator[Step]:
        if not (successes := self.roll.successes(self.target)):
            yield from filter(None, (self.stray if self.goes_astray else None, self.if_missed))
            return
        damage = self.damage
        if self.later_damage and Use.FIRST_HIT in uses_of(draft.state, self.who):
            damage = self.later_damage
        elif self.later_damage:
            note_use(draft, self.who, Use.FIRST_HIT)
        damage = damage.with_raise() if successes > 1 else damage
        yield from hit(draft.state, self.who, self.victim, damage, with_raise=successes > 1)

    @property
    def goes_astray(self) -> bool:
        if self.stray is None or self.roll.successes(self.target) or self.roll.bought_off:
            return False
        return next(die for die in self.roll.dice if not die.wild).total <= self.stray.face


@step("attack.strike")
class Strike(AfterRoll):
    """One die of a roll, or one victim of it, judged with its own modifiers."""

    result: AttackResult
    attempt: Attempt
    target_known_to: Readers = None
    was_fit: bool = True

    @property
    def involved(self) -> tuple[str, ...]:
        return self.who, self.result.victim

    def run(self, draft: Draft) -> Iterator[Step]:
        result = replace(self.result, roll=self.roll)
        if not self.roll.snake_eyes:
            told = Check(
                who=self.who,
                attempt=self.attempt,
                other=result.victim,
                target=result.target,
                target_known_to=self.target_known_to,
            )
            told.tell(draft, self.roll, StrikeMessage.AGAINST)
        # A hit on someone whom an earlier die felled has nothing left to do.
        if sheet_of(draft.state, result.victim).is_fit or not self.was_fit or result.goes_astray:
            yield result


@step("attack.volley")
class VolleyResult(AfterRoll):
    strikes: Annotated[tuple[Strike, ...], MinLen(1)]
    is_sweep: bool = False
    """Every victim meets the whole roll. Otherwise each strike has a die of its own."""

    def run(self, draft: Draft) -> Iterator[Step]:
        dice = [self.roll.dice] * len(self.strikes) if self.is_sweep else self._by_strike()
        # What came after the dice were asked for, such as the GM's correction, counts for every strike.
        planned = self.strikes[0].attempt.modifiers
        added = tuple(part for part in self.roll.modifiers if part not in planned or part.label == RULING)
        may_stray = True
        for strike, own in zip(self.strikes, dice, strict=True):
            modifiers = (*(part for part in strike.attempt.modifiers if part.label != RULING), *added)
            roll = replace(self.roll, dice=own, modifiers=modifiers, critical=self.roll.snake_eyes)
            result = replace(strike.result, roll=roll, stray=strike.result.stray if may_stray else None)
            may_stray &= house_of(draft.state).is_adventure or not result.goes_astray
            yield replace(strike, roll=roll, result=result)

    def _by_strike(self) -> list[tuple[Die, ...]]:
        """The Wild Die stands in for the lowest skill die, if it is higher."""
        wild = tuple(die for die in self.roll.dice if die.wild and die.kept)
        return [(die,) if die.kept else (die, *wild) for die in self.roll.dice[: len(self.strikes)]]
