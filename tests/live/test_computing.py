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
