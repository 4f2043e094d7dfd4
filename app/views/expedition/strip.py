"""A fight on the strip. An enemy shows what anyone could see: where it stands, and how it is faring."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.characters.entities import Character, house_of, sheet_of
from app.game.combat.actions import actions_with, hampering_actions, may_take
from app.game.combat.commands.attacks import has_attacked
from app.game.combat.entities import Action, Combatant, Turn, turn_of
from app.game.combat.first_aid import first_aid_check, may_be_bleeding
from app.game.combat.line.space import Line, gap_between
from app.game.combat.moving import cells_left
from app.game.combat.questions import questions_blocking
from app.game.combat.stances import DEFEND
from app.game.combat.wills import OFF_BALANCE, trick_check, voice_range, will_check
from app.game.expedition.context import PartyContext, parties_in, party_of
from app.game.expedition.strip.entities import Chase
from app.game.expedition.strip.fleeing import may_flee
from app.rules import arms, derived, movement, traits
from app.rules.armoury import can_reload, packed_in
from app.rules.arms import Rounds, rounds_of
from app.rules.attack import AIM, RULING, WILD_ATTACK, AttackMode, Manner
from app.rules.attack.modes import NAMES
from app.rules.conditions import restraint_on
from app.rules.dice import Attempt, Modifier, total_of
from app.rules.figures.edges import EXTRA_CARDS, REDRAWS_LOW_CARDS
from app.rules.sheet import Posture
from app.rules.survival.strip import Pursuit
from app.views.combat.powers import CasterView, CastingOption, caster_view, casting_options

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
    rounds: Rounds | None
    mode: AttackMode = AttackMode.PLAIN
    mode_name: str = ""


class Target(NamedTuple):
    id: str
    name: str
    gap: int
    attacks: tuple[AttackOption, ...]


class OpposedOption(NamedTuple):
    """A test of will, or else a trick."""

    attempt: Attempt
    reach: int | None


class StripPatient(NamedTuple):
    id: str
    name: str
    gap: int
    attempt: Attempt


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
    running: bool | None
    """Whether running is among them; None where the table has no need to know that in advance."""
    is_locked: bool
    may_act: bool
    may_defend: bool
    may_stand_still: bool
    """To Aim, or for Full Defense."""
    can_shoot: bool
    may_run: bool
    may_reload: bool
    postures: tuple[Posture, ...]
    """Those that it can change to."""
    may_improvise: bool
    may_unshake: bool
    running_die: int
    run_penalty: int
    action_penalty: int
    in_pack: tuple[str, ...]
    """What it could take in hand."""
    off_hand_is_free: bool
    targets: tuple[Target, ...]
    opposed: tuple[OpposedOption, ...]
    patients: tuple[StripPatient, ...]
    may_escape: bool
    escapes: tuple[EscapeRoute, ...]
    caster: CasterView | None
    castings: tuple[CastingOption, ...]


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
    runner: str | None
    """The name of whoever is fleeing."""
    run: int | None
    pursuers: tuple[PursuerView, ...]
    on_grid: bool
    card_edges: tuple[str, ...] = ()
    """For the GM: Edges that do nothing without action cards."""


def _fighter_view(state: State, fighter: Combatant) -> FighterView:
    character, turn = state.get(Character, fighter.id), turn_of(state, fighter.id)
    sheet = character.sheet
    return FighterView(
        fighter.id,
        character.name,
        fighter.hostile,
        fighter.metres,
        not sheet.is_fit,
        sheet.shaken,
        sheet.wounds,
        sheet.posture,
        sheet.is_fit and turn is not None and not turn.over,
        tuple(effect.name for effect in sheet.effects if effect.name in _PLAIN_TO_SEE or effect.condition),
    )


def _targets(line: Line, turn: Turn) -> Iterator[Target]:
    state, fighter = line.state, line.fighter(turn.actor)
    owned = arms.arms_of(sheet_of(state, fighter.id))
    has_blade = any(arm.weapon.is_melee and not arm.is_bare for arm in owned)
    ready, may_attack = [arm for arm in owned if not (arm.is_bare and has_blade)], may_take(state, turn, Action.ATTACK)
    actions, is_shaken = actions_with(state, fighter.id, Action.ATTACK), sheet_of(state, fighter.id).shaken
    for other in line.opponents(fighter):
        plain = (line.attack(fighter, arm, other, actions, Manner()) for arm in ready)
        attacks = (
            replace(one, manner=replace(one.manner, mode=mode))
            for one in plain
            if may_attack or (one.situation.is_second_hand and not is_shaken)
            for mode in one.offered
        )
        possible = tuple(
            AttackOption(
                one.arm.key,
                one.arm.name,
                one.attempt,
                rounds_of(one.attacker, one.arm.name, one.arm.weapon),
                one.mode,
                "" if one.mode is AttackMode.PLAIN else NAMES[one.mode],
            )
            for one in attacks
            if not (one.obstacle or has_attacked(one, turn) or one.lack)
        )
        yield Target(other.id, state.get(Character, other.id).name, gap_between(fighter, other), possible)


def _opposed_options(line: Line, turn: Turn) -> Iterator[OpposedOption]:
    state, fighter, no_ruling = line.state, line.fighter(turn.actor), Modifier(RULING, 0)
    for skill, action in ((traits.TAUNT, Action.TAUNT), (traits.INTIMIDATION, Action.INTIMIDATE)):
        reach, actions = voice_range(state, sheet_of(state, fighter.id), skill), actions_with(state, fighter.id, action)
        if may_take(state, turn, action) and any(gap_between(fighter, one) <= reach for one in line.opponents(fighter)):
            yield OpposedOption(will_check(state, fighter.id, skill, (), actions, no_ruling).attempt, reach)
    for attribute in (traits.AGILITY, traits.SMARTS) if may_take(state, turn, Action.TRICK) else ():
        actions = actions_with(state, fighter.id, Action.TRICK)
        yield OpposedOption(trick_check(state, fighter.id, attribute, fighter.id, actions, no_ruling).attempt, None)


def _patients(line: Line, turn: Turn, seat: Seat) -> Iterator[StripPatient]:
    state, healer = line.state, line.fighter(turn.actor)
    for one in line.fight.combatants if may_take(state, turn, Action.STABILISE) else ():
        if line.are_allies(one, healer) and may_be_bleeding(state, seat, one.id):
            check = first_aid_check(state, healer.id, one.id, actions_with(state, healer.id, Action.STABILISE))
            yield StripPatient(one.id, state.get(Character, one.id).name, gap_between(healer, one), check.attempt)


def _options(line: Line, turn: Turn, seat: Seat) -> Options:
    state, fighter = line.state, line.fighter(turn.actor)
    sheet, house, may = sheet_of(state, fighter.id), house_of(state), partial(may_take, state, turn)
    party = party_of(state, fighter.id) if not fighter.hostile and may_flee(turn) else None
    return Options(
        fighter=_fighter_view(state, fighter),
        metres_left=cells_left(state, turn),
        actions=max(1, len(turn.declared)),
        used=len(turn.done),
        running=None if line.fight.running_hampers else Action.RUN in turn.declared,
        is_locked=turn.locked,
        may_act=any(map(may, (Action.ATTACK, Action.RUN))),
        may_defend=may(Action.DEFEND),
        may_stand_still=may(Action.AIM) and not turn.moved,
        can_shoot=any(not arm.weapon.is_melee and not arms.lack_of(sheet, arm) for arm in arms.arms_of(sheet)),
        may_run=may(Action.RUN) and sheet.posture is not Posture.PRONE and not turn.move_over,
        may_reload=may(Action.RELOAD) and can_reload(sheet),
        postures=tuple(
            posture
            for posture in Posture
            if posture is not sheet.posture
            and turn.going.can_pay(sheet, house, movement.posture_cost(sheet.posture, posture, house))
        ),
        may_improvise=may(Action.OTHER),
        may_unshake=sheet.shaken and sheet.bennies > 0,
        running_die=derived.running_die(sheet),
        run_penalty=total_of(movement.running(sheet, house, actions_with(state, fighter.id, Action.RUN)).modifiers),
        action_penalty=movement.multi_action(hampering_actions(line.fight, turn.declared, sheet), house).value,
        in_pack=tuple(item.name for item in packed_in(sheet) if may(Action.DRAW) and (item.weapons or item.bonuses)),
        off_hand_is_free=sheet.hands[0] is not None and sheet.hands[1] is None,
        targets=tuple(_targets(line, turn)),
        opposed=tuple(_opposed_options(line, turn)),
        may_escape=restraint_on(sheet_of(line.state, turn.actor)) is not None,
        patients=tuple(_patients(line, turn, seat)),
        caster=caster_view(state, seat, fighter.id, None),
        castings=casting_options(state, seat, fighter.id) if may(Action.CAST) else (),
        escapes=tuple(EscapeRoute(way.id, way.name_at(party.party.area), party.number_of(way)) for way in party.escapes)
        if party
        else (),
    )


def _pursuers(state: State, chase: Chase | None, *, is_gm: bool) -> tuple[PursuerView, ...]:
    return tuple(
        PursuerView(character.name, one.pursuit, one.vigor if is_gm else None, one.run if is_gm else None)
        for one in (chase.pursuers if chase else ())
        if (character := state.find(Character, one.id))
    )


def same_fight_as(context: PartyContext) -> tuple[str, ...]:
    """For pages that list every party: the names in the one under which this party's fight is drawn, if another."""
    first = parties_in(context.state, context.fight)[0] if context.fight else context
    return () if first.party == context.party else tuple(member.character.name for member in first.members)


