import asyncio
from threading import Event

from app.live import computing
from app.live.computing import Computing


def test_work_that_does_not_end_holds_no_other_table_up():
    async def beside():
        place, end = Computing(), Event()
        slow = asyncio.create_task(place.run(lambda: end.wait(60)))
        await asyncio.sleep(0)
        assert await place.run(lambda: "done") == "done"
        assert not slow.done()
        end.set()

    asyncio.run(beside())


def test_caches_are_filled_only_between_commands_and_for_the_latest_guess(monkeypatch):
    monkeypatch.setattr(computing, "_QUIET_SECONDS", 0.001)

    async def fill():
        place, end, filled, done = Computing(), Event(), Event(), []

        def slices(name):
            for _ in range(2):
                yield done.append(name)
            if name == "next steps":
                filled.set()

        command = asyncio.create_task(place.run(lambda: (end.wait(60), done.append("command"))))
        await asyncio.sleep(0)
        place.when_idle("drag", slices("old path"), is_needed_soon=True)
        place.when_idle("drag", slices("path"), is_needed_soon=True)
        place.when_idle("table", slices("next steps"))
        await place.run(lambda: None)
        end.set()
        await command
        assert await asyncio.to_thread(filled.wait, 20)
        assert done == ["command", "path", "path", "next steps", "next steps"]

    asyncio.run(fill())


def test_quick_jobs_of_different_tables_take_turns(monkeypatch):
    monkeypatch.setattr(computing, "_TURN_SECONDS", 60)

    async def in_turn():
        place, second_began = Computing(), Event()
        return await asyncio.gather(place.run(lambda: second_began.wait(0.05)), place.run(second_began.set))

    assert asyncio.run(in_turn()) == [False, None]


def test_only_a_lone_guess_is_worked_out_in_a_brief_quiet(monkeypatch):
    monkeypatch.setattr(computing, "_QUIET_SECONDS", 60)

    async def is_filled(tables, seconds):
        place, filled = Computing(), Event()
        await place.run(lambda: None)
        for table in tables:
            place.when_idle(table, (filled.set() for _ in range(1)))
        return await asyncio.to_thread(filled.wait, seconds)

    assert asyncio.run(is_filled(["one"], 20))
    assert not asyncio.run(is_filled(["one", "another"], 0.05))
