"""Characters in and out: other programs' files, our own export, and the sheet on paper."""

import asyncio
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.engine import limits
from app.engine.refusals import Reason
from app.formats.characters import is_character_file, read_character_file, write_character
from app.game.characters.entities import house_of
from app.game.characters.offers import ImportCharacters
from app.live.imports import Upload
from app.render.environment import macro, page
from app.render.language import translate
from app.rules.words import N_, Refusal
from app.views.characters.sheets import sheet_view
from app.views.characters.summary import character_summary
from app.views.characters.transfers import sheet_to_export
from app.views.table.panels import people_of
from app.views.vocabulary import Role
from app.web.access import CurrentVisit, Visit
from app.web.forms import upload_of
from app.web.routes.stat_blocks import CharacterOut, summary_of

router = APIRouter()
_FILE = {"type": "object", "required": ["file"], "properties": {"file": {"type": "string", "format": "binary"}}}


def holds_characters(upload: Upload) -> bool:
    """Blocks: call it from a worker thread."""
    return upload.path.stat().st_size <= limits.CHARACTER_MB << 20 and is_character_file(upload.path.read_bytes())


async def _chosen_file(request: Request, visit: Visit) -> Upload:
    visit.check_may_act()
    if (upload := await upload_of(request, "file")) is None:
        raise Refusal(Reason.EMPTY_FIELD, field="file")
    return upload


async def _import(visit: Visit, upload: Upload) -> list[CharacterOut]:
    house = house_of(visit.state)
    with upload:
        blocks = await asyncio.to_thread(lambda: read_character_file(upload.path.read_bytes(), house))
    names = [block.name or translate(visit.language, N_("Stranger")) for block in blocks]
    sheets = list(zip(names, (block.sheet for block in blocks), strict=True))
    ids = (await visit.submit(ImportCharacters(sheets=sheets)))["characters"]
    assert isinstance(ids, list)
    return [summary_of(visit.language, *each) for each in zip(map(str, ids), names, blocks, strict=True)]


async def import_from_page(visit: Visit, upload: Upload) -> str:
    characters = await _import(visit, upload)
    players = [one for one in people_of(visit.state) if one.role is Role.PLAYER]
    return macro(visit.language, "characters/files.summary")(characters, visit.seat.role is Role.GM, players)


@router.post(
    "/api/characters",
    openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FILE}}}},
)
async def import_characters(request: Request, visit: CurrentVisit) -> list[CharacterOut]:
    """A savaged.us, Foundry or Cornerwise export. A GM's joins the cast, and a player's waits for the GM."""
    return await _import(visit, await _chosen_file(request, visit))


@router.post("/ui/characters", include_in_schema=False, response_class=HTMLResponse)
async def upload_characters(request: Request, visit: CurrentVisit) -> str:
    return await import_from_page(visit, await _chosen_file(request, visit))


@router.get("/api/characters/{character_id}/export")
def export_character(visit: CurrentVisit, character_id: str) -> Response:
    """A file for `POST /api/characters` at another table. It holds only what this seat may read."""
    if (found := sheet_to_export(visit.state, visit.seat, character_id)) is None:
        raise Refusal(Reason.NOT_FOUND)
    name = found[0] or translate(visit.language, N_("Stranger"))
    file_name = quote("".join(sign if sign.isalnum() else "-" for sign in name))
    return Response(
        write_character(name, found[1], house_of(visit.state)),
        media_type="application/json",
        headers={"content-disposition": f"attachment; filename*=utf-8''{file_name}.cornerwise.json"},
    )


@router.get("/ui/printed-sheet", include_in_schema=False, response_class=HTMLResponse)
def show_printed_sheet(visit: CurrentVisit, of: str = "") -> str:
    view, summary = sheet_view(visit.state, visit.seat, of), character_summary(visit.state, visit.seat, of)
    if view is None or summary is None:
        raise Refusal(Reason.NOT_FOUND)
    return page(visit.language, "characters/printed.html", view=view, armour=summary.armour)
