"""What a group would do if told to attack, for whoever plays it."""

from typing import NamedTuple

from app.engine.draft import Dependencies, Draft
from app.engine.seats import Seat
from app.engine.state import State
from app.game.combat.groups.all_attack import AllAttack
from app.game.combat.groups.proposals import Proposal, propose_all
from app.grid.cells import Cell, Point, Square
from app.views.board.pieces import TokenFace, token_view
from app.views.board.previews import Route
from app.vision.knowledge import Knowledge, knowledge_for


class ProposalView(NamedTuple):
    face: TokenFace
    included: bool
    cell: Cell
    """Where it would end."""
    route: Route | None
    foes: tuple[TokenFace, ...]
    target: str
    line: tuple[Point, Point] | None
    """Of its attack."""
    weapon: str
    reloads: bool
    provokes: bool
    wished_cell: Cell | None
    wished_target: str


def _view(known: Knowledge, proposal: Proposal, wished: AllAttack, *, included: bool) -> ProposalView:
    token, target, wish = proposal.token, proposal.target, wished.wishes().get(proposal.token.id)
    cell = proposal.path[-1].cell if proposal.path else token.cell
    return ProposalView(
        face=token_view(token, known.controls(token)).face,
        included=included,
        cell=cell,
        route=Route(proposal.path, token.size, (), False) if proposal.path else None,
        foes=tuple(token_view(foe, known.controls(foe)).face for foe in proposal.seen),
        target=target.id if target else "",
        line=(Square(cell, token.size).centre, target.square.centre) if target and proposal.attack else None,
        weapon=proposal.attack.arm.name if proposal.attack else "",
        reloads=proposal.reloads,
        provokes=proposal.provokes,
        wished_cell=wish.cell if wish else None,
        wished_target=wish.target if wish else "",
    )


def all_attack_view(state: State, seat: Seat, wished: AllAttack, left_out: frozenset[str]) -> tuple[ProposalView, ...]:
    draft = Draft(state, seat, Dependencies())
    return tuple(
        _view(knowledge_for(draft), proposal, wished, included=proposal.token.id not in left_out)
        for proposal in propose_all(draft, wished.wishes(), left_out)
    )
