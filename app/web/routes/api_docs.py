"""The OpenAPI schema, and a page that shows it without scripts."""

from functools import cache, partial
from typing import Any, get_args

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from app.game.commands import AnyCommand
from app.render.environment import page
from app.web.access import language_of

router = APIRouter(include_in_schema=False)
COMMANDS = {kind.model_fields["type"].default: kind for kind in get_args(get_args(AnyCommand)[0])}


class RefusalOut(BaseModel):
    """With any 4xx status. Nothing was changed. If a value was refused, the header `X-Field` names its field."""

    code: str
    message: str
    confirmable: bool = Field(False, description="A warning: send the command again with `confirmed` to go ahead.")


def _schema_of(app: FastAPI) -> dict[str, Any]:
    """FastAPI can't see that routes take a key, nor that its own errors are answered as refusals."""
    schema = get_openapi(title=app.title, version=app.version, routes=app.routes)
    components = schema["components"]
    components["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
    components["schemas"]["RefusalOut"] = RefusalOut.model_json_schema()
    for name in ("HTTPValidationError", "ValidationError"):
        del components["schemas"][name]
    refusal = {"application/json": {"schema": {"$ref": "#/components/schemas/RefusalOut"}}}
    for path, operations in schema["paths"].items():
        for operation in operations.values() if path.startswith("/api/") else ():
            operation["security"] = [{"key": []}]
            operation["responses"].pop("422", None)
            operation["responses"]["4XX"] = {"description": "A refusal", "content": refusal}
    return schema


def install_schema(app: FastAPI) -> None:
    app.openapi = cache(partial(_schema_of, app))  # type: ignore[method-assign]


@router.get("/api/docs", response_class=HTMLResponse)
def show_api(request: Request) -> str:
    schema = request.app.openapi()
    types = dict(schema["components"]["schemas"])
    body = schema["paths"]["/api/commands"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    commands = []
    for name, reference in sorted(body["discriminator"]["mapping"].items()):
        title = reference.rpartition("/")[2]
        commands.append((name, title, types.pop(title), COMMANDS[name].for_players))
    return page(language_of(request), "api.html", paths=schema["paths"], commands=commands, types=types)
