"""When a notice leaves, and when it doesn't. Web Push carries them here."""

import asyncio
import logging

import pytest
from sqlalchemy import func, select

from app.live.notices import news
from app.live.notices.delivery import GRACE_SECONDS, MOST_ATTEMPTS, RETRY_SECONDS
from app.store.backups import back_up, sqlite_url
from app.store.copying import copy_database
from app.store.database import disposing, open_database
from app.store.notices.outbox import LEASE_SECONDS, NoticeOutbox
from app.store.rows import ChannelRow, LookRow, NoticeRow, WaitRow
from tests.live.notices.mock_services import SILENCE
from tests.live.notices.posting import HOUR
from tests.playing import refused


def counts(engine):
    kinds = (ChannelRow, NoticeRow, WaitRow, LookRow)
    with engine.connect() as connection:
        return [connection.scalar(select(func.count()).select_from(kind)) for kind in kinds]


def test_each_seat_is_told_of_its_own_turn_once_and_in_its_language(game):
    boris, gm = game.device_of(game.boris.person, "ru"), game.device_of(game.gm)
    game.act(game.anna)
    game.wait()
    game.act(game.boris, "move_token", to="C3")
    game.wait(HOUR)
    assert boris.shown == [{"title": "Test", "body": "Ваш ход: Boris", "place": f"{game.table}-{game.boris.person.id}"}]
    game.act(game.boris)
    game.wait()
    assert (len(boris.shown), gm.bodies) == (1, ["Your turn: Orc"])


def test_a_table_with_nothing_linked_works_nothing_out_and_writes_nothing(game, monkeypatch):
    used = []
    monkeypatch.setattr(news, "news_of", lambda *_: used.append("worked out"))
    monkeypatch.setattr(news.NoticeWriter, "_write", lambda *_: used.append("written"))
    game.act(game.anna)
    game.wait(HOUR)
    assert (used, game.mock.calls, counts(game.engine)) == ([], 0, [0, 0, 0, 0])


def test_a_change_and_its_notices_are_saved_together_or_not_at_all(game):
    game.device_of(game.boris.person)
    with game.engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE notice DROP COLUMN created")
    number, waits = game.live_table.state.number, game.notifier.waits.of_table(game.table)
    with refused("not_saved"):
        game.act(game.anna)
    assert (game.hub.tables.latest(game.table), game.notifier.waits.of_table(game.table)) == (number, waits)


def test_one_that_is_undone_or_stale_before_it_leaves_is_dropped(game):
    boris = game.device_of(game.boris.person)
    game.act(game.anna)
    game.do(game.gm, "undo")
    game.wait()
    game.act(game.anna)
    game.mock.answers.append((503, {}))
    game.wait()
    game.act(game.boris)
    game.wait(HOUR)
    assert (boris.shown, game.mock.calls, counts(game.engine)[1]) == ([], 1, 0)


def test_whoever_is_looking_is_told_only_after_leaving_without_acting(stored_game):
    game = stored_game
    boris = game.device_of(game.boris.person)
    _, elsewhere = game.another_server()
    elsewhere.looks.put(game.table, game.boris.person.id, "laptop", game.now + 10 * 60)
    game.look(game.boris.person, 0, tab="hidden phone")
    game.act(game.anna)
    game.wait(10 * 60)
    game.wait(GRACE_SECONDS - 1)
    assert boris.shown == []
    game.wait(1)
    assert boris.bodies == ["Your turn: Boris"]


def test_whoever_left_just_before_their_turn_is_told_at_once(game):
    boris = game.device_of(game.boris.person)
    game.look(game.boris.person, 0)
    game.now += 1
    game.act(game.anna)
    game.wait()
    assert boris.bodies == ["Your turn: Boris"]


def test_a_notice_outlives_its_server_and_only_one_of_several_sends_it(stored_game):
    game = stored_game
    boris = game.device_of(game.boris.person)
    key = game.notifier.services["push"].keys.for_browsers
    game.act(game.anna)
    game.now += 60
    [died_with] = NoticeOutbox(game.engine).claim(game.now)
    game.restart()
    game.wait(LEASE_SECONDS - 1)
    assert boris.shown == []
    game.now += 1
    game.race()
    assert (boris.bodies, boris.server_keys) == (["Your turn: Boris"], {key})
    assert not NoticeOutbox(game.engine).renew(died_with, game.now)


