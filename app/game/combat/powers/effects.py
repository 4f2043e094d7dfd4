"""What a power that was cast does to one target, who may first resist it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.state import State
from app.engine.steps import AfterRoll, Step, step
from app.game.board.entities import Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import character_of, exists, house_of, sheet_of
from app.game.characters.logs import onlookers, publish, readers_now, report, tell
from app.game.combat.areas import CaughtInArea
from app.game.combat.checks import Check
from app.game.combat.conditions.fear import FearCheck
from app.game.combat.conditions.forced_moves import force_away
from app.game.combat.conditions.healing import heal
from app.game.combat.conditions.inflicting import inflict, shake
from app.game.combat.harm import RollDamage
from app.game.combat.hiding import stealth_check
from app.game.combat.monsters.defences import explain
from app.game.combat.monsters.messages import MonsterMessage
from app.game.combat.powers.board import hurl
from app.game.combat.powers.ending import free_from, mark_asleep
from app.game.combat.powers.entities import ActivePower, Allegiance, Hurt, active_powers
from app.game.combat.powers.messages import PowerMessage
from app.grid.areas import Area
from app.rules.conditions.healing import fresh_wounds
from app.rules.dice import TARGET, Handful, Sum, successes
from app.rules.figures import powers as figures
from app.rules.figures.conditions import DIE_STEPS, HELPLESS, IMMOBILE
from app.rules.monsters.defences import immunity_to
from app.rules.powers.casting import Spell
from app.rules.powers.parts import PowerAction, PowerCondition
from app.rules.sheet import Bonus, Condition, Effect, Health, Posture


@dataclass(frozen=True, kw_only=True)
class Cast:
    """A casting that succeeded. Steps store it: a new field needs a default."""

    caster: Id
    spell: Spell
    total: int
    successes: int
    scene: Id | None = None
    area: Area | None = None
    active: Id | None = None
    """A lasting template's power. It is in effect whoever was caught, or it would tell of the unseen."""


def begin_power(draft: Draft, cast: Cast, things: tuple[str, ...] = ()) -> ActivePower:
    use = cast.spell.use
    power = ActivePower(
        id=draft.new_id(),
        caster=cast.caster,
        spell=cast.spell,
        rounds=1 if use.shaken_off_with else max(1, use.rounds),
        things=things,
        hurt=Hurt.of(sheet_of(draft.state, cast.caster)),
        order=draft.number,
    )
    draft.put(power)
    return power


@dataclass(frozen=True, kw_only=True)
class OnTarget(Step):
    """`who` is the target."""

    casting: Cast

    def is_moot(self, state: State) -> bool:
        cast = self.casting
        return not exists(state, cast.caster) or bool(cast.active and not state.find(ActivePower, cast.active))


@step("power.reaches")
class PowerReaches(OnTarget):
    def run(self, draft: Draft) -> Iterator[Step]:
        state, cast, use = draft.state, self.casting, self.casting.spell.use
        sheet = sheet_of(state, self.who)
        if use.area and use.harmful:
            # One roll served for all, so a ward counts here.
            total = cast.total + sheet.figure(figures.HOSTILE_CASTING)
            cast = replace(cast, total=total, successes=successes(total, TARGET))
        if not cast.successes:
            if ward := next(iter(sheet.bonuses_to(figures.HOSTILE_CASTING)), None):
                explain(draft, MonsterMessage.IMMUNE, self.who, ward.label)
            return
        if immunity := immunity_to(use, sheet):
            explain(draft, MonsterMessage.IMMUNE, self.who, immunity)
            return
        _inflict_all(draft, self.who, use.conditions_regardless)
        if not (use.resisted_with and sheet.is_fit):
            yield PowerTakesHold(who=self.who, casting=cast)
            return
        yield Check(
            who=self.who,
            attempt=cast.spell.resistance(sheet, house_of(state), cast.successes),
            then=ResistanceResult(who=self.who, casting=cast),
            target=cast.total if use.opposed else TARGET,
            target_known_to=readers_now(state, cast.caster) if use.opposed else None,
            deed=PowerMessage.RESISTS.key,
            term=cast.spell.name,
        )


@step("power.resistance")
class ResistanceResult(OnTarget, AfterRoll):
    def run(self, draft: Draft) -> Iterator[Step]:
        cast = self.casting
        if self.roll.successes(cast.total if cast.spell.use.opposed else TARGET):
            return
        if cast.spell.use.opposed:
            cast = replace(cast, successes=max(1, successes(cast.total, self.roll.total)))
        yield PowerTakesHold(who=self.who, casting=cast)


def _inflict_all(draft: Draft, who: str, conditions: tuple[PowerCondition, ...]) -> None:
    """Sleep is not among them: it lasts as long as its power."""
    for condition in conditions:
        if condition is PowerCondition.SHAKEN:
            shake(draft, who)
        elif condition is not PowerCondition.ASLEEP:
            inflict(draft, who, Condition(condition.value))


