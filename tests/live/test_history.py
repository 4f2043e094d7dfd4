"""What the past costs, counted in changes read and states kept, and what a post's views hold."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields, is_dataclass
from itertools import pairwise
from threading import get_ident
from types import SimpleNamespace

from app.engine.entities import Entity
from app.engine.log import LogLine
from app.engine.state import State
from app.game.board.entities import Token
from app.game.commands import parse_command
from app.live import history
from app.live.computing import Computing
from app.live.live_table import LiveTable
from app.live.past import replay_moments
from app.live.posts import PostMaker
from tests.playing import Game
from tests.views.test_past_secrecy import live_table_of

ROOM = "#####\n#...#\n#...#\n#####"


def long_game(turns):
    """The game, its states by number, and a list to which each change that is read from its history is added."""
    game, read = Game(ROOM), []
    game.anna = game.player("Anna", "B1")
    states = {}
    for turn in range(turns):
        game.gm.do("say", text="Go on")
        game.anna.move("B1" if turn % 2 else "C2")
        states[game.state.number] = game.state

    def changes(table, after, up_to):
        read.extend(game.history[after:up_to])
        return game.history[after:up_to]

    game.live_table = live_table_of(game)
    game.live_table.history = history.History("table", SimpleNamespace(changes=changes))
    return game, states, read


def test_a_post_reads_only_the_end_of_the_history():
    game, _, read = long_game(100)
    post, _ = PostMaker(game.live_table, game.gm.id, is_own_view=False).post("turn")
    assert len(post.turns[0][1]) == 1
    assert 0 < len(read) <= 64


def test_a_replay_reads_each_change_once_and_keeps_few_states_and_no_logs(monkeypatch):
    monkeypatch.setattr(history, "MOST_KEYFRAMES", 2)
    game, states, read = long_game(100)
    past = game.live_table.history
    for _ in range(2):
        assert len(list(past.moments(game.state, game.anna.seat))) == 200
    assert len(read) == len(game.history)
    assert 0 < len(past._keyframes) <= 2
    assert not any(state.by_id(LogLine) for state in past._keyframes.values())
    for number in list(states)[::9]:
        then = past.state_at(game.state, number)
        assert then.by_id(LogLine) == states[number].by_id(LogLine)
        assert list(then.every(Token)) == list(states[number].every(Token))


def parts_of(value):
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if isinstance(value, tuple | list | set | frozenset | dict):
        for part in value.items() if isinstance(value, dict) else value:
            yield from parts_of(part)


def test_what_a_post_is_rendered_from_holds_no_state_and_no_entity():
    game, _, _ = long_game(2)
    game.anna.do("roll", roll="s8")
    game.live_table.state = game.state
    for is_own_view in (True, False):
        parts = list(parts_of(PostMaker(game.live_table, game.gm.id, is_own_view=is_own_view).post("round")))
        assert "Go on" in parts
        assert not [part for part in parts if isinstance(part, State | Entity)]


def test_a_scene_in_preparation_opens_to_a_player_only_when_their_token_is_sent_or_brought_there():
    for opening in ("send_tokens", "bring_players"):
        game = Game(ROOM)
        anna, tokenless = game.player("Anna", "B1"), game.player("Boris")
        before = [person.view for person in (anna, tokenless, game.spectator)]
        lair = game.gm.do("add_scene", name="Lair")["scene"]
        for person in (anna, tokenless):
            game.token("Familiar", "A0", seat=person.id)
        assert [person.view for person in (anna, tokenless, game.spectator)] == before
        game.gm.do(opening, tokens=[anna.token], scene=lair)
        assert anna.view.frame.scene == tokenless.view.frame.scene == lair
        game.gm.do("undo")
        assert anna.view.scenes == before[0].scenes


def test_opening_a_replay_reads_a_batch_at_a_time_and_the_table_plays_on_between_batches():
    game, _, read = long_game(100)
    length, opener, read_by_then = len(game.history), get_ident(), []

    def changes(table, after, up_to):
        if get_ident() == opener:
            read.extend(game.history[after:up_to])
        return game.history[after:up_to]

    def start_append(table, change, also):
        return others.submit(game.history.append, change)

    def play_on():
        live_table.as_of(game.anna.seat, live_table.state.number - 1)
        asyncio.run(live_table.submit(game.anna.id, parse_command({"type": "say", "text": "Still here"})))

    class WatchedComputing(Computing):
        def give_way(self):
            # From another thread, so that a lock which the replay still held would stop it.
            if get_ident() == opener:
                read_by_then.append(len(read))
                others.submit(play_on).result(timeout=60)

    tables = SimpleNamespace(
        load=lambda table: game.state,
        links=lambda table: {},
        change=lambda table, number: game.history[number - 1],
        changes=changes,
        start_append=start_append,
    )
    live_table = LiveTable("table", tables, computing=WatchedComputing())
    with ThreadPoolExecutor(2) as others:
        assert len(replay_moments(live_table, game.anna.id)) == 200
    assert read_by_then[0] == 0
    assert max(later - earlier for earlier, later in pairwise([*read_by_then, len(read)])) <= 32
    assert live_table.state.number - length == len(read_by_then) == 7
