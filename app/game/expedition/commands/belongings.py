"""Taking, giving and leaving things, and the GM's commands to place and change them."""

from abc import abstractmethod
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, Reference
from app.engine.state import Result
from app.engine.steps import Step
from app.game.characters.belongings import check_room, left_in_area, put_in_pack, take_from_pack
from app.game.characters.editing import own_character
from app.game.characters.logs import tell
from app.game.combat.actions import check_free, take_action
from app.game.combat.commands.gear import spend_action_on_giving
from app.game.combat.entities import Action, fight_around
from app.game.expedition import tasks
from app.game.expedition.belongings import belonging_by_id, carried_id, pack_of, update_item, use_up
from app.game.expedition.commands.base import Amount, ExplorerCommand, one_of
from app.game.expedition.commands.contents import TaintFields
from app.game.expedition.context import PartyContext, party_of
from app.game.expedition.messages import ExpeditionRefusal, JournalMessage
from app.game.expedition.parties import Explorer, Member, member_of
from app.game.expedition.sneaking import Sneak
from app.game.expedition.world import FloorArea, LooseItem
from app.rules import names
from app.rules.armoury import BY_NAME
from app.rules.catalogue.money import money, pieces_in
from app.rules.sheet import Item
from app.rules.survival.supplies import GRAM, ItemKind
from app.rules.words import Refusal

Grams = Annotated[int, Field(ge=0, le=limits.AMOUNT)]


class HandleThing(ExplorerCommand):
    """It can be done in a fight too, on the explorer's turn."""

    def run(self, draft: Draft) -> None:
        member = member_of(draft.state, own_character(draft, self.explorer).id)
        if fight_around(draft.state, member.id):
            self.on_own_turn(draft, party_of(draft.state, member.id), member)
        else:
            super().run(draft)

    @abstractmethod
    def on_own_turn(self, draft: Draft, context: PartyContext, member: Member) -> None: ...


class TakeThing(HandleThing):
    """From the area, or from the dead. In a fight it is an action."""

    type: Literal["take_thing"] = "take_thing"
    thing: Reference

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> Step:
        return Sneak(who=member.id, sneakers=(member.id,), then=self._taking(draft, context, member))

    def on_own_turn(self, draft: Draft, context: PartyContext, member: Member) -> None:
        take_action(draft, member.id, Action.DRAW, locks=False)
        self._taking(draft, context, member).run(draft)

    def _taking(self, draft: Draft, context: PartyContext, member: Member) -> tasks.Take:
        thing = one_of(context.within_reach, self.thing)
        if thing.locked:
            draft.forbid(ExpeditionRefusal.WAY_LOCKED)
        check_room(member.sheet, thing.item)
        return tasks.Take(who=member.id, thing=thing.id)


class PassThing(HandleThing):
    """In a fight, leaving it is free, and handing it to an adjacent companion is an action."""

    type: Literal["pass_thing"] = "pass_thing"
    thing: Reference
    to: Reference | None = Field(None, description="A companion; it is left in the area if this is left out.")
    amount: Amount | None = None

    def begin(self, draft: Draft, context: PartyContext, member: Member) -> None:
        item = one_of(pack_of(member.character), self.thing).item
        taker = one_of(context.living, self.to).id if self.to else None
        part = take_from_pack(draft, member.id, item.key, pieces_in(item, self.amount) if self.amount else item.count)
        if taker:
            put_in_pack(draft, taker, part)
        else:
            left_in_area(draft, member.id, part)
        tell(draft, JournalMessage.GIVES if taker else JournalMessage.DROPS, member.id, taker, term=item.name)

    def on_own_turn(self, draft: Draft, context: PartyContext, member: Member) -> None:
        if self.to:
            spend_action_on_giving(draft, member.id, one_of(context.living, self.to).id)
        else:
            check_free(draft, member.id)
        self.begin(draft, context, member)


class AddThing(TaintFields):
    type: Literal["add_thing"] = "add_thing"
    holder: Reference = Field(description="An area or an explorer.")
    name: Name = Field(description="For gear, its name in the armoury.")
    kind: ItemKind = ItemKind.OTHER
    amount: Amount = Field(1, description="Grams of food, millilitres of water, or else pieces.")
    piece_grams: Grams = 0
    treated: bool = False
    hidden: bool = False
    locked: bool = False

    def run(self, draft: Draft) -> Result:
        holder = draft.state.find(Explorer, self.holder) or draft.state.get(FloorArea, self.holder)
        item = self._one_piece()
        item = replace(item, count=pieces_in(item, self.amount), taint=self.tainted(item.taint))
        if isinstance(holder, Explorer):
            return {"thing": carried_id(holder.id, put_in_pack(draft, holder.id, item))}
        loose = LooseItem(id=draft.new_id(), area=holder.id, item=item, hidden=self.hidden, locked=self.locked)
        return {"thing": draft.add(loose, limits.CONTENTS).id}

    def _one_piece(self) -> Item:
        if self.kind is ItemKind.MONEY:
            return money(1, self.name)
        if self.kind is not ItemKind.GEAR:
            kilograms = GRAM if self.kind.is_consumed else self.piece_grams / 1000
            return Item(self.name, kilograms, hands=0, kind=self.kind, treated=self.treated)
        if (gear := BY_NAME.get(names.meant(self.name, (), names.GEAR))) is None:
            raise Refusal(ExpeditionRefusal.NO_SUCH_GEAR)
        return gear


class EditThing(TaintFields):
    type: Literal["edit_thing"] = "edit_thing"
    thing: Reference
    name: Name | None = Field(None, description="Gear that is given a name from the armoury becomes that gear.")
    amount: Amount | None = None
    piece_grams: Grams | None = None
    treated: bool | None = None
    hidden: bool | None = None
    locked: bool | None = None

    def run(self, draft: Draft) -> None:
        thing = belonging_by_id(draft.state, self.thing)
        item = self._edited(thing.item)
        if loose := draft.state.find(LooseItem, thing.id):
            draft.put(replace(self.applied_to(loose, "hidden", "locked"), item=item))
        elif item.key == thing.item.key:
            update_item(draft, thing, item)
        else:
            use_up(draft, thing, thing.item.count)
            put_in_pack(draft, thing.holder, item)

    def _edited(self, before: Item) -> Item:
        item = replace(before, name=self.name or before.name)
        if not before.is_supply and item.name != before.name:
            item = BY_NAME.get(names.meant(item.name, (), names.GEAR), item)
        if self.piece_grams is not None and not item.kind.is_consumed:
            item = replace(item, kilograms=self.piece_grams / 1000)
        if self.treated is not None and item.is_supply:
            item = replace(item, treated=self.treated)
        count = pieces_in(item, self.amount) if self.amount else before.count
        return replace(item, count=count, taint=self.tainted(before.taint))


class RemoveThing(Command):
    type: Literal["remove_thing"] = "remove_thing"
    thing: Reference

    def run(self, draft: Draft) -> None:
        thing = belonging_by_id(draft.state, self.thing)
        use_up(draft, thing, thing.item.count)
