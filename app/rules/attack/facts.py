"""What is true of an attack before any figure is added up: its range, its kind and its circumstances."""

from dataclasses import dataclass
from functools import cached_property

from app.grid.cover import OUT_OF_SIGHT
from app.rules import arms, conditions
from app.rules.arms import Arm
from app.rules.attack import modes
from app.rules.attack.choices import AttackMode, Manner, NoAttack, Situation, Spot, Use
from app.rules.figures import attacks as figures
from app.rules.figures import monsters
from app.rules.figures.conditions import ALWAYS_WILD
from app.rules.figures.edges import THROWING_RANGE, WITH_BOTH_HANDS
from app.rules.house import House
from app.rules.monsters.materials import with_materials
from app.rules.monsters.sizes import scale_for
from app.rules.sheet import Sheet, named
from app.rules.traits import SHOOTING, THROWING
from app.rules.words import T_

AIM = T_("Aim")
LONG_RANGE, EXTREME_RANGE = 2, 3
_TIMES_SHORT_RANGE = (1, 2, 4, 16)
_FAR, _MUCH_LARGER, _CHARGE = 5, 3, 6
_PLAINLY = Manner()


@dataclass(frozen=True)
class AttackFacts:
    house: House
    attacker: Sheet
    arm: Arm
    target: Sheet | None
    """None for a place."""
    situation: Situation
    manner: Manner = _PLAINLY

    @property
    def distance(self) -> int:
        """As the table's rules count it."""
        return self.house.distance(self.situation.distance)

    @property
    def reach(self) -> int:
        """The most empty cells that there may be before the target."""
        weapon = self.arm.weapon
        if weapon.is_melee:
            is_close = self.mode is AttackMode.SWEEP and not self.house.is_adventure
            return 0 if is_close else melee_reach(self.attacker, self.arm, self.house)
        return self.house.widest_gap(self._short_range * _TIMES_SHORT_RANGE[self._last_band])

    @property
    def _short_range(self) -> int:
        weapon = self.arm.weapon
        return weapon.reach + (self.attacker.figure(THROWING_RANGE) if weapon.skill == THROWING else 0)

    @property
    def _last_band(self) -> int:
        weapon = self.arm.weapon
        if weapon.ignores_range:
            return 0
        carries_far = self.house.extreme_range and weapon.skill == SHOOTING and not self.is_buckshot
        return EXTREME_RANGE if carries_far else LONG_RANGE

    @property
    def band(self) -> int:
        """0 for short range, 1 for medium, 2 for long, and 3 for Extreme."""
        ends = (self.house.widest_gap(self._short_range * times) for times in _TIMES_SHORT_RANGE[: self._last_band])
        return sum(self.situation.distance > end for end in ends)

    @property
    def obstacle(self) -> NoAttack | None:
        situation, manner = self.situation, self.manner
        if manner.mode is not self.mode:
            return NoAttack.NO_SUCH_MODE
        if modes.is_used_up(self.mode, self.attacker, situation.used):
            return NoAttack.MODE_USED
        if manner.desperate != self.desperate:
            return NoAttack.NO_DESPERATE_ATTACK
        if too_far := situation.beyond(self.reach):
            return too_far
        if situation.hidden_corners == OUT_OF_SIGHT and manner.cover is None:
            return NoAttack.NO_LINE
        if situation.engaged and not (self.arm.weapon.is_melee or self.fires_in_melee):
            return NoAttack.ENGAGED_TWO_HANDED if self.house.is_adventure else NoAttack.ENGAGED
        if self.band == EXTREME_RANGE and not self.is_aimed:
            return NoAttack.NEEDS_AIM
        return None

    @cached_property
    def offered(self) -> tuple[AttackMode, ...]:
        return tuple(modes.offered(self.attacker, self.arm, self.house))

    @property
    def mode(self) -> AttackMode:
        wanted = self.manner.mode
        return wanted if wanted is AttackMode.PLAIN or wanted in self.offered else AttackMode.PLAIN

    @property
    def dice(self) -> int:
        return modes.dice_for(self.mode, self.attacker, self.arm.weapon, self.manner.shots)

    @property
    def rounds(self) -> int:
        return modes.rounds_for(self.mode, self.dice, self.house)

    @property
    def needs_no_roll(self) -> bool:
        return self.arm.weapon.area is not None and monsters.WITH_NO_ROLL in self.arm.weapon.trappings

    @property
    def has_recoil(self) -> bool:
        return self.dice > 1 and self.arm.weapon.skill == SHOOTING

    @property
    def is_buckshot(self) -> bool:
        return self.arm.weapon.is_shotgun and self.mode is not AttackMode.SLUG

    @property
    def is_two_handed(self) -> bool:
        return len(arms.hands_for(self.attacker, self.arm)) == 2

    @property
    def fires_in_melee(self) -> bool:
        return self.arm.weapon.is_pistol or (self.house.is_adventure and not self.is_two_handed)

    @property
    def is_against_parry(self) -> bool:
        is_close = self.arm.weapon.is_melee or (self.fires_in_melee and not self.situation.distance)
        return self.target is not None and is_close

    @property
    def is_wild(self) -> bool:
        return self.arm.weapon.is_melee and (self.manner.wild or self.attacker.figure(ALWAYS_WILD) > 0)

    @property
    def desperate(self) -> int:
        return self.manner.desperate * (self.house.desperate_attack and self.arm.weapon.is_melee and not self.is_wild)

    @property
    def is_aimed(self) -> bool:
        is_too_late = self.house.is_adventure and self.situation.has_acted
        return named(self.attacker.effects, AIM) is not None and not is_too_late

    @property
    def has_the_drop(self) -> bool:
        is_unseen = self.situation.from_hiding or self.situation.surprise
        return self.manner.drop or (is_unseen and self.house.hiding_gives_the_drop)

    @property
    def hiding_bonus(self) -> int:
        is_helped = self.situation.from_hiding and (self.arm.weapon.is_melee or self.house.hiding_helps_shots)
        return self.house.hiding_bonus * (
            is_helped and not (self.situation.surprise or self.house.hiding_gives_the_drop)
        )

    @property
    def surprise_bonus(self) -> int:
        return self.house.hiding_bonus * (self.situation.surprise and not self.house.hiding_gives_the_drop)

    @property
    def is_unarmed(self) -> bool:
        """Knuckles spoil whatever an Edge does for bare hands."""
        return self.arm.is_bare and not arms.wears_knuckles(self.attacker)

    @cached_property
    def circumstances(self) -> tuple[str, ...]:
        weapon, situation, spot = self.arm.weapon, self.situation, self.manner.spot
        holding = {
            figures.MELEE: weapon.is_melee,
            figures.RANGED: not weapon.is_melee,
            figures.MISSILE: weapon.skill in (SHOOTING, THROWING),
            figures.THROWN: weapon.skill == THROWING,
            figures.UNARMED: self.is_unarmed,
            figures.NATURAL_WEAPON: self.arm.place == self.arm.name,
            figures.AREA: weapon.area is not None,
            WITH_BOTH_HANDS: self.is_two_handed,
            figures.TWO_WEAPONS: weapon.is_melee and not self.arm.is_bare and arms.has_two_weapons(self.attacker),
            figures.UNMOVED: not (situation.moved or self.manner.moves_after),
            figures.AFTER_RUNNING: situation.ran,
            figures.SINGLE_SHOT: self.dice == 1,
            figures.WITH_RECOIL: self.has_recoil,
            figures.IN_A_FRENZY: self.mode is AttackMode.FRENZY,
            figures.IN_A_SWEEP: self.mode is AttackMode.SWEEP,
            figures.IN_A_COUNTERATTACK: situation.is_counterattack,
            figures.WILD: self.is_wild,
            figures.CALLED_SHOT: spot is not Spot.BODY,
            figures.AT_THE_HEAD: spot is Spot.HEAD,
            figures.AT_AN_ARM: spot in (Spot.LIMB, Spot.HAND),
            figures.AT_A_LEG: spot is Spot.LEG,
            figures.WITH_THE_DROP: self.has_the_drop,
            figures.WITH_A_JOKER: situation.has_joker,
            figures.FIRST_HIT: weapon.area is None and Use.FIRST_HIT not in situation.used,
            figures.UNAWARE_TARGET: self.has_the_drop or situation.from_hiding or situation.surprise,
            figures.FAR_TARGET: self.distance >= _FAR,
            figures.EVIL_ATTACKER: self.attacker.figure(figures.EVIL) > 0,
            figures.HEAVY_WEAPON: self.attacker.figure(monsters.HEAVY_ATTACKS) > 0,
            monsters.AFTER_MOVING: situation.moved,
            monsters.AFTER_A_CHARGE: situation.cells_moved >= _CHARGE - self.house.is_adventure,
            **self._about_the_target(),
        }
        held = (circumstance for circumstance, holds in holding.items() if holds)
        return with_materials((*held, *weapon.trappings, figures.trapping(self.arm.name), *self.manner.ticked))

    def _about_the_target(self) -> dict[str, bool]:
        if (target := self.target) is None:
            return {}
        return {
            figures.EXPOSED_TARGET: self.has_the_drop or conditions.is_vulnerable(target),
            figures.MUCH_LARGER_TARGET: target.size - self.attacker.size >= _MUCH_LARGER,
            monsters.MAN_SIZED_TARGET: not scale_for(target),
            figures.EVIL_TARGET: target.figure(figures.EVIL) > 0,
            figures.AGAINST_ONE_WEAPON: self.arm.weapon.is_melee and arms.has_one_weapon_at_most(target),
        }


def melee_reach(sheet: Sheet, arm: Arm, house: House) -> int:
    by_size = max(0, scale_for(sheet) // 2) * house.size_adds_reach
    return max(0, arm.weapon.reach + by_size + sheet.figure(figures.REACH))
