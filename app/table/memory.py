"""Remembering and forgetting ground."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from app.grid import masks
from app.grid.cells import Cells
from app.table.atlases import atlas_of, rewritten
from app.table.entities import Region, Scene
from app.table.glimpse import Glimpse
from app.table.minds import Mind, outlook_of
from app.table.packing import Patch
from app.table.stage import stage_of
from app.table.state import Edit, State


def _take_in(state: State, scene: Scene, glimpses: Mapping[Mind, Glimpse]) -> list[Edit]:
    news = {mind: glimpse.news_for(atlas_of(state, scene, mind)) for mind, glimpse in glimpses.items()}
    return rewritten(state, scene, news)


def look_around(state: State, scene: Scene, minds: Iterable[Mind]) -> list[Edit]:
    """Each mind remembers what it sees now."""
    return _take_in(state, scene, {mind: outlook_of(state, scene, mind).by_sight for mind in minds})


def recall(state: State, scene: Scene, passed: Mapping[Mind, Sequence[Glimpse]]) -> list[Edit]:
    """Each mind remembers all that it saw on a walk. No wall moved, so that is one wide glimpse."""

    @cache
    def together(*glimpses: Glimpse) -> Glimpse:
        return Glimpse(stage_of(state, scene), masks.union(glimpse.ground for glimpse in dict.fromkeys(glimpses)))

    varied = {mind: together(*glimpses) for mind, glimpses in passed.items() if len(set(glimpses)) > 1}
    return _take_in(state, scene, varied)


def be_shown(state: State, region: Region, mind: Mind) -> list[Edit]:
    scene = state.get(Scene, region.scene)
    stage = stage_of(state, scene)
    still_hidden = (
        other.cells
        for other in state.shelf(Region, scene.id).values()
        if other.is_hidden_from(mind.seat) and not other.on_sight
    )
    ground = masks.intersection(masks.from_cells(region.cells.difference(*still_hidden)), stage.floor)
    return _take_in(state, scene, {mind: Glimpse(stage, ground)})


def forget(state: State, scene: Scene, mind: Mind, cells: Cells) -> list[Edit]:
    """Walls along the edge stay, if they were also seen from outside."""
    patches = atlas_of(state, scene, mind).patches
    ground = {chunk: patch.seen for chunk, patch in patches.items()}
    lost = masks.intersection(ground, masks.from_cells(cells))
    if not lost:
        return []
    kept, surveyor = masks.difference(ground, lost), stage_of(state, scene).surveyor
    left = {}
    for (x, y), patch in patches.items():
        if any((x + dx, y + dy) in lost for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            near = surveyor.beside(lost, patch.marks)
            marks = patch.marks - near | surveyor.beside(kept, near)
            left[x, y] = Patch(kept.get((x, y), masks.NOTHING), marks, patch.difficult - cells)
    return rewritten(state, scene, {mind: left})
