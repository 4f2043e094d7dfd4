"""Hubs in one process, where a race can be staged."""

import asyncio
import weakref

import pytest

from app.engine.draft import Dependencies
from app.engine.seats import Role
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Token
from app.game.commands import parse_command
from app.game.table.settings import found_table
from app.live import presence
from app.live.audience import Viewer
from app.live.hub import Hub
from app.live.presence import Presence
from app.render.screen import Reader
from app.store.database import open_database
from tests.playing import refused


@pytest.fixture
def engine(database_url):
    engine = open_database(database_url)
    yield engine
    engine.dispose()


async def founded(hub):
    live_table = await hub.found(found_table("Test", Blueprint(8, 8), Dependencies()))
    return live_table, live_table.state.seats(Role.GM)[0].id


async def do(live_table, seat, kind, **fields):
    return await live_table.submit(seat, parse_command({"type": kind, **fields}))


def test_a_command_that_loses_the_race_is_decided_again_on_what_the_winner_left(engine):
    async def race():
        live_table, gm = await founded(Hub(engine))
        token = (await do(live_table, gm, "add_token", name="Rat", cell="A0"))["token"]
        rival = await Hub(engine).live_table(live_table.id)
        await do(live_table, gm, "move_token", token=token, to="G0")
        assert await do(rival, gm, "move_token", token=token, to="H0") == {"cell": "H0", "cost": 1, "stopped": False}
        await do(live_table, gm, "remove_tokens", tokens=[token])
        with refused("not_found"):
            await do(rival, gm, "move_token", token=token, to="A0")
        assert (rival.state, list(rival.state.every(Token))) == (live_table.state, [])

    asyncio.run(race())


def test_a_table_leaves_memory_once_nobody_has_it_open_and_comes_back_the_same(engine):
    async def idle():
        hub = Hub(engine, idle_seconds=0.3)
        live_table, gm = await founded(hub)
        viewer = Viewer(gm, Reader("en", live_table.place(gm)), gm)
        await live_table.join(viewer, live_table.links[gm])
        housekeeping = asyncio.create_task(hub.run_housekeeping())
        await asyncio.sleep(0.4)
        assert await hub.live_table(live_table.id) is live_table
        table, state, held = live_table.id, live_table.state, weakref.ref(live_table)
        live_table.viewers.leave(viewer)
        del live_table
        async with asyncio.timeout(20):
            while held():
                await asyncio.sleep(0.02)
        assert (await hub.live_table(table)).state == state
        housekeeping.cancel()

    asyncio.run(idle())


def test_the_people_of_a_server_that_has_gone_silent_are_forgotten(monkeypatch):
    async def shown_in_turn():
        shown = asyncio.Queue()
        here = Presence(lambda: {"anna": 1}, shown.put_nowait, lambda _: None)
        here.hear("other", {"anna": 1, "boris": 2})
        here.remind()
        assert await shown.get() == {"anna": 2, "boris": 2}
        monkeypatch.setattr(presence, "_TRUSTED_SECONDS", -1)
        here.remind()
        assert await shown.get() == {"anna": 1}

    asyncio.run(shown_in_turn())