@step("power.takes_hold")
class PowerTakesHold(OnTarget):
    @property
    def _conditions(self) -> tuple[PowerCondition, ...]:
        use = self.casting.spell.use
        return (self.casting.successes > 1 and use.conditions_with_raise) or use.conditions

    def run(self, draft: Draft) -> Iterator[Step]:
        cast, action = self.casting, self.casting.spell.use.action
        amount = cast.spell.amount(cast.successes)
        _inflict_all(draft, self.who, self._conditions)
        if effect := self._lasting_effect(draft.state):
            self._lay_on(draft, effect)
        if action is PowerAction.HEAL:
            self._heal(draft, amount)
        elif action is PowerAction.THROW:
            self._throw(draft, amount)
        elif action is PowerAction.FEAR:
            yield FearCheck(who=self.who, penalty=amount, source=cast.caster, subjects=(figures.RESISTING_POWERS,))
        elif action is PowerAction.INVISIBILITY and (token := draft.state.find(Token, self.who)):
            yield stealth_check(draft.state, token, 1)
        if cast.spell.use.damage:
            yield self._damage(draft.state)

    def _damage(self, state: State) -> Step:
        cast, readers = self.casting, readers_now(state, self.casting.caster)
        damage = cast.spell.damage(sheet_of(state, cast.caster), cast.caster)
        damage = damage.with_raise() if cast.successes > 1 and cast.spell.use.raise_die else damage
        if cast.area and cast.scene:
            return CaughtInArea(who=self.who, scene=cast.scene, area=cast.area, damage=damage, dice_known_to=readers)
        return RollDamage(who=self.who, damage=damage, dice_known_to=readers)

    def _lasting_effect(self, state: State) -> Effect | None:
        spell, use, is_raise = self.casting.spell, self.casting.spell.use, self.casting.successes > 1
        bonuses = [Bonus(one.to, one.with_raise if is_raise else one.value, one.when) for one in use.bonuses]
        if use.action is PowerAction.TRAIT_STEPS:
            bonuses.append(Bonus(DIE_STEPS, spell.amount(self.casting.successes), (spell.trait,)))
        if PowerCondition.ASLEEP in self._conditions:
            bonuses += (Bonus(HELPLESS, 1), Bonus(IMMOBILE, 1))
        if use.action is PowerAction.CONTROL and character_of(state, self.who).owner:
            bonuses.append(Bonus(figures.PLAYED_BY_THE_GM, 1))
        is_invisible = use.action is PowerAction.INVISIBILITY
        if not (bonuses or use.rounds or use.shaken_off_with or is_invisible or use.action is PowerAction.CONTROL):
            return None
        kept = tuple(bonus for bonus in bonuses if bonus.value)
        return Effect(spell.name, kept, is_buff=not use.harmful, invisible=is_invisible)

    def _lay_on(self, draft: Draft, effect: Effect) -> None:
        """It takes the place of the same power on that target, as a power never adds to itself."""
        cast, action = self.casting, self.casting.spell.use.action
        for other in active_powers(draft.state):
            is_same = (other.spell.name, other.spell.trait) == (cast.spell.name, cast.spell.trait)
            is_rival = action is other.spell.use.action is PowerAction.CONTROL
            if self.who in other.targets and (is_same or is_rival):
                free_from(draft, other, self.who)
        power = draft.state.find(ActivePower, cast.active) or begin_power(draft, cast)
        sheet, sleeps = sheet_of(draft.state, self.who), PowerCondition.ASLEEP in self._conditions
        effects = (*sheet.effects, replace(effect, casting=power.id))
        put_sheet(draft, self.who, replace(sheet, effects=effects, posture=Posture.PRONE if sleeps else sheet.posture))
        if sleeps:
            mark_asleep(draft, self.who, asleep=True)
        tell(draft, PowerMessage.TAKES_HOLD, self.who, term=cast.spell.name)
        allegiance = self._take_over(draft) if action is PowerAction.CONTROL and not cast.active else None
        draft.put(replace(power, targets=(*power.targets, self.who), allegiance=allegiance))

    def _take_over(self, draft: Draft) -> Allegiance | None:
        """A player keeps their own token and its sight, and the GM plays it."""
        puppet, master = draft.state.find(Token, self.who), draft.state.find(Token, self.casting.caster)
        if puppet is None or master is None or puppet.owner:
            return None
        sheet = sheet_of(draft.state, self.who)
        put_sheet(draft, self.who, replace(sheet, notes=""))
        draft.put(replace(puppet, side=master.side, owner=master.owner))
        return Allegiance(puppet.side, sheet.notes)

    def _heal(self, draft: Draft, wounds: int) -> None:
        sheet = sheet_of(draft.state, self.who)
        if sheet.health is not Health.DEAD and (count := min(wounds, fresh_wounds(sheet))) > 0:
            heal(draft, self.who, count)
        else:
            tell(draft, PowerMessage.NOTHING_TO_HEAL, self.who)

    def _throw(self, draft: Draft, dice: int) -> None:
        state, cast = draft.state, self.casting
        roll = Sum((Handful(max(1, min(20, dice)), 6),)).roll(draft.dice)
        told = replace(report(state, PowerMessage.THROWN, self.who), roll=roll, roll_known_to=None)
        publish(draft, told, onlookers(state, self.who))
        put_sheet(draft, self.who, replace(sheet_of(state, self.who), posture=Posture.PRONE))
        token = state.find(Token, self.who)
        if token and cast.area and not cast.area.shape.is_aimed:
            hurl(draft, token, cast.area.origin, roll.total)
        else:
            force_away(draft, self.who, cast.caster, roll.total)
