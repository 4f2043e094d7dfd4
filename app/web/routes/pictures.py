"""Pictures out. Each is served only if the asking seat's view names it."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.engine.refusals import Reason
from app.engine.seats import Role
from app.live.posts import load_tile
from app.render.picture.props import encoded_prop_tile
from app.rules.words import Refusal
from app.store.pictures import Pictures
from app.views.board.ground import Ground, ground_of
from app.views.board.props import PropTile
from app.vision.knowledge import knowledge_of
from app.web.access import CurrentVisit, Visit

router = APIRouter(include_in_schema=False)
_CACHE_FOREVER = {"cache-control": "private, max-age=31536000, immutable"}
_tile = lru_cache(96)(load_tile)


def _being_played(visit: Visit) -> Iterator[Visit]:
    """The past that a delay is still playing to the seat's pages, as it does after a fight's end."""
    if visit.seat.role is Role.SPECTATOR and visit.state.settings.spectator_delay and not visit.moment:
        shown = {one.number for one in visit.live_table.viewers.listed if one.seat == visit.seat.id}
        yield from (visit.as_of(number) for number in shown if number < visit.state.number)


def _ground_known(visit: Visit) -> Ground:
    known = knowledge_of(visit.state, visit.seat)
    return ground_of(known.known_map, known.scene.art)


def _having_tile(visit: Visit, tile_id: str, digest: str) -> Visit:
    """The visit at the moment for which that very tile was made, if it is on screen, and otherwise as it is."""
    for moment in _being_played(visit):
        ground = _ground_known(moment)
        if any((tile.id, tile.digest) == (tile_id, digest) for tiles in (ground.tiles, ground.props) for tile in tiles):
            return moment
    return visit


@router.get("/art/{tile_id}/{digest}.jpg")
def map_tile(visit: CurrentVisit, tile_id: str, digest: str, sharp: Annotated[bool, Query()] = False) -> Response:
    """Always cut by what the seat is being shown. The digest only tells the browser when that has changed."""
    visit = _having_tile(visit, tile_id, digest)
    known = knowledge_of(visit.state, visit.seat)
    art = known.scene.art
    for tile in ground_of(known.known_map, art).tiles:
        if art and tile.id == tile_id:
            data = _tile(visit.services.hub.pictures, visit.live_table.id, art, tile, 1 if sharp else tile.shrink)
            return Response(data, media_type="image/jpeg", headers=_CACHE_FOREVER if digest == tile.digest else None)
    raise Refusal(Reason.NOT_FOUND)


@lru_cache(96)
def _prop_tile(pictures: Pictures, table: str, tile: PropTile) -> bytes:
    return encoded_prop_tile(tile, partial(pictures.load, table))


@router.get("/props/{tile_id}/{digest}.webp")
def prop_tile(visit: CurrentVisit, tile_id: str, digest: str) -> Response:
    """As a tile of art is."""
    for tile in _ground_known(_having_tile(visit, tile_id, digest)).props:
        if tile.id == tile_id:
            data = _prop_tile(visit.services.hub.pictures, visit.live_table.id, tile)
            return Response(data, media_type="image/webp", headers=_CACHE_FOREVER if digest == tile.digest else None)
    raise Refusal(Reason.NOT_FOUND)


@router.get("/pictures/{name}.webp")
def picture(visit: CurrentVisit, name: str) -> Response:
    if not any(name in moment.view().pictures for moment in chain([visit], _being_played(visit))):
        raise Refusal(Reason.NOT_FOUND)
    return Response(
        visit.services.hub.pictures.load(visit.live_table.id, name), media_type="image/webp", headers=_CACHE_FOREVER
    )
