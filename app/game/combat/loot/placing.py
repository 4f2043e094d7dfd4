"""The GM's commands to put things on a cell, and to change them there."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import CellName, Name, Reference
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import GroundItem
from app.game.characters.entities import house_of
from app.game.characters.own_entries import own_entry_named
from app.game.combat.commands.gear import Amount, pieces_of
from app.game.combat.loot.places import put_on_cell
from app.grid.cells import Square
from app.rules import names
from app.rules.catalogue.gear import find_gear
from app.rules.catalogue.money import money, money_in
from app.rules.sheet import Item
from app.rules.words import Refusal
from app.vision.knowledge import viewed_scene


class PlaceItem(Command):
    type: Literal["place_item"] = "place_item"
    cell: CellName
    name: Name = Field(description="Gear from the armoury or the table's own, a sum such as `35 gp`, or anything else.")
    amount: Amount = Field(None, description="If left out, one, or the usual bundle of ammunition.")
    hidden: bool = False

    def run(self, draft: Draft) -> Result:
        scene = viewed_scene(draft)
        if not scene.holds(Square(self.cell, 1)):
            raise Refusal(Reason.OFF_BOARD, cell=self.cell.name)
        return {"item": put_on_cell(draft, scene.id, self.cell, self._item(draft), hidden=self.hidden).id}

    def _item(self, draft: Draft) -> Item:
        own = own_entry_named(draft, self.name, is_item=True)
        stock = (own and own.item) or find_gear(names.meant(self.name, (), names.GEAR), house_of(draft.state))
        if not stock and (cash := money_in(self.name) or money_in(f"{self.amount or 1:.2f} {self.name}")):
            return cash if cash.count else money(1, cash.name)
        item = stock or Item(self.name)
        return replace(item, count=pieces_of(item, self.amount) if self.amount else max(1, item.count))


class EditGroundItem(Command):
    type: Literal["edit_ground_item"] = "edit_ground_item"
    item: Reference
    hidden: bool

    def run(self, draft: Draft) -> None:
        draft.put(replace(draft.state.get(GroundItem, self.item), hidden=self.hidden))


class RemoveGroundItem(Command):
    type: Literal["remove_ground_item"] = "remove_ground_item"
    item: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(GroundItem, self.item))
