"""A whole group's turn, confirmed once. The Extras go one by one, and wait for each victim's answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine import limits
from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.entities import Id
from app.engine.fields import CellName, Reference, References, blank_as_none
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.steps import Step, step
from app.game.combat.actions import check_referee
from app.game.combat.commands.actions import SetPosture
from app.game.combat.commands.attacks import MakeAttack
from app.game.combat.commands.fight import EndTurn
from app.game.combat.commands.gear import Ready, Reload
from app.game.combat.commands.moves import MoveToken
from app.game.combat.commands.script import PlayTurn, TurnCommand
from app.game.combat.entities import fight_around
from app.game.combat.groups.proposals import Planner, Proposal, Wish, open_extras
from app.game.combat.questions import questions_blocking
from app.game.combat.refusals import FightRefusal
from app.game.combat.upkeep import update_fights
from app.grid.cells import Cell
from app.rules.sheet import Posture
from app.rules.words import Refusal
from app.vision.knowledge import knowledge_for
from app.vision.remembering import remember_sights


def _in_step(value: object) -> object:
    """Unlike in other lists, an empty place counts."""
    return value.split(",") if isinstance(value, str) else value


@dataclass(frozen=True)
class ExtrasOrder:
    token: Id
    target: str = ""
    cell: Cell | None = None


class AllAttack(RefereedCommand):
    """Each Extra moves, attacks and ends its turn. If its target has fallen meanwhile, it picks another."""

    type: Literal["all_attack"] = "all_attack"
    tokens: References = Field([], description="In order; all of the seat's Extras whose turn it is, if left out.")
    targets: Annotated[list[Reference], Field(max_length=limits.TOKENS), BeforeValidator(_in_step)] = Field(
        [], description="One for each token; an empty one is left to the referee."
    )
    cells: Annotated[
        list[Annotated[CellName | None, BeforeValidator(blank_as_none)]],
        Field(max_length=limits.TOKENS),
        BeforeValidator(_in_step),
    ] = Field([], description="Where each token moves to, in the same way.")

    def wishes(self) -> dict[str, Wish]:
        targets, cells = (
            dict(zip(self.tokens, self.targets, strict=False)),
            dict(zip(self.tokens, self.cells, strict=False)),
        )
        return {token: Wish(targets.get(token, ""), cells.get(token)) for token in self.tokens}

    def run(self, draft: Draft) -> None:
        check_referee(draft.state)
        acting = [token.id for _, token in open_extras(draft.state, knowledge_for(draft))]
        wishes = self.wishes() or dict.fromkeys(acting[: limits.EXTRAS_AT_ONCE], Wish())
        if len(wishes) > limits.EXTRAS_AT_ONCE:
            raise Refusal(Reason.TOO_MANY_AT_ONCE, limit=limits.EXTRAS_AT_ONCE)
        if not wishes or not wishes.keys() <= set(acting):
            raise Refusal(FightRefusal.NOT_YOUR_TURN)
        if questions_blocking(draft.state, acting[0]):
            raise Refusal(Reason.WAITING)
        orders = tuple(ExtrasOrder(token, *wish) for token, wish in wishes.items())
        ContinueAllAttack(
            who=orders[0].token, seat=draft.seat.id, orders=orders, round=_round_of(draft, acting[0])
        ).run(draft)


def _round_of(draft: Draft, who: str) -> int | None:
    fight = fight_around(draft.state, who)
    return fight.round if fight else None


def _commands(proposal: Proposal) -> Iterator[TurnCommand]:
    who = proposal.token.id
    if proposal.stands_up:
        yield SetPosture(token=who, posture=Posture.STANDING)
    if proposal.draws:
        yield Ready(character=who, item=proposal.draws)
    if proposal.path:
        yield MoveToken.model_validate(
            {"token": who, "to": proposal.path[-1].cell.name, "confirmed": proposal.provokes}
        )
    if proposal.attack and proposal.target:
        yield MakeAttack(token=who, target=proposal.target.id, arm=proposal.attack.arm.key)
    if proposal.reloads:
        yield Reload(character=who)
    yield EndTurn(token=who)


@step("group.all_attack")
class ContinueAllAttack(Step):
    seat: Id
    """Whose Extras they are, whoever answers the questions on the way."""
    orders: tuple[ExtrasOrder, ...]
    round: int | None

    @property
    def involved(self) -> tuple[str, ...]:
        """The others go on if one is removed."""
        return ()

    def run(self, draft: Draft) -> None:
        if seat := draft.state.find(Seat, self.seat):
            answering, draft.seat = draft.seat, seat
            self._play(draft)
            draft.seat = answering

    def _play(self, draft: Draft) -> None:
        for place, order in enumerate(self.orders):
            update_fights(draft)
            remember_sights(draft)
            found = next(iter(open_extras(draft.state, knowledge_for(draft), only=order.token)), None)
            if found is None or _round_of(draft, order.token) != self.round:
                continue
            if waiting := questions_blocking(draft.state, order.token):
                last = max(waiting, key=lambda pending: (pending.order, pending.id))
                draft.put(replace(last, steps=(*last.steps, replace(self, orders=self.orders[place:]))))
                return
            known = knowledge_for(draft)
            planner = Planner(draft, known, known.tokens, *found)
            is_as_planned = not order.target or planner.foe_seen(order.target)
            proposal = planner.propose(Wish(order.target, order.cell) if is_as_planned else Wish())
            # One that can't do as proposed keeps its turn, to be played by hand.
            with suppress(Refusal), draft.all_or_nothing():
                draft.confirmed = False
                PlayTurn.model_construct(token=order.token, steps=list(_commands(proposal))).run(draft)
