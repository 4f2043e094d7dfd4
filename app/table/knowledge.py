"""What one seat knows of the scene that it is looking at. Previews and views start from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial, reduce

from app.grid import masks
from app.grid.layout import Layout
from app.grid.lazy import cached_property
from app.grid.marks import Marks
from app.grid.masks import Chunk, Mask
from app.grid.walls import Barrier, merged_barriers
from app.table.atlases import atlas_of
from app.table.caches import Memo
from app.table.entities import Focus, Lighting, Role, Scene, Seat, Side, Token
from app.table.fights import Hiding
from app.table.minds import Mind, all_minds, lamps_in, minds_of, outlook_of, playing_tokens
from app.table.packing import Patch
from app.table.preparing import is_being_prepared
from app.table.stage import stage_of
from app.table.state import State


@lru_cache(2048)
def known_walls(marks: Marks) -> tuple[Barrier, ...]:
    return tuple(merged_barriers(marks))


@dataclass(frozen=True, eq=False)
class Chart:
    """The map as someone knows it."""

    columns: int
    rows: int
    patches: Mapping[Chunk, Patch]
    in_view: Mask
    gloom: Mask
    whole: Layout | None = None
    """The truth, which only the GM has."""
    is_shaded: bool = True
    """Not for what rivals know in common, where the shadows would point one of them to the other."""
    memo: Memo = field(default_factory=Memo)

    @cached_property
    def ground(self) -> Mask:
        return {chunk: patch.seen for chunk, patch in self.patches.items() if patch.seen != masks.NOTHING}

    @cached_property
    def layout(self) -> Layout:
        """Ground that isn't known counts as open."""
        if self.whole:
            return self.whole
        patches = self.patches.values()
        walls = [known_walls(patch.marks) for patch in patches]
        difficult = frozenset().union(*(patch.difficult for patch in patches))
        return Layout.pieced(self.columns, self.rows, walls, difficult, partial(masks.has_point, self.ground))


@dataclass(frozen=True)
class Knowledge:
    seat: Seat
    scene: Scene
    chart: Chart
    tokens: Mapping[str, Token]

    @property
    def is_gm(self) -> bool:
        return self.seat.role is Role.GM

    def controls(self, token: Token) -> bool:
        return self.is_gm or token.owner == self.seat.id


def knowledge_of(state: State, seat: Seat, scene: Scene | None = None) -> Knowledge:
    scene = scene or scene_of(state, seat)
    if seat.role is Role.GM or seat.sees_all:
        return Knowledge(seat, scene, _whole_chart(state, scene), tokens_seen(state, seat, scene))
    charts = [_chart(state, scene, mind) for mind in minds_of(state, seat)]
    return Knowledge(seat, scene, reduce(_in_common, charts), tokens_seen(state, seat, scene))


def tokens_seen(state: State, seat: Seat, scene: Scene) -> Mapping[str, Token]:
    tokens = state.shelf(Token, scene.id)
    if seat.role is Role.GM:
        return tokens
    if seat.sees_all:
        return {key: token if token.name_known else replace(token, name_known=True) for key, token in tokens.items()}
    first, *others = (outlook_of(state, scene, mind).tokens_among(tokens) for mind in minds_of(state, seat))
    seen = {key: token for key, token in first.items() if all(key in other for other in others)} if others else first
    if hiding := state.shelf(Hiding, scene.id):
        sides = {mind.side for mind in minds_of(state, seat)}
        seen = {key: token for key, token in seen.items() if key not in hiding or sides == {token.side}}
    own = {token.id: token for token in playing_tokens(state, scene) if token.owner == seat.id and token.id not in seen}
    return seen | own if own else seen


def witnesses_of(state: State, token: Token) -> tuple[str, ...]:
    """The players and spectators who see the token now."""
    return tuple(
        sorted(
            seat.id
            for seat in state.seats(Role.PLAYER, Role.SPECTATOR)
            if (scene := scene_of(state, seat)).id == token.scene and token.id in tokens_seen(state, seat, scene)
        )
    )


