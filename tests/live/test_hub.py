"""Hubs in one process, where a race can be staged."""

import asyncio
import weakref
from concurrent.futures import Future
from threading import Event

import pytest
from sqlalchemy.exc import SQLAlchemyError

from app.engine.draft import Dependencies
from app.engine.seats import Role, Seat
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Token
from app.game.commands import parse_command
from app.game.table.settings import found_table
from app.live import presence
from app.live.audience import Audience, Viewer, audience_for
from app.live.hub import Hub
from app.live.presence import Presence
from app.render.screen import Reader
from app.store.database import disposing, open_database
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


async def watching(live_table, seat):
    viewer = Viewer(seat, Reader("en", live_table.place(seat)), seat)
    await live_table.join(viewer, live_table.links[seat])
    await told(viewer)
    return viewer


async def told(viewer):
    async with asyncio.timeout(20):
        while "data-ambient" in (message := await viewer.outbox.get()):
            pass
    return message


def is_told_nothing(viewer):
    return all("data-ambient" in viewer.outbox.get_nowait() for _ in range(viewer.outbox.qsize()))


def test_a_change_is_drawn_during_its_flush_and_leaves_no_trace_if_that_fails(engine, monkeypatch):
    async def fail():
        hub, flush, drawn = Hub(engine), Future(), Event()
        live_table, gm = await founded(hub)
        viewer, state, advance = await watching(live_table, gm), live_table.state, Audience.advance
        with monkeypatch.context() as patch:
            patch.setattr(hub.tables, "start_append", lambda *_: flush)
            patch.setattr(Audience, "advance", lambda *given: (advance(*given), drawn.set())[0])
            adding = asyncio.create_task(do(live_table, gm, "add_token", name="Rat", cell="A0"))
            assert await asyncio.to_thread(drawn.wait, 20)
            assert live_table.state is state
            flush.set_exception(SQLAlchemyError())
            with refused("not_saved"):
                await adding
        assert live_table.state is state
        assert is_told_nothing(viewer)
        await do(live_table, gm, "add_token", name="Bat", cell="B0")
        undisturbed = audience_for(viewer.reader, state, state.get(Seat, gm))
        assert await told(viewer) == undisturbed.advance(live_table.state, hub.tables.change(live_table.id, 2))

    asyncio.run(fail())


def test_a_ping_is_shown_once_and_never_saved(engine):
    async def ping():
        hub = Hub(engine)
        live_table, gm = await founded(hub)
        viewer, state = await watching(live_table, gm), live_table.state
        for _ in range(2):
            assert await do(live_table, gm, "ping", at=[1, 1], id="once") == {}
        assert "#cues" in await told(viewer)
        assert is_told_nothing(viewer)
        assert (live_table.state, hub.tables.latest(live_table.id)) == (state, state.number)
        await do(live_table, gm, "add_token", name="Rat", cell="A0")
        assert "Rat" in await told(viewer)

    asyncio.run(ping())


def test_a_ping_reaches_another_server(postgres):
    async def ping(engine):
        hubs = Hub(engine), Hub(engine)
        here, gm = await founded(hubs[0])
        viewer = await watching(await hubs[1].live_table(here.id), gm)
        await do(here, gm, "add_token", name="Rat", cell="A0")
        following = asyncio.create_task(hubs[1].run_housekeeping())
        assert "Rat" in await told(viewer)
        await do(here, gm, "ping", at=[1, 1])
        assert "#cues" in await told(viewer)
        following.cancel()

    with disposing(open_database(postgres.new_database())) as engine:
        asyncio.run(ping(engine))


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
