"""What people put on the map to point things out: pings, drawings and labels."""

from dataclasses import replace
from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import OptionalName, References, Spot, Stroke
from app.engine.state import Ping, Result
from app.game.board.checks import add_own
from app.game.board.entities import Colour, Drawing
from app.vision.knowledge import viewed_scene


class SendPing(Command):
    """With `focus`, a GM's ping centres the map of everyone who sees it."""

    for_players = True
    while_paused = True
    type: Literal["ping"] = "ping"
    at: Spot
    focus: bool = False

    def run(self, draft: Draft) -> None:
        draft.ping = Ping(viewed_scene(draft).id, self.at, self.focus)


class Draw(Command):
    """A freehand line or, with `text`, a label at the first point."""

    for_players = True
    type: Literal["draw"] = "draw"
    points: Stroke
    colour: Colour = Colour.ORANGE
    text: OptionalName = ""
    private: bool = False

    def run(self, draft: Draft) -> Result:
        points = tuple(self.points[:1] if self.text else self.points)
        drawing = Drawing(
            id=draft.new_id(), scene=viewed_scene(draft).id, author=draft.seat.id, points=points, colour=self.colour
        )
        return {"drawing": add_own(draft, replace(drawing, text=self.text, private=self.private)).id}


class EraseDrawings(Command):
    """The listed drawings, or all; a player erases only their own."""

    for_players = True
    type: Literal["erase_drawings"] = "erase_drawings"
    drawings: References | None = None

    def run(self, draft: Draft) -> None:
        draft.remove(
            *(
                drawing
                for drawing in draft.state.by_id(Drawing, viewed_scene(draft).id).values()
                if draft.is_gm or drawing.author == draft.seat.id
                if self.drawings is None or drawing.id in self.drawings
            )
        )
