"""What the expedition's commands look up and check first."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from app.engine import limits
from app.engine.commands import Ruled
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.refusals import Reason
from app.engine.state import E
from app.engine.steps import Step
from app.game.characters.editing import own_character
from app.game.combat.questions import carry_out
from app.game.combat.refusals import Foul
from app.game.expedition.arrival import Linger
from app.game.expedition.context import Band, band_of
from app.game.expedition.messages import Cannot
from app.game.expedition.parties import Member, Party, Skirmish, member_of
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.strip.fighters import Stance, stance_of
from app.rules.words import Refusal

Amount = Annotated[int, Field(ge=1, le=limits.AMOUNT)]


def one_of(things: Iterable[E], wanted: str) -> E:
    for thing in things:
        if thing.id == wanted:
            return thing
    raise Refusal(Reason.NOT_FOUND)


def check_answered(band: Band) -> None:
    if band.agendas:
        raise Refusal(Foul.WAITING)


class Deed(Ruled):
    """By an explorer who is free to act."""

    explorer: Reference

    def run(self, draft: Draft) -> None:
        member = member_of(draft.state, own_character(draft, self.explorer).id)
        band = band_of(draft.state, member.id)
        check_answered(band)
        if band.skirmish:
            raise Refusal(Cannot.IN_A_FIGHT)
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


def party_band(draft: Draft, party: str) -> Band:
    return Band(draft.state, draft.state.get(Party, party))


def interrupt(draft: Draft, band: Band) -> None:
    """Ends what the party is in the middle of, once the GM has been warned. A death still waits for its answer."""
    ongoing = [agenda for agenda in band.agendas if agenda.actor]
    if band.skirmish and band.skirmish.scene:
        raise Refusal(Cannot.ON_THE_GRID)
    if ongoing or band.skirmish:
        draft.warn(Cannot.INTERRUPTS)
        draft.remove(*ongoing, band.skirmish)
        for member in band.living:
            put_body(draft, member.id, member.explorer.body.catching_breath(band.rulings))


def on_the_strip(draft: Draft, party: str) -> tuple[Band, Skirmish]:
    band = party_band(draft, party)
    if band.skirmish is None or band.skirmish.scene:
        raise Refusal(Cannot.NO_FIGHT)
    return band, band.skirmish


def own_stance(draft: Draft, fighter: str) -> Stance:
    stance = stance_of(draft.state, own_character(draft, fighter).id)
    if stance is None:
        raise Refusal(Cannot.NO_FIGHT)
    return stance
