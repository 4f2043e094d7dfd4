"""Files in and out: maps, pictures and archives."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from pydantic import BaseModel, Field

from app.engine.commands import check_allowed
from app.engine.draft import Dependencies
from app.engine.fields import Spot
from app.engine.refusals import Reason
from app.formats import pictures
from app.formats.archive import write_archive
from app.game.board.blueprint import Blueprint
from app.game.board.pictures.props import AddProp
from app.game.board.scenes import AddScene
from app.game.board.tokens import SetTokenArt
from app.game.table.backdrops import AddPictureScene, AddUploadedPictureScene, SetBackdropPicture
from app.game.table.handouts import SetHandoutPicture
from app.game.table.settings import found_table
from app.grid.cells import UNIT
from app.live.imports import Upload
from app.render.environment import macro
from app.rules.words import Refusal
from app.store.locks import ScratchFolder
from app.vision.knowledge import scene_of
from app.web.access import HOST_ONLY, CurrentVisit, language_of
from app.web.forms import MapForm, TableForm, fields_of, room_word, upload_of
from app.web.routes.character_files import holds_characters, import_from_page
from app.web.routes.lobby import open_table
from app.web.services import CurrentServices

router = APIRouter(include_in_schema=False, default_response_class=HTMLResponse)
_SMALLEST_CELL_PIXELS = 8


class Alignment(BaseModel):
    """A square of `across` cells a side, as it was dragged over the picture."""

    start: Spot
    end: Spot
    across: Annotated[int, Field(ge=1, le=50)]


@router.get("/ui/imports/{job_id}")
async def import_progress(request: Request, services: CurrentServices, job_id: str) -> str:
    language, job = language_of(request), await services.importer.jobs.report(job_id)
    if job.refusal:
        return macro(language, "common/dialogs.import_refused")(job.name, job.refusal[language])
    if outcome := job.outcome:
        return macro(language, "common/dialogs.imported")(
            outcome.size, outcome.contents, outcome.notices, outcome.table
        )
    return macro(language, "common/dialogs.importing")(job_id, job.name, job.progress)


@router.post("/ui/tables", dependencies=HOST_ONLY)
async def new_table(request: Request, services: CurrentServices) -> Response:
    form = TableForm.model_validate(await fields_of(request))
    if upload := await upload_of(request, "map"):
        work = services.importer.new_table(upload, form.name, room_word(request), form.ruleset)
        return HTMLResponse(
            await import_progress(request, services, await services.importer.start(upload, work, founds_table=True))
        )
    if not form.name:
        raise Refusal(Reason.EMPTY_FIELD, field="name")
    change = found_table(form.name, Blueprint(form.columns, form.rows), Dependencies(), form.ruleset)
    live_table = await services.hub.found(change)
    return await open_table(request, services, live_table.id)


@router.post("/ui/scenes")
async def new_scene(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    form, importer = MapForm.model_validate(await fields_of(request)), visit.services.importer
    if upload := await upload_of(request, "map"):
        # Whatever a GM drops on the page comes here.
        if await asyncio.to_thread(holds_characters, upload):
            return await import_from_page(visit, upload)
        work = importer.new_scene(upload, visit.live_table, visit.seat.id, form.name, room_word(request))
        return await import_progress(request, visit.services, await importer.start(upload, work))
    await visit.live_table.submit(visit.seat.id, AddScene(name=form.name, columns=form.columns, rows=form.rows))
    return ""


@router.post("/ui/align")
async def align_grid(request: Request, visit: CurrentVisit, square: Alignment) -> str:
    visit.check_may_act(as_gm=True)
    scene = scene_of(visit.state, visit.seat)
    if scene.art is None:
        raise Refusal(Reason.NO_PICTURE)
    pixels = scene.art.original_cell / UNIT
    (x1, y1), (x2, y2), (left, top) = square.start, square.end, scene.art.original_offset
    cell = (abs(x2 - x1) + abs(y2 - y1)) / 2 / square.across * pixels
    if cell < _SMALLEST_CELL_PIXELS:
        raise Refusal(Reason.NO_CELLS)
    upload, importer = Upload(scene.name), visit.services.importer
    grid = pictures.PictureGrid(cell, left + x1 * pixels, top + y1 * pixels)
    work = importer.align_grid(upload, visit.live_table, visit.seat.id, scene, grid)
    return await import_progress(request, visit.services, await importer.start(upload, work))


async def _picture_upload(request: Request) -> Upload:
    upload = await upload_of(request, "picture")
    if upload is None:
        raise Refusal(Reason.EMPTY_FIELD, field="file")
    return upload


@router.post("/ui/scene-art")
async def upload_scene_art(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    scene, importer = scene_of(visit.state, visit.seat), visit.services.importer
    upload = await _picture_upload(request)
    work = importer.add_art(upload, visit.live_table, visit.seat.id, scene)
    return await import_progress(request, visit.services, await importer.start(upload, work))


@router.post("/ui/props")
async def upload_prop(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    command = AddProp.model_validate(await fields_of(request))
    with await _picture_upload(request) as upload:
        await visit.services.importer.add_prop(upload, visit.live_table, visit.seat.id, command)
    return ""


@router.post("/ui/token-art")
async def upload_token_art(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act()
    command = SetTokenArt.model_validate(await fields_of(request) | {"picture": ""})
    check_allowed(visit.state, visit.seat, command)
    with await _picture_upload(request) as upload:
        await visit.services.importer.attach_picture(
            upload, visit.live_table, visit.seat.id, pictures.token_art, command
        )
    return ""


@router.post("/ui/handout-picture")
async def upload_handout_picture(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    command = SetHandoutPicture.model_validate(await fields_of(request) | {"picture": ""})
    with await _picture_upload(request) as upload:
        await visit.services.importer.attach_picture(
            upload, visit.live_table, visit.seat.id, pictures.handout_picture, command
        )
    return ""


@router.post("/ui/picture-scenes")
async def new_picture_scene(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    plain = AddPictureScene.model_validate(await fields_of(request))
    if upload := await upload_of(request, "picture"):
        with upload:
            command = AddUploadedPictureScene(name=plain.name, text=plain.text)
            await visit.services.importer.attach_picture(
                upload, visit.live_table, visit.seat.id, pictures.handout_picture, command
            )
    else:
        await visit.live_table.submit(visit.seat.id, plain)
    return ""


@router.post("/ui/scene-picture")
async def upload_scene_picture(request: Request, visit: CurrentVisit) -> str:
    visit.check_may_act(as_gm=True)
    command = SetBackdropPicture.model_validate(await fields_of(request) | {"picture": ""})
    with await _picture_upload(request) as upload:
        await visit.services.importer.attach_picture(
            upload, visit.live_table, visit.seat.id, pictures.handout_picture, command
        )
    return ""


def _scratch_folder() -> Iterator[Path]:
    """Kept until the response has been sent, or has failed."""
    with ScratchFolder() as folder:
        yield folder


@router.get("/api/archive", include_in_schema=True, response_class=FileResponse)
def export_table(visit: CurrentVisit, folder: Annotated[Path, Depends(_scratch_folder)]) -> FileResponse:
    """The whole table with its history and pictures, for a GM."""
    visit.check_may_act(as_gm=True)
    hub, table = visit.services.hub, visit.live_table.id
    path = folder / "archive"
    write_archive(path, hub.tables.history(table, visit.state.number), hub.pictures.every(table))
    name = "".join(sign if sign.isalnum() else "-" for sign in visit.state.settings.name)
    return FileResponse(path, filename=f"{name}.cornerwise.zip")
