"""What an attack, a test of will or a trick would come to, on what the seat knows."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from app.engine.draft import Dependencies, Draft
from app.engine.seats import Seat
from app.engine.state import State
from app.game.characters.entities import character_of, house_of, sheet_of
from app.game.combat import wills
from app.game.combat.actions import actions_with, check_referee
from app.game.combat.commands.attacks import AttackPlan, MakeAttack, TestWill, Trick
from app.game.combat.commands.gear import pay_for_drawing
from app.game.combat.commands.manoeuvres import Manoeuvre
from app.game.combat.conditions.hindering import as_named
from app.game.combat.entities import Action, Turn, turn_of
from app.game.combat.sightlines import cover_of
from app.grid.cells import distance
from app.rules import traits
from app.rules.armoury import packed_in
from app.rules.arms import Rounds, rounds_of
from app.rules.attack import RULING, AttackOdds, edge_over
from app.rules.damage import Damage
from app.rules.dice import Attempt, Modifier, Modifiers
from app.rules.odds import Odds
from app.rules.words import Objection, Refusal
from app.views.board.pieces import TokenFace, token_view
from app.views.board.previews import Aim, CoverView, Measurement, Route, aim_at
from app.views.combat.approach import approach
from app.views.combat.attack_options import AttackOptions, attack_options, suited
from app.views.combat.manoeuvres import ON_THE_CARD, ManoeuvreView, manoeuvre_view, manoeuvres_at
from app.vision.knowledge import knowledge_for

TESTS_OF_WILL, TRICKS = (traits.TAUNT, traits.INTIMIDATION), (traits.AGILITY, traits.SMARTS)


class AttackChoice(NamedTuple):
    """One way to go at the target."""

    key: str
    name: str
    skill: str
    is_off_hand: bool = False
    rounds: Rounds | None = None


class TargetCard(NamedTuple):
    command: MakeAttack | TestWill | Trick | Manoeuvre
    chosen: str
    attempt: Attempt
    lines: Modifiers
    """With those that the GM has waived."""
    picture: Aim | Measurement | None
    obstacle: Refusal | None
    distance: int
    target: TokenFace | None = None
    weapons: tuple[AttackChoice, ...] = ()
    target_number: int | None = None
    damage: Damage | None = None
    odds: AttackOdds | Odds | None = None
    is_guess: bool = False
    """The target's sheet is closed, so the figures are for an average foe."""
    is_melee: bool = False
    would_lock: tuple[Action, ...] = ()
    in_turn: bool = False
    approach: Route | None = None
    """The walk that has to come first. The figures are for the attack from its end."""
    drawable: tuple[str, ...] = ()
    """Weapons in the pack, for a fighter who is about to use bare hands."""
    wills: tuple[str, ...] = TESTS_OF_WILL
    tricks: tuple[str, ...] = TRICKS
    manoeuvres: tuple[Action, ...] = ()
    manoeuvre: ManoeuvreView | None = None
    has_powers: bool = False
    options: AttackOptions | None = None
    inches: int | None = None
    """The distance as the books count it; None where the rules count the cells between."""


def target_card(state: State, seat: Seat, fields: Mapping[str, str]) -> TargetCard:
    """`fields` are a command's, with `how` naming the weapon, skill or attribute."""
    check_referee(state)
    # The card that asks may be for another kind of command than the one that is now wanted.
    fields = {name: value for name, value in fields.items() if name != "type"}
    draft, how = Draft(state, seat, Dependencies()), fields.get("how", "")
    fields["also"] = ",".join(foe for foe in fields.get("also", "").split(",") if foe in knowledge_for(draft).tokens)
    attack = MakeAttack.model_validate({**fields, "arm": "" if how in (*TESTS_OF_WILL, *TRICKS, *ON_THE_CARD) else how})
    plans, turn = attack.plans(draft), turn_of(state, attack.token)
    weapons = tuple(
        AttackChoice(arm.key, arm.name, arm.weapon.skill, arm.place == "off", rounds_of(sheet, arm.name, arm.weapon))
        for arm, sheet in ((plan.attack.arm, plan.attack.attacker) for plan in plans)
    )
    house, foe = house_of(state), attack.foe(draft) if attack.target else None
    manoeuvres = manoeuvres_at(state, attack.actor(draft), foe) if foe else ()
    if how in manoeuvres:
        card, action = _manoeuvre_card(draft, manoeuvre_view(draft, how, fields)), Action(how)
    elif how in TRICKS:
        card, action = (
            _trick_card(draft, Trick.model_validate({**fields, "attribute": how})),
            as_named(Action.TRICK, house),
        )
    elif how in TESTS_OF_WILL or not plans:
        test = TestWill.model_validate({**fields, "skill": how if how in TESTS_OF_WILL else traits.TAUNT})
        card, action = _will_card(draft, test), as_named(test.action, house)
    else:
        attack = attack if any(attack.arm == means.key for means in weapons) else attack.model_copy(update={"arm": ""})
        card, action = _attack_card(draft, attack, turn), Action.ATTACK
    if foe and action not in (Action.ATTACK, Action.SUPPORT):
        attempt = card.attempt.with_modifiers(*edge_over(sheet_of(state, attack.token), foe.id))
        card = card._replace(attempt=attempt, lines=attempt.modifiers)
    return card._replace(
        target=token_view(foe, knowledge_for(draft).controls(foe)).face if foe else None,
        inches=house.inches(card.distance),
        weapons=weapons,
        wills=TESTS_OF_WILL * (house.wills_cover_an_area or bool(foe and not house.is_adventure)),
        tricks=TRICKS * bool(foe and not house.is_adventure),
        manoeuvres=manoeuvres,
        has_powers=bool(sheet_of(state, attack.token).powers),
        would_lock=turn.declared_with(action) if turn and not turn.locked else (),
        in_turn=turn is not None,
    )