def test_a_busy_service_is_waited_for_and_a_silent_one_is_asked_again(game):
    boris = game.device_of(game.boris.person)
    game.act(game.anna)
    game.mock.answers += [(429, {}, {"retry-after": 90}), SILENCE]
    game.wait()
    game.wait(89)
    assert (game.mock.calls, game.channels[0].problem) == (1, "busy")
    game.restart(timeout=0.5)
    game.wait(1)
    assert game.channels[0].problem == "unreachable"
    game.mock.answers.clear()
    game.restart()
    game.wait(2 * RETRY_SECONDS)
    assert (boris.bodies[-1], game.channels[0].problem) == ("Your turn: Boris", "")


def test_a_service_that_hangs_holds_up_neither_the_table_nor_other_notices(game):
    game.device_of(game.boris.person)
    gm, _ = game.device_of(game.gm), game.device_of(game.anna.person)
    game.act(game.anna)
    game.mock.answers.append(SILENCE)
    game.now += 60

    async def start():
        return asyncio.create_task(game.notifier.run())

    async def until(condition):
        async with asyncio.timeout(15):
            while not condition():
                await asyncio.sleep(0.01)

    running = game.run(start())
    game.run(until(lambda: game.mock.calls))
    game.act(game.boris)
    game.now += 60
    # It wakes the loop, which would otherwise wait for real seconds.
    game.run(game.notifier.greet(next(one for one in game.channels if one.seat == game.anna.person.id)))
    game.run(until(lambda: "Your turn: Orc" in gm.bodies))
    running.cancel()
    game.run(asyncio.wait([running]))


@pytest.mark.parametrize(("status", "left"), [(404, []), (410, []), (403, ["refused"]), (307, ["refused"])])
def test_a_refusal_is_not_repeated_no_redirect_is_followed_and_a_dead_subscription_is_deleted(game, status, left):
    boris = game.device_of(game.boris.person)
    game.act(game.anna)
    game.mock.answers.append((status, {}, {"location": boris.endpoint}))
    game.wait()
    game.wait(HOUR)
    assert ([channel.problem for channel in game.channels], game.mock.calls) == (left, 1)


def test_a_service_that_stays_down_is_given_up_on_and_no_log_holds_its_address(game, caplog):
    caplog.set_level(logging.DEBUG)
    game.device_of(game.boris.person)
    game.act(game.anna)
    game.mock.answers += [(500, {})] * 99
    for _ in range(MOST_ATTEMPTS + 2):
        game.wait(HOUR)
    assert (game.mock.calls, game.channels[0].problem) == (MOST_ATTEMPTS, "given_up")
    assert "given_up" in caplog.text
    assert "s3cret" not in caplog.text + repr(game.channels)


@pytest.mark.parametrize("command", ["revoke_link", "reissue_link", "remove_seat"])
def test_ending_a_seat_s_link_unlinks_it(game, command):
    boris, _ = game.device_of(game.boris.person), game.device_of(game.anna.person)
    game.act(game.anna)
    game.do(game.gm, command, seat=game.boris.person.id)
    if command == "remove_seat":
        game.do(game.gm, "undo")
    game.wait()
    assert (boris.shown, [channel.seat for channel in game.channels]) == ([], [game.anna.person.id])


def test_the_rows_are_backed_up_and_copied_and_go_with_their_table(stored_game, tmp_path):
    game = stored_game
    game.device_of(game.boris.person)
    game.look(game.anna.person, 60)
    game.act(game.anna)
    back_up(game.engine, tmp_path / "backup.db")
    with (
        disposing(open_database(sqlite_url(tmp_path / "backup.db"))) as backup,
        disposing(open_database(sqlite_url(tmp_path / "copy.db"))) as copy,
    ):
        copy_database(backup, copy)
        assert counts(copy) == [1, 1, 1, 1]
    game.run(game.hub.delete(game.table))
    assert counts(game.engine) == [0, 0, 0, 0]
