"""Killed servers and failed writes. `CORNERWISE_TEST_KILLS=500` makes it the long run."""

import os
import resource
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import httpx
import pytest

from app.engine import codec
from app.engine.log import LogLine
from app.engine.state import State
from app.store.database import open_database
from app.store.tables import Tables
from tests.amounts import amount
from tests.serving import Server, next_message
from tests.web.test_api import HALL
from tests.web.test_pictures import upload

KILLS = int(os.environ.get("CORNERWISE_TEST_KILLS", amount(quick=4, full=20)))


def stored(server, table):
    """The state as its rows have it, the same as its history gives it, and that history."""
    engine = open_database(f"sqlite:///{server.data}/cornerwise.db")
    tables = Tables(engine)
    rows = tables.load(table)
    history = [codec.load_change(line) for line in tables.history(table, rows.number)]
    engine.dispose()
    return rows, State().edited(edit for change in history for edit in change.edits), history


class Talker:
    """Sends commands until the server goes, and then sends the unanswered one again."""

    def __init__(self, client, seed):
        self.client, self.chance, self.numbers = client, Random(seed), count()
        self.answered, self.unanswered = [], None

    def _next(self):
        name = f"{self.client.seat}-{next(self.numbers)}"
        if self.chance.random() < 0.5:
            return {"type": "say", "text": name, "id": name}
        cell = f"{self.chance.choice('BCDE')}{self.chance.randint(1, 3)}"
        return {"type": "move_token", "token": self.client.token, "to": cell, "id": name}

    def talk(self, most=None):
        with httpx.Client(base_url=self.client.server.url, headers=self.client.headers, trust_env=False) as http:
            for _ in range(most or 100_000):
                self.unanswered = self.unanswered or self._next()
                try:
                    response = http.post("/api/commands", json=self.unanswered, timeout=60)
                except httpx.TransportError:
                    return
                assert response.status_code in (200, 409), response.text
                self.answered += [self.unanswered] * (response.status_code == 200)
                self.unanswered = None


@pytest.mark.slow
def test_a_server_killed_at_random_moments_keeps_every_acknowledged_command_once(tmp_path):
    chance = Random(8)
    with Server(tmp_path) as server, ThreadPoolExecutor(3) as threads:
        gm = server.table(HALL)
        talkers = [Talker(gm.player(f"Player {number}", f"B{number}"), number) for number in (1, 2, 3)]
        for _ in range(KILLS):
            before = sum(len(talker.answered) for talker in talkers)
            talking = [threads.submit(talker.talk) for talker in talkers]
            while sum(len(talker.answered) for talker in talkers) == before and not talking[0].done():
                time.sleep(0.005)
            time.sleep(chance.uniform(0, 0.15))
            server.stop(kill=True)
            for future in talking:
                future.result()
            server.start()
        for talker in talkers:
            talker.talk(most=1)

    rows, replayed, history = stored(server, gm.table_id)
    answered = [command for talker in talkers for command in talker.answered]
    assert len(answered) > KILLS
    assert Counter(change.command_id for change in history if change.command_id) == Counter(c["id"] for c in answered)
    assert sorted(line.text for line in rows.every(LogLine)) == sorted(c["text"] for c in answered if "text" in c)
    assert [change.number for change in history] == list(range(1, len(history) + 1))
    assert set(rows.entities()) == set(replayed.entities())


@pytest.mark.slow
def test_a_failed_write_is_refused_and_leaves_memory_screens_and_disk_agreeing(tmp_path):
    with Server(tmp_path) as server:
        gm = server.table(HALL)
        anna = gm.player("Anna", "B1")
        upload(gm, "/ui/token-art", tokens=anna.token)
        before, pid = anna.page, server.process.pid
        with anna.socket() as socket:
            next_message(socket)
            # To the server this is a full disk: no file may grow.
            usual = resource.prlimit(pid, resource.RLIMIT_FSIZE)
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, usual[1]))
            failures = [
                anna.attempt("move_token", token=anna.token, to="E3", id="retried"),
                gm.attempt("add_seat", name="Boris"),
                anna.post("/ui/seen"),
                server.upload(HALL),
                server.upload(),
                gm.get("/api/archive"),
            ]
            assert [(answer.status_code, answer.json()["code"]) for answer in failures] == [(503, "not_saved")] * 6
            assert anna.page == before

            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)
            anna.do("move_token", token=anna.token, to="C2", id="retried")
            assert 'data-cell="C2"' in next_message(socket)
        page = anna.page
        server.stop(kill=True)
        server.start()
        assert anna.page == page

    rows, replayed, _ = stored(server, gm.table_id)
    assert set(rows.entities()) == set(replayed.entities())
