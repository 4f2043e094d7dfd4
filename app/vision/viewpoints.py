"""Whose eyes and memory a seat has.

Each player has a viewpoint. So has each side, which knows nothing that was told to one player alone:
spectators get what the viewpoints of all the playing sides have in common.
"""

from collections.abc import Iterable
from typing import NamedTuple

from app.engine.seats import Role, Seat, Side
from app.engine.state import State
from app.engine.state_cache import cached
from app.game.board.entities import Darkness, Fog, Light, Lighting, Region, Scene, Token
from app.game.combat.entities import Hiding
from app.vision.entities import Memory, memory_group
from app.vision.geometry import OpaqueRegions, geometry_of
from app.vision.lighting import Lamp, LampLooks, Lamps
from app.vision.party_scenes import is_kept_out, players_in_parties
from app.vision.preparing import is_being_prepared
from app.vision.visibility import Observer, SightConditions, Visibility, visibility_under


class Viewpoint(NamedTuple):
    side: Side
    seat: str | None = None

    @property
    def id(self) -> str:
        return self.seat or self.side.value


class ForumSeat(Seat):
    """Never stored: the readers of a post. They are the spectators, but know only what all the players do too."""


def playing_sides(state: State) -> list[Side]:
    return sorted({seat.side for seat in state.seats(Role.PLAYER)}) or [Side.PARTY]


def viewpoints_of(state: State, seat: Seat) -> list[Viewpoint]:
    if seat.role is Role.PLAYER:
        return [Viewpoint(seat.side, seat.id)]
    sides, followed = playing_sides(state), state.settings.spectators_side
    if isinstance(seat, ForumSeat):
        return [*map(Viewpoint, sides), *_viewpoints_apart(state)]
    return [Viewpoint(followed)] if followed and followed in sides else [Viewpoint(side) for side in sides]


def _viewpoints_apart(state: State) -> list[Viewpoint]:
    """Of the players who may know less than their side does."""
    tokens = () if state.settings.shared_sight else state.every(Token)
    apart = {token.owner for token in tokens if not is_being_prepared(state, token.scene)} | players_in_parties(state)
    return [Viewpoint(seat.side, seat.id) for seat in state.seats(Role.PLAYER) if seat.id in apart]


def all_viewpoints(state: State) -> list[Viewpoint]:
    return [
        *map(Viewpoint, playing_sides(state)),
        *(Viewpoint(seat.side, seat.id) for seat in state.seats(Role.PLAYER)),
    ]


def viewpoints_with_maps(state: State, scene: Scene) -> list[Viewpoint]:
    """With the sides that nobody plays just now: their maps pass to whoever joins them later."""
    idle = (Viewpoint(side) for side in Side if state.by_id(Memory, memory_group(side.value, scene.id)))
    return list(dict.fromkeys([*all_viewpoints(state), *idle]))


def opaque_regions_for(regions: Iterable[Region], token: Token, seat: str | None) -> OpaqueRegions | None:
    """The regions that block what this seat gets from the token; None if it may get nothing."""
    opaque_regions = set()
    for region in regions:
        if region.on_sight:
            continue
        from_seat, from_owner = region.is_hidden_from(seat), region.is_hidden_from(token.owner)
        if region.cells.isdisjoint(token.square.cells):
            if from_seat or from_owner:
                opaque_regions.add(region.cells)
        elif from_seat and not from_owner:
            return None
    return frozenset(opaque_regions)


@cached(lambda token, seat: (token.id, seat), keeps_equal=True)
def _opaque_to(state: State, token: Token, seat: str | None) -> OpaqueRegions | None:
    return opaque_regions_for(state.by_id(Region, token.scene).values(), token, seat)


def lamp_of(token: Token) -> Lamp:
    return Lamp(token.square.centre, token.light + token.size / 2)


@cached(keeps_equal=True)
def _placed_lamps(state: State, scene: str) -> frozenset[Lamp]:
    return frozenset(Lamp(light.point, light.reach) for light in state.by_id(Light, scene).values())


@cached(keeps_equal=True)
def _lamp_looks(state: State, scene: str) -> LampLooks | None:
    lights = state.by_id(Light, scene).values()
    by_colour: dict[str, set[Lamp]] = {}
    for light in lights:
        if light.colour:
            by_colour.setdefault(light.colour, set()).add(Lamp(light.point, light.reach))
    has_dim = any(light.dim > light.radius for light in lights)
    if not (by_colour or has_dim):
        return None
    bright = frozenset(Lamp(light.point, light.radius) for light in lights if light.radius) if has_dim else None
    return LampLooks(bright, frozenset((colour, frozenset(lamps)) for colour, lamps in by_colour.items()))


