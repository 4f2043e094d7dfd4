"""Rehearsing a casting, and the words that name a power and what goes with it."""

from app.engine.state import State
from app.game.board.checks import check_on_board
from app.game.board.entities import Status
from app.game.characters.entities import character_of, sheet_of
from app.game.combat.powers.casting import CastPower
from app.grid.cells import UNIT
from app.rules.catalogue.powers import POWERS
from app.rules.powers.casting import use_name
from app.rules.powers.parts import PowerAction
from app.turn_text.clauses import Clause
from app.turn_text.known_names import KnownPower
from app.turn_text.rehearsal import Rehearsal, RehearsedStep
from app.views.board.pieces import token_view
from app.views.combat.powers import traits_to_change


def known_powers(state: State, who: str) -> list[KnownPower]:
    """A power that has one use answers to either edition's name."""
    return [
        KnownPower(
            use_name(power, use),
            POWERS[power.id].names if power.id in POWERS and len(power.uses) == 1 else (),
            [modifier.name for modifier in use.modifiers],
            traits_to_change(state, who) if use.action is PowerAction.TRAIT_STEPS else (),
            use.harmful,
        )
        for power in sheet_of(state, who).powers
        for use in power.uses
    ]


def rehearse_casting(rehearsal: Rehearsal, clause: Clause, step: RehearsedStep, command: CastPower) -> RehearsedStep:
    known, (_, spell) = rehearsal.knowledge, command.chosen(rehearsal)
    cell = check_on_board(known.scene, clause.cells[-1]).cell if clause.cells else None
    there = [token for token in known.tokens.values() if cell in token.square.cells]
    if there and not (spell.is_at_a_place or spell.use.area or command.target):
        fittest = min(there, key=lambda token: (Status.DOWN in token.statuses, token.id))
        command = command.model_copy(update={"target": fittest.id})
    elif cell:
        command = command.model_copy(update={"at": (cell.centre.x / UNIT, cell.centre.y / UNIT)})
    plan = command.plan(rehearsal)
    command.spend(rehearsal, plan)
    casting, target = plan.casting, known.tokens.get(command.target or "")
    if spell.use.action is PowerAction.TELEPORT and cell and plan.mark.target == rehearsal.who:
        rehearsal.step_to(cell)
    character = character_of(rehearsal.state, target.id) if target else None
    is_closed = character is not None and not character.open and not character.is_played_by(rehearsal.seat)
    return step._replace(
        command=command,
        target=token_view(target, known.controls(target)).face if target else None,
        cell=cell or (target.cell if target else None),
        attempt=casting.attempt,
        chance=None if casting.obstacle else casting.odds.success,
        is_guess=is_closed and spell.use.harmful,
        extras=(*command.modifiers, *filter(None, [spell.trait])),
    )