def strip_of(context: PartyContext, seat: Seat) -> Strip | None:
    state, fight, is_gm = context.state, context.fight, seat.role is Role.GM
    if fight is None:
        return None
    if fight.scene:
        # The board has its own account of who is seen there.
        return Strip(context.party.id, (), False, (), None, None, (), on_grid=True)
    line, chase = Line(state, fight), state.find(Chase, fight.id)
    playable = (
        turn
        for one in fight.combatants
        if (turn := turn_of(state, one.id)) and not turn.over and not questions_blocking(state, one.id)
        if state.get(Character, one.id).is_played_by(seat) and line.opponents(one)
    )
    sheets = [sheet_of(state, one.id) for one in fight.combatants if is_gm]
    return Strip(
        party=context.party.id,
        fighters=tuple(_fighter_view(state, one) for one in fight.combatants),
        enemies_turn=fight.hostile_turn,
        options=tuple(_options(line, turn, seat) for turn in playable),
        runner=state.get(Character, chase.runner).name if chase else None,
        run=chase.run if chase else None,
        pursuers=_pursuers(state, chase, is_gm=is_gm),
        on_grid=False,
        card_edges=tuple(
            sorted({one.label for sheet in sheets for one in sheet.bonuses_to(EXTRA_CARDS, REDRAWS_LOW_CARDS)})
        ),
    )
