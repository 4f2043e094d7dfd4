"""A fight on the strip. An enemy shows what anyone could see: where it stands, and how it is faring."""

from collections.abc import Iterator
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.game.characters.entities import Character
from app.game.combat.stances import DEFEND
from app.game.combat.wills import OFF_BALANCE, voice_range
from app.game.expedition.context import PartyContext
from app.game.expedition.parties import Skirmish
from app.game.expedition.strip.fighters import RUN, TESTS_OF_WILL, TRICK, TRICKS, Stance, can_reload, usable_arms
from app.game.expedition.strip.turns import standing
from app.rules import arms, derived, movement
from app.rules.attack import AIM, WILD_ATTACK, Manner
from app.rules.dice import Attempt, total_of
from app.rules.edges import LEVEL_HEADED, QUICK
from app.rules.sheet import Posture
from app.rules.survival.strip import Pursuit

_PLAIN_TO_SEE = (AIM, DEFEND, OFF_BALANCE, WILD_ATTACK)


class FighterView(NamedTuple):
    id: str
    name: str
    hostile: bool
    metres: int
    is_down: bool
    shaken: bool
    wounds: int
    posture: Posture
    is_due: bool
    """Its side has the turn, and it has not ended its own."""
    effects: tuple[str, ...]
    """Those that anyone could see."""


class AttackOption(NamedTuple):
    arm: str
    name: str
    attempt: Attempt


class Target(NamedTuple):
    id: str
    name: str
    gap: int
    swings: tuple[AttackOption, ...]


class OpposedOption(NamedTuple):
    """A test of will, or else a trick."""

    attempt: Attempt
    reach: int | None


class EscapeRoute(NamedTuple):
    id: str
    name: str
    number: int


class Options(NamedTuple):
    """Of a fighter whom the reader plays, on its turn."""

    fighter: FighterView
    metres_left: int
    actions: int
    used: int
    may_act: bool
    may_defend: bool
    may_stand_still: bool
    """To Aim, or for Full Defense."""
    can_shoot: bool
    may_run: bool
    may_reload: bool
    may_stand: bool
    may_unshake: bool
    running_die: int
    run_penalty: int
    action_penalty: int
    in_pack: tuple[str, ...]
    targets: tuple[Target, ...]
    ploys: tuple[OpposedOption, ...]
    escapes: tuple[EscapeRoute, ...]


class PursuerView(NamedTuple):
    name: str
    pursuit: Pursuit
    vigor: int | None
    run: int | None
    """Both for the GM alone."""


class Strip(NamedTuple):
    party: str
    fighters: tuple[FighterView, ...]
    enemies_turn: bool
    options: tuple[Options, ...]
    fleeing: bool
    run: int | None
    pursuers: tuple[PursuerView, ...]
    on_grid: bool
    card_edges: tuple[str, ...] = ()
    """For the GM: Edges that do nothing without action cards."""


def _fighter_view(stance: Stance) -> FighterView:
    fighter, sheet = stance.fighter, stance.sheet
    name = stance.state.get(Character, fighter.id).name
    return FighterView(
        fighter.id,
        name,
        fighter.hostile,
        fighter.metres,
        not sheet.is_fit,
        sheet.shaken,
        sheet.wounds,
        sheet.posture,
        sheet.is_fit and not fighter.done and fighter.hostile == stance.skirmish.enemies_turn,
        tuple(effect.name for effect in sheet.effects if effect.name in _PLAIN_TO_SEE),
    )


def _targets(stance: Stance, *, may_act: bool) -> tuple[Target, ...]:
    fighter, sheet = stance.fighter, stance.sheet
    ready = [arm for arm in usable_arms(sheet) if may_act and arm.place not in fighter.used]
    has_blade = any(arm.weapon.is_melee and not arm.is_bare for arm in arms.arms_of(sheet))
    ready = [arm for arm in ready if not (arm.is_bare and has_blade)]
    targets = []
    for other in stance.opponents:
        attacks = (stance.attack(arm, other, Manner()) for arm in ready)
        swings = tuple(AttackOption(one.arm.key, one.arm.name, one.attempt) for one in attacks if one.obstacle is None)
        name = stance.state.get(Character, other.id).name
        targets.append(Target(other.id, name, stance.gap_to(other), swings))
    return tuple(targets)


