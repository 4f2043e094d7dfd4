"""Taking each clause through the referee's own checks, up to the point where a die would be rolled."""

from collections.abc import Sequence

from app.game.board.doors import SetDoor
from app.game.characters.entities import sheet_of
from app.game.combat.commands import actions
from app.game.combat.commands.attacks import MakeAttack, TestWill, Trick
from app.game.combat.commands.base import RolledAction
from app.game.combat.commands.first_aid import Stabilise
from app.game.combat.commands.gear import Ready
from app.game.combat.commands.moves import MoveToken
from app.game.combat.commands.script import declare
from app.game.combat.height.flying import Fly
from app.game.combat.height.levels import TakeStairs
from app.game.combat.height.messages import HeightNote
from app.game.combat.loot.taking import PickUp
from app.game.combat.powers.casting import CastPower
from app.game.combat.refusals import FightRefusal
from app.grid.cells import Square, distance
from app.rules.words import Refusal
from app.turn_text.attacks import rehearse_targeted_action
from app.turn_text.casting import rehearse_casting
from app.turn_text.clauses import Clause
from app.turn_text.commands import command_for
from app.turn_text.flight import rehearse_flight
from app.turn_text.manoeuvres import as_manoeuvre, rehearse_manoeuvre
from app.turn_text.moves import rehearse_door, rehearse_move, rehearse_run
from app.turn_text.referents import settle_target
from app.turn_text.rehearsal import Rehearsal, RehearsedStep, TurnWarning
from app.turn_text.stairs import rehearse_stairs
from app.turn_text.words import Detail
from app.views.board.pieces import token_view


def rehearse_declaration(rehearsal: Rehearsal, clauses: Sequence[Clause]) -> tuple[Refusal, ...]:
    """Gives its warnings."""
    declare(rehearsal, rehearsal.who, [command_for(clause, rehearsal.who) for clause in clauses])
    return rehearsal.take_warnings()


def rehearse_step(rehearsal: Rehearsal, clause: Clause) -> RehearsedStep:
    settle_target(rehearsal, clause)
    details = tuple(detail for detail in Detail if detail in clause.details and detail is not Detail.VIA)
    step = RehearsedStep(clause.verb, command_for(clause, rehearsal.who), term=clause.item or "", details=details)
    if manoeuvre := as_manoeuvre(rehearsal, clause, step.command):
        step = rehearse_manoeuvre(rehearsal, clause, step, manoeuvre)
    elif isinstance(step.command, Fly):
        step = rehearse_flight(rehearsal, clause, step)
    elif isinstance(step.command, TakeStairs):
        step = rehearse_stairs(rehearsal, clause, step)
    else:
        step = _tried(rehearsal, clause, step)
    warnings = rehearsal.take_warnings()
    if any(not isinstance(warning.reason, TurnWarning | HeightNote) for warning in warnings):
        step = step._replace(command=step.command.model_copy(update={"confirmed": True}))
    return step._replace(warnings=warnings)


def _tried(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep) -> RehearsedStep:
    match command := step.command:
        case MoveToken():
            return rehearse_move(rehearsal, clause, step)
        case SetDoor():
            return step._replace(command=rehearse_door(rehearsal, clause, command))
        case CastPower():
            return rehearse_casting(rehearsal, clause, step, command)
        case MakeAttack() | TestWill() | Trick():
            return rehearse_targeted_action(rehearsal, clause, step, command)
        case actions.Run():
            rehearse_run(rehearsal, command)
        case Stabilise():
            attempt, known = command.begin(rehearsal).attempt, rehearsal.knowledge
            patient = known.tokens[command.target]
            face = token_view(patient, known.controls(patient)).face
            return step._replace(attempt=attempt, target=face, cell=patient.cell)
        case RolledAction():
            return step._replace(attempt=command.begin(rehearsal).attempt)
        case actions.Act():
            command.begin(rehearsal)
        case Ready(item="") | PickUp() if clause.item:
            handle = _pick_up if isinstance(command, PickUp) else _stow
            return step._replace(command=handle(rehearsal, clause.item))
        case _:
            command.run(rehearsal)
    return step


def _pick_up(rehearsal: Rehearsal, name: str) -> PickUp:
    """The nearest thing of that name."""
    lying = [one for one in rehearsal.ground_items if one.item.name == name]
    nearest = min(lying, key=lambda one: distance(Square(one.cell), rehearsal.actor.square))
    command = PickUp(character=rehearsal.who, item=nearest.id)
    command.run(rehearsal)
    return command


def _stow(rehearsal: Rehearsal, item: str) -> Ready:
    hands = sheet_of(rehearsal.state, rehearsal.who).hands
    if item not in hands:
        raise Refusal(FightRefusal.NO_SUCH_WEAPON)
    command = Ready(character=rehearsal.who, hand="main" if hands[0] == item else "off")
    command.run(rehearsal)
    return command
