"""The GM's notes on the map."""

from typing import Literal

from app.table.commands.base import Command
from app.table.commands.fields import Name, Note, Reference, Spot
from app.table.draft import Draft
from app.table.entities import Pin
from app.table.state import Result


class AddPin(Command):
    type: Literal["add_pin"] = "add_pin"
    at: Spot
    title: Name
    text: Note = ""
    public: bool = False

    def run(self, draft: Draft) -> Result:
        pin = Pin(id=draft.new_id(), scene=draft.scene.id, point=self.at, title=self.title)
        return {"pin": draft.add(self.applied_to(pin, "text", "public")).id}


class EditPin(Command):
    type: Literal["edit_pin"] = "edit_pin"
    pin: Reference
    point: Spot | None = None
    title: Name | None = None
    text: Note | None = None
    public: bool | None = None

    def run(self, draft: Draft) -> None:
        draft.put(self.applied_to(draft.state.get(Pin, self.pin), "point", "title", "text", "public"))


class RemovePin(Command):
    type: Literal["remove_pin"] = "remove_pin"
    pin: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Pin, self.pin))
