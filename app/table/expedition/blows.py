"""Moving and attacking on the strip, for a player's command and for an enemy that acts alone."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.grid.areas import Shape
from app.rules import arms, movement, traits
from app.rules.armoury import reloadable, reloaded
from app.rules.arms import Arm
from app.rules.attack import Attack, Manner, Situation
from app.rules.damage import Damage
from app.rules.derived import POSTURES
from app.rules.dice import TARGET, total_of
from app.rules.sheet import Posture, Sheet
from app.rules.survival.strip import caught_by, stepped
from app.rules.words import Refusal, Wording
from app.table.characters import character_of, house_of, sheet_of
from app.table.draft import Draft
from app.table.entities import Id
from app.table.expedition.band import rulings_of
from app.table.expedition.keeping import tell_roll
from app.table.expedition.parties import Fighter, Skirmish
from app.table.expedition.skirmishes import opponents, standing
from app.table.expedition.words import Battle, Decision
from app.table.referee.attacks import Attacking, strike
from app.table.referee.blasts import Blasting
from app.table.referee.checks import Check
from app.table.referee.harm import Harm
from app.table.referee.steps import Prompt, Question, Sequel, Step, step
from app.table.referee.telling import report, tell
from app.table.state import State

RUN = "run"
BESIDE = 3
"""Metres from a caught enemy within which an ally may be in the blast: the radius of the largest template."""


@dataclass(frozen=True)
class Stance:
    """A fighter in its fight."""

    state: State
    skirmish: Skirmish
    fighter: Fighter

    @property
    def sheet(self) -> Sheet:
        return sheet_of(self.state, self.fighter.id)

    @property
    def opponents(self) -> list[Fighter]:
        return opponents(self.state, self.skirmish, self.fighter)

    @property
    def in_melee_with(self) -> list[Fighter]:
        return [other for other in self.opponents if other.metres == self.fighter.metres]

    @property
    def metres_left(self) -> int:
        return self.fighter.going.cells_left(self.sheet, house_of(self.state))

    def cost_of(self, posture: Posture) -> int:
        return movement.posture_cost(self.sheet.posture, posture, house_of(self.state))

    def attack(self, arm: Arm, target: Fighter, manner: Manner, *, free: bool = False) -> Attack:
        fighter = self.fighter
        allies = standing(self.state, self.skirmish, hostile=fighter.hostile)
        waived = RUN in fighter.used and not rulings_of(self.state).running_hampers
        situation = Situation(
            distance=abs(target.metres - fighter.metres),
            gang=sum(ally.metres == target.metres and ally.id != fighter.id for ally in allies),
            engaged=bool(self.in_melee_with),
            from_hiding=target.id in fighter.surprises and arm.weapon.is_melee,
            actions=1 if free else fighter.actions - waived,
            foe=target.id,
        )
        victim = None if arm.weapon.area else sheet_of(self.state, target.id)
        return _without_tells(Attack(house_of(self.state), self.sheet, arm, victim, situation, manner))

    def put(self, draft: Draft, fighter: Fighter) -> None:
        draft.put(self.skirmish.with_fighters(fighter))


def stance_of(state: State, character_id: str) -> Stance | None:
    found = ((fight, fight.fighter(character_id)) for fight in state.every(Skirmish) if fight.scene is None)
    return next((Stance(state, fight, fighter) for fight, fighter in found if fighter), None)


@dataclass(frozen=True, kw_only=True)
class FighterStep(Step):
    """Skipped once `who` is down, or the fight is over."""

    def run(self, draft: Draft) -> Iterator[Step]:
        stance = stance_of(draft.state, self.who)
        if stance and stance.sheet.is_fit and stance.opponents:
            yield from self.act(draft, stance) or ()

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step] | None:
        raise NotImplementedError


@step
class Advance(FighterStep):
    metres: int
    """Negative for away."""

    def act(self, draft: Draft, stance: Stance) -> None:
        fighter, places = stance.fighter, (other.metres for other in stance.opponents)
        place = stepped(fighter.metres, self.metres, places, home=1 if fighter.hostile else -1)
        if moved := abs(place - fighter.metres):
            stance.put(draft, replace(fighter, metres=place, going=fighter.going.after_moving(stance.sheet, moved)))
            tell(draft, Battle.CLOSES if self.metres > 0 else Battle.RETREATS, self.who, number=moved)


def parting_blows(stance: Stance) -> list[Step]:
    alert = (other for other in stance.in_melee_with if not sheet_of(stance.state, other.id).shaken)
    return [FreeBlow(who=other.id, victim=stance.fighter.id) for other in alert]


@step
class FreeBlow(FighterStep):
    """At arm's length, with no penalty for running or for other actions."""

    victim: Id

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step]:
        if victim := next((other for other in stance.opponents if other.id == self.victim), None):
            attack = stance.attack(arms.melee_arm(stance.sheet), victim, Manner(), free=True)
            attack = replace(attack, situation=replace(attack.situation, distance=0))
            stance.put(draft, replace(stance.fighter, surprises=()))
            yield strike(draft, attack, self.who, self.victim, Attacking.FREE_ATTACK)


def spend_action(draft: Draft, stance: Stance, action: str) -> None:
    stance.put(draft, replace(stance.fighter, used=(*stance.fighter.used, action)))


def run(draft: Draft, stance: Stance) -> None:
    house, fighter = house_of(draft.state), stance.fighter
    roll = movement.running(stance.sheet, house, fighter.actions).roll(draft.dice)
    going = replace(fighter.going, run=max(house.least_run, roll.total))
    stance.put(draft, replace(fighter, going=going, used=(*fighter.used, RUN)))
    tell_roll(draft, Battle.RUNS, roll, fighter.id)


