"""Area attacks on a line: the dice say how many are caught, and the GM says who."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.reports import LogMessage
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.entities import character_of
from app.game.characters.logs import onlookers, publish, report
from app.game.combat.areas import AreaMessage
from app.game.combat.attacks import pay_for_attack
from app.game.combat.checks import Check
from app.game.combat.entities import Combatant
from app.game.combat.harm import RollDamage
from app.game.combat.line.space import gap_between, line_of
from app.game.combat.monsters.breath import rolled_if_need_be
from app.game.combat.turns import standing
from app.grid.areas import Shape
from app.rules.attack import Attack
from app.rules.damage import Damage
from app.rules.dice import TARGET
from app.rules.survival.strip import caught_by
from app.rules.words import N_, Wording

BESIDE = 3
"""Metres from a caught enemy within which an ally is in the blast: the radius of the largest template."""


class BlastMessage(LogMessage):
    BLAST_REACHES = "Battle.BLAST_REACHES", N_("The blast can reach this many enemies")
    BLAST = "Battle.BLAST", N_("The blast from {actor} can catch {number:# enemy|# enemies}. Does it catch {other}?")
    BLAST_ALLY = "Battle.BLAST_ALLY", N_("{actor} got no raise with the blast. Does it catch their ally, {other}?")


class BlastChoice(Wording):
    CAUGHT = N_("Caught")
    CLEAR = N_("Clear of it")


def blast_check(draft: Draft, attack: Attack, shape: Shape, attacker: str, target: Combatant) -> Step:
    pay_for_attack(draft, attack, attacker)
    then = BlastResult(
        who=attacker,
        shape=shape,
        metres=target.metres,
        damage=attack.damage,
        aimed_at=target.id,
        target=attack.target_number,
    )
    check = Check(
        who=attacker,
        attempt=attack.attempt,
        then=then,
        target=attack.target_number,
        enough=2,
        deed=AreaMessage.ATTACKS.key,
        term=attack.arm.name,
    )
    return rolled_if_need_be(draft, attack, check)


@step("Burst")
class BlastResult(AfterRoll):
    shape: Shape
    metres: int
    damage: Damage
    aimed_at: Id | None = None
    target: int = TARGET

    def run(self, draft: Draft) -> Iterator[Step]:
        line, successes = line_of(draft.state, self.who), self.roll.successes(self.target)
        if line is None or not successes:
            return
        roll, user = caught_by(self.shape).roll(draft.dice), line.fighter(self.who)
        told = replace(report(draft.state, BlastMessage.BLAST_REACHES, self.who), roll=roll)
        publish(draft, told, onlookers(draft.state, self.who))
        enemies = sorted(line.opponents(user), key=lambda one: (abs(one.metres - self.metres), one.id != self.aimed_at))
        allies = standing(draft.state, line.fight, hostile=user.hostile) if successes == 1 else []
        yield ChooseCaught(
            who=self.who,
            damage=self.damage.with_raise() if successes > 1 else self.damage,
            room=roll.total,
            enemies=tuple(enemy.id for enemy in enemies),
            allies=tuple(ally.id for ally in allies if ally.id != self.who),
            asks_about_allies=line.fight.asks_about_allies,
        )


@step("Spread")
class ChooseCaught(Prompt):
    """The GM ticks who is caught, one at a time, wherever there is anything to decide."""

    damage: Damage
    room: int
    enemies: tuple[Id, ...]
    allies: tuple[Id, ...]
    caught: tuple[Id, ...] = ()
    asks_about_allies: bool = True

    @property
    def _next(self) -> str | None:
        return self.enemies[0] if self.enemies and self.room else next(iter(self.allies), None)

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who, self._next) if self._next else (self.who,)

    def question(self, state: State) -> Question:
        is_enemy = self._next in self.enemies
        told = report(
            state, BlastMessage.BLAST if is_enemy else BlastMessage.BLAST_ALLY, self.who, self._next, number=self.room
        )
        choices: tuple[Wording, ...] = (BlastChoice.CAUGHT, BlastChoice.CLEAR)
        if self._next is None or (is_enemy and len(self.enemies) <= self.room):
            choices = (BlastChoice.CAUGHT,)
        elif not is_enemy and not self._is_beside_the_caught(state, self._next):
            choices = (BlastChoice.CLEAR,)
        elif not is_enemy and not self.asks_about_allies:
            choices = (BlastChoice.CAUGHT,)
        return Question(told, choices, for_gm=True)

    def _is_beside_the_caught(self, state: State, ally: str) -> bool:
        if (line := line_of(state, ally)) is None:
            return False
        fighter = line.fighter(ally)
        return any(one.id in self.caught and gap_between(fighter, one) <= BESIDE for one in line.opponents(fighter))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if self._next is None:
            readers = character_of(draft.state, self.who).readers
            yield from (RollDamage(who=victim, damage=self.damage, dice_known_to=readers) for victim in self.caught)
            return
        caught = (*self.caught, self._next) if choice is BlastChoice.CAUGHT else self.caught
        if self._next in self.enemies:
            yield replace(
                self, enemies=self.enemies[1:], room=self.room - (choice is BlastChoice.CAUGHT), caught=caught
            )
        else:
            yield replace(self, allies=self.allies[1:], caught=caught)
