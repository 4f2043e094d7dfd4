"""One table: a move's way to its screens, and a player's page."""

import asyncio
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import cache
from itertools import cycle, islice
from statistics import median
from time import perf_counter

from app.engine.state import Edit
from app.game.board.entities import Token
from tests.bench import rig, scene
from tests.bench.rig import Series, beside_baseline, deliveries, fresh_server, judge, keys_of, p95, report, steps_east
from tests.bench.scene import new_game, reference_table, seat

MOVES, HISTORY, FLOODS, FLOOD_SECONDS = 300, 100_000, 5, 1.5


def timed_moves(game, moves=MOVES, cells=1, **options):
    """Their timings, their messages, and the baseline."""
    with fresh_server() as server:
        gm, players = seat(server, game)
        return beside_baseline(server.port, keys_of(gm, players), steps_east(players, moves, cells), **options)


@cache
def reference():
    return timed_moves(new_game())


def beside_reference(name, game):
    with fresh_server() as one, fresh_server() as other:
        tables = [(one.port, *seat(one, game)), (other.port, *reference_table(other))]
        ours, plain = (Series(port, keys_of(gm, players), steps_east(players, MOVES)) for port, gm, players in tables)
        rig.take_turns(ours, plain)
    report(name, ours.timings, median(plain.timings), "reference move")


def move():
    timings, messages, unit = reference()
    report("A player's move", timings, unit)
    judge("A move that changes sight, 7 screens", median(timings) / unit, 2.5)
    judge("Its p95", p95(timings) / unit, 5)
    judge("A player's message", median(len(sent[1][0].encode()) for sent in messages) / 1000, 2, " KB")


def unforeseen():
    """With no pause between moves, in which the server could work the next steps' sight out."""
    timings, _, unit = timed_moves(new_game(), pause=0)
    report("A move whose sight was not worked out ahead", timings, unit)


def dragged():
    """As a person moves: the path is previewed, and the token dropped a moment later."""
    for cells, moves in ((1, 48), (6, 24)):
        timings, _, unit = timed_moves(new_game(), moves, cells, is_previewed=True, pause=0.15)
        report(f"A previewed move of {cells}", timings, unit)


def path():
    for name, walls, cells in (("rooms", scene.rooms, 15), ("scattered walls", scene.thicket, 15)):
        short, _, unit = timed_moves(new_game(walls=walls), 36) if walls is scene.thicket else reference()
        if walls is scene.thicket:
            report(f"A step among {name}", short, unit)
        long, _, _ = timed_moves(new_game(walls=walls), 24, cells)
        report(f"Each further cell of {cells} among {name}", [(t - median(short)) / (cells - 1) for t in long], unit)


def _watched(crowd, moves):
    with fresh_server() as server:
        gm, players = reference_table(server)
        keys = keys_of(gm, players) + [gm.spectator.key] * crowd
        timings, _, unit = beside_baseline(server.port, keys, steps_east(players, moves))
    report(f"A move with {crowd} spectators", timings, unit)
    return median(timings) / unit


def spectators():
    judge("A move with 100 spectators", _watched(100, 120), 1.5)


def audience():
    _watched(1000, 24)


def pacing_monsters(game):
    """Those that all can see, each with two cells for it to go between."""
    cells = {token.cell for token in game.state.every(Token)}
    for token in game.players[0].view.tokens:
        beside = token.cell.shifted(1, 0)
        if token.face.side == "hostile" and token.cell.column < 5 and beside not in cells:
            yield token.id, (beside.name, token.cell.name)


def pacing_monster(game):
    return next(pacing_monsters(game))


async def _flood(port, sockets, senders):
    """Commands a second that reach every socket. Each sender posts its next once the last is answered."""

    async def send(posts):
        async with rig.poster(port) as http:
            while perf_counter() - started < FLOOD_SECONDS:
                (await rig.post(http, *next(posts))).raise_for_status()
                answered.put_nowait(True)

    async def send_all():
        await asyncio.gather(*map(send, senders))
        answered.put_nowait(False)

    async def count():
        delivered = 0
        while await answered.get():
            for socket in sockets:
                await rig.next_message(socket)
            delivered += 1
        return delivered / (perf_counter() - started)

    started, answered = perf_counter(), asyncio.Queue()
    return (await asyncio.gather(count(), send_all()))[0]


