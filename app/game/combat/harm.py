"""Damage, Soaking, Incapacitation and death."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from app.engine.draft import Draft
from app.engine.reports import LogMessage, Readers, Report
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.bennies import bennies_of, spend_benny
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report, tell
from app.game.characters.outcomes import OutcomeMessage
from app.game.combat.bennies.damage import DamageStep
from app.game.combat.checks import Check
from app.game.combat.conditions.after_blows import AfterBlow
from app.game.combat.conditions.injuries import injure
from app.game.combat.monsters.defences import explain_defences
from app.game.combat.powers.effort import with_points_for_soak
from app.game.combat.powers.ending import note_damage
from app.game.combat.questions import run_steps
from app.rules import derived, traits
from app.rules.conditions.injuries import LASTING
from app.rules.damage import Blow, Damage
from app.rules.dice import Roll
from app.rules.figures.conditions import CHEATS_DEATH, DEATH_ROLL, NEVER_BLEEDS
from app.rules.house import Soaking
from app.rules.sheet import Health, Lasting
from app.rules.words import N_, Wording

_LASTING_BY_SUCCESSES = (Lasting.FOR_GOOD, Lasting.UNTIL_HEALED, Lasting.A_DAY)


class HarmMessage(LogMessage):
    IS_HIT = "Harming.IS_HIT", N_("{actor} takes damage")
    PENDING = "Harming.PENDING", N_("{actor} is about to take {number:# Wound|# Wounds}")
    SOAKS = "Harming.SOAKS", N_("{actor} spends a Benny to Soak")
    SOAKED_ALL = "Harming.SOAKED_ALL", N_("{actor} Soaks the whole blow.")
    WOUNDED = "Harming.WOUNDED", N_("{actor} is Shaken and takes {number:# Wound|# Wounds}.")
    DOWN = "Harming.DOWN", N_("{actor} is out of the fight.")
    CLINGS = "Harming.CLINGS", N_("{actor} fights for life")
    INJURED = "Harming.INJURED", N_("{actor}: {term}.")
    BLEEDING = "Harming.BLEEDING", N_("{actor} is Bleeding Out.")
    STABLE = "Harming.STABLE", N_("{actor} stops bleeding.")
    DYING = "Harming.DYING", N_("By the rules, {actor} dies.")
    DEAD = "Harming.DEAD", N_("{actor} is dead.")
    SPARED = "Harming.SPARED", N_("{actor} survives.")
    CHEATS_DEATH = "death.cheated", N_("{actor} cheats death")
    LUCK_FAILS = "death.not_cheated", N_("{actor} fails to cheat death")


class HarmChoice(Wording):
    TAKE = N_("Take the wounds")
    SOAK = N_("Soak for a Benny")
    SPARE = N_("Let them live")
    CONFIRM_DEATH = N_("Confirm the death")


@step("Harm")
class RollDamage(DamageStep):
    """Rolls damage against `who`."""

    damage: Damage
    dice_known_to: Readers = None

    def _blow(self, state: State, roll: Roll) -> Blow | None:
        return self.damage.blow_against(sheet_of(state, self.who), roll.total)

    def report(self, state: State, roll: Roll) -> Report:
        blow = self._blow(state, roll)
        outcome = (
            OutcomeMessage.NO_EFFECT
            if blow is None
            else OutcomeMessage.WOUNDS
            if blow.wounds
            else OutcomeMessage.SHAKEN
        )
        return replace(
            report(state, HarmMessage.IS_HIT, self.who, number=blow.wounds if blow else 0),
            outcome=outcome.key,
            roll=roll,
            roll_known_to=self.dice_known_to,
            target=self.damage.toughness_of(sheet_of(state, self.who)),
            target_known_to=readers_now(state, self.who),
        )

    def dealt(self, draft: Draft, roll: Roll) -> Iterator[Step]:
        blow = self._blow(draft.state, roll)
        explain_defences(draft, self.who, self.damage, roll.total)
        note_damage(draft, self.who, roll.total)
        if blow:
            yield OfferSoak(who=self.who, blow=blow)
            yield AfterBlow(who=self.who, damage=self.damage)


@step("Struck")
class OfferSoak(Prompt):
    """Wounds are pending until Soaking ends."""

    blow: Blow

    def question(self, state: State) -> Question:
        funded = replace(sheet_of(state, self.who), bennies=bennies_of(state, self.who))
        may_soak = self.blow.may_soak(funded, house_of(state))
        told = report(state, HarmMessage.PENDING, self.who, number=self.blow.left)
        return Question(told, (HarmChoice.TAKE, *[HarmChoice.SOAK] * may_soak))

    def amended(self, by: int) -> Self:
        return replace(self, blow=replace(self.blow, wounds=max(self.blow.soaked, self.blow.wounds + by)))

    def answered(self, draft: Draft, choice: Wording) -> Iterator[Step]:
        before, house = sheet_of(draft.state, self.who), house_of(draft.state)
        if choice is HarmChoice.SOAK:
            spend_benny(draft, self.who)
            yield Check(
                who=self.who,
                attempt=self.blow.soak_attempt(before, house),
                then=with_points_for_soak(before, SoakResult(who=self.who, blow=self.blow), self.blow.left),
                enough=self.blow.left,
                deed=HarmMessage.SOAKS.key,
                may_reroll=house.soaking in (Soaking.AGAIN_WITH_REROLLS, Soaking.ONCE),
            )
            return
        after = self.blow.taken_by(before, house)
        put_sheet(draft, self.who, after)
        if before.is_fit and not after.is_fit:
            tell(draft, HarmMessage.DOWN, self.who)
            yield from [_vigor_check(draft.state, IncapacitationResult(who=self.who))] * after.wild_card
        elif self.blow.left:
            tell(draft, HarmMessage.WOUNDED, self.who, number=self.blow.left)
        elif self.blow.soaked:
            tell(draft, HarmMessage.SOAKED_ALL, self.who)


@step("harm.wound")
class TakeWound(OfferSoak):
    """One that can't be Soaked, as from a botched Healing roll."""

    blow: Blow = Blow(1, was_shaken=False)

    def question(self, state: State) -> Question:
        return super().question(state)._replace(choices=(HarmChoice.TAKE,))


