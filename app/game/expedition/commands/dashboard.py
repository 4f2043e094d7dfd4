"""The GM's dashboard: who is on the expedition, and correcting any of their values."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command, RefereedCommand
from app.engine.draft import Draft
from app.engine.fields import Name, Reference
from app.engine.state import Result
from app.game.board.entities import Token
from app.game.board.losses import Loss, ask_first, named
from app.game.characters.entities import Character
from app.game.combat.questions import run_steps
from app.game.expedition.arrival import Ambush, Arrive
from app.game.expedition.belongings import pack_of
from app.game.expedition.commands.base import check_answered, interrupt, party_by_id
from app.game.expedition.commands.contents import ready_sheet, rename
from app.game.expedition.context import PartyContext, party_of, rulings_of
from app.game.expedition.joining import disband_if_empty, merge_into
from app.game.expedition.messages import ExpeditionRefusal
from app.game.expedition.parties import Explorer, Party
from app.game.expedition.sheet_sync import put_body
from app.game.expedition.travel import complete_floor
from app.game.expedition.world import FloorArea, floor_of
from app.rules.survival.body import DYING, Ailment, Meter
from app.rules.survival.supplies import Illness
from app.rules.words import Refusal

Count = Annotated[int, Field(ge=0, le=limits.AMOUNT)]
Level = Annotated[int, Field(ge=0, le=DYING)]


class AddExplorer(Command):
    """As a party of one."""

    type: Literal["add_explorer"] = "add_explorer"
    area: Reference
    name: Name
    sheet: Name = Field("Blank Wild Card", description="A ready sheet's English name.")
    seat: Reference = ""
    clock: Count = 0

    def run(self, draft: Draft) -> Result:
        area, owner = draft.state.get(FloorArea, self.area), draft.player(self.seat).id if self.seat else None
        party = draft.add(Party(id=draft.new_id(), area=area.id, clock=self.clock), limits.SEATS)
        sheet = ready_sheet(draft, self.sheet)
        character = Character(id=draft.new_id(), name=self.name, sheet=sheet, owner=owner, open=True, lasting=True)
        draft.put(character, Explorer(id=character.id, party=party.id))
        run_steps(draft, [Arrive(who=character.id, area=area.id)], character.id)
        return {"explorer": character.id, "party": party.id}


class EditExplorer(Command):
    type: Literal["edit_explorer"] = "edit_explorer"
    explorer: Reference
    name: Name | None = None
    seat: Reference | None = Field(None, description="Empty for the GM.")
    hunger: Count | None = None
    thirst: Count | None = None
    sleepiness: Count | None = None
    radiation: Count | None = None
    winded: Level | None = None
    collapsed: Annotated[int, Field(ge=0, le=limits.HOURS)] | None = Field(None, description="Hours of forced sleep.")

    def run(self, draft: Draft) -> None:
        explorer = self.applied_to(draft.state.get(Explorer, self.explorer), "collapsed")
        draft.put(explorer)
        changes = {name: value for name in (*map(str, Meter), "winded") if (value := getattr(self, name)) is not None}
        body = replace(explorer.body, **changes)
        put_body(draft, explorer.id, body.catching_breath(rulings_of(draft.state)) if self.winded else body)
        rename(draft, explorer.id, self.name)
        if self.seat is not None:
            bearers = draft.state.find(Character, explorer.id), draft.state.find(Token, explorer.id)
            owner = draft.player(self.seat).id if self.seat else None
            draft.put(*(replace(bearer, owner=owner) for bearer in bearers if bearer))


class SetAilment(Command):
    """Poisons, infects or cures."""

    type: Literal["set_ailment"] = "set_ailment"
    explorer: Reference
    illness: Illness
    ill: bool = True
    level: Level | None = None
    due_in: Annotated[int, Field(ge=1, le=200)] | None = None

    def run(self, draft: Draft) -> None:
        body = draft.state.get(Explorer, self.explorer).body
        ailment = body.ailment(self.illness) or Ailment(self.illness.period(rulings_of(draft.state)))
        ailment = Ailment(self.due_in or ailment.due_in, ailment.level if self.level is None else self.level)
        put_body(draft, self.explorer, body.with_ailment(self.illness, ailment if self.ill else None))


class RemoveExplorer(RefereedCommand):
    for_players = False
    type: Literal["remove_explorer"] = "remove_explorer"
    explorer: Reference

    def run(self, draft: Draft) -> None:
        context, state = party_of(draft.state, self.explorer), draft.state
        # A program that leaves `confirmed` out is stopped only by what the removal would interrupt.
        if "confirmed" in self.model_fields_set:
            character = state.get(Character, self.explorer)
            name, things = character.name, pack_of(character)
            losses = [
                *named(Loss.SHEETS, [name]),
                *named(Loss.THINGS, (thing.item.name for thing in things if thing.item.is_supply)),
            ]
            if context.fight or any(pending.actor for pending in context.pending_steps):
                losses.append(Refusal(ExpeditionRefusal.INTERRUPTS))
            ask_first(draft, Loss.REMOVES_EXPLORER, losses, name=name)
        interrupt(draft, context)
        draft.remove(*(draft.state.find(kind, self.explorer) for kind in (Explorer, Character, Token)))
        disband_if_empty(draft, context.party)


class EditParty(RefereedCommand):
    for_players = False
    type: Literal["edit_party"] = "edit_party"
    party: Reference
    clock: Count | None = None
    fire: bool | None = None
    area: Reference | None = Field(None, description="They arrive there at once.")
    joined_to: Reference | None = Field(None, description="Another party, whose place and clock they take at once.")

    def run(self, draft: Draft) -> None:
        draft.put(self.applied_to(draft.state.get(Party, self.party), "clock", "fire"))
        context = party_by_id(draft, self.party)
        if self.joined_to and self.joined_to != self.party:
            other = party_by_id(draft, self.joined_to)
            if other.is_busy:
                raise Refusal(ExpeditionRefusal.THEY_ARE_BUSY)
            interrupt(draft, context)
            merge_into(draft, party_by_id(draft, self.party), other)
            if other.party.area != context.party.area:
                self._arrive(draft, other, other.party.area, other.party.came_by)
                self._leave_as_they_were(draft, other)
        elif self.area and self.area != context.party.area:
            interrupt(draft, context)
            self._arrive(draft, context, draft.state.get(FloorArea, self.area).id, None)

    def _leave_as_they_were(self, draft: Draft, hosts: PartyContext) -> None:
        """Only the newcomers arrived: the others keep their fire, and their sides of an anomaly."""
        if party := draft.state.find(Party, hosts.party.id):
            draft.put(replace(party, fire=hosts.party.fire, distraction=hosts.party.distraction))
        for before, _ in hosts.members:
            draft.put(replace(draft.state.get(Explorer, before.id), crossed=before.crossed, way_in=before.way_in))

    def _arrive(self, draft: Draft, context: PartyContext, area: str, by: str | None) -> None:
        run_steps(draft, [Arrive(who=context.leader, area=area, by=by)], context.leader)


class CompleteFloor(Command):
    """For a floor with no passage to a later one, such as the last."""

    type: Literal["complete_floor"] = "complete_floor"
    party: Reference

    def run(self, draft: Draft) -> None:
        context = party_by_id(draft, self.party)
        for member in context.living:
            complete_floor(draft, member.id, floor_of(draft.state, context.party.area))


class SpringAmbush(Command):
    type: Literal["spring_ambush"] = "spring_ambush"
    party: Reference

    def run(self, draft: Draft) -> None:
        context = party_by_id(draft, self.party)
        check_answered(context)
        if not context.lurkers or not context.fit:
            raise Refusal(ExpeditionRefusal.NO_ENEMIES)
        who = context.leader
        run_steps(draft, [Ambush(who=who, foes=tuple(enemy.id for enemy in context.lurkers))], who)
