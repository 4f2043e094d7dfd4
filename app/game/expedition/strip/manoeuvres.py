"""Moving and attacking on the strip, for a player's command and for an enemy that acts alone."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.steps import Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.characters.logs import tell
from app.game.combat.areas import AreaMessage
from app.game.combat.attacks import AttackMessage, attack_check
from app.game.combat.checks import Check
from app.game.expedition.messages import StripMessage
from app.game.expedition.parties import Fighter
from app.game.expedition.rolls import tell_roll
from app.game.expedition.strip.areas import Burst
from app.game.expedition.strip.fighters import (
    RUN,
    FighterStep,
    Stance,
)
from app.rules import arms, movement
from app.rules.armoury import reloaded
from app.rules.attack import Attack, Manner
from app.rules.derived import POSTURES
from app.rules.sheet import Posture
from app.rules.survival.strip import stepped


@step("Advance")
class Advance(FighterStep):
    metres: int
    """Negative for away."""

    def act(self, draft: Draft, stance: Stance) -> None:
        fighter, places = stance.fighter, (other.metres for other in stance.opponents)
        place = stepped(fighter.metres, self.metres, places, home=1 if fighter.hostile else -1)
        if moved := abs(place - fighter.metres):
            stance.put(draft, replace(fighter, metres=place, going=fighter.going.after_moving(stance.sheet, moved)))
            tell(draft, StripMessage.CLOSES if self.metres > 0 else StripMessage.RETREATS, self.who, number=moved)


def parting_blows(stance: Stance) -> list[Step]:
    alert = (other for other in stance.in_melee_with if not sheet_of(stance.state, other.id).shaken)
    return [FreeBlow(who=other.id, victim=stance.fighter.id) for other in alert]


@step("FreeBlow")
class FreeBlow(FighterStep):
    """At arm's length, with no penalty for running or for other actions."""

    victim: Id

    def act(self, draft: Draft, stance: Stance) -> Iterator[Step]:
        if victim := next((other for other in stance.opponents if other.id == self.victim), None):
            attack = stance.attack(arms.melee_arm(stance.sheet), victim, Manner(), free=True)
            attack = replace(attack, situation=replace(attack.situation, distance=0))
            stance.put(draft, replace(stance.fighter, surprises=()))
            yield attack_check(draft, attack, self.who, self.victim, AttackMessage.FREE_ATTACK)


def spend_action(draft: Draft, stance: Stance, action: str) -> None:
    stance.put(draft, replace(stance.fighter, used=(*stance.fighter.used, action)))


def run(draft: Draft, stance: Stance) -> None:
    house, fighter = house_of(draft.state), stance.fighter
    roll = movement.running(stance.sheet, house, fighter.actions).roll(draft.dice)
    going = replace(fighter.going, run=max(house.least_run, roll.total))
    stance.put(draft, replace(fighter, going=going, used=(*fighter.used, RUN)))
    tell_roll(draft, StripMessage.RUNS, roll, fighter.id)


def take_posture(draft: Draft, stance: Stance, posture: Posture) -> None:
    fighter, cost = stance.fighter, stance.cost_of(posture)
    stance.put(draft, replace(fighter, going=replace(fighter.going, spent=fighter.going.spent + cost)))
    put_sheet(draft, fighter.id, replace(stance.sheet, posture=posture))
    tell(draft, StripMessage.POSTURE, fighter.id, term=POSTURES[posture])


def reload(draft: Draft, stance: Stance) -> None:
    put_sheet(draft, stance.fighter.id, reloaded(stance.sheet))
    spend_action(draft, stance, "reload")
    tell(draft, StripMessage.RELOADS, stance.fighter.id)


def attack_with(draft: Draft, stance: Stance, attack: Attack, target: Fighter) -> Step:
    who = stance.fighter.id
    stance.put(draft, replace(stance.fighter, used=(*stance.fighter.used, attack.arm.place), surprises=()))
    if shape := attack.arm.weapon.area:
        put_sheet(draft, who, attack.attacker_afterwards)
        then = Burst(who=who, shape=shape, metres=target.metres, damage=attack.damage)
        return Check(
            who=who, attempt=attack.attempt, then=then, enough=2, deed=AreaMessage.ATTACKS.key, term=attack.arm.name
        )
    check = attack_check(draft, attack, who, target.id)
    return replace(check, target_known_to=character_of(draft.state, target.id).readers)
