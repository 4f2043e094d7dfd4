"""Compressing and framing a message once for all the sockets that get it, or a crowd would each pay for that."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from isal import isal_zlib
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions import Extension
from websockets.extensions.permessage_deflate import PerMessageDeflate, ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN
from websockets.typing import ExtensionParameter

SEND_NOW = "cornerwise.send_now"
"""The ASGI extension that holds `SharedDeflateProtocol.send_now`."""
_SYNC_TAIL = 4


@lru_cache(4)
def _deflated(data: bytes, window_bits: int) -> bytes:
    packer = isal_zlib.compressobj(1, wbits=-window_bits)
    return (packer.compress(data) + packer.flush(isal_zlib.Z_SYNC_FLUSH))[:-_SYNC_TAIL]


class _SharedDeflate(PerMessageDeflate):
    def encode(self, frame: Frame) -> Frame:
        if frame.opcode is not Opcode.TEXT or not frame.fin:
            return super().encode(frame)
        return Frame(frame.opcode, _deflated(bytes(frame.data), self.local_max_window_bits), rsv1=True)


@lru_cache(4)
def _framed(text: str, window_bits: int | None) -> bytes:
    extensions = [_SharedDeflate(True, True, window_bits, window_bits)] if window_bits else []
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False, extensions=extensions)


class _SharedDeflateFactory(ServerPerMessageDeflateFactory):
    def process_request_params(
        self, params: Sequence[ExtensionParameter], accepted_extensions: Sequence[Extension]
    ) -> tuple[list[ExtensionParameter], PerMessageDeflate]:
        answer, agreed = super().process_request_params(params, accepted_extensions)
        bits = agreed.remote_max_window_bits, agreed.local_max_window_bits
        return answer, _SharedDeflate(agreed.remote_no_context_takeover, True, *bits)


class SharedDeflateProtocol(WebSocketsSansIOProtocol):
    """Each message stands alone, so its compressed form is the same on every socket."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.conn.available_extensions = [
            _SharedDeflateFactory(server_no_context_takeover=True, client_no_context_takeover=True)
        ]

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            self.scope["extensions"][SEND_NOW] = self.send_now  # type: ignore[assignment]

    def send_now(self, text: str) -> bool:
        """Sends without waking a task. False, with nothing sent, if the socket is closing or its client is behind."""
        if self.conn.state is not OPEN or self.transport.is_closing() or not self.writable.is_set():
            return False
        deflate = next((one for one in self.conn.extensions if isinstance(one, _SharedDeflate)), None)
        self.transport.write(_framed(text, deflate.local_max_window_bits if deflate else None))
        return True
