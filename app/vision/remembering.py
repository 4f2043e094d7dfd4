"""Remembering and forgetting ground."""

from collections.abc import Iterable, Mapping
from functools import cache, partial

from app.engine.draft import Draft
from app.engine.entities import OnBoard
from app.engine.seats import Seat
from app.engine.settings import Settings
from app.engine.state import Edit, State
from app.game.board.entities import Region, Scene, Token
from app.grid import masks
from app.grid.cells import Cells
from app.grid.heights import without_cells
from app.grid.marks import KnownMarks
from app.grid.props import parts_outside
from app.vision.explored import explored_map_of, memory_edits
from app.vision.geometry import SceneGeometry, geometry_of
from app.vision.knowledge import viewpoints_admitted_to
from app.vision.patches import ExploredMap, Patch, Patches
from app.vision.seen_ground import SeenGround
from app.vision.viewpoints import Viewpoint, visibilities_of


def remember(state: State, scene: Scene, seen_grounds: Mapping[Viewpoint, SeenGround]) -> list[Edit]:
    updates = {
        viewpoint: seen_ground.updates_for(explored_map_of(state, scene, viewpoint))
        for viewpoint, seen_ground in seen_grounds.items()
    }
    return memory_edits(state, scene, updates)


def remember_visible(state: State, scene: Scene, viewpoints: Iterable[Viewpoint]) -> list[Edit]:
    """Each viewpoint remembers what it sees now."""
    visibilities = visibilities_of(state, scene, viewpoints)
    return remember(state, scene, {viewpoint: one.by_sight for viewpoint, one in visibilities.items()})


def remember_region(state: State, region: Region, *viewpoints: Viewpoint) -> list[Edit]:
    scene = state.get(Scene, region.scene)
    geometry = geometry_of(state, scene)
    others = (other for other in state.by_id(Region, scene.id).values() if not (other.revealed or other.on_sight))
    overlapping = [other for other in others if not other.cells.isdisjoint(region.cells)]

    @cache
    def outside(*still_hidden: Cells) -> SeenGround:
        cells = region.cells.difference(*still_hidden)
        return SeenGround(geometry, masks.intersection(masks.from_cells(cells), geometry.floor))

    shown = {
        one: outside(*(other.cells for other in overlapping if other.is_hidden_from(one.seat))) for one in viewpoints
    }
    return remember(state, scene, shown)


def forget(state: State, scene: Scene, viewpoint: Viewpoint, cells: Cells) -> list[Edit]:
    return forget_each(state, scene, {viewpoint: cells})


def forget_each(state: State, scene: Scene, lost: Mapping[Viewpoint, Cells]) -> list[Edit]:
    left = cache(partial(_left_without, geometry_of(state, scene)))
    return memory_edits(state, scene, {one: left(explored_map_of(state, scene, one), lost[one]) for one in lost})


def _left_without(geometry: SceneGeometry, explored_map: ExploredMap, cells: Cells) -> Patches:
    """The chunks that change. Walls along the edge stay, if they were also seen from outside."""
    ground = {chunk: patch.seen for chunk, patch in explored_map.patches.items()}
    lost = masks.intersection(masks.from_cells(cells), ground)
    if not lost:
        return {}
    kept, surveyor, left = masks.difference(ground, lost), geometry.surveyor, {}
    for (x, y), patch in explored_map.patches.items():
        around = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        if not lost.keys().isdisjoint(around):
            near = surveyor.beside(lost, patch.marks)
            marks = patch.marks - near
            if not kept.keys().isdisjoint(around):
                marks |= surveyor.beside(kept, near)
            seen, heights = kept.get((x, y), masks.NOTHING), without_cells(patch.heights, cells)
            props = parts_outside(patch.props, lost.get((x, y), masks.NOTHING))
            left[x, y] = Patch(seen, KnownMarks(marks), patch.difficult - cells, heights, props)
    return left


def _reaches_every_scene(edit: Edit) -> bool:
    """Players follow tokens, so one that comes, goes or changes hands may open another scene to them."""
    if isinstance(edit.subject, Token):
        before, after = (
            (token.scene, token.owner, token.side, token.hidden) if isinstance(token, Token) else None for token in edit
        )
        return before != after
    return isinstance(edit.subject, Scene | Seat | Settings)


def remember_sights(draft: Draft) -> None:
    """Lets everyone remember what they now see, wherever something changed."""
    edits = draft.edits_since_sight
    changed = {entity.scene for edit in edits for entity in edit if isinstance(entity, OnBoard)}
    is_everywhere = any(map(_reaches_every_scene, edits))
    for scene in draft.state.by_id(Scene).values():
        if is_everywhere or scene.id in changed:
            draft.apply(remember_visible(draft.state, scene, viewpoints_admitted_to(draft.state, scene)))
    edits.clear()
