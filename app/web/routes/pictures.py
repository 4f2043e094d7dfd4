"""Pictures out. Each is served only if the asking seat's view names it."""

from functools import lru_cache, partial
from typing import Annotated

from fastapi import APIRouter, Query, Response

from app.engine.refusals import Reason
from app.live.posts import load_tile
from app.render.picture.props import encoded_prop_tile
from app.rules.words import Refusal
from app.store.pictures import Pictures
from app.views.board.ground import ground_of
from app.views.board.props import PropTile
from app.vision.knowledge import knowledge_of
from app.web.access import CurrentVisit

router = APIRouter(include_in_schema=False)
_CACHE_FOREVER = {"cache-control": "private, max-age=31536000, immutable"}
_tile = lru_cache(96)(load_tile)


@router.get("/art/{tile_id}/{digest}.jpg")
def map_tile(visit: CurrentVisit, tile_id: str, digest: str, sharp: Annotated[bool, Query()] = False) -> Response:
    """Always cut by what the seat knows now. The digest only tells the browser when that has changed."""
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
    known = knowledge_of(visit.state, visit.seat)
    for tile in ground_of(known.known_map, known.scene.art).props:
        if tile.id == tile_id:
            data = _prop_tile(visit.services.hub.pictures, visit.live_table.id, tile)
            return Response(data, media_type="image/webp", headers=_CACHE_FOREVER if digest == tile.digest else None)
    raise Refusal(Reason.NOT_FOUND)


@router.get("/pictures/{name}.webp")
def picture(visit: CurrentVisit, name: str) -> Response:
    if name not in visit.view().pictures:
        raise Refusal(Reason.NOT_FOUND)
    return Response(
        visit.services.hub.pictures.load(visit.live_table.id, name), media_type="image/webp", headers=_CACHE_FOREVER
    )
