"""What the expedition's commands look up and check first."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated, ClassVar, Protocol, TypeVar

from pydantic import Field

from app.engine import limits
from app.engine.commands import RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.steps import Step
from app.game.characters.editing import own_character
from app.game.combat.entities import Fight
from app.game.combat.questions import run_steps
from app.game.expedition.arrival import StayInArea
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.messages import ExpeditionRefusal
from app.game.expedition.parties import Member, Party, member_of
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.strip.ending import leave_fight
from app.rules.words import Refusal

Amount = Annotated[int, Field(ge=1, le=limits.AMOUNT)]


class _Identified(Protocol):
    @property
    def id(self) -> str: ...


_Found = TypeVar("_Found", bound=_Identified)


def one_of(things: Iterable[_Found], wanted: str) -> _Found:
    for thing in things:
        if thing.id == wanted:
            return thing
    raise Refusal(Reason.NOT_FOUND)


def check_answered(context: PartyContext) -> None:
    if context.pending_steps:
        raise Refusal(Reason.WAITING)


class ExplorerCommand(RefereedCommand):
    """By an explorer who is free to act."""

    in_a_fight: ClassVar[bool] = False
    """It may be given during one."""
    explorer: Reference

    def run(self, draft: Draft) -> None:
        member = member_of(draft.state, own_character(draft, self.explorer).id)
        context = party_of(draft.state, member.id)
        check_answered(context)
        if context.fight and not self.in_a_fight:
            raise Refusal(ExpeditionRefusal.IN_A_FIGHT)
        if not self.is_within_power(member):
            draft.forbid(ExpeditionRefusal.UNABLE, name=member.character.name)
        if first := self.begin(draft, context, member):
            run_steps(draft, [first], member.id)

    def is_within_power(self, member: Member) -> bool:
        return member.is_able

    @abstractmethod
    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step | None: ...


def check_clock(draft: Draft, context: PartyContext) -> None:
    if context.is_ahead:
        draft.forbid(ExpeditionRefusal.AHEAD)


def when_undisturbed(draft: Draft, context: PartyContext, task: Step) -> Step:
    """For what takes hours in one place. Only enemies in sight refuse it: the unseen are put to the GM."""
    check_clock(draft, context)
    if context.threats or context.fight_here:
        draft.forbid(ExpeditionRefusal.ENEMIES_NEAR)
    return StayInArea(who=task.who, then=task)


def party_by_id(draft: Draft, party: str) -> PartyContext:
    return PartyContext(draft.state, draft.state.get(Party, party))


def interrupt(draft: Draft, context: PartyContext) -> None:
    """Ends what the party is in the middle of, once the GM has been warned. A death still waits for its answer."""
    ongoing = [pending for pending in context.pending_steps if pending.actor]
    if context.fight and context.fight.scene:
        raise Refusal(ExpeditionRefusal.ON_THE_GRID)
    if ongoing or context.fight:
        draft.warn(ExpeditionRefusal.INTERRUPTS)
        draft.remove(*ongoing)
        if context.fight:
            leave_fight(draft, context.fight, {member.id for member in context.members})
        for member in context.living:
            put_body(draft, member.id, member.explorer.body.catching_breath(context.rulings))


def fighting_party(draft: Draft, party: str) -> tuple[PartyContext, Fight]:
    context = party_by_id(draft, party)
    if context.fight is None:
        raise Refusal(ExpeditionRefusal.NO_FIGHT)
    return context, context.fight
