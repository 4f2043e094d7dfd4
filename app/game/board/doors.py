"""Opening and shutting doors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from app.engine import limits
from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Reference
from app.engine.log import Event
from app.engine.refusals import Reason
from app.engine.state import Result
from app.game.board.entities import Token, Wall
from app.game.board.occupancy import cells_of, opponents
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.layout import Layout
from app.grid.lines import as_array, blocked
from app.grid.paths import Stride, find_path, follow, may_cost_more
from app.grid.walls import Barrier, WallKind
from app.rules.words import Refusal
from app.vision.knowledge import Knowledge, knowledge_for, witnesses_of


class SetDoor(Command):
    """A player needs a token beside the door. The GM opens any door, and a secret one is then revealed."""

    for_players = True
    type: Literal["set_door"] = "set_door"
    door: Reference
    open: bool

    def run(self, draft: Draft) -> Result:
        opener = None if draft.is_gm else self._opener(draft)
        door = draft.state.get(Wall, self.door)
        if door.kind not in ((WallKind.DOOR,) if opener else (WallKind.DOOR, WallKind.SECRET)):
            raise Refusal(Reason.NOT_FOUND)
        if opener and door.locked and self.open and not door.open:
            raise Refusal(Reason.DOOR_LOCKED)
        if opener and door.open != self.open:
            _log_door(draft, Event.DOOR_OPENED if self.open else Event.DOOR_SHUT, opener)
        if door.open != self.open:
            draft.put(replace(door, kind=WallKind.DOOR, open=self.open, locked=door.locked and not self.open))
        return {"open": self.open}

    def _opener(self, draft: Draft) -> Token:
        known = knowledge_for(draft)
        layout = known.known_map.layout
        if not self.door or all(wall.id != self.door for wall in layout.barriers):
            raise Refusal(Reason.NOT_FOUND)
        for token in sorted(filter(known.controls, known.tokens.values()), key=lambda token: token.id):
            if any(door.id == self.door for door in doors_beside(layout, token.square)):
                return token
        raise Refusal(Reason.DOOR_TOO_FAR)


def no_way(known: Knowledge, token: Token, stops: Sequence[Cell]) -> Refusal:
    """Names the first shut door, if the way would be open but for the doors that the mover knows of."""
    layout, notes = known.known_map.layout, []
    if any(wall.id and not wall.open for wall in layout.barriers):
        opened = Layout(layout.columns, layout.rows, (wall._replace(open=bool(wall.id)) for wall in layout.barriers))
        barred = cells_of(opponents(known.tokens.values(), token), token) - {stops[-1]}
        way = (
            find_path(opened, Stride(token.cell), stops, size=token.size, barred=barred, within=limits.MOVE_COST) or []
        )
        walked = follow(layout, Stride(token.cell), [stride.cell for stride in way[1:]], size=token.size)
        if len(walked) < len(way):
            notes.append(Refusal(Reason.DOOR_IN_THE_WAY, cell=walked[-1].cell.name))
    if not notes and may_cost_more(layout, token.cell, stops, limits.MOVE_COST, size=token.size):
        notes.append(Refusal(Reason.LONG_WAY, limit=limits.MOVE_COST))
    return Refusal(Reason.NO_WAY, *notes, cell=stops[-1].name)


def doors_beside(layout: Layout, square: Square) -> list[Barrier]:
    """Within half a cell, with no wall in between."""
    reach = square.box.grown(UNIT // 2)
    near = layout.walls.barriers_near(reach)
    found = []
    for door in sorted(wall for wall in near if wall.id):
        (start, end), nearest = door.segment.ends, door.segment.nearest(square.centre)
        # A little way in from the hinge, where the wall beside the door would get in the way.
        share = min(0.9, max(0.1, door.segment.along(nearest)))
        handle = Point(round(start.x + share * (end.x - start.x)), round(start.y + share * (end.y - start.y)))
        hands = as_array(map(layout.anchor, layout.body(square)), 2)
        others = as_array((wall.segment for wall in near if wall != door and wall.stops_movement), 4)
        if reach.holds(nearest) and not blocked(hands, np.array(handle), others).all():
            found.append(door)
    return found


def _log_door(draft: Draft, event: Event, token: Token) -> None:
    line = draft.log(event, witnesses=witnesses_of(draft.state, token))
    draft.put(replace(line, who=token.name if token.name_known else None))
