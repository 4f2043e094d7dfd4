"""What one seat knows of the scene that it is looking at. Previews and views start from here."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache, partial, reduce

from app.engine.draft import Draft
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat, Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import GroundItem, Lighting, Scene, Token, ViewedScene
from app.game.combat.entities import Hiding
from app.grid import masks
from app.grid.heights import Heights
from app.grid.layout import Layout
from app.grid.lazy import cached_property
from app.grid.marks import KnownMarks, Marks
from app.grid.masks import Chunk, Mask
from app.grid.walls import Barrier
from app.rules.words import Refusal
from app.vision.common_ground import patches_in_common
from app.vision.explored import explored_map_of
from app.vision.geometry import geometry_of
from app.vision.lighting import Glows
from app.vision.party_scenes import is_kept_out
from app.vision.patches import Patch
from app.vision.preparing import is_being_prepared
from app.vision.viewpoints import (
    Viewpoint,
    all_viewpoints,
    lamps_in,
    looked_through,
    playing_tokens,
    viewpoints_of,
    visibility_of,
)
from app.vision.visibility import Visibility

_Eyes = tuple[Seat, list[Viewpoint], set[Side], list[str]]


def known_walls(marks: Marks) -> tuple[Barrier, ...]:
    return KnownMarks.of(marks).joined


@dataclass(frozen=True, eq=False)
class KnownMap:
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
    glows: Glows = field(default_factory=dict)

    @cached_property
    def ground(self) -> Mask:
        return {chunk: patch.seen for chunk, patch in self.patches.items() if patch.seen != masks.NOTHING}

    @cached_property
    def layout(self) -> Layout:
        """Ground that isn't known counts as open."""
        if self.whole:
            return self.whole
        patches = self.patches.values()
        marks = [KnownMarks.of(patch.marks) for patch in patches]
        walls, segments = [one.joined for one in marks], [one.segments for one in marks]
        difficult = frozenset().union(*(patch.difficult for patch in patches))
        is_floor = partial(masks.has_point, self.ground)
        heights = Heights((patch.heights for patch in patches), is_floor)
        return Layout.pieced(self.columns, self.rows, walls, difficult, is_floor, segments).with_heights(heights)


@dataclass(frozen=True)
class Knowledge:
    seat: Seat
    scene: Scene
    known_map: KnownMap
    tokens: Mapping[str, Token]
    is_kept_out: bool = False
    """The scene is another party's, so not even its fight or its allies' drawings are known."""

    @property
    def is_gm(self) -> bool:
        return self.seat.role is Role.GM

    def controls(self, token: Token) -> bool:
        return self.is_gm or token.owner == self.seat.id


class TrialDraft(Draft):
    """For trying commands out. What the seat knows is held fixed, so that trying a move shows nothing new."""

    knowledge: Knowledge
    ground_items: list[GroundItem]


def knowledge_of(state: State, seat: Seat, scene: Scene | None = None) -> Knowledge:
    scene = scene or scene_of(state, seat)
    known_map, is_outside = _map_known_to(state, seat, scene)
    return Knowledge(seat, scene, known_map, tokens_seen(state, seat, scene), is_outside)


@cached(lambda seat, _scene: seat.id)
def _map_known_to(state: State, seat: Seat, scene: Scene) -> tuple[KnownMap, bool]:
    """With whether the seat is kept out of the scene."""
    if seat.role is Role.GM or seat.sees_all:
        return _whole_map(state, scene), False
    viewpoints = viewpoints_of(state, seat)
    if any(is_kept_out(state, scene.id, viewpoint.seat) for viewpoint in viewpoints):
        return _blank_map(scene.columns, scene.rows), True
    return reduce(_in_common, [_known_map(state, scene, viewpoint) for viewpoint in viewpoints]), False


def tokens_seen(state: State, seat: Seat, scene: Scene) -> Mapping[str, Token]:
    tokens = state.by_id(Token, scene.id)
    if seat.role is Role.GM:
        return tokens
    if seat.sees_all:
        return {key: token if token.name_known else replace(token, name_known=True) for key, token in tokens.items()}
    visibilities, sides, own_ids = _eyes_of(state, seat, scene)
    seen = visibilities[0].tokens_among(tokens)
    for visibility in visibilities[1:]:
        others = visibility.tokens_among(tokens)
        seen = {key: token for key, token in seen.items() if key in others}
    if hiding := state.by_id(Hiding, scene.id):
        seen = {key: token for key, token in seen.items() if key not in hiding or sides == {token.side}}
    own = {key: tokens[key] for key in own_ids if key not in seen}
    return seen | own if own else seen


