"""Remembering and forgetting ground."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from app.grid import masks
from app.grid.cells import Cells
from app.grid.masks import Chunk
from app.table.entities import Memory, Region, Scene, memory_shelf
from app.table.glimpse import Glimpse
from app.table.minds import Mind, outlook_of
from app.table.packing import Patch
from app.table.stage import stage_of
from app.table.state import Edit, State

_BLANK = Patch()


def remembered(state: State, scene: Scene, mind: Mind) -> dict[Chunk, Patch]:
    return {memory.chunk: memory.patch for memory in state.shelf(Memory, memory_shelf(mind.id, scene.id)).values()}


def _store(state: State, scene: Scene, mind: Mind, chunk: Chunk, patch: Patch) -> Edit:
    shelf = memory_shelf(mind.id, scene.id)
    memory = Memory(id=f"{shelf}_{chunk[0]}_{chunk[1]}", scene=scene.id, mind=mind.id, chunk=chunk, patch=patch)
    return Edit(state.shelf(Memory, shelf).get(memory.id), None if patch == _BLANK else memory)


def _take_in(state: State, scene: Scene, mind: Mind, glimpse: Glimpse) -> Iterator[Edit]:
    patches = remembered(state, scene, mind)
    for chunk in glimpse.patches:
        before = patches.get(chunk, _BLANK)
        if (after := glimpse.laid_over(chunk, before)) != before:
            yield _store(state, scene, mind, chunk, after)


def look_around(state: State, scene: Scene, minds: Iterable[Mind]) -> list[Edit]:
    """Each mind remembers what it sees now."""

    def news(mind: Mind) -> list[Edit]:
        glimpse, memories = (
            outlook_of(state, scene, mind).by_sight,
            state.shelf(Memory, memory_shelf(mind.id, scene.id)),
        )
        return state.memo.get(
            (Glimpse, scene.id, mind), (glimpse, memories), lambda: list(_take_in(state, scene, mind, glimpse))
        )

    return [edit for mind in minds for edit in news(mind)]


def recall(state: State, scene: Scene, passed: Mapping[Mind, Sequence[Glimpse]]) -> list[Edit]:
    """Each mind remembers all that it saw on a walk. No wall moved, so that is one wide glimpse."""

    @cache
    def together(*glimpses: Glimpse) -> Glimpse:
        return Glimpse(stage_of(state, scene), masks.union(glimpse.ground for glimpse in dict.fromkeys(glimpses)))

    varied = ((mind, glimpses) for mind, glimpses in passed.items() if len(set(glimpses)) > 1)
    return [edit for mind, glimpses in varied for edit in _take_in(state, scene, mind, together(*glimpses))]


def be_shown(state: State, region: Region, mind: Mind) -> list[Edit]:
    scene = state.get(Scene, region.scene)
    stage = stage_of(state, scene)
    still_hidden = (
        other.cells
        for other in state.shelf(Region, scene.id).values()
        if other.is_hidden_from(mind.seat) and not other.on_sight
    )
    ground = masks.intersection(masks.from_cells(region.cells.difference(*still_hidden)), stage.floor)
    return list(_take_in(state, scene, mind, Glimpse(stage, ground)))


def forget(state: State, scene: Scene, mind: Mind, cells: Cells) -> list[Edit]:
    """Walls along the edge stay, if they were also seen from outside."""
    patches = remembered(state, scene, mind)
    ground = {chunk: patch.seen for chunk, patch in patches.items()}
    lost = masks.intersection(ground, masks.from_cells(cells))
    if not lost:
        return []
    kept, surveyor = masks.difference(ground, lost), stage_of(state, scene).surveyor
    edits = []
    for (x, y), patch in patches.items():
        if any((x + dx, y + dy) in lost for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            near = surveyor.beside(lost, patch.marks)
            marks = patch.marks - near | surveyor.beside(kept, near)
            after = Patch(kept.get((x, y), masks.NOTHING), marks, patch.difficult - cells)
            edits.append(_store(state, scene, mind, (x, y), after))
    return edits


def inherit(state: State, heir: Mind) -> list[Edit]:
    """A player who joins a side gets its map."""
    return [
        Edit(None, replace(memory, id=heir.id + memory.id.removeprefix(memory.mind), mind=heir.id))
        for memory in state.every(Memory)
        if memory.mind == Mind(heir.side).id
    ]
