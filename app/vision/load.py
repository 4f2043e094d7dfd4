"""Limits on what makes sight slow to work out. A scene that is already past one may still be lightened."""

from collections.abc import Callable, Iterable

import numpy as np

from app.engine import limits
from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.seats import Seat
from app.engine.state import Edit, State
from app.game.board.entities import Light, Lighting, Scene, Token, Wall
from app.grid.cells import UNIT
from app.grid.lines import Ints, as_array
from app.grid.masks import CHUNK_CELLS, CHUNK_UNITS
from app.grid.walls import Segment
from app.rules.words import Refusal
from app.vision.geometry import geometry_of
from app.vision.viewpoints import playing_sides, playing_tokens


def check_crowding(segments: Iterable[Segment]) -> None:
    if _fullest_chunk(as_array(segments, 4)) > limits.BLOCK_WALLS:
        raise Refusal(Reason.CROWDED_WALLS, limit=limits.BLOCK_WALLS)


def _fullest_chunk(segments: Ints) -> float:
    """In the fullest chunk: the number of walls, or their length in cells if that is more."""
    if not len(segments):
        return 0
    _, chunks = np.unique((segments[:, :2] + segments[:, 2:]) // (2 * CHUNK_UNITS) @ (1, 1 << 20), return_inverse=True)
    lengths = np.minimum(np.hypot(*(segments[:, 2:] - segments[:, :2]).T) / UNIT, CHUNK_CELLS)
    return float(max(np.bincount(chunks).max(), np.bincount(chunks, lengths).max()))


def _crowding(state: State, scene: Scene) -> float:
    return _fullest_chunk(geometry_of(state, scene).layout.walls.segments)


def _doors(state: State, scene: Scene) -> float:
    return sum(bool(wall.barrier.id) for wall in state.by_id(Wall, scene.id).values())


def _looking_cells(state: State, scene: Scene) -> float:
    sides = playing_sides(state)
    tokens = playing_tokens(state, scene)
    return sum(token.size**2 for token in tokens if token.owner or (token.side in sides and not token.hidden))


def _light(state: State, scene: Scene) -> float:
    if scene.lighting is Lighting.BRIGHT:
        return 0
    placed = sum(light.reach for light in state.by_id(Light, scene.id).values())
    return placed + sum(token.light for token in playing_tokens(state, scene))


_LIMITS: tuple[tuple[tuple[type, ...], Callable[[State, Scene], float], int, Reason], ...] = (
    ((Wall,), _crowding, limits.BLOCK_WALLS, Reason.CROWDED_WALLS),
    ((Wall,), _doors, limits.DOORS, Reason.DOORS_PAST_LIMIT),
    ((Token, Seat), _looking_cells, limits.LOOKING_CELLS, Reason.TOO_MANY_EYES),
    ((Token, Light, Scene), _light, limits.LIGHT_CELLS, Reason.TOO_MUCH_LIGHT),
)


def _may_add_load(edit: Edit) -> bool:
    before, after = edit
    if isinstance(before, Token) and isinstance(after, Token):
        return (before.scene, before.owner, before.look) != (after.scene, after.owner, after.look)
    return after is not None


def check_load(before: State, draft: Draft) -> None:
    """Before any sight is worked out. Players can add little, and a refusal might tell them of what they can't see."""
    if not draft.is_gm:
        return
    added = [edit.subject for edit in draft.edits if _may_add_load(edit)]
    for kinds, measure, limit, reason in _LIMITS:
        touched = {getattr(entity, "scene", None) for entity in added if isinstance(entity, kinds)}
        for scene in draft.state.by_id(Scene).values() if touched else ():
            if touched.isdisjoint((scene.id, None)) or (load := measure(draft.state, scene)) <= limit:
                continue
            if (earlier := before.find(Scene, scene.id)) is None or load > measure(before, earlier):
                raise Refusal(reason, limit=limit)
