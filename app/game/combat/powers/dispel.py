"""Dispelling: one roll, which the caster of each power resists."""

from collections.abc import Iterator
from math import dist

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, step
from app.game.board.entities import Darkness, Light, Token, Wall
from app.game.characters.entities import exists, house_of, sheet_of
from app.game.characters.logs import readers_now
from app.game.combat.checks import Check
from app.game.combat.entities import are_enemies, fight_around
from app.game.combat.powers.effects import Cast
from app.game.combat.powers.ending import end_power, things_of
from app.game.combat.powers.entities import ActivePower, active_powers
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.questions import run_steps
from app.grid.cells import UNIT, Point
from app.rules import derived
from app.rules.dice import Modifier
from app.rules.figures import powers as figures
from app.rules.powers.points import arcane_skill
from app.rules.words import T_

_ANOTHER_BACKGROUND = T_("Another Arcane Background")


def _are_opposed(state: State, one: str, other: str) -> bool:
    first, second = state.find(Token, one), state.find(Token, other)
    if first and second:
        return are_enemies(first, second)
    fight = fight_around(state, one)
    return len({each.hostile for each in (fight.combatants if fight else ()) if each.id in (one, other)}) > 1


def _powers_on(state: State, caster: str, target: str) -> Iterator[ActivePower]:
    """An enemy loses what helps it, and anyone else what harms them."""
    is_enemy = _are_opposed(state, caster, target)
    for power in active_powers(state):
        is_theirs = is_enemy and power.caster == target and power.is_held
        if is_theirs or (target in power.targets and power.spell.use.harmful != is_enemy):
            yield power


def _is_at(thing: Wall | Light | Darkness, point: Point) -> bool:
    if isinstance(thing, Wall):
        return dist(thing.segment.nearest(point), point) <= UNIT
    return point.cell in thing.cells if isinstance(thing, Darkness) else dist(thing.point, point) <= thing.radius * UNIT


def dispel(draft: Draft, cast: Cast, target: str | None, point: Point | None) -> None:
    """Each resists on the side, as the dispeller may not know who they are."""
    state = draft.state
    powers = list(_powers_on(state, cast.caster, target)) if target else []
    for power in active_powers(state) if point else ():
        if any(point and thing.scene == cast.scene and _is_at(thing, point) for thing in things_of(state, power)):
            powers.append(power)
    for power in powers:
        if power.caster == cast.caster or not exists(state, power.caster):
            end_power(draft, power)
        else:
            run_steps(draft, [_resistance(state, cast, power)])


def _resistance(state: State, cast: Cast, power: ActivePower) -> Check:
    """The penalty across Backgrounds is given to the resister as a bonus, as the dispeller's roll is for all."""
    sheet = sheet_of(state, power.caster)
    skill = arcane_skill(sheet)
    attempt = derived.attempt(sheet, skill, house_of(state), figures.OPPOSED_CASTING, opposed=True)
    is_foreign = skill != arcane_skill(sheet_of(state, cast.caster))
    return Check(
        who=power.caster,
        attempt=attempt.with_modifiers(Modifier(_ANOTHER_BACKGROUND, 2 * is_foreign)),
        then=DispelResult(who=power.caster, power=power.id, target=cast.total),
        target=cast.total,
        target_known_to=readers_now(state, cast.caster),
        deed=PowerMessage.HOLDS_ON.key,
        term=power.spell.name,
    )


@step("power.dispel")
class DispelResult(AfterRoll):
    power: Id
    target: int

    def is_moot(self, state: State) -> bool:
        return state.find(ActivePower, self.power) is None

    def run(self, draft: Draft) -> None:
        if not self.roll.successes(self.target):
            end_power(draft, draft.state.get(ActivePower, self.power))
