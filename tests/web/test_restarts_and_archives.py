"""Restarts and archives."""

import io
import json
import re
import zipfile

import pytest

from app.engine.codec import dump_change
from app.engine.seats import Role
from app.formats.archive import write_archive
from tests.formats.drawn import painted, uvtt
from tests.game.combat.test_stored_fights import wounds
from tests.serving import Client, Server
from tests.web.test_pictures import SQUARE, upload


def busy_table(server):
    """A GM and two players, at a table with one of everything."""
    gm = server.table(uvtt(20, 14, [SQUARE], [[SQUARE[-1], SQUARE[0]]], painted(20, 14, 32, SQUARE)))
    anna, boris = gm.player("Анна", "A0"), gm.player("Boris", "T13", side="team2")
    upload(gm, "/ui/token-art", tokens=anna.token)
    anna.do("move_token", token=anna.token, to="H7")
    anna.do("say", text="Тихо!", to="gm")
    anna.do("draw", points=[[1, 1], [2, 3]])
    boris.do("place_template", shape="cone", token=boris.token, angle=200)
    gm.do("edit_scene", lighting="dark")
    gm.do("add_light", at=[3, 3])
    gm.do("add_pin", at=[2, 2], title="Well", public=True)
    gm.do("keep_tokens", tokens=[boris.token])
    gm.do("show_handout", handout=gm.do("add_handout", title="Letter", text="*Run*")["handout"], seats=[boris.seat])
    region = gm.do("add_region", shape="room", cells=["K5"])["region"]
    gm.do("reveal_region", region=region, seats=[anna.seat])
    return gm, anna, boris


def apart_from_undo_lines(page):
    """The page without the log's lines about undo and redo, and what those say."""
    line = re.compile(r'<li id="line-\w+" class="undone"><span class="deed">([^<]*)</span></li>')
    return line.sub("", page), line.findall(page)


@pytest.mark.slow
def test_a_killed_server_loses_nothing_and_can_still_undo(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as server:
        gm, anna, boris = busy_table(server)
        clients = (gm, anna, boris, gm.spectator)
        before_move = anna.page
        anna.do("move_token", token=anna.token, to="A13")
        pages = [client.page for client in clients]
        server.stop(kill=True)
        if database_url.startswith("sqlite"):
            # A new interpreter, so that a page which depends on the hash seed would differ.
            server.forker = None
        server.start()
        assert [client.page for client in clients] == pages
        gm.do("undo")
        undone = "The GM undoes a step by Анна: moving a token."
        assert apart_from_undo_lines(anna.page) == (before_move, [undone])
        assert before_move != pages[1]
        gm.do("redo")
        assert apart_from_undo_lines(anna.page) == (pages[1], [undone, undone.replace("undoes", "redoes")])


@pytest.mark.slow
def test_a_question_outlives_a_killed_server_and_is_answered_once(tmp_path, database_url):
    pit = wounds()
    archive = tmp_path / "fight.zip"
    write_archive(archive, map(dump_change, pit.history), [])
    (asked,) = (seat for seat in pit.state.seats(Role.PLAYER) if seat.name == "Boris")
    with Server(tmp_path, database=database_url) as server:
        gm = server.table(archive.read_bytes())
        boris = seat_of(gm, asked.id)
        (question,), pages = boris.view["prompts"], [gm.page, boris.page]
        server.stop(kill=True)
        server.start()
        assert (boris.view["prompts"], [gm.page, boris.page]) == ([question], pages)
        boris.do("answer", prompt=question["id"], choice="soak", id="once")
        answered = boris.view
        assert question not in answered["prompts"]
        assert "Soak" in str(answered["log"])
        server.stop(kill=True)
        server.start()
        boris.do("answer", prompt=question["id"], choice="soak", id="once")
        assert boris.view == answered


def seat_of(gm, seat):
    return Client(gm.server, re.search(r'/join/([\w-]+)"', gm.get("/ui/link", of=seat).text)[1], seat)


@pytest.mark.slow
def test_an_archive_gives_every_seat_an_equal_view_on_another_server(server, tmp_path, database_url):
    gm, anna, boris = busy_table(server)
    archive = gm.get("/api/archive").raise_for_status().content
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        assert not any(client.key.encode() in opened.read("changes.jsonl") for client in (gm, anna, gm.spectator))
    with Server(tmp_path, database=database_url) as elsewhere:
        # In, out and in again, so that this kind of database has written an archive as well as read one.
        twin = elsewhere.table(elsewhere.table(archive).get("/api/archive").raise_for_status().content)
        pairs = [(gm, twin), (gm.spectator, twin.spectator), *((one, seat_of(twin, one.seat)) for one in (anna, boris))]
        for one, other in pairs:
            assert one.key != other.key
            assert one.page == other.page.replace(twin.table_id, gm.table_id)
            for address in re.findall(r'(?:href|src)="(/(?:art|pictures)/[^"?]+)', one.page):
                assert one.get(address).raise_for_status().content == other.get(address).content
        for client in (gm, twin):
            client.do("undo")
        assert anna.page == pairs[2][1].page.replace(twin.table_id, gm.table_id)


def repacked(archive, name, change):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(archive)) as source, zipfile.ZipFile(out, "w") as target:
        for entry in source.namelist():
            target.writestr(entry, change(source.read(entry)) if entry == name else source.read(entry))
    return out.getvalue()


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda data: data[: len(data) // 2], "broken_archive"),
        (lambda data: repacked(data, "changes.jsonl", lambda lines: lines.partition(b"\n")[2]), "broken_history"),
        (
            lambda data: repacked(data, "manifest.json", lambda text: json.dumps(json.loads(text) | {"version": 99})),
            "newer_archive",
        ),
    ],
)
def test_a_spoilt_archive_is_refused(server, spoil, code):
    gm = server.table()
    gm.player("Anna", "A0")
    assert server.upload(spoil(gm.get("/api/archive").content)).json()["code"] == code


def test_a_deleted_table_is_gone_for_everyone(server):
    gm = server.table()
    anna = gm.player("Anna")
    assert server.http.delete("/ui/table", headers=anna.headers).status_code == 403
    server.http.delete("/ui/table", headers=gm.headers)
    assert [client.get("/api/view").status_code for client in (gm, anna)] == [401, 401]
