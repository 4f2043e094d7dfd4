"""The choices that the card offers for an attack, each with what it would come to."""

from dataclasses import replace
from typing import NamedTuple

from app.engine.draft import Draft
from app.game.board.entities import Status, Token
from app.game.characters.entities import sheet_of
from app.game.combat.commands.attacks import AttackPlan, MakeAttack
from app.game.combat.entities import are_enemies
from app.game.combat.strikes.uses import second_hand_edge
from app.grid.areas import covered_cells
from app.grid.cells import distance
from app.rules.attack import Attack, AttackMode, AttackOdds, Spot
from app.rules.attack.choices import may_be_ticked
from app.rules.attack.harm import extra_dice_of
from app.rules.attack.modes import NAMES, is_used_up
from app.rules.attack.modifiers import COVERS, SPOTS
from app.rules.dice import Modifier, Modifiers, dice_rules, total_of
from app.rules.figures.attacks import UNSTEADY
from app.rules.monsters.defences import sources_that_matter
from app.rules.odds import odds_of
from app.rules.traits import ALL_TRAITS
from app.views.board.pieces import TokenFace, token_view
from app.vision.knowledge import knowledge_for

_FOES_LISTED = 12
_HOUSE_SPOTS = (Spot.BODY, Spot.LIMB, Spot.HEAD)


class ModeChoice(NamedTuple):
    mode: AttackMode
    name: str
    dice: int
    rounds: int
    """0 where none are counted."""
    odds: AttackOdds | None
    """With every die at the chosen target. None if the attack can't be made."""


class VictimRow(NamedTuple):
    """A victim of a Sweep, or the target of one die."""

    face: TokenFace
    modifier: int
    target_number: int
    hit: float
    """For one die, without the Wild Die that may replace it."""
    is_ally: bool


class AttackOptions(NamedTuple):
    modes: tuple[ModeChoice, ...]
    """Empty if there is only the plain one."""
    rates: tuple[int, ...]
    """The Rates of Fire to choose from."""
    victims: tuple[VictimRow, ...]
    foes: tuple[TokenFace, ...]
    """Those at whom a further die can be aimed."""
    is_split: bool
    """The dice go at several targets, so the odds for one don't hold."""
    spots: tuple[tuple[Spot, Modifier], ...]
    covers: tuple[str, ...]
    ticks: tuple[str, ...]
    needs_no_roll: bool
    defences: tuple[str, ...]
    """The target's abilities that change this damage, if the seat may read its sheet."""
    extra_dice: Modifiers
    """Of damage, each with its sides."""
    may_be_desperate: bool
    is_always_wild: bool
    gains_by_stillness: bool
    leaves_vulnerable: bool
    second_hand_edge: str
    is_free: bool


def suited(command: MakeAttack, attack: Attack) -> MakeAttack:
    """Without the choices that were left over from another weapon."""
    mode = AttackMode.PLAIN if is_used_up(attack.mode, attack.attacker, attack.situation.used) else attack.mode
    also = command.also[: attack.dice - 1] if mode is attack.mode else []
    return command.model_copy(update={"arm": attack.arm.key, "mode": mode, "desperate": attack.desperate, "also": also})


def _modes(attack: Attack) -> tuple[ModeChoice, ...]:
    weapon, choices = attack.arm.weapon, []
    for mode in attack.offered:
        if not is_used_up(mode, attack.attacker, attack.situation.used):
            tried = replace(attack, manner=replace(attack.manner, mode=mode))
            is_possible = len(attack.offered) > 1 and not (tried.obstacle or tried.lack)
            odds = tried.odds_against(tried.target) if tried.target and is_possible else None
            rounds = tried.rounds * bool(weapon.magazine or weapon.ammunition)
            choices.append(ModeChoice(mode, NAMES[mode], tried.dice, rounds, odds))
    return tuple(choices) if len(choices) > 1 else ()