def _objection(draft: Draft, attempt: Callable[[Draft], object]) -> Refusal | None:
    """What the referee would say. A mere warning, which a player may go past, is left for the roll."""
    try:
        attempt(Draft(draft.state, draft.seat, draft.dependencies))
    except Refusal as refusal:
        if draft.is_gm or not isinstance(refusal, Objection):
            # A copy, as the traceback of the one that was raised leads to the whole state.
            return type(refusal)(refusal.reason, *refusal.notes, **refusal.details)
    return None


def _attack_card(draft: Draft, command: MakeAttack, turn: Turn | None) -> TargetCard:
    plan = command.chosen(command.plans(draft), turn)
    fitting = suited(command, plan.attack)
    if fitting != command.model_copy(update={"arm": fitting.arm}):
        plan = fitting.chosen(fitting.plans(draft), turn)
    command, token, route = fitting, command.actor(draft), None

    def obstacle_to(tried: AttackPlan) -> Refusal | None:
        return _objection(draft, lambda trial: command.spend(trial, tried)) or tried.attack.lack

    way = approach(draft, turn, token, plan, command.further_foes(draft)) if turn else None
    if way and not obstacle_to(way[1]):
        route, plan = way
        token = replace(token, cell=route.path[-1].cell)
    attack, foe, area, _ = plan
    far = attack.situation.distance
    picture: Aim | Measurement | None = aim_at(draft.state, knowledge_for(draft), area) if area else None
    if foe and not route:
        found = cover_of(draft.state, knowledge_for(draft).known_map.layout, token.square, foe)
        cover = CoverView.of(found, attack.house)
        picture = Measurement(token.square, foe.square, far, cover, None, attack.house.inches(far))
    character = character_of(draft.state, foe.id) if foe else None
    attacker = character_of(draft.state, token.id)
    # Where drawing is free, a bow in the pack may be better than a walk.
    wants_another = attack.arm.is_bare or (attack.house.is_adventure and bool(route or attack.obstacle))
    may_draw = wants_another and not _objection(draft, lambda trial: pay_for_drawing(trial, attacker))
    ruled = replace(attack, manner=replace(attack.manner, waived=()))
    return TargetCard(
        command=command,
        chosen=attack.arm.key,
        attempt=attack.attempt,
        lines=ruled.attempt.modifiers,
        picture=picture,
        obstacle=obstacle_to(plan),
        distance=far,
        target_number=attack.target_number,
        damage=attack.damage,
        odds=attack.odds,
        is_guess=bool(character and not character.open and not character.is_played_by(draft.seat)),
        is_melee=attack.arm.weapon.is_melee,
        approach=route,
        options=attack_options(draft, token, plan),
        drawable=tuple(item.name for item in packed_in(attack.attacker) if item.weapons) if may_draw else (),
    )


def _will_card(draft: Draft, command: TestWill) -> TargetCard:
    action, (far, _) = as_named(command.action, house_of(draft.state)), command.span(draft)
    attempt = command.check(draft, actions_with(draft.state, command.token, action)).attempt
    picture = None if command.lone_foe(draft) else aim_at(draft.state, knowledge_for(draft), command.area(draft))
    return TargetCard(
        command, command.skill, attempt, attempt.modifiers, picture, _objection(draft, command.spend), far
    )


def _manoeuvre_card(draft: Draft, view: ManoeuvreView) -> TargetCard:
    command = view.command
    far = distance(command.actor(draft).square, command.foe(draft).square)
    card = TargetCard(command, command.type, view.attempt, (), None, _objection(draft, command.spend), far)
    return card._replace(
        lines=view.attempt.modifiers,
        target_number=view.target_number,
        odds=view.odds,
        is_guess=view.is_guess,
        manoeuvre=view,
    )


def _trick_card(draft: Draft, command: Trick) -> TargetCard:
    token, foe = command.actor(draft), command.foe(draft)
    actions, ruling = actions_with(draft.state, token.id, Action.TRICK), Modifier(RULING, command.ruling)
    attempt = wills.trick_check(draft.state, token.id, command.attribute, foe.id, actions, ruling).attempt
    obstacle, far = _objection(draft, command.begin), distance(token.square, foe.square)
    return TargetCard(command, command.attribute, attempt, attempt.modifiers, None, obstacle, far)
