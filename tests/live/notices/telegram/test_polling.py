import asyncio
from contextlib import suppress
from itertools import count
from time import time

import pytest

from app.live.notices.news import SETTLING_SECONDS
from app.live.notices.telegram import poller
from app.live.notices.telegram.api import TELEGRAM, BotApi
from app.live.notices.telegram.chats import BotChat
from app.live.notices.telegram.messages import messages_for
from app.live.notices.telegram.poller import POLLER_LEASE_SECONDS, Poller
from app.live.notices.telegram.seat_replies import SeatReplies
from app.render.messenger.replies import plain
from app.store import notes
from app.store.notices.outbox import LEASE_SECONDS
from tests.live.notices.mock_services import SILENCE
from tests.live.notices.telegram.chatting import Phone
from tests.live.notices.telegram.mock_bot_api import BLOCKED, BOT_TOKEN, CONFLICT, failure, too_many


def peer_of(game):
    hub, notifier = game.another_server()
    return Poller(hub, notifier, notifier.services[TELEGRAM], has_peers=True)


def test_one_server_polls_and_another_takes_over_when_it_dies_or_stops(stored_game, monkeypatch):
    game, api = stored_game, stored_game.mock.telegram
    peers = [peer_of(game) for _ in range(3)]

    async def together():
        return await asyncio.gather(*(one.poll() for one in peers))

    pauses = game.run(together())
    assert (api.polls, game.run(together()), api.polls) == (1, pauses, 2)
    del peers[pauses.index(0)]
    later = time() + POLLER_LEASE_SECONDS + 1
    monkeypatch.setattr(notes.time, "time", lambda: later)

    async def answer_and_stop():
        api.longest_poll, running = 0.05, asyncio.create_task(peers[0].run())
        api.arrive(message=api.message(13, text="hello"))
        async with asyncio.timeout(30):
            while not api.chats[13]:
                await asyncio.sleep(0.01)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running

    game.run(answer_and_stop())
    assert game.run(peers[1].poll()) == 0


def test_a_failed_poll_is_shown_waited_out_and_loses_nothing(game, monkeypatch):
    anna, records = Phone.of(game, game.anna.person, 11), game.notifier.services[TELEGRAM].records
    anna.api.arrive(message=anna.api.message(11, text="/say Hello"))
    anna.api.arrive(poll={"id": "of a kind that was not asked for"})
    anna.api.answers["getUpdates"] += [CONFLICT, too_many(17), (502, "Bad Gateway"), SILENCE]
    assert [(game.poll(), records.status().problem) for _ in range(3)] == [
        (2, "bot_in_use"),
        (17, "busy"),
        (8, "unreachable"),
    ]
    with monkeypatch.context() as patch:
        patch.setattr(poller, "_POLL_TIMEOUT_SECONDS", 0.2)
        assert game.poll() == 16
    assert (game.poll(), game.poll(), records.status().problem, anna.api.updates) == (0, 0, "", [])
    assert game.log.count("Anna: Hello") == 1
    anna.api.update_ids = count(3)
    assert "Hello again" in anna.type("/say Hello again"), "after a quiet week, ids start again"


def test_a_reply_waits_out_a_429_and_what_a_lost_one_told_comes_with_the_next(game):
    anna = Phone.of(game, game.anna.person, 11)
    anna.api.answers["sendMessage"] += [too_many(0.01), None, too_many(3600)]
    assert anna.type("/say One") == "• Anna: One"
    assert anna.type("/say Two") == ""
    assert anna.type("/say Three") == "• Anna: Two\n• Anna: Three"


def test_a_notice_does_not_repeat_a_reply_that_is_slow_to_leave_but_stands_in_for_a_lost_one(game, monkeypatch):
    anna, send = Phone.of(game, game.anna.person, 11), BotChat.send
    game.do(game.gm, "edit_sheet", character=game.anna.id, bennies=1)
    game.do(game.gm, "enter_dice", totals=[2, 1])
    anna.type("go to Orc, hit Orc")

    async def slowly(chat, messages):
        game.now += SETTLING_SECONDS
        await game.notifier.do_what_is_due()
        return await send(chat, messages)

    monkeypatch.setattr(BotChat, "send", slowly)
    assert anna.press("Do it").count("Your answer is needed") == 1
    anna.api.barred[11] = too_many(3600)
    assert anna.press("Accept") == ""
    anna.api.barred.clear()
    game.wait(LEASE_SECONDS)
    assert "Done this turn: Attack" in anna.last.text


def test_a_long_notice_goes_on_from_the_part_that_failed(game):
    boris = Phone.of(game, game.boris.person, 12)
    game.do(game.anna.person, "say", text="word " * 300)
    game.act(game.anna)
    boris.api.answers["sendPhoto"].append(too_many(30))
    game.wait()
    game.wait(30)
    assert [(one.text.count("word"), bool(one.buttons)) for one in boris.shown[1:]] == [(300, False), (0, True)]


def test_a_notice_waits_for_the_host_to_mend_the_token(game):
    boris = Phone.of(game, game.boris.person, 12)
    boris.api.barred[12] = failure(401, "Unauthorized")
    game.act(game.anna)
    game.wait()
    boris.api.barred.clear()
    game.wait(60)
    assert boris.last.text.startswith("Your turn: Boris")


@pytest.mark.parametrize(("chats", "seconds"), [([11] * 4, 3), ([-5] * 4, 9), ([11, 12, -5, -6], 3 / 30)])
def test_messages_keep_to_the_rates_of_a_chat_a_group_and_the_bot(mock, chats, seconds):
    async def send(client):
        for chat in chats:
            await client.post(*messages_for(BotApi(BOT_TOKEN), str(chat), plain("Hello")))
        await client.close()

    asyncio.run(send(mock.client()))
    assert (mock.calls, mock.paused) == (4, pytest.approx(seconds))


def test_a_fault_in_one_update_is_owned_up_to_and_stops_no_other(game, monkeypatch):
    anna = Phone.of(game, game.anna.person, 11)
    monkeypatch.setattr(SeatReplies, "sheets", lambda _: 1 / 0)
    for text in ("/sheet", "/say Hello"):
        anna.api.arrive(message=anna.api.message(11, text=text))
    game.poll()
    assert [one.text[:20] for one in anna.shown[1:]] == ["Something went wrong", "• Anna: Hello"]


def test_a_notice_outlasts_a_429_and_a_timeout_but_a_block_unlinks(game):
    anna, boris = Phone.of(game, game.anna.person, 11), Phone.of(game, game.boris.person, 12)
    boris.api.answers["sendPhoto"] += [too_many(30), SILENCE]
    game.act(game.anna)
    game.wait()
    game.wait(29)
    assert len(boris.shown) == 1
    game.restart(timeout=1.5)
    game.wait(1)
    game.restart()
    game.wait(10)
    assert [one.text.splitlines()[0] for one in boris.shown[1:]] == ["Your turn: Boris · Round 1"] * 2
    once, twice = boris.shown[-2], boris.last
    boris.press("End turn", twice)
    assert "out of date" in boris.press("End turn", once)

    anna.api.barred[11] = BLOCKED
    game.do(game.gm, "ask_roll", characters=[game.anna.id])
    game.wait()
    assert [channel.address for channel in game.channels] == ["12"]
    boris.api.barred[12] = BLOCKED
    boris.type("/look")
    assert game.channels == []
