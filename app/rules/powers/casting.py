"""A casting: what it costs, its roll and target number, its damage and its odds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.grid.cover import OUT_OF_SIGHT
from app.rules import conditions, derived, traits
from app.rules.arms import Arm
from app.rules.attack import RULING, Attack, NoAttack, Situation
from app.rules.attack.too_far import how_far
from app.rules.bounds import DiceCount, Natural
from app.rules.damage import Damage
from app.rules.dice import RAISE, TARGET, Attempt, Handful, Modifier, Sum, dice_rules, listed
from app.rules.figures import powers as figures
from app.rules.figures.attacks import AREA, MAGICAL, RANGED, trapping
from app.rules.house import House
from app.rules.movement import multi_action
from app.rules.odds import chance_of_reaching
from app.rules.powers.parts import Power, PowerAction, PowerRange, PowerUse
from app.rules.powers.points import arcane_skill, points_left
from app.rules.sheet import MOST_WOUNDS, Sheet, Weapon
from app.rules.words import N_, T_, Refusal, Wording

_BANDS = (Modifier(T_("Short range"), 0), Modifier(T_("Medium range"), -2), Modifier(T_("Long range"), -4))
_MAINTAINING, _PAYING_SHORT = T_("Maintaining powers"), T_("Missing Power Points")
_WARDED, _PATIENTS_WOUNDS = T_("Target resists powers"), T_("Patient's wounds")
_AT_A_PLACE = (PowerAction.BARRIER, PowerAction.TELEPORT)
_ON_THE_BOARD = (*_AT_A_PLACE, PowerAction.LIGHT, PowerAction.DARKNESS)
_HIGHEST_TOTAL = 60
"""Odds against an opposed roll are summed up to here. What lies beyond is far below what a card shows."""


class NoCasting(Wording):
    UNKNOWN_POWER = N_("This character has no power called “{name}”.")
    NOT_A_POWER = N_("No power is called “{name}”.")
    NO_ROOM = N_("This character's Edges give {limit:# power|# powers}, and no more.")
    RANK_TOO_LOW = N_("This power requires {term} Rank.")
    UNKNOWN_MODIFIER = N_("This power has no modifier called “{name}”.")
    TOO_MUCH = N_("{term} can be bought only {limit:once|# times}.")
    EXCLUSIVE = N_("{term} can't go with another of these modifiers.")
    NO_POINTS = N_("That costs {cost:# Power Point|# Power Points}, and you have {left}.")
    FIXED_TRAPPING = N_("This caster can't change a power's trapping.")
    WHICH_TRAIT = N_("Name the trait to change.")
    ONLY_SELF = N_("This power is cast on the caster alone.")
    NEEDS_BOARD = N_("This power needs a map.")
    NEEDS_FIGHT = N_("Away from a map, this power can be cast only in a fight.")
    NEEDS_PLACE = N_("Pick a place on the map.")
    UNKNOWN_GROUND = N_("Pick free ground that you have seen.")
    TOO_FAR = N_("That is {distance:# cell|# cells} away, and this teleport goes {reach} at most.")
    ONLY_ALLIES = N_("Only the caster or an ally can be teleported.")
    TOO_MANY_ACTIVE = N_("A caster can maintain at most {limit} powers.")
    NO_UPKEEP = N_("This power can't be maintained.")
    POINTS_FULL = N_("No Power Points are missing.")
    LACKS_EDGE = N_("This character has no Edge that does that.")
    NO_BENNY_FOR_POINTS = N_("A Benny buys Power Points only under the Adventure Edition.")


@dataclass(frozen=True, kw_only=True)
class Spell:
    """A power as it is cast this time, with its modifiers worked in. Steps store it: a new field needs a default."""

    name: str
    use: PowerUse
    shots: DiceCount = 1
    trait: str = ""
    """The one whose die it steps."""
    trapping: str = ""
    paid: Natural = 0

    @property
    def is_attack(self) -> bool:
        """It has to hit, as a shot does."""
        return bool(self.use.damage) and not (self.use.area or self.use.resisted_with)

    @property
    def is_at_a_place(self) -> bool:
        return self.use.action in _AT_A_PLACE

    @property
    def changes_the_board(self) -> bool:
        return self.use.action in _ON_THE_BOARD

    @property
    def needs_board(self) -> bool:
        return self.changes_the_board or self.use.action is PowerAction.CONTROL

    def amount(self, successes: int) -> int:
        return self.use.amount_with_raise if successes > 1 else self.use.amount

    def reach(self, caster: Sheet) -> int:
        smarts = caster.die(traits.SMARTS).sides
        reaches = {PowerRange.SMARTS: smarts, PowerRange.DOUBLE_SMARTS: 2 * smarts}
        return 4 * self.use.short_range if self.use.range is PowerRange.BANDS else reaches.get(self.use.range, 0)

    def arm(self, caster: Sheet) -> Arm:
        """An attack power as a weapon, so that cover, light and the target's defences count as for any shot."""
        has_bands = self.use.range is PowerRange.BANDS
        weapon = Weapon(
            skill=arcane_skill(caster),
            with_strength=False,
            reach=self.use.short_range if has_bands else self.reach(caster),
            ignores_range=not has_bands,
            is_pistol=True,
            trappings=(MAGICAL, figures.FROM_A_POWER),
        )
        return Arm(place=self.name, name=self.name, weapon=weapon)

    def damage(self, caster: Sheet, caster_id: str | None = None) -> Damage:
        """What helps a weapon, as Smite does, adds nothing to it."""
        words = (trapping(word) for word in (self.name, *self.trapping.split(",")) if word.strip())
        circumstances = (RANGED, MAGICAL, figures.FROM_A_POWER, *[AREA] * bool(self.use.area), *words)
        unarmed = replace(caster, gear=(), effects=tuple(effect for effect in caster.effects if not effect.casting))
        dice = tuple(Handful(1, sides, aces=True) for sides in self.use.damage)
        bonuses = listed(*unarmed.bonuses_to(traits.DAMAGE, *circumstances))
        return Damage(Sum(dice, bonuses), circumstances=circumstances, attacker=caster_id, weapon=self.name)

    def resistance(self, target: Sheet, house: House, successes: int) -> Attempt:
        use = self.use
        attempt = derived.attempt(target, use.resisted_with, house, figures.RESISTING_POWERS, opposed=use.opposed)
        return attempt.with_modifiers(
            Modifier(self.name, use.resistance_with_raise if successes > 1 else use.resistance)
        )


