"""Middleware that caps a request's size, reads its command id, and adds the security headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine import limits
from app.engine.refusals import Reason
from app.live.presses import Press, current_press
from app.rules.words import Refusal

UPLOAD_MB = {
    "/api/tables": limits.ARCHIVE_MB,
    "/ui/tables": limits.ARCHIVE_MB,
    "/ui/scenes": limits.MAP_MB,
    "/api/characters": limits.CHARACTER_MB,
    "/ui/characters": limits.CHARACTER_MB,
    "/ui/token-art": limits.PICTURE_MB,
    "/ui/handout-picture": limits.PICTURE_MB,
    "/ui/picture-scenes": limits.PICTURE_MB,
    "/ui/scene-picture": limits.PICTURE_MB,
    "/ui/props": limits.PICTURE_MB,
    "/ui/scene-art": limits.MAP_MB,
}
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'self'"
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    # Tells a page that the answer is ours, and not a proxy's.
    "x-cornerwise": "1",
}


class GuardMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        limit = UPLOAD_MB.get(scope["path"], limits.REQUEST_MB)
        asked = Headers(scope=scope)
        declared = asked.get("content-length", "")
        current_press.set(Press(asked.get("x-command-id", "")[:100] or None, asked.get("x-occasion", "")))
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if not declared.isdecimal() or int(declared) <= limit << 20:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit << 20:
                    return message
            raise Refusal(Reason.TOO_BIG, limit=limit)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                is_static = scope["path"].startswith("/static/") and message["status"] == 200
                headers.setdefault("cache-control", "public, max-age=31536000, immutable" if is_static else "no-store")
            await send(message)

        return await self._app(scope, receive_within_limit, send_with_headers)
