"""A real server on loopback, and clients for its API."""

import os
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import httpx
from websockets.sync.client import connect

HOST_KEY = "host-key-for-tests"


class Server:
    forker = None
    """Under pytest, what servers are forked from. Benchmarks start theirs as a host does."""

    def __init__(self, data, **settings):
        self.data = data
        self.port = 0
        self.settings = {"host_key": HOST_KEY, "commands_per_second": 100_000, "seat_share": 2} | settings
        self.log = data / "server.log"

    def start(self):
        environment = os.environ | {f"CORNERWISE_{name.upper()}": str(value) for name, value in self.settings.items()}
        arguments = ["serve", "--port", str(self.port), "--data", str(self.data)]
        with self.log.open("a") as log:
            if self.forker:
                self.process = self.forker.start(arguments, environment, log)
            else:
                command = [sys.executable, "-m", "app", *arguments]
                self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log, text=True)
        self.process.stdout.readline()
        self.host_link = self.process.stdout.readline().strip()
        assert self.host_link, self.log.read_text()
        self.port = urlsplit(self.host_link).port
        self.host_key = unquote(self.host_link.partition("/host/")[2])
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=120, trust_env=False)
        self.http.get("/healthz").raise_for_status()
        return self

    def stop(self, *, kill=False):
        self.http.close()
        self.process.kill() if kill else self.process.terminate()
        self.process.communicate(timeout=30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def upload(self, content=None, file_name="map", name="Test"):
        files = None if content is None else {"map": (file_name, content)}
        headers = {"Authorization": f"Bearer {self.host_key}"}
        return self.http.post("/api/tables", data={"name": name}, files=files, headers=headers)

    def table(self, content=None, file_name="map", name="Test"):
        """The GM of a new table."""
        response = self.upload(content, file_name, name)
        assert response.status_code == 201, response.text
        gm = Client(self, response.json()["gm_key"])
        gm.table_id, gm.spectator = response.json()["id"], Client(self, response.json()["spectator_key"])
        return gm


class ColdServer(Server):
    """Starts in a new interpreter, for tests that change what it imports."""

    forker = None


class Client:
    def __init__(self, server, key, seat=None):
        self.server, self.key, self.seat = server, key, seat
        self.headers = {"Authorization": f"Bearer {key}"}

    def get(self, address, **query):
        return self.server.http.get(address, params=query or None, headers=self.headers)

    def post(self, address, **options):
        return self.server.http.post(address, headers=self.headers, **options)

    def attempt(self, kind, /, **fields):
        return self.post("/api/commands", json={"type": kind, **fields})

    def do(self, kind, /, **fields):
        response = self.attempt(kind, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def player(self, name, cell=None, **fields):
        """A new player, with a token if a cell is given."""
        added = self.do("add_seat", name=name, **fields)
        player = Client(self.server, added["key"], added["seat"])
        if cell:
            player.token = self.do("add_token", name=name, cell=cell, seat=player.seat)["token"]
        return player

    @property
    def view(self):
        return self.get("/api/view").raise_for_status().json()

    @property
    def link(self):
        return f"{self.server.url}/join/{self.key}"

    @property
    def place(self):
        response = self.server.http.get(self.link)
        self.server.http.cookies.clear()
        return response.headers["location"].removeprefix("/t/")

    @property
    def page(self):
        return self.get(f"/t/{self.place}").raise_for_status().text

    def socket(self, **options):
        address = f"ws://127.0.0.1:{self.server.port}/api/ws"
        return connect(address, additional_headers=self.headers, max_size=None, proxy=None, **options)


def next_message(socket):
    """The next one that is about the table, not about presence."""
    while "data-ambient" in (message := socket.recv(timeout=20)):
        pass
    return message
