"""Whose eyes and memory a seat has.

Each player has a mind. So has each side, which knows nothing that was told to one player alone:
spectators get what the minds of all the playing sides have in common.
"""

from collections.abc import Iterable
from typing import NamedTuple

from app.table.entities import Fog, Light, Lighting, Memory, Region, Role, Scene, Seat, Side, Token, memory_shelf
from app.table.fights import Hiding
from app.table.outlook import Lamp, Outlook, Vantage, Watcher, outlook_from
from app.table.preparing import is_being_prepared
from app.table.stage import Veils, stage_of
from app.table.state import State


class Mind(NamedTuple):
    side: Side
    seat: str | None = None

    @property
    def id(self) -> str:
        return self.seat or self.side.value


class Forum(Seat):
    """Never stored: the readers of a post. They are the spectators, but know only what all the players do too."""


def playing_sides(state: State) -> list[Side]:
    return sorted({seat.side for seat in state.seats(Role.PLAYER)}) or [Side.PARTY]


def minds_of(state: State, seat: Seat) -> list[Mind]:
    if seat.role is Role.PLAYER:
        return [Mind(seat.side, seat.id)]
    sides, followed = playing_sides(state), state.settings.spectators_side
    if isinstance(seat, Forum):
        return [*map(Mind, sides), *([] if state.settings.shared_sight else _minds_with_tokens(state))]
    return [Mind(followed)] if followed and followed in sides else [Mind(side) for side in sides]


def _minds_with_tokens(state: State) -> list[Mind]:
    owners = {token.owner for token in state.every(Token) if not is_being_prepared(state, token.scene)}
    return [Mind(seat.side, seat.id) for seat in state.seats(Role.PLAYER) if seat.id in owners]


def all_minds(state: State) -> list[Mind]:
    return [
        *map(Mind, playing_sides(state)),
        *(Mind(seat.side, seat.id) for seat in state.seats(Role.PLAYER)),
    ]


def minds_mapping(state: State, scene: Scene) -> list[Mind]:
    """With the sides that nobody plays just now: their maps pass to whoever joins them later."""
    idle = (Mind(side) for side in Side if state.shelf(Memory, memory_shelf(side.value, scene.id)))
    return list(dict.fromkeys([*all_minds(state), *idle]))


def veils_for(regions: Iterable[Region], token: Token, seat: str | None) -> Veils | None:
    """The regions that block what this seat gets from the token; None if it may get nothing."""
    veils = set()
    for region in regions:
        if region.on_sight:
            continue
        from_seat, from_owner = region.is_hidden_from(seat), region.is_hidden_from(token.owner)
        if region.cells.isdisjoint(token.square.cells):
            if from_seat or from_owner:
                veils.add(region.cells)
        elif from_seat and not from_owner:
            return None
    return frozenset(veils)


def lamps_in(state: State, scene: Scene, seat: str | None) -> frozenset[Lamp]:
    """A hidden token's light would betray it, so it shines for its owner alone."""
    if scene.lighting is Lighting.BRIGHT:
        return frozenset()
    hiding = state.shelf(Hiding, scene.id)
    placed = (Lamp(light.point, light.radius) for light in state.shelf(Light, scene.id).values())
    carried = (
        Lamp(token.square.centre, token.light + token.size / 2)
        for token in playing_tokens(state, scene)
        if token.light and (not (token.hidden or token.id in hiding) or (seat and token.owner == seat))
    )
    return frozenset([*placed, *carried])


def playing_tokens(state: State, scene: Scene) -> list[Token]:
    """The few tokens that some mind may look through, or by whose light it may see."""
    key, tokens = (playing_tokens, scene.id), state.shelf(Token, scene.id)

    def pick() -> list[Token]:
        sides, last = playing_sides(state), state.memo.latest(key)
        playing = [token for token in tokens.values() if token.owner or token.light or token.side in sides]
        # The very same list when only others have moved, so that every outlook stands.
        return last if playing == last else playing

    return state.memo.get(key, (tokens, state.shelf(Seat)), pick)


def outlook_of(state: State, scene: Scene, mind: Mind) -> Outlook:
    stage, settings, regions = stage_of(state, scene), state.settings, state.shelf(Region, scene.id)
    tokens = playing_tokens(state, scene)

    def look() -> Outlook:
        shared = mind.seat is None or settings.shared_sight
        watchers = frozenset(
            Watcher(token.square, veils, token.night_vision)
            for token in tokens
            if (mind.seat and token.owner == mind.seat) or (shared and token.side is mind.side and not token.hidden)
            if (veils := veils_for(regions.values(), token, mind.seat)) is not None
        )
        covered = None
        if scene.fog is Fog.MANUAL:
            covered = frozenset(region.cells for region in regions.values() if region.is_hidden_from(mind.seat))
        lamps = lamps_in(state, scene, mind.seat)
        return outlook_from(stage, Vantage(watchers, lamps, scene.lighting, settings.look_from_centre, covered))

    sources = (stage, settings, regions, tokens, state.shelf(Light, scene.id), state.shelf(Hiding, scene.id))
    return state.memo.get((Outlook, scene.id, mind), sources, look)
