"""Area attacks on the strip: the dice say how many are caught, and the GM says who."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.entities import character_of
from app.game.characters.logs import report
from app.game.combat.harm import RollDamage
from app.game.expedition.messages import ExpeditionChoice, StripMessage
from app.game.expedition.rolls import tell_roll
from app.game.expedition.strip.fighters import (
    stance_of,
)
from app.game.expedition.strip.turns import standing
from app.grid.areas import Shape
from app.rules.damage import Damage
from app.rules.dice import TARGET
from app.rules.survival.strip import caught_by
from app.rules.words import Wording

BESIDE = 3
"""Metres from a caught enemy within which an ally may be in the blast: the radius of the largest template."""


@step("Burst")
class Burst(AfterRoll):
    shape: Shape
    metres: int
    damage: Damage

    def run(self, draft: Draft) -> Iterator[Step]:
        stance, successes = stance_of(draft.state, self.who), self.roll.successes(TARGET)
        if stance is None or not successes:
            return
        roll = caught_by(self.shape).roll(draft.dice)
        tell_roll(draft, StripMessage.BLAST_REACHES, roll, self.who)
        enemies = sorted(stance.opponents, key=lambda other: abs(other.metres - self.metres))
        allies = standing(draft.state, stance.skirmish, hostile=stance.fighter.hostile) if successes == 1 else []
        yield Spread(
            who=self.who,
            damage=self.damage.with_raise() if successes > 1 else self.damage,
            room=roll.total,
            enemies=tuple(enemy.id for enemy in enemies),
            allies=tuple(ally.id for ally in allies if ally.id != self.who),
        )


@step("Spread")
class Spread(Prompt):
    """The GM ticks who is caught, one at a time, wherever there is anything to decide."""

    damage: Damage
    room: int
    enemies: tuple[Id, ...]
    allies: tuple[Id, ...]
    caught: tuple[Id, ...] = ()

    @property
    def _next(self) -> str | None:
        return self.enemies[0] if self.enemies and self.room else next(iter(self.allies), None)

    @property
    def cast(self) -> tuple[str, ...]:
        return (self.who, self._next) if self._next else (self.who,)

    def question(self, state: State) -> Question:
        is_enemy = self._next in self.enemies
        told = report(
            state, StripMessage.BLAST if is_enemy else StripMessage.BLAST_ALLY, self.who, self._next, number=self.room
        )
        choices: tuple[Wording, ...] = (ExpeditionChoice.CAUGHT, ExpeditionChoice.CLEAR)
        if self._next is None or (is_enemy and len(self.enemies) <= self.room):
            choices = (ExpeditionChoice.CAUGHT,)
        elif not is_enemy and not self._is_beside_the_caught(state, self._next):
            choices = (ExpeditionChoice.CLEAR,)
        return Question(told, choices, for_gm=True)

    def _is_beside_the_caught(self, state: State, ally: str) -> bool:
        stance = stance_of(state, ally)
        caught = [other for other in stance.opponents if other.id in self.caught] if stance else []
        return any(stance and stance.gap_to(other) <= BESIDE for other in caught)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if self._next is None:
            readers = character_of(draft.state, self.who).readers
            yield from (RollDamage(who=victim, damage=self.damage, dice_known_to=readers) for victim in self.caught)
            return
        caught = (*self.caught, self._next) if choice is ExpeditionChoice.CAUGHT else self.caught
        if self._next in self.enemies:
            yield replace(
                self, enemies=self.enemies[1:], room=self.room - (choice is ExpeditionChoice.CAUGHT), caught=caught
            )
        else:
            yield replace(self, allies=self.allies[1:], caught=caught)
