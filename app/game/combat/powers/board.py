"""What powers do to the board, on what is true. Whatever stops one, its caster gets the same answer."""

from dataclasses import replace
from itertools import pairwise
from math import hypot

from app.engine.draft import Draft
from app.game.board.blueprint import check_walls
from app.game.board.entities import Darkness, Light, Region, Scene, Token, Wall
from app.game.board.occupancy import cells_of
from app.game.characters.logs import tell
from app.game.combat.powers.messages import PowerMessage
from app.game.combat.sightlines import true_layout
from app.game.combat.walks import pushed_off, walkable
from app.grid.areas import Area, covered_cells, source_of
from app.grid.cells import UNIT, Cell, Point, Square
from app.grid.walls import Segment
from app.rules.words import Refusal


def barrier_sections(scene: Scene, middle: Point, length: int, *, upright: bool) -> tuple[Segment, ...]:
    """One for each cell's edge, along the grid line nearest to the point, as far as the board goes."""
    across, along = middle if upright else reversed(middle)
    line, first = round(across / UNIT) * UNIT, round(along / UNIT - length / 2)
    last = scene.rows if upright else scene.columns
    stops = [place * UNIT for place in range(max(0, first), min(last, first + length) + 1)]
    return tuple(
        Segment(line, start, line, end) if upright else Segment(start, line, end, line)
        for start, end in pairwise(stops)
    )


def raise_barrier(draft: Draft, scene: str, sections: tuple[Segment, ...]) -> tuple[str, ...]:
    """Gives the walls' ids, or none if the scene can hold no more. Walls that were there stay as they are."""
    try:
        check_walls([*sections, *(wall.segment for wall in draft.state.by_id(Wall, scene).values())])
    except Refusal:
        return ()
    walls = [Wall(id=draft.new_id(), scene=scene, segment=section) for section in sections]
    draft.put(*walls)
    return tuple(wall.id for wall in walls)


def make_light(draft: Draft, caster: Token, area: Area) -> str:
    point = source_of(true_layout(draft.state, caster), area)
    draft.put(light := Light(id=draft.new_id(), scene=caster.scene, point=point, radius=area.radius or 1))
    return light.id


def make_darkness(draft: Draft, caster: Token, area: Area, penalty: int) -> str:
    cells = covered_cells(true_layout(draft.state, caster), area)
    # Its shape is shown to others, and must not say where its caster stood.
    shape = area if area.shape.is_aimed else area._replace(user=None)
    draft.put(darkness := Darkness(id=draft.new_id(), scene=caster.scene, area=shape, cells=cells, penalty=penalty))
    return darkness.id


def teleport(draft: Draft, token: Token, cell: Cell) -> bool:
    """False if there is no room."""
    state, square = draft.state, Square(cell, token.size)
    layout, regions = true_layout(state, token), state.by_id(Region, token.scene).values()
    closed = (one.cells for one in regions if token.owner and not one.on_sight and one.is_hidden_from(token.owner))
    taken = cells_of(state.by_id(Token, token.scene).values(), token).union(*closed)
    is_floor = layout.holds(square) and all(layout.is_floor(part.centre) for part in square.cells)
    if not is_floor or not taken.isdisjoint(square.cells):
        return False
    tell(draft, PowerMessage.VANISHES, token.id)
    draft.put(token.moved_to(layout.heights, cell))
    return True


def hurl(draft: Draft, token: Token, away_from: Point, cells: int) -> None:
    """In a straight line, as far as walls and others allow."""
    right, down = token.square.centre.x - away_from.x, token.square.centre.y - away_from.y
    right, down = (right, down) if right or down else (1, 0)
    longer = max(abs(right), abs(down))
    steps = round(cells * longer / hypot(right, down))
    way = [
        token.cell.shifted(round(right * gone / longer), round(down * gone / longer)) for gone in range(1, steps + 1)
    ]
    scene = draft.state.get(Scene, token.scene)
    on_board = [cell for cell in way if scene.holds(Square(cell, token.size))]
    stopped = replace(token, cell=walkable(draft.state, token, on_board)[-1].cell)
    draft.put(pushed_off(draft.state, token, on_board) or stopped)
