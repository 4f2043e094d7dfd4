"""Reading forms. Routes do this themselves, after the key is checked, so that a stranger can't make us spool a file."""

import asyncio
import io
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BaseModel, BeforeValidator, Field
from starlette.datastructures import UploadFile

from app.engine.fields import CellName, MapSide, OptionalName
from app.engine.refusals import Reason
from app.formats.pictures import is_picture
from app.game.board.blueprint import Blueprint
from app.game.characters.house_rules import ChosenRules
from app.live.imports import Upload
from app.render.language import translate
from app.rules.house import Ruleset
from app.rules.words import N_, Refusal
from app.web.access import language_of


class CellSpan(BaseModel):
    start: CellName = Field(alias="from")
    end: CellName = Field(alias="to")


async def _span(start: Annotated[str, Query(alias="from")], end: Annotated[str, Query(alias="to")]) -> CellSpan:
    # Declared as cells, FastAPI would take each for a repeated parameter, a cell being a tuple.
    return CellSpan.model_validate({"from": start, "to": end})


SpanQuery = Annotated[CellSpan, Depends(_span)]


class MapForm(BaseModel):
    name: OptionalName = ""
    columns: Annotated[MapSide, BeforeValidator(lambda typed: typed or Blueprint.columns)] = Blueprint.columns
    rows: Annotated[MapSide, BeforeValidator(lambda typed: typed or Blueprint.rows)] = Blueprint.rows


class TableForm(MapForm):
    rules: Annotated[ChosenRules, BeforeValidator(lambda typed: typed or "arena")] = "arena"

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset(self.rules)


async def fields_of(request: Request) -> dict[str, str]:
    """A repeated field's values are joined with commas."""
    form = await request.form()
    return {name: ",".join(value for value in form.getlist(name) if isinstance(value, str)) for name in form}


async def upload_of(request: Request, field: str) -> Upload | None:
    """The chosen file or, failing that, text typed into the field of the same name."""
    form = await request.form()
    try:
        files = [one for one in form.getlist(field) if isinstance(one, UploadFile) and (one.filename or one.size)]
        if files:
            file, picture = await _map_and_picture(files) if field == "map" and len(files) > 1 else (files[0], None)
            upload = Upload(file.filename or "")
            await asyncio.to_thread(upload.fill, file.file, picture.file if picture else None)
            return upload
        for value in form.getlist(field):
            if isinstance(value, str) and value.strip():
                upload = Upload()
                upload.fill(io.BytesIO(value.encode()))
                return upload
        return None
    finally:
        await form.close()


async def _map_and_picture(files: list[UploadFile]) -> tuple[UploadFile, UploadFile]:
    """They may come in either order."""
    by_kind = {is_picture(await file.read(12)): file for file in files[:2]}
    if len(files) > 2 or len(by_kind) < 2:
        raise Refusal(Reason.SEVERAL_FILES)
    for file in files:
        await file.seek(0)
    return by_kind[False], by_kind[True]


def room_word(request: Request) -> str:
    return translate(language_of(request), N_("Room"))
