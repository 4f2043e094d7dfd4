"""Reading forms. Routes do this themselves, after the key is checked, so that a stranger can't make us spool a file."""

import asyncio
import io
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import BaseModel, BeforeValidator, Field
from starlette.datastructures import UploadFile

from app.engine.fields import CellName, MapSide, OptionalName
from app.game.board.blueprint import Blueprint
from app.game.characters.house_rules import ChosenRules
from app.live.imports import Upload
from app.render.language import translate
from app.rules.house import Ruleset
from app.rules.words import N_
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
        for value in form.getlist(field):
            if isinstance(value, UploadFile) and (value.filename or value.size):
                upload = Upload(value.filename or "")
                await asyncio.to_thread(upload.fill, value.file)
                return upload
        for value in form.getlist(field):
            if isinstance(value, str) and value.strip():
                upload = Upload()
                upload.fill(io.BytesIO(value.encode()))
                return upload
        return None
    finally:
        await form.close()


def room_word(request: Request) -> str:
    return translate(language_of(request), N_("Room"))