def _eyes_of(state: State, seat: Seat, scene: Scene) -> tuple[list[Visibility], set[Side], list[str]]:
    """What each of the seat's viewpoints sees, their sides, and the ids of the seat's own tokens."""
    eyes = _everyones_eyes(state, scene).get(seat.id)
    _, viewpoints, sides, own = eyes if eyes and eyes[0] is seat else _found_eyes(state, seat, scene)
    return [visibility_of(state, scene, one) for one in viewpoints], sides, own


@cached(lambda scene: scene.id)
def _everyones_eyes(state: State, scene: Scene) -> dict[str, _Eyes]:
    """A move leaves these as they are, and they are checked once for all the seats."""
    return {seat.id: _found_eyes(state, seat, scene) for seat in state.seats(Role.PLAYER, Role.SPECTATOR)}


def _found_eyes(state: State, seat: Seat, scene: Scene) -> _Eyes:
    viewpoints = [looked_through(state, scene, one) for one in viewpoints_of(state, seat)]
    own = [token for token, owner in _owners(state, scene) if owner == seat.id]
    return seat, viewpoints, {one.side for one in viewpoints}, own


@cached(lambda scene: scene.id, keeps_equal=True)
def _owners(state: State, scene: Scene) -> list[tuple[str, str]]:
    return [(token.id, token.owner) for token in playing_tokens(state, scene) if token.owner]


@cached()
def sights_of(state: State, scene: str) -> dict[str, Mapping[str, Token]]:
    """The tokens that each player and spectator sees, of those who are looking at this scene."""
    return {seat.id: tokens_seen(state, seat, state.get(Scene, scene)) for seat in _looking_at(state, scene)}


@cached(keeps_equal=True)
def _looking_at(state: State, scene: str) -> list[Seat]:
    return [seat for seat in state.seats(Role.PLAYER, Role.SPECTATOR) if scene_of(state, seat).id == scene]


def witnesses_of(state: State, token: Token) -> tuple[str, ...]:
    """The players and spectators who see the token now."""
    return tuple(sorted(seat for seat, seen in sights_of(state, token.scene).items() if token.id in seen))


def witnesses_in_passing(state: State, token: Token) -> tuple[str, ...]:
    """As `witnesses_of`, without working out what else they see. The token must be as the state has it."""
    scene, is_hiding = state.get(Scene, token.scene), token.id in state.by_id(Hiding, token.scene)
    shows = cache(lambda visibility: bool(visibility.seen_among([token.square])))

    def sees(seat: Seat) -> bool:
        if seat.sees_all or token.owner == seat.id:
            return True
        visibilities, sides, _ = _eyes_of(state, seat, scene)
        return not (token.hidden or (is_hiding and sides != {token.side})) and all(map(shows, visibilities))

    return tuple(sorted(seat.id for seat in _looking_at(state, scene.id) if sees(seat)))


def is_watching(state: State, seat: Seat, scene: str) -> bool:
    """The seat has this scene open, and may be told what goes on in it."""
    is_outside = seat.role is not Role.GM and any(
        is_kept_out(state, scene, viewpoint.seat) for viewpoint in viewpoints_of(state, seat)
    )
    return not is_outside and scene_of(state, seat).id == scene


@cached(lambda seat: seat.id, keeps_equal=True)
def scenes_open_to(state: State, seat: Seat) -> list[Scene]:
    """A player follows their own tokens; a spectator, or a player with none, follows the side."""
    scenes = state.by_id(Scene)
    if seat.role is Role.GM or len(scenes) == 1:
        return sorted(scenes.values(), key=lambda scene: (scene.name, scene.id))
    playing = [token for scene in _opened_scenes(state) for token in playing_tokens(state, scene)]
    if own := {token.scene for token in playing if token.owner == seat.id}:
        return sorted((scenes[key] for key in own), key=lambda scene: (scene.name, scene.id))
    viewpoints = viewpoints_of(state, seat)
    peopled = set(scenes).intersection(*(_scenes_with_tokens_of(state, viewpoint.side) for viewpoint in viewpoints))
    peopled = {key for key in peopled if not any(is_kept_out(state, key, one.seat) for one in viewpoints)}
    in_play = state.settings.scene
    return [scenes[in_play if in_play in peopled else min(peopled, default=in_play)]]


