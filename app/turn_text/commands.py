"""Clauses made into commands, as far as their words alone decide."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest

from pydantic import TypeAdapter

from app.game.combat.commands import actions
from app.game.combat.commands.attacks import MakeAttack
from app.game.combat.commands.fight import EndTurn, Hold
from app.game.combat.commands.hiding import Hide, Search, Unhide
from app.game.combat.commands.script import TurnCommand
from app.game.combat.height.flying import Fly
from app.game.combat.powers.casting import CastPower
from app.rules import traits
from app.rules.attack import AttackMode, Spot
from app.rules.sheet import Posture, Sheet
from app.turn_text.clauses import ATTACKS, HANDLING, MODES, Clause
from app.turn_text.words import Detail, Verb

_POSTURES = {Verb.STAND: Posture.STANDING, Verb.CROUCH: Posture.CROUCHED, Verb.PRONE: Posture.PRONE}
_NAMED_AS_COMMANDS = (
    Verb.GRAPPLE,
    Verb.CRUSH,
    Verb.ESCAPE,
    Verb.LET_GO,
    Verb.PUSH,
    Verb.SUPPORT,
    Verb.DRINK,
    Verb.SWIM,
    Verb.BURROW,
)
_TURN_COMMAND = TypeAdapter[TurnCommand](TurnCommand)
_PLAIN: dict[Verb, Callable[..., TurnCommand]] = {
    Verb.RUN: actions.Run,
    Verb.HIDE: Hide,
    Verb.UNHIDE: Unhide,
    Verb.SEARCH: Search,
    Verb.FLY: Fly,
    Verb.LAND: Fly,
    Verb.HOLD: Hold,
    Verb.END_TURN: EndTurn,
}


def in_steps(clauses: Sequence[Clause], sheet: Sheet) -> list[Clause]:
    """“Run to C4” is a run and a move, and a run goes before the moves that it pays for."""
    steps: list[Clause] = []
    for clause, following in zip_longest(clauses, clauses[1:]):
        if following and _only_leads_up(clause, following, sheet, steps):
            continue
        if clause.course.is_standing and sheet.posture is not Posture.STANDING:
            steps.append(Clause(Verb.STAND, clause.span))
        if clause.verb is Verb.FLY and (clause.target or clause.cells):
            rising = replace(clause, target=None, cells=[], via=[])
            steps += [*[rising] * (clause.height is not None), replace(clause, verb=Verb.MOVE)]
            continue
        if clause.verb is not Verb.RUN:
            steps.append(clause)
            continue
        place = len(steps)
        while place and steps[place - 1].verb in (Verb.MOVE, Verb.FLY, Verb.LAND, Verb.STAIRS):
            place -= 1
        steps.insert(place, Clause(Verb.RUN, clause.span))
        if clause.goes_somewhere and not (following and _only_sets_off(clause, following)):
            steps.append(replace(clause, verb=Verb.MOVE))
    return steps


def _only_leads_up(clause: Clause, following: Clause, sheet: Sheet, earlier: Sequence[Clause]) -> bool:
    """“I draw my bow and shoot” costs no action when the bow is in hand."""
    if clause.verb is Verb.DRAW and not clause.details and not any(one.verb in HANDLING for one in earlier):
        return clause.item == sheet.hands[0] and following.verb in ATTACKS
    return clause.verb is Verb.MOVE and _only_sets_off(clause, following)


def _only_sets_off(clause: Clause, following: Clause) -> bool:
    """“I back off and go to C4” is one move."""
    course = clause.course
    is_vague = course.is_away and not (clause.target or clause.cells or course.directions or course.cells)
    return is_vague and following.verb in (Verb.MOVE, Verb.RUN) and following.goes_somewhere


def command_for(clause: Clause, who: str) -> TurnCommand:
    """The command, short of what depends on where the actor will stand and what they will hold."""
    verb, target = clause.verb, clause.target.id if clause.target else None
    if verb in _PLAIN:
        return _PLAIN[verb](token=who)
    if verb in _POSTURES:
        return actions.SetPosture(token=who, posture=_POSTURES[verb])
    if verb in ATTACKS:
        spot = Spot.HEAD if Detail.HEAD in clause.details else Spot.LIMB if Detail.LIMB in clause.details else Spot.BODY
        mode = next((mode for detail, mode in MODES.items() if detail in clause.details), AttackMode.PLAIN)
        wild, desperate = Detail.WILD in clause.details, 2 * (Detail.DESPERATE in clause.details)
        return MakeAttack(token=who, target=target, spot=spot, wild=wild, mode=mode, desperate=desperate)
    if verb is Verb.CAST:
        return CastPower(
            token=who, target=target, power=clause.item or "", modifiers=clause.modifiers, trait=clause.trait or ""
        )
    hand = "off" if Detail.OFF_HAND in clause.details else "main"
    attribute = traits.AGILITY if Detail.AGILITY in clause.details else traits.SMARTS
    fields: dict[Verb, dict[str, object]] = {
        Verb.MOVE: {"type": "move_token", "to": "A0"},
        Verb.STAIRS: {"type": "take_stairs", "stairs": ""},
        Verb.OPEN: {"type": "set_door", "door": "", "open": True},
        Verb.SHUT: {"type": "set_door", "door": "", "open": False},
        Verb.TAUNT: {"type": "test_will", "skill": traits.TAUNT},
        Verb.INTIMIDATE: {"type": "test_will", "skill": traits.INTIMIDATION},
        Verb.TRICK: {"type": "trick", "attribute": attribute},
        Verb.DRAW: {"type": "ready", "item": clause.item, "hand": hand},
        Verb.STOW: {"type": "ready", "hand": hand},
        Verb.DROP: {"type": "drop_item", "item": clause.item},
        Verb.PICK_UP: {"type": "pick_up"},
        Verb.STABILISE: {"type": "stabilise"},
        **{one: {"type": one.code} for one in _NAMED_AS_COMMANDS},
        Verb.RELOAD: {"type": "reload"},
        Verb.UNSHAKE: {"type": "unshake"},
    }
    stance = {"type": "act", "action": verb.code}
    return _TURN_COMMAND.validate_python({"token": who, "character": who, "target": target, **fields.get(verb, stance)})
