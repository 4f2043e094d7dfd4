"""Rehearsing attacks, tests of will and tricks."""

from collections.abc import Iterator

from app.game.board.checks import check_on_board
from app.game.board.entities import Status, Token
from app.game.characters.editing import put_sheet
from app.game.characters.entities import character_of, sheet_of
from app.game.combat.commands.attacks import AttackPlan, MakeAttack, TestWill, Trick
from app.game.combat.entities import turn_of
from app.game.combat.refusals import FightRefusal
from app.grid.cells import UNIT
from app.rules import traits
from app.rules.attack import edge_over
from app.rules.words import Refusal
from app.turn_text.clauses import Clause
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.turn_text.words import Detail, Verb
from app.views.board.pieces import token_view

_SKILLS = {Verb.SHOOT: traits.SHOOTING, Verb.STRIKE: traits.FIGHTING, Verb.THROW: traits.THROWING}


def rehearse_targeted_action(
    rehearsal: Rehearsal, clause: Clause, step: RehearsedStep, command: MakeAttack | TestWill | Trick
) -> RehearsedStep:
    known = rehearsal.knowledge
    cell = None if clause.target else check_on_board(known.scene, clause.cells[-1]).cell
    there = (token for token in known.tokens.values() if cell in token.square.cells and token.id != rehearsal.who)
    foe = known.tokens[clause.target.id] if clause.target else min(there, key=_least_fallen, default=None)
    mark = {"target": foe.id} if foe else {"at": tuple(value / UNIT for value in cell.centre) if cell else None}
    command = command.model_copy(update=mark)
    if foe:
        step = step._replace(target=token_view(foe, known.controls(foe)).face)
    step = step._replace(command=command, cell=foe.cell if foe else cell)
    if isinstance(command, MakeAttack):
        return _attack(rehearsal, clause, step, command)
    edge = edge_over(sheet_of(rehearsal.state, rehearsal.who), foe.id) if foe else ()
    if isinstance(command, Trick):
        check = command.begin(rehearsal)
    else:
        was_hiding = command.is_from_hiding(rehearsal)
        check = command.check(rehearsal, command.spend(rehearsal), was_hiding=was_hiding)
    return step._replace(attempt=check.attempt.with_modifiers(*edge))


def _attack(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep, command: MakeAttack) -> RehearsedStep:
    plans = [plan for plan in command.plans(rehearsal) if all(_suits(clause, plan))]
    if not plans:
        raise Refusal(FightRefusal.NO_SUCH_WEAPON if command.target else FightRefusal.NO_TARGET)
    plan = command.chosen(plans, turn_of(rehearsal.state, rehearsal.who))
    attack, foe = plan.attack, plan.target
    command = command.model_copy(update={"arm": attack.arm.key})
    command.spend(rehearsal, plan)
    put_sheet(rehearsal, rehearsal.who, attack.attacker_afterwards)
    character = character_of(rehearsal.state, foe.id) if foe else None
    is_closed = character is not None and not character.open and not character.is_played_by(rehearsal.seat)
    return step._replace(
        command=command,
        term=attack.arm.name,
        attempt=attack.attempt,
        chance=None if attack.obstacle else attack.odds[0],
        is_guess=is_closed and attack.is_against_parry,
    )


def _least_fallen(token: Token) -> tuple[bool, str]:
    return Status.DOWN in token.statuses, token.id


def _suits(clause: Clause, plan: AttackPlan) -> Iterator[bool]:
    arm = plan.attack.arm
    yield _SKILLS.get(clause.verb, arm.weapon.skill) == arm.weapon.skill
    yield clause.item in (None, arm.name)
    yield arm.is_bare or Detail.BARE not in clause.details
    yield arm.weapon.is_melee or Detail.WILD not in clause.details
    yield arm.place == "off" or Detail.OFF_HAND not in clause.details
