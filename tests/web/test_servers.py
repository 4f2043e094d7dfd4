"""Two servers on one PostgreSQL."""

import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path
from threading import Event, Semaphore
from time import sleep

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.grid.cells import Cell
from tests.formats.drawn import uvtt
from tests.proxy import nginx
from tests.serving import Client, Server, next_message


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    """Started at the same moment on an empty database, and each with a host key of its own making."""
    url = postgres.new_database()
    servers = [Server(tmp_path_factory.mktemp("server"), database=url, host_key="") for _ in "ab"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Server.start, servers))
    yield servers
    for server in servers:
        server.stop()


def on(server, client):
    return Client(server, client.key, client.seat)


def until(socket, wanted):
    """Every message up to the first that holds the text."""
    messages = [socket.recv(timeout=20)]
    while wanted not in messages[-1]:
        messages.append(socket.recv(timeout=20))
    return messages


class Racer:
    """Drags one token about through whichever server answers, and repeats a command until one does."""

    def __init__(self, client, token, row, servers):
        self.client, self.token, self.row, self.servers = client, token, row, cycle(servers)
        self.acknowledged, self.progress = [], Semaphore(0)

    def run(self, http, finished):
        server = next(self.servers)
        for number in count():
            name = f"{self.row}-{number}"
            body = {"type": "move_token", "id": name, "token": self.token, "to": f"{'ABCDE'[number % 5]}{self.row}"}
            while not self._is_taken(http, server, body):
                if finished.is_set():
                    return
                server = next(self.servers)
                sleep(0.05)
            self.acknowledged.append(name)
            self.progress.release()
            if finished.is_set():
                return

    def _is_taken(self, http, server, body):
        with suppress(httpx.TransportError):
            answer = http.post(f"{server.url}/api/commands", json=body, headers=self.client.headers)
            assert answer.status_code in (200, 429, 503), answer.text
            return answer.status_code == 200
        return False


@pytest.mark.slow
def test_nothing_acknowledged_is_lost_or_doubled_when_a_server_and_the_database_die(pair, postgres):
    one, other = pair
    gm = one.table()
    anna, boris = gm.player("Anna", "A0"), gm.player("Boris", "H8")
    racers = [Racer(gm, anna.token, 1, pair), Racer(anna, anna.token, 2, pair[::-1]), Racer(anna, anna.token, 3, pair)]

    def let_each_move(times):
        for racer in racers:
            while racer.progress.acquire(blocking=False):
                pass
        assert all(racer.progress.acquire(timeout=30) for racer in racers for _ in range(times))

    finished = Event()
    with on(other, boris).socket(max_queue=None) as watching, httpx.Client(trust_env=False, timeout=30) as http:
        next_message(watching)
        with ThreadPoolExecutor() as pool:
            races = [pool.submit(racer.run, http, finished) for racer in racers]
            try:
                let_each_move(6)
                one.stop(kill=True)
                let_each_move(3)
                postgres.crash()
                try:
                    assert on(other, gm).attempt("say", text="Anyone?").json()["code"] == "no_database"
                finally:
                    postgres.start()
                one.start()
                let_each_move(3)
            finally:
                finished.set()
        for race in races:
            race.result()
        gm.do("say", text="That is all")
        shown = re.findall(rf'token-{anna.token}"[^/]*? data-cell="(\w+)"', "".join(until(watching, "That is all")))

    with zipfile.ZipFile(io.BytesIO(gm.get("/api/archive").content)) as archive:
        history = [json.loads(line) for line in archive.read("changes.jsonl").splitlines()]
    assert [change["number"] for change in history] == list(range(1, len(history) + 1))
    saved = [change["command_id"] for change in history]
    assert {saved.count(name) for racer in racers for name in racer.acknowledged} == {1}
    # Each move started where the one before it had ended, and a socket that stayed open was shown every one.
    steps = [edit[1:] for change in history for edit in change["edits"] if edit[0] == "Token" and edit[1]]
    assert [before for before, _ in steps[1:]] == [after for _, after in steps[:-1]]
    assert shown == [Cell(*after["cell"]).name for _, after in steps]
    for client in (gm, anna, boris, gm.spectator):
        assert on(one, client).page == on(other, client).page


def test_a_link_works_and_ends_on_every_server_at_once(pair):
    one, other = pair
    gm = one.table()
    assert on(other, gm).view == gm.view
    anna = on(other, gm.player("Anna", "A0"))
    with anna.socket() as socket:
        assert "Anna" in next_message(socket)
        fresh = Client(other, gm.do("reissue_link", seat=anna.seat)["key"])
        assert [client.get("/api/view").status_code for client in (anna, fresh)] == [401, 200]
        with pytest.raises(ConnectionClosed, match="1008"):
            next_message(socket)
    with fresh.socket() as socket:
        next_message(socket)
        one.http.delete("/ui/table", headers=gm.headers)
        with pytest.raises(ConnectionClosed, match="1008"):
            next_message(socket)
    assert fresh.get("/api/view").status_code == 401


def test_people_see_who_is_connected_to_the_other_server(pair):
    one, other = pair
    gm = one.table()
    anna = on(other, gm.player("Anna"))

    def await_company(socket, size):
        while until(socket, "#presence")[-1].count('class="here"') != size:
            pass

    with gm.socket() as first:
        await_company(first, 1)
        with anna.socket() as second:
            await_company(first, 2)
            await_company(second, 2)
        await_company(first, 1)


@pytest.mark.parametrize(
    ("content", "ending"), [(uvtt(12, 9), "12 × 9"), (b"{", "not valid JSON")], ids=["map", "junk"]
)
@pytest.mark.slow
def test_an_import_can_be_followed_from_the_other_server(pair, content, ending):
    one, other = pair
    dialog = one.table().post("/ui/scenes", files={"map": ("cave.dd2vtt", content)}).text
    address = re.search(r'hx-get="([^"]+)"', dialog)[1]
    while "<progress" in (dialog := other.http.get(address).raise_for_status().text):
        sleep(0.1)
    assert ending in dialog


def test_both_servers_take_the_same_host_link(pair):
    assert pair[0].host_key == pair[1].host_key
    assert pair[0].host_key in [(server.data / "host-key").read_text() for server in pair]


@pytest.mark.skipif(not Path("/usr/sbin/nginx").exists(), reason="nginx is not installed")
def test_a_browser_plays_through_nginx_with_tls_whichever_server_answers(pair, tmp_path):
    with nginx(tmp_path, pair) as (port, trust):
        origin = f"https://127.0.0.1:{port}"
        with httpx.Client(
            base_url=origin, verify=trust, trust_env=False, timeout=60, headers={"origin": origin}
        ) as web:
            assert "Secure" in web.get(f"/host/{pair[0].host_key}").headers["set-cookie"]
            past_the_default_limit = uvtt(12, 9) + b" " * 2_000_000
            key = web.post("/api/tables", files={"map": past_the_default_limit}).raise_for_status().json()["gm_key"]
            place = web.get(f"/join/{key}").headers["location"].removeprefix("/t/")
            cookies = {"cookie": "; ".join(f"{name}={value}" for name, value in web.cookies.items())}
            address = f"wss://127.0.0.1:{port}/api/ws?seat={place}"
            with connect(address, ssl=trust, origin=origin, additional_headers=cookies, proxy=None) as socket:
                next_message(socket)
                for name in ("Anna", "Boris"):
                    dialog = web.post("/ui/command", data={"type": "add_seat", "name": name}, headers={"x-seat": place})
                    assert f"{origin}/join/" in dialog.text
                    assert name in next_message(socket)
