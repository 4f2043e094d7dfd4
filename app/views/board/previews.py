"""What a gesture would do, worked out on what the seat knows. Nothing is saved or learned."""

from collections.abc import Sequence
from typing import NamedTuple

from app.engine import limits
from app.engine.commands import Command, check_allowed
from app.engine.draft import Dependencies, Draft
from app.engine.seats import Seat
from app.engine.state import State
from app.game.board.checks import check_on_board
from app.game.board.entities import Scene, Status, Token
from app.game.board.selection import CellSelection
from app.game.board.templates import PlaceTemplate
from app.game.board.walls import AddRoom, AddWalls, EraseWalls, MoveWall
from app.game.characters.entities import house_of
from app.game.combat.commands.moves import MoveToken, warnings_about
from app.game.combat.height.cliffs import CliffNote, cliff_notes
from app.game.combat.height.templates import tokens_under
from app.grid.areas import Area, covered_cells
from app.grid.cells import Cell, Cells, Point, Square, distance, rectangle
from app.grid.cover import OUT_OF_SIGHT, CornerLine, Cover, cover
from app.grid.heights import Climber
from app.grid.paths import Stride, find_path
from app.grid.walls import Segment
from app.rules.house import House
from app.rules.words import Refusal
from app.views.board.pieces import TemplateView, TokenView, token_view
from app.vision.knowledge import Knowledge, knowledge_for, knowledge_of, viewed_scene


class Route(NamedTuple):
    path: Sequence[Stride]
    size: int
    waypoints: Sequence[Cell]
    placed: bool
    warnings: Sequence[Refusal] = ()
    notes: Sequence[CliffNote] = ()


class Aim(NamedTuple):
    template: TemplateView
    tokens: tuple[TokenView, ...]


class Highlight(NamedTuple):
    cells: Cells


class Sketch(NamedTuple):
    segments: Sequence[Segment]
    erasing: bool = False


class CoverView(NamedTuple):
    hidden_corners: int
    eye: Point
    lines: tuple[CornerLine, ...]
    modifier: int | None
    """To hit, by the table's house rules; None when the target is out of sight."""

    @classmethod
    def of(cls, found: Cover, house: House) -> "CoverView":
        corners = found.hidden_corners
        return cls(*found, None if corners == OUT_OF_SIGHT else -house.cover_value(corners))


class Measurement(NamedTuple):
    start: Square
    end: Square
    distance: int
    cover: CoverView
    move_cost: int | None
    inches: int | None
    """The distance as the books count it; None where the rules count the cells between."""


Preview = Route | Aim | Highlight | Sketch | Measurement


def preview_of(state: State, seat: Seat, command: Command) -> Preview | None:
    check_allowed(state, seat, command)
    draft = Draft(state, seat, Dependencies())
    match command:
        case MoveToken():
            token, path, placed = command.plan(draft)
            if placed:
                return Route(path, token.size, command.via, placed, [])
            layout = knowledge_of(state, seat, state.get(Scene, token.scene)).known_map.layout
            notes = tuple(cliff_notes(state, layout, token, path))
            return Route(path, token.size, command.via, placed, list(warnings_about(draft, token, path)), notes)
        case PlaceTemplate():
            return aim_of(state, seat, command)
        case CellSelection():
            return Highlight(command.selected(draft))
        case AddRoom():
            return Highlight(
                frozenset(rectangle(*(check_on_board(viewed_scene(draft), cell).cell for cell in command.cells)))
            )
        case AddWalls():
            return Sketch(command.segments(draft))
        case MoveWall():
            return Sketch([wall.segment for wall in command.moved(draft)])
        case EraseWalls():
            return Sketch([wall.segment for wall in command.erased(draft)], erasing=True)
    return None


def aim_of(state: State, seat: Seat, command: PlaceTemplate) -> Aim:
    draft = Draft(state, seat, Dependencies())
    return aim_at(state, knowledge_for(draft), command.area(draft))


def aim_at(state: State, known: Knowledge, area: Area) -> Aim:
    cells = covered_cells(known.known_map.layout, area)
    caught = tokens_under(state, known.known_map.layout, known.tokens.values(), area, cells)
    tokens = sorted(
        (token_view(token, known.controls(token)) for token in caught), key=lambda view: (view.cell, view.id)
    )
    return Aim(TemplateView("aim", area.shape, area.origin, area.radius, area.angle, cells, mine=False), tuple(tokens))


def measure(state: State, seat: Seat, start: Cell, end: Cell) -> Measurement:
    """A cell on which the seat sees a token stands for that token."""
    known = knowledge_of(state, seat)
    viewer, target = _token_on(known, start), _token_on(known, end)
    layout, house = known.known_map.layout, house_of(state)
    one = viewer.square if viewer else layout.on_ground(check_on_board(known.scene, start))
    other = target.square if target else layout.on_ground(check_on_board(known.scene, end))
    ducking = bool(target and {Status.PRONE, Status.CROUCHED}.intersection(target.statuses))
    found = cover(layout, one, other, from_centre=state.settings.look_from_centre, ducking=ducking)
    on_foot = layout.climbed_by(Climber(house.stair_height, house.climb_cost)) if layout.heights else layout
    path = find_path(on_foot, Stride(start), [end], within=limits.MOVE_COST)
    cost = path[-1].cost if path else None
    gap = distance(one, other)
    inches = 0 if house.counts_inches and one == other else house.inches(gap)
    return Measurement(one, other, gap, CoverView.of(found, house), cost, inches)


def _token_on(known: Knowledge, cell: Cell) -> Token | None:
    here = (token for token in known.tokens.values() if cell in token.square.cells)
    return min(here, key=lambda token: (token.size, token.id), default=None)
