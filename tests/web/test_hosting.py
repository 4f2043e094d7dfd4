"""Other people's machines, proxies and accidents."""

import asyncio
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from app.live.outbox import Outbox
from app.store.locks import ScratchFolder, sweep_scratch
from tests.formats.drawn import painted, uvtt
from tests.postgres import Postgres
from tests.serving import ColdServer, Server
from tests.web.test_pictures import SQUARE


@pytest.fixture
def at_start(tmp_path, monkeypatch):
    """Gives servers some Python to run before their own."""

    def install(source):
        (tmp_path / "sitecustomize.py").write_text(source)

    # That runs before the working folder is on the path, and would import an installed copy of the app.
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{Path(__file__).parents[2]}", prepend=":")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    return install


@pytest.mark.slow
def test_a_second_server_on_one_sqlite_file_refuses_to_start(server, tmp_path):
    (tmp_path / "alias").symlink_to(server.data)
    command = [sys.executable, "-m", "app", "serve", "--port", "0", "--data", tmp_path / "alias"]
    second = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (second.returncode, second.stdout) == (1, "")
    assert f"another Cornerwise is using {server.data / 'cornerwise.db'}" in second.stderr
    assert server.table().view["tokens"] == []


@pytest.mark.slow
def test_health_follows_the_database(tmp_path):
    with Postgres() as postgres, Server(tmp_path, database=postgres.new_database()) as server:
        postgres.crash()
        try:
            down = server.http.get("/healthz")
        finally:
            postgres.start()
        assert (down.status_code, down.json()["code"]) == (503, "no_database")
        assert server.http.get("/healthz").json() == {"status": "ok"}


@pytest.mark.slow
def test_files_have_their_types_whatever_the_system_says(tmp_path, at_start):
    at_start("import mimetypes\nfor end in ('.js', '.css', '.svg', '.woff2'): mimetypes.add_type('text/plain', end)")
    expected = {
        "js/common/page.js": "text/javascript",
        "css/common/base.css": "text/css",
        "images/favicon.svg": "image/svg+xml",
        "vendor/inter-latin.woff2": "font/woff2",
    }
    with ColdServer(tmp_path) as server:
        static = re.search(r"/static/\w+", server.http.get("/").text)[0]
        types = {name: server.http.get(f"{static}/{name}").headers["content-type"].split(";")[0] for name in expected}
    assert types == expected


def test_links_are_https_behind_a_proxy_that_comes_from_another_address(server):
    """As one on the same machine does, to a server in Docker."""
    gm = server.table()
    headers = gm.headers | {"Host": "play.example.org", "X-Forwarded-Proto": "https"}
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2"), headers=headers) as proxy:
        dialog = proxy.get(f"{server.url}/ui/link", params={"of": gm.player("Anna").seat})
    assert "https://play.example.org/join/" in dialog.text


@pytest.mark.slow
def test_what_a_killed_import_left_is_gone_after_a_restart(tmp_path, at_start, monkeypatch):
    def left():
        with closing(sqlite3.connect(tmp_path / "cornerwise.db")) as database:
            counts = [f"(SELECT count(*) FROM {name})" for name in ("picture", "unfinished_import")]
            return (*database.execute(f"SELECT {', '.join(counts)}").fetchone(), len(list(scratch.iterdir())))

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    at_start("import os, app.store.tables as tables\ntables.Tables.create = lambda *_: os._exit(9)")
    with ColdServer(tmp_path) as server, pytest.raises(httpx.TransportError):
        server.upload(uvtt(20, 14, [SQUARE], [], painted(20, 14, 32, SQUARE)))
    assert all(left())
    at_start("")
    with Server(tmp_path):
        deadline = time.monotonic() + 30
        while any(left()) and time.monotonic() < deadline:
            time.sleep(0.02)
        assert left() == (0, 0, 0)


@pytest.mark.slow
def test_an_export_leaves_no_folder_and_a_killed_ones_is_gone_after_a_restart(tmp_path, at_start, monkeypatch):
    def is_emptied():
        deadline = time.monotonic() + 30
        while any(scratch.iterdir()) and time.monotonic() < deadline:
            time.sleep(0.02)
        return not any(scratch.iterdir())

    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    at_start("import os, app.formats.archive as archive\narchive.write_archive = lambda *_: os._exit(9)")
    with ColdServer(tmp_path) as server, pytest.raises(httpx.TransportError):
        server.table().get("/api/archive")
    assert any(scratch.iterdir())
    at_start("")
    with Server(tmp_path) as server:
        assert is_emptied()
        assert server.table().get("/api/archive").content.startswith(b"PK")
        assert is_emptied()


def test_a_sweep_leaves_a_scratch_folder_that_is_in_use(tmp_path):
    with ScratchFolder(tmp_path) as folder:
        sweep_scratch(tmp_path)
        assert folder.is_dir()
    assert list(tmp_path.iterdir()) == []


def test_a_sockets_backlog_is_bounded_in_bytes():
    outbox, megabyte = Outbox(), "x" * (1 << 20)
    outbox.put_nowait(megabyte * 20)
    assert outbox.full()
    outbox.get_nowait()
    for _ in range(16):
        outbox.put_nowait(megabyte)
    with pytest.raises(asyncio.QueueFull):
        outbox.put_nowait("more")
