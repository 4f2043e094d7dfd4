"""Who may see the things that lie on top of the map: templates, drawings and pins."""

from itertools import groupby

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.board.entities import Darkness, Drawing, Pin, Template
from app.grid import masks
from app.grid.cells import Point
from app.vision.knowledge import Knowledge
from app.vision.party_scenes import is_kept_out
from app.vision.viewpoints import viewpoints_of, visibility_of
from app.vision.visibility import visibility_under

Strokes = tuple[tuple[Point, ...], ...]


def is_ally(state: State, seat: Seat, author_id: str) -> bool:
    """Spectators count as allies only while all players are on one side."""
    author = state.find(Seat, author_id)
    return bool(
        author
        and author.role is Role.PLAYER
        and all(viewpoint.side is author.side for viewpoint in viewpoints_of(state, seat))
    )


def _is_another_partys(state: State, known: Knowledge, author_id: str) -> bool:
    """On an expedition's battle map, which parties use in turn."""
    author = state.find(Seat, author_id)
    are_players = author is not None and author.role is known.seat.role is Role.PLAYER
    return known.is_kept_out or (are_players and is_kept_out(state, known.scene.id, author_id))


def templates_seen(state: State, known: Knowledge) -> list[Template]:
    def is_seen(template: Template) -> bool:
        if known.is_gm or known.seat.sees_all or template.author == known.seat.id:
            return True
        if template.private or _is_another_partys(state, known, template.author):
            return False
        if template.area.shape.is_aimed and (user := template.area.user):
            # Its tip marks its user, and a sliver of a cell can be in view while a token on it is not.
            visibilities = (
                visibility_of(state, known.scene, viewpoint) for viewpoint in viewpoints_of(state, known.seat)
            )
            return all(visibility.seen_among([user]) for visibility in visibilities)
        ground = known.known_map.ground if is_ally(state, known.seat, template.author) else known.known_map.in_view
        return masks.has_cell(ground, template.source)

    return list(filter(is_seen, state.by_id(Template, known.scene.id).values()))


def darkness_seen(state: State, known: Knowledge) -> list[Darkness]:
    """That of which the seat would see some part, were it not dark there."""
    areas = list(state.by_id(Darkness, known.scene.id).values())
    if not areas or known.is_gm or known.seat.sees_all:
        return areas
    sights = (visibility_of(state, known.scene, viewpoint) for viewpoint in viewpoints_of(state, known.seat))
    views = [visibility_under(one.geometry, one.conditions._replace(blackness=frozenset())).in_view for one in sights]
    return [area for area in areas if all(any(masks.has_cell(view, cell) for cell in area.cells) for view in views)]


def strokes_seen(state: State, known: Knowledge, drawing: Drawing) -> Strokes:
    """An ally's drawing shows whole, and the GM's as far as it lies on known ground."""
    if known.is_gm or drawing.author == known.seat.id:
        return (drawing.points,)
    if drawing.private or _is_another_partys(state, known, drawing.author):
        return ()
    if is_ally(state, known.seat, drawing.author):
        return (drawing.points,)
    author = state.find(Seat, drawing.author)
    if author is None or author.role is not Role.GM:
        return ()
    runs = groupby(drawing.points, lambda point: masks.has_point(known.known_map.ground, point))
    return tuple(tuple(points) for is_known, points in runs if is_known)


def pins_seen(state: State, known: Knowledge) -> list[Pin]:
    pins = state.by_id(Pin, known.scene.id).values()
    return [pin for pin in pins if known.is_gm or (pin.public and masks.has_point(known.known_map.ground, pin.point))]
