"""The cells that a typed move goes through, worked out on what the seat knows."""

from collections.abc import Callable, Sequence
from math import dist, hypot

from app.game.board.checks import check_on_board
from app.game.board.doors import no_way
from app.game.board.entities import Token
from app.game.board.occupancy import cells_of
from app.game.characters.entities import house_of, sheet_of
from app.game.combat import moving
from app.game.combat.entities import turn_of
from app.game.combat.height.climbers import without_cliffs
from app.game.combat.sightlines import are_adjacent
from app.game.combat.walks import barred_to, ground_for, may_stop_on
from app.grid import masks
from app.grid.cells import Cell, Square, distance, rectangle
from app.grid.paths import reach
from app.rules.movement import Going
from app.rules.words import Refusal
from app.turn_text.clauses import Clause, ReadingProblem
from app.turn_text.courses import Course, Relation, Shift
from app.turn_text.rehearsal import Rehearsal

_ROUGHLY = 0.5
"""The cosine of the widest angle at which a cell is still on the side that was asked for."""


def stops_of(rehearsal: Rehearsal, clause: Clause) -> list[Cell]:
    token, known, course = rehearsal.actor, rehearsal.knowledge, clause.course
    cells = [*clause.via, *clause.cells]
    if course.shift and not clause.cells:
        cells.append(_shifted(rehearsal, token.cell, course.shift))
    stops = [check_on_board(known.scene, cell, token.size).cell for cell in cells]
    # In “2 north, towards the Orc” the Orc is only a landmark.
    if clause.target and not (course.shift and course.relation is Relation.TOWARDS):
        stops.append(_near(rehearsal, known.tokens[clause.target.id], stops, course))
    elif not (clause.cells or course.shift):
        stops.append(_away(rehearsal, course))
    # “From C3 to C4” begins with the actor's own cell.
    return stops[1:] if stops[0] == token.cell and stops[1:] else stops


def _shifted(rehearsal: Rehearsal, start: Cell, shift: Shift) -> Cell:
    if not rehearsal.knowledge.scene.holds(Square(cell := start.shifted(*shift), rehearsal.actor.size)):
        raise Refusal(ReadingProblem.OFF_THE_EDGE)
    return cell


def _cells_left(rehearsal: Rehearsal) -> int:
    state = rehearsal.state
    if turn := turn_of(state, rehearsal.who):
        return moving.cells_left(state, turn)
    return Going().cells_left(sheet_of(state, rehearsal.who), house_of(state))


def _is_vacant(rehearsal: Rehearsal) -> Callable[[Cell], bool]:
    token, known = rehearsal.actor, rehearsal.knowledge
    ground = ground_for(rehearsal.state, token, known.known_map.layout)
    return may_stop_on(rehearsal.state, token, ground, cells_of(known.tokens.values(), token))


def _near(rehearsal: Rehearsal, other: Token, via: list[Cell], course: Course) -> Cell:
    """Beside someone, on the side that was asked for, or else part of the way to them."""
    token, known = rehearsal.actor, rehearsal.knowledge
    taken, side = cells_of(known.tokens.values(), token), _side(rehearsal, other, course)
    if course.side and course.numbers:
        (x, y), far = course.side, sum(course.numbers)
        return _shifted(rehearsal, other.cell, (x * far, y * far))
    ring = rectangle(other.cell.shifted(-token.size, -token.size), other.cell.shifted(other.size, other.size))
    free = (
        square
        for square in (token.square_on(known.known_map.layout.heights, cell) for cell in ring)
        if known.scene.holds(square) and taken.isdisjoint(square.cells)
        if are_adjacent(known.known_map.layout, square, other.square)
    )
    ways = [path for one in free if (path := moving.known_path(rehearsal.state, known, token, [*via, one.cell]))]
    if not ways:
        raise no_way(known, token, [*via, other.cell])

    def fit(cell: Cell) -> float:
        return _cosine(_offset(other.square, Square(cell, token.size)), side) if side else 1

    way = min(ways, key=lambda way: (-fit(way[-1].cell), way[-1].cost, way[-1].diagonals, way[-1].cell))
    if fit(way[-1].cell) < _ROUGHLY:
        raise Refusal(ReadingProblem.NO_ROOM)
    is_towards = course.relation is Relation.TOWARDS
    if (course.numbers and not course.shift) or (is_towards and course.cells):
        way = way[: (course.cells or 0) + 1]
    elif is_towards and (left := _cells_left(rehearsal)) and not rehearsal.run_totals:
        way = [stride for stride in way if stride.cost <= left]
    is_vacant = _is_vacant(rehearsal)
    return next((stride.cell for stride in reversed(way) if is_vacant(stride.cell)), token.cell)


def _side(rehearsal: Rehearsal, other: Token, course: Course) -> tuple[int, int] | None:
    """Behind an ally is away from the enemy who is nearest to them. Behind anyone else is their far side."""
    if course.relation is not Relation.BEHIND:
        return course.side
    foes = rehearsal.foes if other.side is rehearsal.actor.side else []
    front = min(foes, key=lambda foe: (distance(foe.square, other.square), foe.cell), default=rehearsal.actor)
    return _offset(front.square, other.square)


def _offset(start: Square, end: Square) -> tuple[int, int]:
    return end.centre.x - start.centre.x, end.centre.y - start.centre.y


def _cosine(one: Sequence[int], other: Sequence[int]) -> float:
    return round((one[0] * other[0] + one[1] * other[1]) / (hypot(*one) * hypot(*other) or 1), 6)


def _away(rehearsal: Rehearsal, course: Course) -> Cell:
    """The farthest seen cell that the Pace allows, over no cliff and, if there is a choice, beside no enemy."""
    state, token, known, foes = rehearsal.state, rehearsal.actor, rehearsal.knowledge, rehearsal.foes
    threats = [known.tokens[one.id] for one in course.leaves] or foes
    if not threats:
        raise Refusal(ReadingProblem.NO_FOE)

    def gap(cell: Cell, others: Sequence[Token]) -> int:
        return min((distance(Square(cell, token.size), Square(one.cell, one.size)) for one in others), default=1)

    # With no Pace left the move is still planned, so that the referee says why it can't be made.
    budget = max(_cells_left(rehearsal), course.cells or 1)
    ground = ground_for(state, token, known.known_map.layout)
    ground = without_cliffs(ground) if ground.heights else ground
    barred, is_vacant = barred_to(state, token, known.tokens.values()), _is_vacant(rehearsal)
    costs = reach(ground, moving.starting_stride(state, token), budget, size=token.size, barred=barred)

    def clearance(cell: Cell) -> tuple[int, float]:
        """Counted in cells, one step may gain nothing on an enemy who stands diagonally."""
        centre = Square(cell, token.size).centre
        return gap(cell, threats), min(dist(centre, one.square.centre) for one in threats)

    now = clearance(token.cell)
    cells = [
        cell
        for cell in costs
        if course.cells is None or distance(Square(cell), Square(token.cell)) < course.cells
        if known.known_map.whole or masks.has_point(known.known_map.ground, cell.centre)
        if is_vacant(cell) and clearance(cell) > now
    ]
    if not cells:
        raise Refusal(ReadingProblem.NO_ROOM)

    nearest = min(threats, key=lambda one: (gap(token.cell, [one]), one.cell))

    def safest_first(cell: Cell) -> tuple[object, ...]:
        straightness = _cosine(_offset(token.square, Square(cell, token.size)), _offset(nearest.square, token.square))
        return not gap(cell, foes), -gap(cell, threats), costs[cell], -straightness, -gap(cell, foes), cell

    return min(cells, key=safest_first)
