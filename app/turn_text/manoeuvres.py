"""Rehearsing Tests, Support, grappling and pushing."""

from app.game.board.entities import Token
from app.game.characters.entities import as_it_appears, house_of
from app.game.combat.checks import Check
from app.game.combat.commands.attacks import TestWill, Trick
from app.game.combat.commands.manoeuvres import Crush, Grapple, LetGo, MakeTest, Push, Support
from app.game.combat.commands.script import TurnCommand
from app.game.combat.refusals import FightRefusal
from app.game.combat.wills import TRICK_SKILLS
from app.rules.arms import arms_of
from app.rules.words import Refusal
from app.turn_text.clauses import Clause
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.turn_text.words import Detail
from app.views.board.pieces import token_view

AtTarget = MakeTest | Support | Grapple | Crush | Push | LetGo


def as_manoeuvre(rehearsal: Rehearsal, clause: Clause, command: TurnCommand) -> AtTarget | None:
    """In Adventure Edition a taunt or a trick is a Test."""
    house = house_of(rehearsal.state)
    if isinstance(command, AtTarget):
        return command
    if house.is_adventure and isinstance(command, Trick):
        skill = TRICK_SKILLS[command.attribute]
    elif house.is_adventure and isinstance(command, TestWill) and not house.wills_cover_an_area:
        skill = command.skill
    else:
        return None
    is_opening = Detail.VULNERABLE in clause.details
    return MakeTest(token=command.token, trait=skill, condition="vulnerable" if is_opening else "distracted")


def _target(rehearsal: Rehearsal, clause: Clause) -> Token:
    tokens = rehearsal.knowledge.tokens
    if clause.target:
        return tokens[clause.target.id]
    there = (one for one in tokens.values() if clause.cells[-1] in one.square.cells and one.id != rehearsal.who)
    if (found := min(there, key=lambda one: one.id, default=None)) is None:
        raise Refusal(FightRefusal.NO_TARGET)
    return found


def rehearse_manoeuvre(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep, typed: AtTarget) -> RehearsedStep:
    """A typed Support helps with the weapon that the ally is seen to hold."""
    other = _target(rehearsal, clause)
    command = typed.model_copy(update={"target": other.id})
    if isinstance(command, Support) and (arms := arms_of(as_it_appears(rehearsal.state, other, rehearsal.seat))):
        command = command.model_copy(update={"helps": arms[0].weapon.skill})
    face = token_view(other, rehearsal.knowledge.controls(other)).face
    step = step._replace(command=command, target=face, cell=other.cell)
    if isinstance(command, LetGo):
        command.run(rehearsal)
        return step
    first = command.preview(rehearsal)
    command.spend(rehearsal)
    return step._replace(attempt=first.attempt, term=first.attempt.trait) if isinstance(first, Check) else step