def spell_of(caster: Sheet, power: Power, use: PowerUse, bought: Sequence[str] = (), new_trapping: str = "") -> Spell:
    """`bought` names a modifier once for each time that it is bought."""
    offered, shots, groups = {modifier.name: modifier for modifier in use.modifiers}, 1, set()
    for name, times in Counter(bought).items():
        if (modifier := offered.get(name)) is None:
            raise Refusal(NoCasting.UNKNOWN_MODIFIER, name=name)
        if times > modifier.most:
            raise Refusal(NoCasting.TOO_MUCH, term=name, limit=modifier.most)
        if modifier.group and modifier.group in groups:
            raise Refusal(NoCasting.EXCLUSIVE, term=name)
        groups.add(modifier.group)
        shots += modifier.shots * times
        use = replace(
            use,
            cost=use.cost + modifier.cost * times,
            area=modifier.area or use.area,
            damage=use.damage + modifier.dice * times,
            amount=use.amount + modifier.amount * times,
            amount_with_raise=use.amount_with_raise + modifier.amount_with_raise * times,
            upkeep=use.upkeep + modifier.upkeep * times,
        )
    is_changed = bool(new_trapping) and trapping(new_trapping) != trapping(power.trapping)
    if is_changed and caster.figure(figures.CHANGES_TRAPPINGS) <= 0:
        raise Refusal(NoCasting.FIXED_TRAPPING)
    rounds = use.rounds * (2 if caster.figure(figures.DOUBLE_DURATIONS) > 0 else 1)
    use = replace(use, cost=use.cost + is_changed, rounds=rounds, modifiers=())
    return Spell(
        name=use_name(power, use),
        use=use,
        shots=shots,
        trapping=new_trapping or power.trapping,
        paid=min(use.cost, points_left(caster)),
    )


def use_name(power: Power, use: PowerUse) -> str:
    return use.name or power.name


def is_free_action(caster: Sheet, power: Power) -> bool:
    """When cast on oneself."""
    chosen = (power.name, *[figures.FIRST_POWER] * (caster.powers[:1] == (power,)))
    return caster.figure(figures.FREE_CASTING_ON_SELF, *chosen) > 0


def points_returned(caster: Sheet, spell: Spell, successes: int, house: House) -> int:
    """Of those paid before the roll. `successes` are counted against 4."""
    if not successes:
        return max(0, spell.paid - 1) * house.is_adventure
    raises = successes - 1
    saved = caster.figure(figures.POINTS_SAVED_BY_EACH_RAISE) * raises
    return max(0, min(spell.paid, saved + caster.figure(figures.POINTS_SAVED_BY_A_RAISE) * bool(raises)))


class CastingOdds(NamedTuple):
    """Before any Benny is spent."""

    success: float
    with_raise: float
    takes_hold: float | None = None
    """The target fails to resist."""
    shaken: float | None = None
    wound: float | None = None
    """With several bolts, both are for one bolt cast alone."""