@cached(lambda scene, seat: (scene.id, seat), keeps_equal=True)
def lamps_in(state: State, scene: Scene, seat: str | None) -> Lamps:
    """A hidden token's light would betray it, so it shines for its owner alone."""
    if scene.lighting is Lighting.BRIGHT:
        return Lamps()
    hiding = state.by_id(Hiding, scene.id)
    carried = frozenset(
        lamp_of(token)
        for token in playing_tokens(state, scene)
        if token.light and (not (token.hidden or token.id in hiding) or (seat and token.owner == seat))
    )
    return Lamps(_placed_lamps(state, scene.id), carried, _lamp_looks(state, scene.id))


@cached(lambda scene: scene.id, keeps_equal=True)
def playing_tokens(state: State, scene: Scene) -> list[Token]:
    """The few tokens that some viewpoint may look through, or by whose light it may see."""
    sides = playing_sides(state)
    return [
        token for token in state.by_id(Token, scene.id).values() if token.owner or token.light or token.side in sides
    ]


@cached(lambda scene: scene.id, keeps_equal=True)
def _seeing_as_their_side(state: State, scene: Scene) -> frozenset[Viewpoint]:
    """The players whose eyes, light and hidden regions are just those of their side."""
    if not state.settings.shared_sight:
        return frozenset()
    sides, hiding = {seat.id: seat.side for seat in state.seats(Role.PLAYER)}, state.by_id(Hiding, scene.id)
    apart = {
        token.owner
        for token in playing_tokens(state, scene)
        if token.owner and (token.hidden or token.id in hiding or token.side is not sides.get(token.owner))
    }
    apart.update(seat for region in state.by_id(Region, scene.id).values() for seat in region.revealed_to)
    return frozenset(
        Viewpoint(side, seat)
        for seat, side in sides.items()
        if seat not in apart and not is_kept_out(state, scene.id, seat)
    )


def looked_through(state: State, scene: Scene, viewpoint: Viewpoint) -> Viewpoint:
    """Its side's, if that sees just the same."""
    is_as_side = viewpoint.seat is not None and viewpoint in _seeing_as_their_side(state, scene)
    return Viewpoint(viewpoint.side) if is_as_side else viewpoint


def visibility_of(state: State, scene: Scene, viewpoint: Viewpoint) -> Visibility:
    return _visibility(state, scene, looked_through(state, scene, viewpoint))


def visibilities_of(state: State, scene: Scene, viewpoints: Iterable[Viewpoint]) -> dict[Viewpoint, Visibility]:
    """As `visibility_of`, but quicker for a whole party."""
    alike = _seeing_as_their_side(state, scene)
    looks_through = {one: Viewpoint(one.side) if one in alike else one for one in viewpoints}
    found = {one: _visibility(state, scene, one) for one in set(looks_through.values())}
    return {one: found[through] for one, through in looks_through.items()}


@cached(lambda scene, viewpoint: (scene.id, viewpoint))
def _visibility(state: State, scene: Scene, viewpoint: Viewpoint) -> Visibility:
    geometry, settings, regions = geometry_of(state, scene), state.settings, state.by_id(Region, scene.id)
    if is_kept_out(state, scene.id, viewpoint.seat):
        blind = SightConditions(frozenset(), Lamps(), scene.lighting, settings.look_from_centre, None)
        return visibility_under(geometry, blind)
    tokens = playing_tokens(state, scene)
    shared = viewpoint.seat is None or settings.shared_sight
    observers = frozenset(
        Observer(token.square, opaque_regions, token.night_vision, token.senses)
        for token in tokens
        if (viewpoint.seat and token.owner == viewpoint.seat)
        or (shared and token.side is viewpoint.side and not token.hidden)
        if (opaque_regions := _opaque_to(state, token, viewpoint.seat) if regions else frozenset()) is not None
    )
    covered = None
    if scene.fog is Fog.MANUAL:
        covered = frozenset(region.cells for region in regions.values() if region.is_hidden_from(viewpoint.seat))
    lamps = lamps_in(state, scene, viewpoint.seat)
    darkness = state.by_id(Darkness, scene.id).values()
    blackness = frozenset(cell for area in darkness if area.is_pitch for cell in area.cells)
    return visibility_under(
        geometry, SightConditions(observers, lamps, scene.lighting, settings.look_from_centre, covered, blackness)
    )
