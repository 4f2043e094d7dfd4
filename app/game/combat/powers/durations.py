"""Powers as time goes by: counting down, upkeep, shaking them off, and recharging."""

from collections.abc import Iterator
from dataclasses import replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Prompt, Question, Step, step
from app.game.characters.editing import put_sheet
from app.game.characters.entities import house_of, sheet_of
from app.game.characters.logs import report, tell
from app.game.combat.checks import Check
from app.game.combat.powers.ending import end_power
from app.game.combat.powers.entities import ActivePower, PowerClock, active_powers, clock_of, held_by
from app.game.combat.powers.messages import PowerMessage
from app.rules import derived
from app.rules.conditions.healing import an_hour_later
from app.rules.figures import powers as figures
from app.rules.powers.parts import ROUNDS_IN_AN_HOUR
from app.rules.powers.points import points_left, with_points_added
from app.rules.words import N_, Wording


class UpkeepChoice(Wording):
    LET_END = N_("Let it end")
    KEEP_UP = N_("Maintain it")


def powers_at_turn_start(draft: Draft, who: str) -> Iterator[Step]:
    for power in active_powers(draft.state):
        if power.is_held and power.caster == who:
            draft.put(replace(power, rounds=max(0, power.rounds - 1)))
            yield from [OfferUpkeep(who=who, power=power.id)] * (power.rounds <= 1)
        elif not power.is_held and who in power.targets and power.rounds:
            draft.put(replace(power, rounds=power.rounds - 1))
        elif not power.is_held and who in power.targets and sheet_of(draft.state, who).is_fit:
            yield _shaking_off(draft.state, power, who)


def _shaking_off(state: State, power: ActivePower, who: str) -> Check:
    sheet = sheet_of(state, who)
    trait = max(power.spell.use.shaken_off_with, key=lambda name: sheet.die(name).sides)
    return Check(
        who=who,
        attempt=derived.attempt(sheet, trait, house_of(state), figures.RESISTING_POWERS),
        then=ShakeOffResult(who=who, power=power.id),
        deed=PowerMessage.SHAKES_OFF.key,
        term=power.spell.name,
    )


@step("power.shake_off")
class ShakeOffResult(AfterRoll):
    power: Id

    def is_moot(self, state: State) -> bool:
        return state.find(ActivePower, self.power) is None

    def run(self, draft: Draft) -> None:
        if self.roll.successes():
            end_power(draft, draft.state.get(ActivePower, self.power))


@step("power.offer_upkeep")
class OfferUpkeep(Prompt):
    power: Id

    def is_moot(self, state: State) -> bool:
        power = state.find(ActivePower, self.power)
        return power is None or power.rounds > 0

    def question(self, state: State) -> Question:
        power = state.get(ActivePower, self.power)
        price, _ = power.upkeep(house_of(state)) or (0, 0)
        can_pay = 0 < price <= points_left(sheet_of(state, self.who))
        told = report(state, PowerMessage.RUNNING_OUT, self.who, term=power.spell.name, number=price)
        return Question(told, (UpkeepChoice.LET_END, *[UpkeepChoice.KEEP_UP] * can_pay))

    def answered(self, draft: Draft, choice: Wording) -> None:
        (keep_up if choice is UpkeepChoice.KEEP_UP else end_power)(draft, draft.state.get(ActivePower, self.power))


def keep_up(draft: Draft, power: ActivePower) -> None:
    price, rounds = power.upkeep(house_of(draft.state)) or (0, 0)
    put_sheet(draft, power.caster, with_points_added(sheet_of(draft.state, power.caster), -price))
    draft.put(replace(power, rounds=power.rounds + rounds, in_upkeep=True))
    tell(draft, PowerMessage.KEPT_UP, power.caster, term=power.spell.name)


def let_time_pass(draft: Draft, who: str, rounds: int) -> None:
    """Outside a fight. Their powers run out with nobody asked, wounds grow old, and Power Points return."""
    house, held = house_of(draft.state), held_by(draft.state, who)
    for power in active_powers(draft.state):
        if power in held and power.rounds > rounds:
            draft.put(replace(power, rounds=power.rounds - rounds))
        elif power in held or (not power.is_held and who in power.targets):
            end_power(draft, power)
    sheet, clock = sheet_of(draft.state, who), clock_of(draft.state, who)
    busy = max((power.rounds for power in held), default=0) * house.is_adventure
    hourly = house.recharge_per_hour * 2 ** max(0, min(4, sheet.figure(figures.RECHARGE_DOUBLINGS)))
    points, recharge = divmod(clock.recharge + max(0, rounds - busy) * hourly, ROUNDS_IN_AN_HOUR)
    if sheet.power_points_spent:
        put_sheet(draft, who, sheet := with_points_added(sheet, points))
    is_an_hour = clock.rounds + rounds >= ROUNDS_IN_AN_HOUR
    if (later := an_hour_later(sheet)) != sheet and is_an_hour:
        put_sheet(draft, who, later)
    waited = (clock.rounds + rounds) * (later != sheet and not is_an_hour)
    put_clock(draft, replace(clock, recharge=recharge * bool(sheet.power_points_spent), rounds=waited))


def put_clock(draft: Draft, clock: PowerClock) -> None:
    if clock == PowerClock(id=clock.id):
        draft.remove(draft.state.find(PowerClock, clock.id))
    else:
        draft.put(clock)
