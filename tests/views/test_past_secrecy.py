"""Generated twin games give the same replays, the same catching up, and the same show behind a delay."""

import re
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from app.engine.seats import Seat
from app.game.combat.entities import Fight
from app.live.audience import audience_for
from app.live.live_table import LiveTable
from app.views.table.moments import horizon
from app.web import past
from app.web.access import Visit
from tests.vision.test_secrecy import BORDER, OPEN_DEEDS, SECRET_DEEDS, Twin, any_cell, any_spot

OFF_GEOMETRY = [
    lambda twin, chance: twin.gm.do("say", text=f"It is a trap {chance.random()}", to=twin.boris.id),
    lambda twin, chance: twin.gm.do("add_pin", at=any_spot(chance), title="Trap"),
    lambda twin, chance: twin.gm.do("draw", points=[any_spot(chance), any_spot(chance)], private=True),
    lambda twin, chance: twin.gm.do("add_handout", title="Letter", text="Trust nobody"),
]
"""What even those who are shown everything don't get."""


class Served:
    """A twin behind the routes of the past, with its history in place of a database."""

    def __init__(self, twin):
        self.twin, self.bookmarks, self.marks = twin, {}, {}
        twin.audiences = []
        tables = SimpleNamespace(
            load=lambda table: twin.state,
            links=lambda table: {},
            change=lambda table, number: twin.history[number - 1],
            changes=lambda table, after, up_to: twin.history[after:up_to],
        )
        bookmarks = SimpleNamespace(
            get=lambda table, seat: self.bookmarks.get(seat),
            put=lambda table, seat, number: self.bookmarks.update({seat: number}),
        )
        self.room = LiveTable("table", tables)
        self.services = SimpleNamespace(host_key=str(id(self)), hub=SimpleNamespace(bookmarks=bookmarks))

    def visit(self, seat_id):
        state = self.room.state = self.twin.state
        seat = state.get(Seat, seat_id)
        return Visit(self.services, self.room, state, seat, seat, "key", "en").as_of()

    def as_told(self, answers):
        """Marks are random, so all that they can tell is which of them are the same."""
        return [
            re.sub(r"\b\w?[0-9a-f]{16}\b", lambda mark: self.marks.setdefault(mark[0], f"#{len(self.marks)}"), answer)
            for answer in answers
        ]

    def replay(self, seat_id):
        visit = self.visit(seat_id)
        moments, missed = past.list_moments(visit), past.list_missed(visit)
        answers = [" ".join(moments), " ".join(missed)]
        for marks in (moments, missed):
            for shown, mark in zip(["", *marks], marks, strict=False):
                answers.append(past.show_moment(visit.at(mark), shown, step=True).body.decode())
        # No page asks to step into the present or a bookmark, but anyone could.
        for shown in moments[:1]:
            for moment in (visit, *map(visit.at, missed[:1])):
                answers.append(past.show_moment(moment, shown, step=True).body.decode())
        return self.as_told(answers)


def do_in_secret(twin, deeds, count):
    open_dependencies, twin.dependencies = (
        twin.dependencies,
        replace(twin.dependencies, new_id=twin.secret_dependencies_ids),
    )
    for _ in range(count):
        twin.recording(lambda: twin.secret.choice(deeds)(twin, twin.secret))
    twin.dependencies = open_dependencies


def twins(seed, secret_seeds):
    pair = [Twin(seed, secret_seed) for secret_seed in secret_seeds]
    for number, twin in enumerate(pair):
        twin.secret, twin.dependencies = Random(f"{seed} {number}"), replace(twin.dependencies, chance=Random(seed))
    return map(Served, pair)


def walk(twin, chance):
    return chance.choice([twin.anna, twin.boris]).move(any_cell(chance, 0, BORDER - 2))


@pytest.mark.parametrize("seed", range(8))
def test_secrets_change_nothing_in_a_replay_or_in_catching_up(seed):
    pair = one, other = tuple(twins(seed, (1, 2)))
    for turn in range(6):
        outcomes = []
        for served in pair:
            twin, chance = served.twin, Random(seed * 100 + turn)
            deed = chance.choice([*OPEN_DEEDS, *[walk] * 8]) if turn < 5 else lambda twin, chance: None
            if turn == 4:
                twin.boris.do("say", text="While you were away")
            outcomes.append(twin.recording(lambda deed=deed, twin=twin, chance=chance: deed(twin, chance)))
            do_in_secret(twin, SECRET_DEEDS, twin.secret.randint(1, 2) if served is other or turn % 2 == 0 else 0)
            if turn == 3:
                past.keep_bookmark(served.visit(twin.anna.id))
        assert outcomes[0] == outcomes[1], "this seed has a move stopped by a secret, which may tell"
    for person in one.twin.watchers:
        assert one.replay(person.id) == other.replay(person.id)
        assert any("While you were away" in answer for answer in one.replay(person.id))


def end_round(twin):
    (fight,) = twin.state.every(Fight)
    while (now := twin.state.get(Fight, fight.id)).round == fight.round:
        if prompts := twin.gm.view.prompts:
            twin.gm.do("answer", prompt=prompts[0].id, choice=prompts[0].choices[0][0])
        else:
            twin.gm.do("end_turn", token=now.turn.actor)


@pytest.mark.parametrize("seed", range(6))
def test_delayed_spectators_learn_nothing_of_the_withheld_rounds_or_of_private_things(seed):
    delay, shown = 1 + seed % 2, []
    for served in twins(seed, (1, 1)):
        twin, chance = served.twin, Random(seed)
        twin.gm.do("set_spectators", delay=delay)
        twin.gm.do("start_fight")
        watching = served.visit(twin.spectator.id)
        audience = audience_for(watching.reader, watching.state, watching.seat)
        twin.token("Ambusher", any_cell(chance), hidden=True)
        for _ in range(2):
            do_in_secret(twin, OFF_GEOMETRY, twin.secret.randint(0, 2))
            twin.gm.do(
                "move_token",
                token=chance.choice([twin.stranger, twin.boris.token]),
                to=any_cell(chance),
                confirmed=True,
            )
        end_round(twin)
        for withheld in range(delay):
            if withheld:
                end_round(twin)
            twin.gm.do("say", text=f"Not yet {twin.secret.random()}")
            do_in_secret(twin, [*SECRET_DEEDS, *OPEN_DEEDS], twin.secret.randint(1, 4))
        end_round(twin)
        do_in_secret(twin, [*SECRET_DEEDS, *OPEN_DEEDS], twin.secret.randint(0, 4))

        answers, heard = served.replay(twin.spectator.id), []
        while audience.number < horizon(twin.state, twin.spectator.seat):
            message, is_paced = served.room._step(audience)
            assert message is not None
            heard += [(message, is_paced)] * bool(message)
        shown.append((answers, heard, audience.whole()))
    assert shown[0] == shown[1]
    assert "Ambusher" in shown[0][2]
    assert "Not yet" not in shown[0][2]