def _ticks(attack: Attack) -> tuple[str, ...]:
    """What bears on every roll is ticked on the sheet instead."""
    bonuses = (bonus for feature in attack.attacker.features for bonus in feature.bonuses if bonus.to != ALL_TRAITS)
    plain = replace(attack, manner=replace(attack.manner, ticked=()))

    def matters(circumstance: str) -> bool:
        ticked = replace(attack, manner=replace(attack.manner, ticked=(circumstance,)))
        return (ticked.attempt, ticked.damage.dice) != (plain.attempt, plain.damage.dice)

    may_be_unsteady = attack.house.ruleset.is_by_the_book and not attack.needs_no_roll
    awaited = [circumstance for bonus in bonuses for circumstance in bonus.when if may_be_ticked(circumstance)]
    return tuple(filter(matters, dict.fromkeys([UNSTEADY] * may_be_unsteady + awaited)))


def _materials(draft: Draft, plan: AttackPlan) -> tuple[str, ...]:
    """For the GM: what the attack might also be made of, where a victim's abilities would care."""
    attack, known = plan.attack, knowledge_for(draft)
    caught = covered_cells(known.known_map.layout, plan.area) if plan.area else frozenset()
    victims = [
        *(one.target for one in (attack, *plan.others) if one.target),
        *(sheet_of(draft.state, one.id) for one in known.tokens.values() if caught and caught & {*one.square.cells}),
    ]
    given = replace(attack, manner=replace(attack.manner, ticked=())).circumstances
    return tuple(dict.fromkeys(one for victim in victims for one in sources_that_matter(victim) if one not in given))


def attack_options(draft: Draft, token: Token, plan: AttackPlan) -> AttackOptions:
    attack, known = plan.attack, knowledge_for(draft)
    house, weapon = attack.house, attack.arm.weapon

    def face(other: Token) -> TokenFace:
        return token_view(other, known.controls(other)).face

    def row(one: Attack) -> VictimRow:
        victim, attempt = known.tokens[one.situation.foe or ""], one.attempt
        alone = attempt if attack.dice == 1 else replace(attempt, count=1, wild_die=None)
        hit = 0 if one.obstacle else odds_of(alone, one.target_number, dice_rules(house)).success
        return VictimRow(face(victim), total_of(attempt.modifiers), one.target_number, hit, victim.side is token.side)

    aimed_at = {one.situation.foe for one in (attack, *plan.others)}
    in_reach = (
        other
        for other in (known.tokens.values() if attack.dice > 1 else ())
        if are_enemies(other, token) and Status.DOWN not in other.statuses and not other.hidden
        if distance(token.square, other.square) <= attack.reach
    )
    nearest = sorted(in_reach, key=lambda foe: (distance(foe.square, token.square), foe.id))[:_FOES_LISTED]
    chosen = (known.tokens[foe] for foe in sorted(filter(None, aimed_at)) if attack.dice > 1)
    spots = (SPOTS if house.ruleset.is_by_the_book else _HOUSE_SPOTS) if plan.target else ()
    return AttackOptions(
        modes=_modes(attack),
        rates=tuple(range(2, weapon.rate_of_fire + 1)) if attack.mode is AttackMode.AUTOFIRE else (),
        victims=tuple(map(row, (attack, *plan.others))) if plan.others else (),
        foes=tuple(map(face, dict.fromkeys((*nearest, *chosen)))),
        is_split=attack.dice > 1 and len(aimed_at) > 1,
        spots=tuple((spot, SPOTS[spot]) for spot in spots),
        covers=COVERS if plan.target and house.ruleset.is_by_the_book else (),
        ticks=_ticks(attack) + (_materials(draft, plan) if draft.is_gm else ()),
        defences=attack.damage.defences_of(attack.target).names if attack.target else (),
        needs_no_roll=attack.needs_no_roll,
        extra_dice=extra_dice_of(attack),
        may_be_desperate=house.desperate_attack and weapon.is_melee and not attack.is_wild,
        is_always_wild=attack.is_wild and not attack.manner.wild,
        gains_by_stillness=attack.gains_by_stillness,
        leaves_vulnerable=attack.leaves_vulnerable,
        second_hand_edge=second_hand_edge(attack),
        is_free=attack.situation.is_second_hand,
    )
