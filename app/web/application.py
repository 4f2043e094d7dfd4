"""The ASGI application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from app.render.environment import static_prefix
from app.resources import STATIC
from app.web.cookies import SeatCookieRotation
from app.web.errors import install_error_handlers
from app.web.guard import GuardMiddleware
from app.web.routes import (
    api,
    api_docs,
    board,
    character_files,
    characters,
    expedition,
    files,
    groups,
    installing,
    lobby,
    past,
    pictures,
    posts,
    requests,
    rules,
    socket,
    stat_blocks,
    turn_text,
)
from app.web.routes.notices import discord, telegram, web_push, window
from app.web.runtime import collect_old_garbage
from app.web.services import Services

ROUTERS = [
    module.router
    for module in (
        api,
        api_docs,
        socket,
        board,
        expedition,
        past,
        rules,
        stat_blocks,
        characters,
        character_files,
        groups,
        requests,
        turn_text,
        posts,
        window,
        web_push,
        discord,
        telegram,
        installing,
        pictures,
        files,
        lobby,
    )
]
# Python asks the system, and Windows may say text/plain, which a browser won't run as a script or use as a style.
_FILE_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def create_app(services: Services) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        housekeeping = asyncio.create_task(services.hub.run_housekeeping())
        notifying = asyncio.create_task(services.notifier.run())
        collecting = asyncio.create_task(collect_old_garbage())
        polling = asyncio.create_task(services.poller.run()) if services.poller else None
        yield
        if polling:
            polling.cancel()
            await asyncio.wait([polling])
        collecting.cancel()
        housekeeping.cancel()
        notifying.cancel()
        await asyncio.wait([notifying])
        services.close()

    # FastAPI's own documentation pages load their scripts from a CDN.
    app = FastAPI(title="Cornerwise", version=version("cornerwise"), lifespan=lifespan, docs_url=None, redoc_url=None)
    app.state.services = services
    app.add_middleware(SeatCookieRotation)
    app.add_middleware(GuardMiddleware)
    install_error_handlers(app)
    api_docs.install_schema(app)
    for router in ROUTERS:
        # `include_router` would build each route again at the first request, and the commands' schema is slow to build.
        app.router.routes.extend(router.routes)
    for suffix, media_type in _FILE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for folder in ("css", "js", "vendor", "images"):
        app.mount(f"{static_prefix()}/{folder}", StaticFiles(directory=STATIC / folder))
    return app