def _opened_scenes(state: State) -> list[Scene]:
    return [scene for scene in state.by_id(Scene).values() if not is_being_prepared(state, scene.id)]


def _scenes_with_tokens_of(state: State, side: Side) -> set[str]:
    # Unowned allies may be waiting in a scene where no player is.
    return {
        scene.id
        for scene in _opened_scenes(state)
        if any(token.owner and token.side is side and not token.hidden for token in playing_tokens(state, scene))
    }


@cached(lambda scene: scene.id, keeps_equal=True)
def viewpoints_admitted_to(state: State, scene: Scene) -> list[Viewpoint]:
    """A side's viewpoint is admitted wherever its players or the spectators are."""

    def is_admitted(viewpoint: Viewpoint) -> bool:
        if viewpoint.seat:
            return scene in scenes_open_to(state, state.get(Seat, viewpoint.seat))
        return scene.id in _scenes_with_tokens_of(state, viewpoint.side) or any(
            scene in scenes_open_to(state, seat) for seat in state.seats(Role.SPECTATOR)
        )

    return list(filter(is_admitted, all_viewpoints(state)))


@cached(lambda seat: seat.id, keeps_equal=True)
def scene_of(state: State, seat: Seat) -> Scene:
    options = {scene.id: scene for scene in scenes_open_to(state, seat)}
    focus = state.find(ViewedScene, seat.id)
    return (
        options.get(focus.scene if focus else "") or options.get(state.settings.scene) or next(iter(options.values()))
    )


def _known_map(state: State, scene: Scene, viewpoint: Viewpoint) -> KnownMap:
    visibility, explored_map = visibility_of(state, scene, viewpoint), explored_map_of(state, scene, viewpoint)

    def draw() -> KnownMap:
        uncovered = visibility.uncovered.updates_for(explored_map) if visibility.conditions.covered is not None else {}
        patches = {**explored_map.patches, **uncovered} if uncovered else explored_map.patches
        return KnownMap(
            scene.columns, scene.rows, patches, visibility.in_view, visibility.gloom, glows=visibility.glows
        )

    # Allies with one visibility and one explored map share a known map, and all that is drawn from it.
    return visibility.known_maps.get(explored_map, draw)


@lru_cache(8)
def _blank_map(columns: int, rows: int) -> KnownMap:
    return KnownMap(columns, rows, {}, {}, {})


@lru_cache(8)
def _in_common(one: KnownMap, other: KnownMap) -> KnownMap:
    patches = patches_in_common(one.patches, other.patches)
    in_view = masks.intersection(one.in_view, other.in_view)
    return KnownMap(one.columns, one.rows, patches, in_view, {}, is_shaded=False)


def _whole_map(state: State, scene: Scene) -> KnownMap:
    geometry, lamps = geometry_of(state, scene), lamps_in(state, scene, None)
    is_bright = scene.lighting is Lighting.BRIGHT

    def draw() -> KnownMap:
        gloom = {} if is_bright else geometry.gloom_under(lamps)
        glows = geometry.glows_under(lamps)
        return KnownMap(
            scene.columns, scene.rows, geometry.patches, geometry.floor, gloom, geometry.layout, glows=glows
        )

    return geometry.overviews.get((KnownMap, lamps, is_bright), draw)


def own_token(draft: Draft, token_id: str) -> Token:
    """A token that the seat can't see is refused just as one that doesn't exist."""
    token = draft.knowledge.tokens.get(token_id) if isinstance(draft, TrialDraft) else draft.state.find(Token, token_id)
    if token and (draft.is_gm or token.owner == draft.seat.id):
        return token
    raise Refusal(Reason.NOT_YOURS if token_id in knowledge_for(draft).tokens else Reason.NOT_FOUND)


def viewed_scene(draft: Draft) -> Scene:
    """Commands act on the scene that their seat is looking at."""
    return scene_of(draft.state, draft.seat)


def knowledge_for(draft: Draft) -> Knowledge:
    return draft.knowledge if isinstance(draft, TrialDraft) else knowledge_of(draft.state, draft.seat)
