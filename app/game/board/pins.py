"""The GM's notes on the map."""

from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, Note, Reference, Spot
from app.engine.state import Result
from app.game.board.entities import Pin
from app.vision.knowledge import viewed_scene


class AddPin(Command):
    type: Literal["add_pin"] = "add_pin"
    at: Spot
    title: Name
    text: Note = ""
    public: bool = False

    def run(self, draft: Draft) -> Result:
        pin = Pin(id=draft.new_id(), scene=viewed_scene(draft).id, point=self.at, title=self.title)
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
