"""Handouts: writing them, and showing them to players."""

from dataclasses import replace
from typing import Literal

from pydantic import Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, Note, Reference, References
from app.engine.log import Event
from app.engine.seats import Role, Seat
from app.engine.state import Result
from app.game.table.entities import Handout


def may_read(seat: Seat, handout: Handout) -> bool:
    return seat.role is Role.GM or handout.public or seat.id in handout.shown_to


class AddHandout(Command):
    """Shown to nobody at first."""

    type: Literal["add_handout"] = "add_handout"
    title: Name
    text: Note = ""

    def run(self, draft: Draft) -> Result:
        return {"handout": draft.add(Handout(id=draft.new_id(), title=self.title, text=self.text)).id}


class EditHandout(Command):
    type: Literal["edit_handout"] = "edit_handout"
    handout: Reference
    title: Name | None = None
    text: Note | None = None
    drop_picture: bool = False

    def run(self, draft: Draft) -> None:
        handout = self.applied_to(draft.state.get(Handout, self.handout), "title", "text")
        draft.put(replace(handout, picture=None) if self.drop_picture else handout)


class SetHandoutPicture(Command):
    """Sent by the upload route alone, once the picture is stored."""

    type: Literal["set_handout_picture"] = "set_handout_picture"
    handout: Reference
    picture: str

    def run(self, draft: Draft) -> None:
        draft.put(replace(draft.state.get(Handout, self.handout), picture=self.picture))


class ShowHandout(Command):
    type: Literal["show_handout"] = "show_handout"
    handout: Reference
    seats: References | None = Field(None, description="Players; everyone if left out.")
    shown: bool = True

    def run(self, draft: Draft) -> None:
        before = draft.state.get(Handout, self.handout)
        if self.seats is None:
            after = replace(before, public=self.shown, shown_to=())
        else:
            chosen = {draft.player(seat).id for seat in self.seats}
            reading = {seat.id for seat in draft.state.seats(Role.PLAYER) if may_read(seat, before)}
            readers = reading | chosen if self.shown else reading - chosen
            after = replace(before, public=before.public and self.shown, shown_to=tuple(sorted(readers)))
        draft.put(after)
        seats = draft.state.seats(Role.PLAYER, Role.SPECTATOR)
        if told := sorted(seat.id for seat in seats if may_read(seat, after) and not may_read(seat, before)):
            draft.log(Event.HANDOUT, text=after.title, witnesses=told)


class RemoveHandout(Command):
    type: Literal["remove_handout"] = "remove_handout"
    handout: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(Handout, self.handout))