def take_posture(draft: Draft, stance: Stance, posture: Posture) -> None:
    fighter, cost = stance.fighter, stance.cost_of(posture)
    stance.put(draft, replace(fighter, going=replace(fighter.going, spent=fighter.going.spent + cost)))
    draft.put_sheet(fighter.id, replace(stance.sheet, posture=posture))
    tell(draft, Battle.POSTURE, fighter.id, term=POSTURES[posture])


def reload(draft: Draft, stance: Stance) -> None:
    draft.put_sheet(stance.fighter.id, reloaded(stance.sheet))
    spend_action(draft, stance, "reload")
    tell(draft, Battle.RELOADS, stance.fighter.id)


def attack_with(draft: Draft, stance: Stance, attack: Attack, target: Fighter) -> Step:
    who = stance.fighter.id
    stance.put(draft, replace(stance.fighter, used=(*stance.fighter.used, attack.arm.place), surprises=()))
    if shape := attack.arm.weapon.area:
        draft.put_sheet(who, attack.attacker_afterwards)
        then = Burst(who=who, shape=shape, metres=target.metres, damage=attack.damage)
        return Check(
            who=who, attempt=attack.attempt, then=then, enough=2, deed=Blasting.ATTACKS.key, term=attack.arm.name
        )
    check = strike(draft, attack, who, target.id)
    return replace(check, target_known_to=character_of(draft.state, target.id).readers)


def _without_tells(attack: Attack) -> Attack:
    """A target's knack for dodging goes into the target number, as a line in the breakdown would betray it."""
    if attack.target is None or attack.arm.weapon.is_melee:
        return attack
    evasion = total_of(attack.target.bonuses_to(traits.EVASION))
    manner = replace(attack.manner, waived=("Evasive target",), target_number=attack.target_number + evasion)
    return replace(attack, manner=manner)


@step
class Burst(Sequel):
    shape: Shape
    metres: int
    damage: Damage

    def run(self, draft: Draft) -> Iterator[Step]:
        stance, successes = stance_of(draft.state, self.who), self.roll.successes(TARGET)
        if stance is None or not successes:
            return
        roll = caught_by(self.shape).roll(draft.dice)
        tell_roll(draft, Battle.BLAST_REACHES, roll, self.who)
        enemies = sorted(stance.opponents, key=lambda other: abs(other.metres - self.metres))
        allies = standing(draft.state, stance.skirmish, hostile=stance.fighter.hostile) if successes == 1 else []
        yield Spread(
            who=self.who,
            damage=self.damage.with_raise() if successes > 1 else self.damage,
            room=roll.total,
            enemies=tuple(enemy.id for enemy in enemies),
            allies=tuple(ally.id for ally in allies if ally.id != self.who),
        )


@step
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
        told = report(state, Battle.BLAST if is_enemy else Battle.BLAST_ALLY, self.who, self._next, number=self.room)
        choices: tuple[Wording, ...] = (Decision.CAUGHT, Decision.CLEAR)
        if self._next is None or (is_enemy and len(self.enemies) <= self.room):
            choices = (Decision.CAUGHT,)
        elif not is_enemy and not self._is_beside_the_caught(state, self._next):
            choices = (Decision.CLEAR,)
        return Question(told, choices, for_gm=True)

    def _is_beside_the_caught(self, state: State, ally: str) -> bool:
        stance = stance_of(state, ally)
        caught = [other for other in stance.opponents if other.id in self.caught] if stance else []
        return any(stance and abs(other.metres - stance.fighter.metres) <= BESIDE for other in caught)

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        if self._next is None:
            readers = character_of(draft.state, self.who).readers
            yield from (Harm(who=victim, damage=self.damage, dice_known_to=readers) for victim in self.caught)
            return
        caught = (*self.caught, self._next) if choice is Decision.CAUGHT else self.caught
        if self._next in self.enemies:
            yield replace(self, enemies=self.enemies[1:], room=self.room - (choice is Decision.CAUGHT), caught=caught)
        else:
            yield replace(self, allies=self.allies[1:], caught=caught)


def _is_usable(sheet: Sheet, arm: Arm) -> bool:
    try:
        arms.after_using(sheet, arm)
    except Refusal:
        return False
    return True


def usable_arms(sheet: Sheet) -> list[Arm]:
    return [arm for arm in arms.arms_of(sheet) if _is_usable(sheet, arm)]


@step
class Tactics(FighterStep):
    """An enemy's turn without the GM: attack the nearest explorer if it can, and otherwise close in."""

    moved: bool = False

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step]:
        sheet, target = stance.sheet, stance.opponents[0]
        may_act = not sheet.shaken and not stance.fighter.used
        attacks = (stance.attack(arm, target, Manner()) for arm in usable_arms(sheet))
        attack = next((attack for attack in attacks if attack.obstacle is None), None)
        gap = abs(target.metres - stance.fighter.metres)
        if sheet.posture is not Posture.STANDING:
            take_posture(draft, stance, Posture.STANDING)
            yield self
        elif attack and may_act:
            yield attack_with(draft, stance, attack, target)
        elif may_act and gap and can_reload(sheet):
            reload(draft, stance)
        elif not self.moved:
            if may_act and gap - arms.melee_arm(sheet).weapon.reach > stance.metres_left:
                run(draft, stance)
            yield Advance(who=self.who, metres=(stance_of(draft.state, self.who) or stance).metres_left)
            yield replace(self, moved=True)


def can_reload(sheet: Sheet) -> bool:
    found = reloadable(sheet)
    return found is not None and (not found[1].ammunition or sheet.item(found[1].ammunition) is not None)