def _ploys(context: PartyContext, stance: Stance) -> Iterator[OpposedOption]:
    sheet, used, hampered = (
        stance.sheet,
        stance.fighter.used,
        movement.multi_action(stance.hampering_actions, context.house),
    )
    for skill in TESTS_OF_WILL:
        reach = voice_range(context.state, sheet, skill)
        if skill not in used and any(stance.gap_to(other) <= reach for other in stance.opponents):
            yield OpposedOption(
                derived.attempt(sheet, skill, context.house, opposed=True).with_modifiers(hampered), reach
            )
    for attribute in TRICKS if TRICK not in used else ():
        yield OpposedOption(derived.attempt(sheet, attribute, context.house).with_modifiers(hampered), None)


def _options(context: PartyContext, stance: Stance) -> Options:
    fighter, sheet = stance.fighter, stance.sheet
    may_act = not sheet.shaken and len(fighter.used) < fighter.actions
    has_acted = any(one.used or one.going.spent for one in standing(context.state, stance.skirmish, hostile=False))
    escapes = [] if fighter.hostile or has_acted else context.escapes
    return Options(
        fighter=_fighter_view(stance),
        metres_left=stance.metres_left,
        actions=fighter.actions,
        used=len(fighter.used),
        may_act=may_act,
        may_defend=may_act and not fighter.used,
        may_stand_still=may_act and not fighter.used and not fighter.going.spent,
        can_shoot=any(not arm.weapon.is_melee for arm in usable_arms(sheet)),
        may_run=may_act and RUN not in fighter.used and sheet.posture is not Posture.PRONE,
        may_reload=may_act and can_reload(sheet),
        may_stand=sheet.posture is not Posture.STANDING
        and fighter.going.can_pay(sheet, context.house, stance.cost_of(Posture.STANDING)),
        may_unshake=sheet.shaken and sheet.bennies > 0,
        running_die=derived.running_die(sheet),
        run_penalty=total_of(movement.running(sheet, context.house, fighter.actions).modifiers),
        action_penalty=movement.multi_action(stance.hampering_actions, context.house).value,
        in_pack=tuple(item.name for item in sheet.gear if may_act and item.weapons and item not in sheet.ready),
        targets=_targets(stance, may_act=may_act),
        ploys=tuple(_ploys(context, stance)) if may_act else (),
        escapes=tuple(EscapeRoute(way.id, way.name_at(context.party.area), context.number_of(way)) for way in escapes),
    )


def _pursuers(context: PartyContext, skirmish: Skirmish, *, is_gm: bool) -> tuple[PursuerView, ...]:
    return tuple(
        PursuerView(character.name, one.pursuit, one.vigor if is_gm else None, one.run if is_gm else None)
        for one in (skirmish.flight.pursuers if skirmish.flight else ())
        if (character := context.state.find(Character, one.id))
    )


def strip_of(context: PartyContext, seat: Seat) -> Strip | None:
    state, skirmish, is_gm = context.state, context.skirmish, seat.role is Role.GM
    if skirmish is None:
        return None
    if skirmish.scene:
        # The board has its own account of who is seen there.
        return Strip(context.party.id, (), False, (), False, None, (), on_grid=True)
    stances = [Stance(state, skirmish, fighter) for fighter in skirmish.fighters]
    acting = standing(state, skirmish, hostile=skirmish.enemies_turn) if not context.pending_steps else []
    mine = (one for one in acting if not one.done and state.get(Character, one.id).is_played_by(seat))
    edges = {edge for stance in stances for edge in (QUICK, LEVEL_HEADED) if is_gm and stance.sheet.has(edge)}
    return Strip(
        party=context.party.id,
        fighters=tuple(map(_fighter_view, stances)),
        enemies_turn=skirmish.enemies_turn,
        options=tuple(_options(context, Stance(state, skirmish, fighter)) for fighter in mine),
        fleeing=skirmish.flight is not None,
        run=skirmish.flight.run if skirmish.flight else None,
        pursuers=_pursuers(context, skirmish, is_gm=is_gm),
        on_grid=False,
        card_edges=tuple(sorted(edges)),
    )