@dataclass(frozen=True, kw_only=True)
class Casting:
    house: House
    caster: Sheet
    spell: Spell
    target: Sheet | None
    """None for a place or a template."""
    situation: Situation
    attack: Attack | None = None
    """For a power that has to hit."""
    maintained: int = 0
    ruling: int = 0
    needs_raise: bool = False
    """A teleport to further than a plain success goes."""

    @property
    def obstacle(self) -> Refusal | None:
        reach, situation = self.house.widest_gap(self.spell.reach(self.caster)), self.situation
        if too_far := situation.beyond(reach):
            return Refusal(too_far, *how_far(too_far, self.house, situation.distance, reach, on_line=situation.on_line))
        return Refusal(NoAttack.NO_LINE) if self.situation.hidden_corners == OUT_OF_SIGHT else None

    @property
    def lack_of_points(self) -> Refusal | None:
        is_short = self.spell.paid < self.spell.use.cost and not self.house.paying_short
        return Refusal(NoCasting.NO_POINTS, cost=self.spell.use.cost, left=self.spell.paid) if is_short else None

    @property
    def target_number(self) -> int:
        return self.attack.target_number if self.attack else TARGET + RAISE * self.needs_raise

    @property
    def attempt(self) -> Attempt:
        use, skill = self.spell.use, arcane_skill(self.caster)
        if self.attack:
            attempt = self.attack.attempt.with_modifiers(*self.caster.bonuses_to(figures.CASTING))
        else:
            is_opposed = use.opposed or use.action is PowerAction.DISPEL
            subjects = (figures.CASTING, *[figures.OPPOSED_CASTING] * is_opposed)
            attempt = derived.attempt(self.caster, skill, self.house, *subjects, opposed=is_opposed)
            attempt = attempt.with_modifiers(*self._without_attack())
        return replace(attempt.with_modifiers(*self._of_any_power()), count=self.spell.shots)

    def _without_attack(self) -> Iterator[Modifier]:
        use = self.spell.use
        yield multi_action(self.situation.actions, self.house)
        if use.range is PowerRange.BANDS:
            far = self.house.distance(self.situation.distance)
            yield _BANDS[sum(far > use.short_range * times for times in (1, 2))]
        if self.target and use.harmful:
            yield conditions.against(self.target)
        if self.target and use.action is PowerAction.HEAL and self.house.patients_wounds_count:
            yield Modifier(_PATIENTS_WOUNDS, -min(MOST_WOUNDS, self.target.wounds))

    def _of_any_power(self) -> Iterator[Modifier]:
        yield Modifier(_MAINTAINING, -self.house.maintaining_penalty * self.maintained)
        yield Modifier(_PAYING_SHORT, (self.spell.paid - self.spell.use.cost) * self.house.paying_short)
        if self.target and self.spell.use.harmful:
            yield Modifier(_WARDED, self.target.figure(figures.HOSTILE_CASTING))
        yield Modifier(RULING, self.ruling)

    def _reaching(self, formula: Attempt, total: int) -> float:
        return chance_of_reaching(formula, total, dice_rules(self.house))

    @property
    def odds(self) -> CastingOdds:
        attempt, number, target = self.attempt, self.target_number, self.target
        success, with_raise = (self._reaching(attempt, number + more) for more in (0, RAISE))
        if target is None or not self.spell.use.harmful:
            return CastingOdds(success, with_raise)
        plain, raised = self._chances_against(target)
        odds = CastingOdds(success, with_raise, plain + raised if self.spell.use.resisted_with else None)
        if not self.spell.use.damage:
            return odds
        damage = self.spell.damage(self.caster)
        stronger = damage.with_raise() if self.spell.use.raise_die else damage
        weak, strong = (one.chances_against(target, dice_rules(self.house)) for one in (damage, stronger))
        return odds._replace(shaken=plain * weak[0] + raised * strong[0], wound=plain * weak[1] + raised * strong[1])

    def _chances_against(self, target: Sheet) -> tuple[float, float]:
        """That it takes hold without a raise, and with one."""
        attempt, use, number = replace(self.attempt, count=1), self.spell.use, self.target_number
        success, with_raise = (self._reaching(attempt, number + more) for more in (0, RAISE))
        if not use.resisted_with:
            return success - with_raise, with_raise
        weak, strong = (self.spell.resistance(target, self.house, successes) for successes in (1, 2))
        if not use.opposed:
            plain = (success - with_raise) * (1 - self._reaching(weak, TARGET))
            return plain, with_raise * (1 - self._reaching(strong, TARGET))
        wins = raised = 0.0
        for total in range(number, _HIGHEST_TOTAL):
            exactly = self._reaching(attempt, total) - self._reaching(attempt, total + 1)
            resistance = strong if total >= number + RAISE else weak
            wins += exactly * (1 - self._reaching(resistance, total))
            raised += exactly * (1 - self._reaching(resistance, total - RAISE + 1))
        return wins - raised, raised
