import asyncio
import io
import logging
import re
import zipfile
from contextlib import closing
from time import time

import httpx
import pytest

from app.live.notices.telegram.records import CODE_DAYS
from app.store import notes
from app.web.application import create_app
from app.web.services import Services
from app.web.settings import ServerSettings
from tests.live.notices.mock_services import MockServices
from tests.live.notices.telegram.chatting import Phone, code_for
from tests.live.notices.telegram.mock_bot_api import BOT_TOKEN, USERNAME, failure

USED = "That link has been used, or is too old."


def test_a_code_works_once_for_a_week_and_speaks_the_player_s_language(stored_game, monkeypatch):
    game = stored_game
    anna, stranger = Phone(game, 11, "ru-RU"), Phone(game, 13)
    assert "no seat" in stranger.type("/start")
    code, late = (code_for(game, game.anna.person, is_own=False) for _ in "ab")
    assert "Ваш ход: Anna" in anna.type(f"/start {code}")
    assert USED in stranger.type(f"/start {code}")
    assert stranger.press("", anna.last).startswith("That button no longer works")
    now = time()
    monkeypatch.setattr(notes.time, "time", lambda: now + CODE_DAYS * 24 * 3600 + 1)
    assert USED in stranger.type(f"/start {late}")
    assert [channel.address for channel in game.channels] == ["11"]


@pytest.mark.parametrize("command", ["revoke_link", "reissue_link", "remove_seat"])
def test_revoking_a_seat_ends_its_chat_its_buttons_and_its_codes(game, command):
    anna, code = Phone.of(game, game.anna.person, 11), code_for(game, game.anna.person)
    game.do(game.gm, command, seat=game.anna.person.id)
    assert anna.press("End turn").startswith("That button no longer works")
    assert "no seat" in anna.type("/look")
    assert USED in anna.type(f"/start {code}")


def test_only_a_gm_links_a_group_which_gets_turns_and_follows_its_new_id(game):
    group = Phone(game, -5)
    seat_code = code_for(game, game.anna.person)
    assert "Only a GM can link a group" in group.type(f"/start@{USERNAME} {seat_code}")
    assert USED in Phone(game, 13).type(f"/start {seat_code}")
    group.type(f"/start@{USERNAME} {code_for(game, game.anna.person, scope='turn')}")
    assert game.channels == []
    group.type(f"/start@{USERNAME} {code_for(game, game.gm, scope='turn')}")
    game.wait(0)
    assert group.last.text == "News of “Test” will come here."
    assert [group.type(text) for text in ("end turn", "/look", "/help@another_bot")] == [""] * 3
    assert "privately" in group.type(f"/help@{USERNAME}")

    game.act(game.anna, "move_token", to="C1")
    game.do(game.anna.person, "say", text="psst", to="gm")
    game.act(game.anna)
    game.wait()
    assert (group.last.text, bool(group.last.photo)) == ("Round 1 · Anna\n• Anna moves: B1 → C1", True)

    group.api.barred[-5] = failure(
        400, "Bad Request: group chat was upgraded to a supergroup chat", migrate_to_chat_id=-1005
    )
    game.act(game.boris, "move_token", to="C3")
    game.act(game.boris)
    game.wait()
    game.wait(5)
    assert [one.text for one in group.api.chats[-1005]] == ["Round 1 · Boris\n• Boris moves: B3 → C3"]
    Phone(game, -1005).send(migrate_to_chat_id=-1006)
    assert [channel.address for channel in game.channels] == ["-1006"]


async def linking_by_the_pages(services, api, http):
    def as_(key):
        return {"authorization": f"Bearer {key}"}

    gm = as_((await http.post("/api/tables", data={"name": "Tomb"}, headers=as_("host"))).json()["gm_key"])
    added = (await http.post("/api/commands", json={"type": "add_seat", "name": "Anna"}, headers=gm)).json()
    anna, answers = as_(added["key"]), []

    async def ask(method, address, headers, **options):
        answers.append(await http.request(method, address, headers=headers, **options))
        return answers[-1].text

    async def open_link(page, chat):
        api.arrive(message=api.message(chat, text="/start " + re.search(r"\?start(?:group)?=([\w-]+)", page)[1]))
        await services.poller.poll()
        await services.poller.finish_updates()

    api.answers["getMe"].append(failure(401, f"Unauthorized {BOT_TOKEN}"))
    await services.poller.poll()
    assert "does not accept the bot’s token" in await ask("GET", "/ui/notices", gm)
    assert "no_bot" in await ask("POST", "/ui/telegram", anna)
    await services.poller.poll()
    assert "Telegram link" in await ask("GET", f"/ui/link?of={added['seat']}", gm)
    assert "gm_only" in await ask("POST", "/ui/telegram?of=another", anna)
    await open_link(await ask("POST", f"/ui/telegram?of={added['seat']}", gm), 7770001)
    await open_link(await ask("POST", "/ui/telegram/group", gm, data={"scope": "round"}), -7770002)
    assert "1 chat is linked" in await ask("GET", "/ui/notices", anna)
    assert "Unlink the group" in await ask("POST", "/ui/telegram/group", gm, data={"scope": "turn"})
    api.arrive(message=api.message(7770001, text="/say Hello"))
    await services.poller.poll()
    await services.poller.finish_updates()
    archive = zipfile.ZipFile(io.BytesIO((await http.get("/api/archive", headers=gm)).content))
    stored = b"".join(map(archive.read, archive.namelist()))
    assert [text in stored for text in (b"Hello", b"s3cret", b"7770001")] == [True, False, False]
    await ask("DELETE", "/ui/telegram", anna)
    await ask("DELETE", "/ui/telegram/group", gm)
    assert services.notifier.channels.of_table(services.hub.tables.listed()[0].id) == []
    assert not [answer.url for answer in answers if "s3cret" in answer.text]


def test_the_pages_hand_out_links_and_the_token_reaches_no_page_log_archive_or_database(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    settings = ServerSettings(data=tmp_path, host_key="host", telegram_token=f' "bot{BOT_TOKEN}"\r\n')

    async def run(services, mock):
        services.notifier.client = mock.client()
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(services)), base_url="http://own"
        ) as http:
            await linking_by_the_pages(services, mock.telegram, http)
        await services.notifier.client.close()

    with closing(MockServices()) as mock, closing(Services(settings)) as services:
        asyncio.run(run(services, mock))
    assert "does not accept" in caplog.text
    assert "s3cret" not in caplog.text + repr(settings)
    assert b"s3cret" not in settings.sqlite_file.read_bytes()


def test_without_a_token_there_is_no_bot_and_a_mistyped_one_is_not_repeated(tmp_path):
    with closing(Services(ServerSettings(data=tmp_path))) as services:
        assert (services.poller, list(services.notifier.services)) == (None, ["discord"])
    with pytest.raises(ValueError, match="BotFather") as raised:
        ServerSettings(telegram_token="s3cret")
    assert "s3cret" not in str(raised.value)