@step("Soaked")
class SoakResult(AfterRoll):
    blow: Blow

    def run(self, draft: Draft) -> Iterator[Step]:
        yield OfferSoak(who=self.who, blow=self.blow.after_soak(self.roll.successes(), house_of(draft.state)))


@step("Incapacitation")
class IncapacitationResult(AfterRoll):
    def is_moot(self, state: State) -> bool:
        return sheet_of(state, self.who).health in (Health.FIT, Health.DEAD)

    def run(self, draft: Draft) -> None:
        sheet, house = sheet_of(draft.state, self.who), house_of(draft.state)
        if (self.roll.total <= 1 if house.low_total_kills else self.roll.snake_eyes) and not self.roll.bought_off:
            face_death(draft, self.who)
            return
        lasting = _LASTING_BY_SUCCESSES[min(2, self.roll.successes())]
        bleeds = lasting is Lasting.FOR_GOOD and sheet.figure(NEVER_BLEEDS) <= 0
        sheet = replace(sheet, health=Health.BLEEDING_OUT if bleeds else Health.INCAPACITATED)
        put_sheet(draft, self.who, sheet if house.injury_table else replace(sheet, injury=LASTING[lasting]))
        tell(draft, HarmMessage.INJURED, self.who, term=LASTING[lasting])
        if house.injury_table:
            injure(draft, self.who, lasting)
        if bleeds:
            tell(draft, HarmMessage.BLEEDING, self.who)


@step("Bleed")
class BleedingResult(AfterRoll):
    def is_moot(self, state: State) -> bool:
        return sheet_of(state, self.who).health is not Health.BLEEDING_OUT

    def run(self, draft: Draft) -> None:
        successes = self.roll.successes()
        if successes > 1:
            stop_bleeding(draft, self.who)
        elif successes:
            tell(draft, HarmMessage.BLEEDING, self.who)
        else:
            put_sheet(draft, self.who, replace(sheet_of(draft.state, self.who), health=Health.INCAPACITATED))
            face_death(draft, self.who)


def stop_bleeding(draft: Draft, who: str) -> None:
    put_sheet(draft, who, replace(sheet_of(draft.state, who), health=Health.INCAPACITATED))
    tell(draft, HarmMessage.STABLE, who)


@step("Death")
class ConfirmDeath(Prompt):
    on_feet: bool = False
    """Death came to someone who had not fallen, as it may by hunger."""

    def is_moot(self, state: State) -> bool:
        sheet = sheet_of(state, self.who)
        return sheet.health is Health.DEAD or (sheet.is_fit and not self.on_feet)

    def question(self, state: State) -> Question:
        choices = (HarmChoice.SPARE, HarmChoice.CONFIRM_DEATH)
        return Question(report(state, HarmMessage.DYING, self.who), choices, for_gm=True)

    def answered(self, draft: Draft, choice: Wording) -> None:
        dies = choice is HarmChoice.CONFIRM_DEATH
        health = Health.DEAD if dies else Health.INCAPACITATED
        put_sheet(draft, self.who, replace(sheet_of(draft.state, self.who), health=health))
        tell(draft, HarmMessage.DEAD if dies else HarmMessage.SPARED, self.who)


def _vigor_check(state: State, then: AfterRoll) -> Check:
    attempt = derived.attempt(sheet_of(state, then.who), traits.VIGOR, house_of(state), DEATH_ROLL)
    return Check(who=then.who, attempt=attempt, then=then, enough=2, deed=HarmMessage.CLINGS.key)


def bleeding_out(state: State, character_id: str) -> Check:
    return _vigor_check(state, BleedingResult(who=character_id))


def face_death(draft: Draft, character_id: str) -> None:
    """Someone who can cheat death does so on an even d6."""
    if sheet_of(draft.state, character_id).figure(CHEATS_DEATH) > 0:
        roll = Roll((draft.dice.roll(6),), summed=True)
        deed = HarmMessage.LUCK_FAILS if roll.total % 2 else HarmMessage.CHEATS_DEATH
        told = replace(report(draft.state, deed, character_id), roll=roll)
        publish(draft, told, onlookers(draft.state, character_id))
        if deed is HarmMessage.CHEATS_DEATH:
            return
    ask_to_confirm_death(draft, character_id)


def ask_to_confirm_death(draft: Draft, character_id: str) -> None:
    """Play goes on meanwhile."""
    run_steps(draft, [ConfirmDeath(who=character_id, on_feet=sheet_of(draft.state, character_id).is_fit)])