def scenes_open_to(state: State, seat: Seat) -> list[Scene]:
    """A player follows their own tokens; a spectator, or a player with none, follows the side."""
    scenes = state.shelf(Scene)
    if seat.role is Role.GM or len(scenes) == 1:
        return sorted(scenes.values(), key=lambda scene: (scene.name, scene.id))
    playing = [token for scene in _opened_scenes(state) for token in playing_tokens(state, scene)]
    if own := {token.scene for token in playing if token.owner == seat.id}:
        return sorted((scenes[key] for key in own), key=lambda scene: (scene.name, scene.id))
    sides = [mind.side for mind in minds_of(state, seat)]
    peopled = set(scenes).intersection(*(_scenes_peopled_by(state, side) for side in sides))
    in_play = state.settings.scene
    return [scenes[in_play if in_play in peopled else min(peopled, default=in_play)]]


def _opened_scenes(state: State) -> list[Scene]:
    return [scene for scene in state.shelf(Scene).values() if not is_being_prepared(state, scene.id)]


def _scenes_peopled_by(state: State, side: Side) -> set[str]:
    # Unowned allies may be waiting in a scene where no player is.
    return {
        scene.id
        for scene in _opened_scenes(state)
        if any(token.owner and token.side is side and not token.hidden for token in playing_tokens(state, scene))
    }


def minds_admitted_to(state: State, scene: Scene) -> list[Mind]:
    """A side's mind is admitted wherever its players or the spectators are."""

    def is_admitted(mind: Mind) -> bool:
        if mind.seat:
            return scene in scenes_open_to(state, state.get(Seat, mind.seat))
        return scene.id in _scenes_peopled_by(state, mind.side) or any(
            scene in scenes_open_to(state, seat) for seat in state.seats(Role.SPECTATOR)
        )

    return list(filter(is_admitted, all_minds(state)))


def scene_of(state: State, seat: Seat) -> Scene:
    options = {scene.id: scene for scene in scenes_open_to(state, seat)}
    focus = state.find(Focus, seat.id)
    return (
        options.get(focus.scene if focus else "") or options.get(state.settings.scene) or next(iter(options.values()))
    )


def _chart(state: State, scene: Scene, mind: Mind) -> Chart:
    outlook, atlas = outlook_of(state, scene, mind), atlas_of(state, scene, mind)

    def draw() -> Chart:
        uncovered = outlook.uncovered.news_for(atlas) if outlook.vantage.covered is not None else {}
        patches = {**atlas.patches, **uncovered} if uncovered else atlas.patches
        return Chart(scene.columns, scene.rows, patches, outlook.in_view, outlook.gloom)

    # Allies with one outlook and one atlas share a chart, and all that is drawn from it.
    return outlook.charts.get(atlas, draw)


@lru_cache(8)
def _in_common(one: Chart, other: Chart) -> Chart:
    patches = {
        chunk: Patch(masks.both(mine.seen, theirs.seen), mine.marks & theirs.marks, mine.difficult & theirs.difficult)
        for chunk, mine in one.patches.items()
        if (theirs := other.patches.get(chunk))
    }
    in_view = masks.intersection(one.in_view, other.in_view)
    return Chart(one.columns, one.rows, patches, in_view, {}, is_shaded=False)


def _whole_chart(state: State, scene: Scene) -> Chart:
    stage, lamps = stage_of(state, scene), lamps_in(state, scene, None)

    def draw() -> Chart:
        patches = {
            chunk: Patch(bits, difficult=stage.difficult_by_chunk.get(chunk, frozenset()))
            for chunk, bits in stage.floor.items()
        }
        lit = masks.union(stage.lit_by(*lamp, frozenset()) for lamp in lamps)
        gloom = {} if scene.lighting is Lighting.BRIGHT else masks.difference(stage.floor, lit)
        return Chart(scene.columns, scene.rows, patches, stage.floor, gloom, stage.layout)

    return stage.overviews.get((Chart, lamps), draw)
