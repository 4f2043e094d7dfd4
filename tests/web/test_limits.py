"""Input past the limits, on a server whose memory is capped far below what any of it would unpack to."""

import asyncio
import io
import json
import resource
import socket
import struct
import zipfile
import zlib
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed

from app.engine import limits
from app.web import rate_limits
from app.web.rate_limits import RateLimiter
from tests.formats.drawn import uvtt
from tests.playing import refused
from tests.serving import Server, next_message
from tests.web.test_socket import close_code


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("capped")) as server:
        # Workers are started later, and inherit it.
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (1500 << 20, 1500 << 20))
        yield server
        assert server.table().view["tokens"] == []
    assert server.log.read_text() == ""


def png_claiming(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1000))) + chunk(b"IEND", b"")


def archive_claiming(gigabytes):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps({"format": "cornerwise", "version": 1}))
        archive.writestr("changes.jsonl", b"")
        archive.filelist[-1].file_size = gigabytes << 30
    return out.getvalue()


def archive_with_one_line(megabytes):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("manifest.json", json.dumps({"format": "cornerwise", "version": 1}))
        with archive.open("changes.jsonl", "w") as changes:
            for _ in range(megabytes):
                changes.write(b" " * (1 << 20))
    return out.getvalue()


FILES = {
    "pixels": (lambda: png_claiming(60_000, 60_000), "too_many_pixels"),
    "map size": (lambda: uvtt(9000, 9000, []), "map_too_big"),
    "text map": (lambda: b"." * 500_000, "map_too_big"),
    "walls": (
        lambda: uvtt(50, 50, [[(0, n / 1000), (1, n / 1000)] for n in range(limits.WALLS + 1)]),
        "too_many_walls",
    ),
    "wall length": (lambda: uvtt(400, 400, [[(0, n), (400, n)] for n in range(400)]), "too_many_walls"),
    "nesting": (lambda: b'{"resolution":' + b"[" * 200_000, "unknown_format"),
    "values": (lambda: b'{"resolution": [' + b"[]," * 20_000_000 + b"[]]}", "too_many_values"),
    "expansion": (lambda: archive_claiming(50), "too_big"),
    "one change": (lambda: archive_with_one_line(limits.CHANGE_MB + 1), "too_big"),
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_past_a_limit_is_refused(capped, name):
    make, code = FILES[name]
    assert capped.upload(make()).json()["code"] == code


@pytest.mark.parametrize(
    ("command", "code"),
    [
        ({"type": "say", "text": "x" * (limits.CHAT_LENGTH + 1)}, "too_long"),
        ({"type": "say", "text": "x" * (2 << 20)}, "too_big"),
        ({"type": "say", "text": "1000000d1000000"}, "absurd_roll"),
        ({"type": "roll", "roll": "d1!"}, "absurd_roll"),
        ({"type": "add_scene", "name": "Vast", "columns": 10**9, "rows": 10**9}, "out_of_range"),
        ({"type": "place_template", "shape": "burst", "at": [1, 1], "radius": 10**9}, "out_of_range"),
        ({"type": "duplicate_tokens", "tokens": ["a"] * (limits.TOKENS + 1)}, "too_long"),
    ],
)
def test_a_command_past_a_limit_is_refused(capped, command, code):
    assert capped.table().post("/api/commands", json=command).json()["code"] == code


def test_a_deeply_nested_request_is_refused(capped):
    gm = capped.table()
    for depth in (900, 200_000):
        body = b'{"type": "say", "text": %b%b}' % (b"[" * depth, b"]" * depth)
        headers = gm.headers | {"content-type": "application/json"}
        assert capped.http.post("/api/commands", content=body, headers=headers).status_code in (400, 422)


def test_a_seat_has_a_limited_number_of_sockets_and_cannot_talk_on_them(capped):
    anna = capped.table().player("Anna")
    with ExitStack() as stack:
        sockets = [stack.enter_context(anna.socket()) for _ in range(limits.SOCKETS)]
        for each in sockets:
            next_message(each)
        assert close_code(stack.enter_context(anna.socket())) == 1013
        sockets[0].send("x" * 5000)
        assert close_code(sockets[0]) == 1009
        assert "hx-partial" in next_message(stack.enter_context(anna.socket()))


@pytest.mark.slow
def test_a_client_that_stops_reading_is_dropped_and_holds_nobody_up(capped):
    gm = capped.table()
    anna, handout = gm.player("Anna"), gm.do("add_handout", title="Scroll")["handout"]
    gm.do("show_handout", handout=handout)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    narrow.connect(("127.0.0.1", capped.port))
    with anna.socket() as reader, gm.spectator.socket(sock=narrow, max_queue=1, compression=None) as sleeper:
        next_message(reader)
        for number in range(900):
            gm.do("edit_handout", handout=handout, text=f"{number:04}" + "x" * 15_000)
            assert f"{number:04}x" in next_message(reader)
        heard = []
        with pytest.raises(ConnectionClosed):
            heard.extend(iter(lambda: next_message(sleeper), None))
        assert len(heard) < 900


def test_a_seats_flood_queues_behind_itself_and_then_is_refused():
    async def play():
        rate_limiter, release, inside = RateLimiter(0.25), asyncio.Event(), []

        async def request(seat):
            async with rate_limiter.request(seat):
                inside.append(seat)
                await release.wait()

        seats = ["flooder"] * limits.WAITING_REQUESTS + ["other"]
        requests = [asyncio.create_task(request(seat)) for seat in seats]
        await asyncio.sleep(0)
        assert inside == ["flooder", "flooder", "other"]
        with refused("too_fast"):
            await request("flooder")
        release.set()
        await asyncio.gather(*requests)
        assert sorted(inside) == seats

    asyncio.run(play())


def test_a_seat_that_has_used_up_its_share_waits(monkeypatch):
    now, waits = [0.0], []

    async def sleep(seconds):
        waits.append(seconds)
        now[0] += seconds

    async def play():
        rate_limiter = RateLimiter(0.25)
        for _ in range(4):
            async with rate_limiter.request("flooder"):
                now[0] += 4
        async with rate_limiter.request("other"):
            pass

    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: now[0]))
    monkeypatch.setattr(rate_limits, "asyncio", SimpleNamespace(sleep=sleep, Semaphore=asyncio.Semaphore))
    asyncio.run(play())
    assert waits == [4, 12]
