"""The Notices window's routes and the installed page, in this process, with every message going to a mock."""

import asyncio
import io
import logging
import zipfile
from contextlib import closing

import httpx
import pytest

from app.web.application import create_app
from app.web.services import Services
from app.web.settings import ServerSettings
from tests.live.notices.mock_services import TOKEN, WEBHOOK, Device, MockServices
from tests.serving import HOST_KEY


async def linking(services, mock, http):
    def as_(key):
        return {"authorization": f"Bearer {key}"}

    gm = as_((await http.post("/api/tables", data={"name": "Tomb"}, headers=as_(HOST_KEY))).json()["gm_key"])
    added = (await http.post("/api/commands", json={"type": "add_seat", "name": "Anna"}, headers=gm)).json()
    anna, device, answers = as_(added["key"]), mock.device("anna"), []

    async def ask(method, address, headers, **options):
        answers.append(await http.request(method, address, headers=headers, **options))
        await services.notifier.do_what_is_due()
        return answers[-1]

    mistyped = await ask("POST", "/ui/discord", gm, data={"webhook": WEBHOOK.replace(".com", ".invalid")})
    assert mistyped.json()["code"] == "not_a_webhook"
    for changed, code in (
        ({"endpoint": "https://example.invalid/s3cret"}, "unknown_push_service"),
        ({"keys": device.subscription["keys"] | {"p256dh": "AAAA"}}, "bad_subscription"),
        ({"keys": device.subscription["keys"] | {"auth": "я"}}, "bad_subscription"),
    ):
        assert (await ask("POST", "/ui/push", anna, json=device.subscription | changed)).json()["code"] == code
    assert mock.calls == 0

    assert "Sending the first message" in (await ask("POST", "/ui/discord", gm, data={"webhook": WEBHOOK})).text
    assert "The last message arrived" in (await ask("GET", "/ui/notices", gm)).text
    for _ in "twice":
        await ask("POST", "/ui/push", anna, json=device.subscription)
    await ask("POST", "/ui/discord/user", anna, data={"user": "111111111111111111"})
    await ask("POST", "/ui/discord", gm, data={"scope": "round"})
    assert mock.texts == [device.bodies[0]] == ["News of “Tomb” will come here."]
    [table] = services.hub.tables.listed()
    channels = services.notifier.channels.of_table(table.id)
    assert sorted((one.reach, one.scope) for one in channels) == [
        ("group", "round"),
        ("mention", "turn"),
        ("seat", "turn"),
    ]

    old, device = device, mock.device("anna-again")
    guessed = old.subscription | {"keys": device.subscription["keys"]}
    for shown, is_moved in ((guessed, False), (old.subscription, True)):
        await ask("POST", "/ui/push/renew", {}, json={"old": shown, "new": device.subscription})
        [linked] = [one for one in services.notifier.channels.of_table(table.id) if one.reach == "seat"]
        assert (device.endpoint in linked.address) == is_moved

    await ask("POST", "/ui/looking?tab=one", anna)
    assert services.notifier.looks.until(table.id, added["seat"]) > services.notifier.clock()
    await ask("POST", "/ui/looking?tab=one&visible=false", anna)
    assert services.notifier.looks.until(table.id, added["seat"]) <= services.notifier.clock()

    mock.answers.append((404, {"message": f"Unknown Webhook {WEBHOOK}", "code": 10015}))
    archive = zipfile.ZipFile(io.BytesIO((await ask("GET", "/api/archive", gm)).content))
    assert not [name for name in archive.namelist() if b"s3cret" in archive.read(name)]
    await ask("POST", "/ui/discord/test", gm)
    assert "no longer works" in (await ask("GET", "/ui/notices", gm)).text
    assert "Who we are waiting for" not in (await ask("GET", "/ui/notices", anna)).text
    await ask("POST", "/ui/push/off", anna, json={"endpoint": device.endpoint})
    await ask("DELETE", "/ui/discord", gm)
    assert services.notifier.channels.of_table(table.id) == []
    assert not [answer.url for answer in answers if "s3cret" in answer.text]


def test_linking_and_unlinking_shows_no_token_in_a_page_an_error_an_archive_or_a_log(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    settings = ServerSettings(data=tmp_path, host_key=HOST_KEY, push_contact=" mailto:host@example.org")

    async def run(services, mock):
        services.notifier.client = mock.client()
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(services)), base_url="http://own"
        ) as http:
            await linking(services, mock, http)
        await services.notifier.client.close()

    with closing(MockServices()) as mock, closing(Services(settings)) as services:
        asyncio.run(run(services, mock))
    assert "gone" in caplog.text
    assert TOKEN not in caplog.text


def test_push_is_off_until_the_host_gives_a_contact(server):
    assert server.table().post("/ui/push", json=Device("gm").subscription).json()["code"] == "push_is_off"
    with pytest.raises(ValueError, match="email address"):
        ServerSettings(push_contact="yes")


def test_an_installed_page_finds_its_seat_by_cookie_or_asks_for_the_link_and_no_file_holds_a_key(server):
    anna = server.table().player("Anna")
    answer = anna.get(f"/t/{anna.place}/manifest.json")
    manifest = answer.json()
    assert (anna.key in answer.text, answer.headers["cache-control"]) == (False, "no-store")
    with httpx.Client(base_url=server.url, trust_env=False) as app:
        assert all(app.get(icon["src"]).content[:4] == b"\x89PNG" for icon in manifest["icons"])
        assert app.get("/service-worker.js").headers["content-type"].startswith("text/javascript")
        assert "Paste the link" in app.get(manifest["start_url"]).text
        assert app.post("/ui/join", data={"link": f"{server.url}/t/{anna.place}"}).status_code == 401
        app.post("/ui/join", data={"link": f" Your link: {anna.link}\n"})
        assert app.get(manifest["start_url"]).headers["location"] == f"/t/{anna.place}"
