"""What every command of an explorer checks first."""

from abc import abstractmethod
from collections.abc import Iterable

from app.rules.words import Refusal
from app.table.commands.base import Ruled
from app.table.commands.fields import Reference
from app.table.draft import Draft
from app.table.expedition.band import Band, band_of
from app.table.expedition.parties import Member, member_of
from app.table.expedition.travel import Linger
from app.table.expedition.words import Cannot
from app.table.referee.agenda import carry_out
from app.table.referee.fouls import Foul
from app.table.referee.steps import Step
from app.table.refusals import Reason
from app.table.state import E


def one_of(things: Iterable[E], wanted: str) -> E:
    for thing in things:
        if thing.id == wanted:
            return thing
    raise Refusal(Reason.NOT_FOUND)


def check_idle(band: Band) -> None:
    if band.agendas:
        raise Refusal(Foul.WAITING)
    if band.skirmish:
        raise Refusal(Cannot.IN_A_FIGHT)


class Deed(Ruled):
    """By an explorer who is free to act."""

    explorer: Reference

    def run(self, draft: Draft) -> None:
        member = member_of(draft.state, draft.own_character(self.explorer).id)
        band = band_of(draft.state, member.id)
        check_idle(band)
        if not self.is_within_power(member):
            draft.forbid(Cannot.UNABLE, name=member.character.name)
        if first := self.begin(draft, band, member):
            carry_out(draft, [first], member.id)

    def is_within_power(self, member: Member) -> bool:
        return member.is_able

    @abstractmethod
    def begin(self, draft: Draft, band: Band, member: Member) -> Step | None: ...


def check_clock(draft: Draft, band: Band) -> None:
    if band.is_ahead:
        draft.forbid(Cannot.AHEAD)


def at_leisure(draft: Draft, band: Band, task: Step) -> Step:
    """For what takes hours in one place. Only enemies in sight refuse it: the unseen are put to the GM."""
    check_clock(draft, band)
    if band.threats:
        draft.forbid(Cannot.ENEMIES_NEAR)
    return Linger(who=task.who, then=task)
