"""Remembering and forgetting ground."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from app.engine.draft import Draft
from app.engine.entities import OnBoard
from app.engine.seats import Seat
from app.engine.settings import Settings
from app.engine.state import Edit, State
from app.game.board.entities import Region, Scene, Token
from app.grid import masks
from app.grid.cells import Cells
from app.vision.explored import atlas_of, rewritten
from app.vision.geometry import stage_of
from app.vision.knowledge import minds_admitted_to
from app.vision.patches import Patch
from app.vision.seen_ground import Glimpse
from app.vision.viewpoints import Mind, outlook_of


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
    for scene in draft.state.shelf(Scene).values():
        if is_everywhere or scene.id in changed:
            draft.apply(look_around(draft.state, scene, minds_admitted_to(draft.state, scene)))
    edits.clear()
