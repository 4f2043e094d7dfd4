"""What is added to an attack roll, each part under its name."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.rules import arms, conditions, traits
from app.rules.attack.choices import NEAR_TOTAL_COVER, AttackMode, Spot
from app.rules.attack.facts import AIM, AttackFacts
from app.rules.attack.modes import NAMES
from app.rules.dice import Modifier, Modifiers, listed, total_of
from app.rules.figures import attacks as figures
from app.rules.monsters.senses import best_sense
from app.rules.monsters.sizes import scale_for
from app.rules.movement import multi_action
from app.rules.scale import size_to_be_hit
from app.rules.sheet import Posture, Sheet
from app.rules.strength import TOO_WEAK, strength_missing
from app.rules.words import T_

WILD_ATTACK, DESPERATE_ATTACK, THE_DROP = T_("Wild Attack"), T_("Desperate Attack"), T_("The Drop")
RULING, FROM_HIDING, SURPRISE = T_("GM's ruling"), T_("From hiding"), T_("Surprise attack")
EVASIVE_TARGET, EASY_TARGET, PRONE_TARGET = T_("Evasive target"), T_("Easy target"), T_("Target is prone")
SPOTS = {
    Spot.BODY: Modifier(T_("At the body"), 0),
    Spot.LIMB: Modifier(T_("At a limb"), -2),
    Spot.LEG: Modifier(T_("At a leg"), -2),
    Spot.HAND: Modifier(T_("At a hand"), -4),
    Spot.HEAD: Modifier(T_("At the head"), -4),
    Spot.SMALL: Modifier(T_("At something small"), -4),
    Spot.TINY: Modifier(T_("At something tiny"), -6),
}
COVERS = (T_("No cover"), T_("Light cover"), T_("Medium cover"), T_("Heavy cover"), T_("Near-total cover"))
_BANDS = (
    Modifier(T_("Short range"), 0),
    Modifier(T_("Medium range"), -2),
    Modifier(T_("Long range"), -4),
    Modifier(T_("Extreme range"), -8),
)
_CROUCHED_TARGET = T_("Target is crouched")
_OFF_HAND = T_("Off hand")
_POOR_LIGHT = T_("Poor light")
_GANG_UP, _GUARDS = T_("Gang-up"), T_("Target's allies")
_UNARMED_DEFENDER, _TWO_WEAPONS = T_("Unarmed defender"), T_("Two weapons")
_TARGET_SIZE, _SCALE = T_("Target's size"), T_("Scale")
_INVISIBLE_TARGET = T_("Invisible target")
_RECOIL, _BUCKSHOT, _UNSTEADY = T_("Recoil"), T_("Buckshot"), T_("Unstable platform")
_IMPROVISED = T_("Improvised weapon")


def edge_over(sheet: Sheet, foe: str | None) -> Iterator[Modifier]:
    for effect in sheet.effects:
        if foe and effect.foe == foe:
            yield Modifier(effect.name, sum(bonus.value for bonus in effect.bonuses if bonus.to != traits.DAMAGE))


def without_edge_over(sheet: Sheet, foe: str | None) -> Sheet:
    return replace(sheet, effects=tuple(effect for effect in sheet.effects if not foe or effect.foe != foe))


def modifiers_of(attack: AttackFacts) -> Iterator[Modifier]:
    """Besides those of any roll of that skill."""
    for rule in (_by_circumstance, _by_choice, _in_melee if attack.arm.weapon.is_melee else _at_range, _by_target):
        yield from rule(attack)


def burst_bonus(attack: AttackFacts) -> Modifier:
    """To the roll and to damage alike."""
    bonus = {AttackMode.DOUBLE_TAP: 1, AttackMode.BURST: attack.house.burst_bonus}.get(attack.mode, 0)
    return Modifier(NAMES[attack.mode], bonus)


def _up_to(most: int, reliefs: Iterable[Modifier]) -> Iterator[Modifier]:
    for relief in reliefs:
        yield Modifier(relief.label, min(most, relief.value))
        most -= min(most, relief.value)


def _unless(attack: AttackFacts, penalty: Modifier, knack: str) -> Iterator[Modifier]:
    """By the book, the penalty is shown with whatever cancels it."""
    relief = next((one for one in attack.attacker.bonuses_to(knack, *attack.circumstances) if one.value > 0), None)
    if relief is None or attack.house.ruleset.is_by_the_book:
        yield penalty
        yield from [Modifier(relief.label, -penalty.value)] if relief else []


def _by_circumstance(attack: AttackFacts) -> Iterator[Modifier]:
    situation, weapon = attack.situation, attack.arm.weapon
    yield multi_action(situation.actions, attack.house)
    if attack.arm.place == "off":
        yield from _unless(attack, Modifier(_OFF_HAND, -2), figures.NO_OFF_HAND)
    if figures.IMPROVISED in weapon.trappings:
        yield from _unless(attack, Modifier(_IMPROVISED, -attack.house.improvised_penalty), figures.IMPROVISES)
    yield Modifier(attack.arm.name, weapon.accuracy)
    yield Modifier(_POOR_LIGHT, -situation.darkness)
    yield from _by_senses(attack)
    yield Modifier(FROM_HIDING, attack.hiding_bonus)
    yield Modifier(SURPRISE, attack.surprise_bonus * weapon.is_melee)
    yield from edge_over(attack.attacker, situation.foe)


def _by_senses(attack: AttackFacts) -> Iterator[Modifier]:
    """A penalty that the GM has waived leaves nothing to cancel."""
    situation, target, waived = attack.situation, attack.target, attack.manner.waived
    darkness = situation.darkness * (_POOR_LIGHT not in waived)
    invisibility = 4 * bool(target and target.is_invisible and _INVISIBLE_TARGET not in waived)
    return best_sense(attack.attacker, target, situation.distance, darkness, invisibility, attack.house)


def _by_choice(attack: AttackFacts) -> Iterator[Modifier]:
    yield Modifier(WILD_ATTACK, 2 * attack.is_wild)
    yield Modifier(DESPERATE_ATTACK, attack.desperate)
    yield burst_bonus(attack)
    yield SPOTS[attack.manner.spot]
    yield Modifier(THE_DROP, 4 * attack.has_the_drop)


def _cover(attack: AttackFacts) -> Modifier:
    chosen, house = attack.manner.cover, attack.house
    grade = min(attack.situation.hidden_corners, NEAR_TOTAL_COVER - 1) if chosen is None else chosen
    return Modifier(COVERS[grade], -(house.near_total_cover if grade == NEAR_TOTAL_COVER else house.cover_value(grade)))


def _gang_up(attack: AttackFacts) -> Modifiers:
    situation = attack.situation
    if situation.distance or not attack.arm.weapon.is_melee:
        return ()
    gang = min(attack.house.most_gang_up, situation.gang)
    left = min(gang, max(0, situation.gang - situation.guards)) if attack.house.is_adventure else gang
    return listed(Modifier(_GANG_UP, gang), Modifier(_GUARDS, left - gang))


def _in_melee(attack: AttackFacts) -> Iterator[Modifier]:
    yield _cover(attack)
    yield from _gang_up(attack)
    if attack.target and arms.counts_as_armed(attack.attacker, attack.arm) and arms.is_unarmed(attack.target):
        yield Modifier(_UNARMED_DEFENDER, attack.house.unarmed_bonus)
    if attack.house.is_adventure and {figures.TWO_WEAPONS, figures.AGAINST_ONE_WEAPON} <= {*attack.circumstances}:
        yield Modifier(_TWO_WEAPONS, 1)


def _shelters(attack: AttackFacts) -> list[Modifier]:
    shelters, target, house = [_cover(attack)], attack.target, attack.house
    if target and not attack.arm.weapon.is_melee and attack.distance >= house.posture_distance:
        shelters.append(Modifier(_CROUCHED_TARGET, -(target.posture is Posture.CROUCHED)))
        shelters.append(Modifier(PRONE_TARGET, -house.prone_cover * (target.posture is Posture.PRONE)))
    return shelters if house.posture_stacks else [min(shelters, key=lambda shelter: shelter.value)]


def _hindrance(attack: AttackFacts) -> int:
    """The penalties that careful aim can cancel: range, cover, a Called Shot and Scale."""
    far = () if attack.arm.weapon.is_melee else (_BANDS[attack.band],)
    parts = (*far, *_shelters(attack), SPOTS[attack.manner.spot], _by_size(attack))
    return -sum(part.value for part in parts if part.value < 0 and part.label not in attack.manner.waived)


def _aim(attack: AttackFacts) -> Modifier:
    """The best of a turn's Aim and any Edge that stands in for it. Adventure Edition's may cancel twice as much."""
    if attack.arm.weapon.is_melee:
        return Modifier(AIM, 0)
    aims = (Modifier(AIM, 2 * attack.is_aimed), *attack.attacker.bonuses_to(figures.STEADY_AIM, *attack.circumstances))
    best = max(aims, key=lambda aim: aim.value)
    if best.value and attack.house.is_adventure:
        return Modifier(best.label, max(best.value, min(2 * best.value, _hindrance(attack))))
    return best


def _at_range(attack: AttackFacts) -> Iterator[Modifier]:
    yield _BANDS[attack.band]
    yield _aim(attack)
    yield Modifier(_RECOIL, -2 * attack.has_recoil)
    yield Modifier(_BUCKSHOT, 2 * attack.is_buckshot)
    yield Modifier(_UNSTEADY, -2 * (figures.UNSTEADY in attack.manner.ticked))
    if item := attack.attacker.item(attack.arm.name):
        yield Modifier(TOO_WEAK, -strength_missing(attack.attacker, item))
    yield from _shelters(attack)


def _by_size(attack: AttackFacts) -> Modifier:
    if attack.target is None:
        return Modifier(_SCALE, 0)
    if not attack.house.is_adventure:
        return Modifier(_TARGET_SIZE, size_to_be_hit(scale_for(attack.target)))
    # A Called Shot's penalty is the Scale of that part, so the creature's bulk no longer helps.
    scale = scale_for(attack.target)
    return Modifier(_SCALE, (scale if attack.manner.spot is Spot.BODY else min(0, scale)) - scale_for(attack.attacker))


def defences_of(attack: AttackFacts) -> Modifiers:
    """What the target's Edges, abilities and effects do to the roll. A closed sheet's go unnamed."""
    if (target := attack.target) is None:
        return ()
    evasions = () if attack.arm.weapon.is_melee else target.bonuses_to(traits.EVASION)
    parries = target.bonuses_to(figures.GANG_UP_CANCELLED, *[figures.TWO_WEAPONS] * arms.has_two_weapons(target))
    defences = listed(
        *target.bonuses_to(figures.TO_BE_HIT, *attack.circumstances),
        *(Modifier(one.label, -one.value) for one in (*evasions, *_up_to(total_of(_gang_up(attack)), parries))),
    )
    if attack.situation.names_defences:
        return defences
    return listed(Modifier(EASY_TARGET if total_of(defences) > 0 else EVASIVE_TARGET, total_of(defences)))


def _by_target(attack: AttackFacts) -> Iterator[Modifier]:
    yield from defences_of(attack)
    yield _by_size(attack)
    if target := attack.target:
        yield Modifier(_INVISIBLE_TARGET, -4 * target.is_invisible)
        yield from [] if attack.has_the_drop else [conditions.against(target)]
    if reliefs := list(attack.attacker.bonuses_to(figures.PENALTY_IGNORED, *attack.circumstances)):
        yield from _up_to(max(0, _hindrance(attack) - _aim(attack).value * attack.house.is_adventure), reliefs)