async def _floods_in_turn(*floods):
    """The median rate of each (port, keys, senders)."""
    async with asyncio.timeout(rig.LONGEST_SECONDS), AsyncExitStack() as stack:
        lines = [
            (port, await stack.enter_async_context(rig.listening(port, keys)), senders)
            for port, keys, senders in floods
        ]
        rounds = [[await _flood(*line) for line in lines] for _ in range(FLOODS)]
    return map(median, zip(*rounds, strict=True))


def _paces(key, token, cells):
    return ((key, {"type": "move_token", "token": token, "to": cell}) for cell in cycle(cells))


def bystander():
    game = new_game()
    with fresh_server() as server:
        gm, players = seat(server, game)
        keys = keys_of(gm, players)
        senders = [_paces(gm.key, *monster) for monster in islice(pacing_monsters(game), 2)]
        timings, messages, unit = beside_baseline(server.port, keys, islice(senders[0], 60))
        with rig.relay() as port:
            bare = port, ["none"] * len(keys), [rig.relayed_posts() for _ in senders]
            rate, relayed = rig.run_clients(_floods_in_turn((server.port, keys, senders), bare))
    report("A move that changes nobody's sight", timings, unit)
    largest = max(len(message.encode()) for sent in messages for message, _ in sent)
    print(f"At most {largest} bytes a viewer; {rate:.0f} a second from {len(senders)} senders; the relay {relayed:.0f}")
    judge("The rate of moves that change no sight", 100 * rate / relayed, 70, "% of the relay's", at_least=True)


def page_load(client, place):
    started = perf_counter()
    client.get(f"/t/{place}").raise_for_status()
    with client.socket() as socket:
        socket.recv()
        return perf_counter() - started


def page():
    """Each load follows a walk that nobody watched, so the view is drawn afresh."""
    with fresh_server() as server:
        _, players = reference_table(server)
        loads = []
        for player, (_, walk) in zip(cycle(players), steps_east(players, 48, cells=6), strict=False):
            player.post("/api/commands", json=walk).raise_for_status()
            loads.append(page_load(player, player.place))
    report("A player's page and whole view", loads, rig.baseline())


def first_page():
    """Each page is the first of its table, which has to be read from the database. The first comes at once."""
    with fresh_server() as server:
        players = [seat(server, new_game(seed=seed))[1][0] for seed in range(4)]
        places, firsts, laters = [player.place for player in players], [], []
        for _ in range(3):
            server.stop()
            started = perf_counter()
            server.start()
            starting = perf_counter() - started
            first, *later = map(page_load, players, places)
            firsts.append(first)
            laters += later
        again = median(page_load(players[0], places[0]) for _ in range(5))
    first, later = median(firsts), median(laters)
    print(f"The first page {first * 1000:.0f} ms, another table's first {later * 1000:.0f} ms", end=", ")
    print(f"a reload {again * 1000:.0f} ms; the server starts in {starting:.1f} s")
    judge("The first page after a start, in first pages of other tables", first / later, 2)


def tenfold():
    beside_reference("A move on ten times the scene", new_game(scene.TENFOLD))


def history():
    """Every tenth change is a line of chat, which stays in the state; the rest move a monster."""
    game = new_game()
    token, cells = pacing_monster(game)
    for cell in cells:
        game.gm.do("move_token", token=token, to=cell)
    game.gm.do("say", text="The corridor goes on.")
    there, back, said = game.history[-3:]
    lines, paces = [], cycle((there, back))
    for number in range(len(game.history) + 1, HISTORY + 1):
        change = next(paces) if number % 10 else said
        if change is said:
            lines.append(Edit(None, replace(said.edits[0].after, id=f"line{number}", order=number * 1000)))
        game.history.append(replace(change, number=number, edits=(lines[-1],) if change is said else change.edits))
    game.state = game.state.edited(lines)
    beside_reference(f"A move after {HISTORY} changes", game)


def postgresql():
    for name, across in (("on PostgreSQL", False), ("posted to one server and shown by another", True)):
        with rig.two_servers() as (one, other):
            gm, players = reference_table(one)
            posts = steps_east(players, MOVES // 2)
            timings, _ = deliveries(one.port, keys_of(gm, players), posts, other.port if across else None)
        report(f"A move {name}", timings, reference()[2])
