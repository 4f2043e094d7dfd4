"""What follows for powers from any change: lost targets, disruption, and a Joker's surge."""

from dataclasses import replace

from app.engine.draft import Draft
from app.engine.state import State
from app.engine.steps import AfterRoll, PendingSteps, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import Character, exists, house_of, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report
from app.game.combat.checks import Check
from app.game.combat.entities import Fight
from app.game.combat.powers.durations import put_clock
from app.game.combat.powers.ending import end_power, free_from, things_of
from app.game.combat.powers.entities import ActivePower, Hurt, PowerClock, active_powers, clock_of, maintained_by
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.questions import run_steps
from app.rules import derived, traits
from app.rules.cards import is_joker
from app.rules.dice import TARGET, Handful, Modifier, Sum, listed
from app.rules.figures import powers as figures
from app.rules.powers.points import arcane_skill, with_points_added


def update_powers(draft: Draft) -> None:
    for power in active_powers(draft.state):
        _check_hold(draft, power)
    _drop_stray_effects(draft)
    for caster in dict.fromkeys(power.caster for power in active_powers(draft.state) if power.is_held):
        _check_disruption(draft, caster)
    _update_clocks(draft)


def _check_hold(draft: Draft, power: ActivePower) -> None:
    """The GM may have removed its caster, its walls, or its effect from a sheet."""
    state = draft.state
    has_caster = exists(state, power.caster) and sheet_of(state, power.caster).is_fit
    if (power.is_held and not has_caster) or (power.things and not things_of(state, power)):
        end_power(draft, power)
        return
    for target in power.targets:
        bears_it = exists(state, target) and any(one.casting == power.id for one in sheet_of(state, target).effects)
        if not bears_it and (now := draft.state.find(ActivePower, power.id)):
            free_from(draft, now, target)


def _drop_stray_effects(draft: Draft) -> None:
    """A copy of a token gets none of the powers on it."""
    for _, after in draft.edits:
        if isinstance(after, Character) and any(effect.casting for effect in after.sheet.effects):
            bound = {"", *(power.id for power in active_powers(draft.state) if after.id in power.targets)}
            effects = tuple(effect for effect in after.sheet.effects if effect.casting in bound)
            put_sheet(draft, after.id, replace(after.sheet, effects=effects))


def _check_disruption(draft: Draft, caster: str) -> None:
    state, house = draft.state, house_of(draft.state)
    sheet, maintained = sheet_of(state, caster), maintained_by(state, caster, house)
    hurt = Hurt.of(sheet)
    is_hurt = any(hurt.is_worse_than(power.hurt, house) for power in maintained)
    damage = max((power.damage_taken or 0 for power in maintained), default=0) * (not house.is_adventure)
    may_soak = not is_hurt and any(pending.prompt.who == caster for pending in state.every(PendingSteps))
    for power in active_powers(state):
        if power.caster == caster:
            draft.put(replace(power, hurt=hurt, damage_taken=power.damage_taken if may_soak else None))
    if is_hurt and house.harm_disrupts:
        check = Check(
            who=caster,
            attempt=derived.attempt(sheet, arcane_skill(sheet) if damage else traits.SMARTS, house),
            then=DisruptionResult(who=caster, target=damage or TARGET),
            target=damage or TARGET,
            target_known_to=readers_now(state, caster),
            deed=PowerMessage.CONCENTRATES.key,
        )
        run_steps(draft, [check])


@step("power.disruption")
class DisruptionResult(AfterRoll):
    target: int

    def is_moot(self, state: State) -> bool:
        return not maintained_by(state, self.who, house_of(state))

    def run(self, draft: Draft) -> None:
        if not self.roll.successes(self.target):
            for power in maintained_by(draft.state, self.who, house_of(draft.state)):
                end_power(draft, power)


def _update_clocks(draft: Draft) -> None:
    fights = draft.state.every(Fight)
    jokers = {one.id: fight.round for fight in fights for one in fight.combatants if is_joker(one.card)}
    for clock in list(draft.state.every(PowerClock)):
        if exists(draft.state, clock.id):
            put_clock(draft, replace(clock, surged_in=clock.surged_in * (clock.id in jokers)))
        else:
            draft.remove(clock)
    for who, round_number in jokers.items():
        if exists(draft.state, who) and clock_of(draft.state, who).surged_in != round_number:
            _surge(draft, who, round_number)


def _surge(draft: Draft, who: str, round_number: int) -> None:
    sheet = sheet_of(draft.state, who)
    dice, points = max(0, min(20, sheet.figure(figures.JOKER_POINT_DICE))), sheet.figure(figures.JOKER_POINTS)
    if dice or points > 0:
        put_clock(draft, replace(clock_of(draft.state, who), surged_in=round_number))
    if (dice or points > 0) and sheet.power_points_spent:
        roll = Sum((Handful(dice, 6),) if dice else (), listed(Modifier(figures.POWER_POINTS, points))).roll(draft.dice)
        put_sheet(draft, who, with_points_added(sheet, roll.total))
        publish(draft, replace(report(draft.state, PowerMessage.SURGE, who), roll=roll), onlookers(draft.state, who))
