"""What goes into an attack besides the two sheets: how things stand, and what the attacker and the GM choose."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules.figures.attacks import EVIL_TARGET, UNSTEADY
from app.rules.figures.registry import JUDGED
from app.rules.words import N_, Wording

NEAR_TOTAL_COVER = 4


def may_be_ticked(circumstance: str) -> bool:
    """By the attacker, as the referee can't always know it."""
    return circumstance in JUDGED or circumstance in (EVIL_TARGET, UNSTEADY)


class NoAttack(Wording):
    OUT_OF_REACH = N_("The target is too far away.")
    TOO_HIGH = N_("Out of reach: the target is too high above.")
    TOO_LOW = N_("Out of reach: the target is too far below.")
    NO_LINE = N_("The target is out of sight from here.")
    ENGAGED = N_("With an enemy next to you, only a pistol can be fired.")
    ENGAGED_TWO_HANDED = N_("With an enemy next to you, only a one-handed weapon can be fired.")
    NEEDS_AIM = N_("That is Extreme range: Aim for a turn first.")
    NO_SUCH_MODE = N_("This fighter can't make that kind of attack with that weapon.")
    MODE_USED = N_("You have already used that kind of attack.")
    NO_DESPERATE_ATTACK = N_("A Desperate Attack is a melee attack under the Adventure Edition, and is never Wild too.")


class Spot(StrEnum):
    BODY = "body"
    LIMB = "limb"
    """It counts as an arm, where armour tells them apart."""
    HEAD = "head"
    LEG = "leg"
    HAND = "hand"
    SMALL = "small"
    TINY = "tiny"


class AttackMode(StrEnum):
    PLAIN = "plain"
    FRENZY = "frenzy"
    SWEEP = "sweep"
    CHI = "chi"
    AUTOFIRE = "autofire"
    RAPID_FIRE = "rapid_fire"
    DOUBLE_TAP = "double_tap"
    BURST = "burst"
    BOTH_BARRELS = "both_barrels"
    SLUG = "slug"


class Use(StrEnum):
    """What a fighter can do only so often."""

    FRENZY = "frenzy"
    SWEEP = "sweep"
    RAPID_FIRE = "rapid_fire"
    CHI = "chi"
    FIRST_HIT = "first_hit"
    SECOND_HAND = "second_hand"
    FIRST_STRIKE = "first_strike"
    COUNTERATTACK = "counterattack"
    EXTRACTION = "extraction"
    WITHDRAWAL_ROLL = "withdrawal_roll"
    FREE_WITHDRAWAL = "free_withdrawal"
    """That roll has denied every foe, for the rest of the turn."""

    @property
    def lasts_the_fight(self) -> bool:
        """The others come back each round."""
        return self is Use.CHI


@dataclass(frozen=True, kw_only=True)
class Situation:
    distance: int = 0
    """The empty cells between the two, under any rules. `House.distance` is what the players call it."""
    hidden_corners: int = 0
    darkness: int = 0
    """The penalty for poor light on the target."""
    gang: int = 0
    """The attacker's allies who are next to the target."""
    guards: int = 0
    """The target's allies who are next to both."""
    engaged: bool = False
    from_hiding: bool = False
    surprise: bool = False
    """The first attack of an ambush. It adds to any damage, and to the roll in melee."""
    actions: int = 1
    foe: str | None = None
    attacker: str | None = None
    moved: bool = False
    cells_moved: int = 0
    ran: bool = False
    """And the attack is penalised for it."""
    has_acted: bool = False
    has_joker: bool = False
    used: tuple[Use, ...] = ()
    is_second_hand: bool = False
    """It is a free action, as the other hand has attacked."""
    is_counterattack: bool = False
    names_defences: bool = False
    """Whoever reads the roll may read the target's sheet too."""
    added_by_height: int = 0
    """To the distance."""
    is_above: bool = False
    """The target is."""
    on_line: bool = False
    """There is no map, and the distance is in metres."""

    def beyond(self, reach: int) -> NoAttack | None:
        """Height is the reason if the target would be in reach on level ground."""
        if self.distance <= reach:
            return None
        if self.distance - self.added_by_height > reach:
            return NoAttack.OUT_OF_REACH
        return NoAttack.TOO_HIGH if self.is_above else NoAttack.TOO_LOW


@dataclass(frozen=True, kw_only=True)
class Manner:
    """The attacker's choices, and then the GM's."""

    wild: bool = False
    spot: Spot = Spot.BODY
    mode: AttackMode = AttackMode.PLAIN
    shots: int | None = None
    """Of automatic fire, if fewer than the weapon's Rate of Fire."""
    desperate: int = 0
    moves_after: bool = False
    """The attacker gives up what standing still would bring."""
    ticked: tuple[str, ...] = ()
    """Circumstances that the referee can't know."""
    drop: bool = False
    cover: int | None = None
    """From 0 for none to `NEAR_TOTAL_COVER`, in place of what the map gives."""
    ruling: int = 0
    waived: tuple[str, ...] = ()
    target_number: int | None = None
