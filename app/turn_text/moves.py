"""Rehearsing moves and doors."""

from app.engine.refusals import Reason
from app.game.board.doors import SetDoor, doors_beside, no_way
from app.game.combat import hiding, moving
from app.game.combat.attacks import Battlefield
from app.game.combat.commands import actions
from app.game.combat.commands.moves import MoveToken
from app.game.combat.entities import turn_of
from app.game.combat.height.cliffs import cliff_notes
from app.game.combat.refusals import FightRefusal
from app.grid.paths import Stride
from app.rules.dice import total_of
from app.rules.words import Refusal
from app.turn_text.clauses import Clause, ReadingProblem
from app.turn_text.destinations import stops_of
from app.turn_text.rehearsal import Rehearsal, RehearsedStep, TurnWarning


def rehearse_move(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep) -> RehearsedStep:
    token, known = rehearsal.actor, rehearsal.knowledge
    stops = stops_of(rehearsal, clause)
    moving.check_vacant(known, token, stops[-1])
    path, straight = moving.known_path(rehearsal.state, known, token, stops), Stride.across(token.cell, stops[-1])
    if rehearsal.has_opened_a_door and (path is None or path[-1].cost > straight.cost):
        rehearsal.warn(TurnWarning.BEYOND_DOOR)
        path = None
    elif path is None:
        raise no_way(known, token, stops)
    _walk(rehearsal, path or [Stride(token.cell), straight])
    fields = {"token": token.id, "to": stops[-1].name, "via": [cell.name for cell in stops[:-1]]}
    target = clause.target.face if clause.target else None
    return step._replace(command=MoveToken.model_validate(fields), cell=stops[-1], path=path or (), target=target)


def _walk(rehearsal: Rehearsal, path: list[Stride]) -> None:
    token, known = rehearsal.actor, rehearsal.knowledge
    _suppose_run(rehearsal, path[-1].cost)
    field = Battlefield(rehearsal.state, known.known_map.layout, known.tokens)
    objections = list(moving.move_objections(field, token, path))
    if turn := moving.check_move(rehearsal, token.id, objections):
        moving.pay_for_walk(rehearsal, turn, path)
    if any(objection.reason is FightRefusal.LOSES_HIDING for objection in objections):
        hiding.give_away(rehearsal, token.id)
    for note in cliff_notes(rehearsal.state, field.layout, token, path):
        rehearsal.warn(note.reason, **note.details)
    rehearsal.step_to(path[-1].cell)


def _suppose_run(rehearsal: Rehearsal, cost: int) -> None:
    """Goes on as if the running die had shown the least that pays for the move, or else its best."""

    def is_paid_for() -> bool:
        turn = turn_of(rehearsal.state, rehearsal.who)
        return turn is None or cost <= moving.cells_left(rehearsal.state, turn)

    if is_paid_for():
        return
    for face, total in enumerate(rehearsal.run_totals, 1):
        moving.gain_by_running(rehearsal, rehearsal.who, total)
        if is_paid_for():
            rehearsal.warn(TurnWarning.NEEDS_RUN, number=face)
            return


def rehearse_run(rehearsal: Rehearsal, command: actions.Run) -> None:
    roll = command.begin(rehearsal)
    rehearsal.run_totals = [face + total_of(roll.modifiers) for face in range(1, roll.handfuls[0].sides + 1)]
    moving.gain_by_running(rehearsal, rehearsal.who, rehearsal.run_totals[0])


def rehearse_door(rehearsal: Rehearsal, clause: Clause, command: SetDoor) -> SetDoor:
    doors = doors_beside(rehearsal.knowledge.known_map.layout, rehearsal.actor.square)
    doors = [door for door in doors if door.open != command.open] or doors
    if not doors:
        raise Refusal(Reason.DOOR_TOO_FAR)
    if len({door.id for door in doors}) > 1 and not clause.cells:
        raise Refusal(ReadingProblem.WHICH_DOOR)
    x, y = (clause.cells or [rehearsal.actor.cell])[-1].centre
    door = min(doors, key=lambda door: (door.segment.middle.x - x) ** 2 + (door.segment.middle.y - y) ** 2)
    rehearsal.has_opened_a_door |= command.open
    return command.model_copy(update={"door": door.id})
