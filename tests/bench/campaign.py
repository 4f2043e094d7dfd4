"""A post and a replay in a long campaign, by the server's CPU time and memory, which a busy machine disturbs least."""

import os
from dataclasses import replace
from pathlib import Path
from random import Random

from app.engine.state import Edit, UndoCursor
from tests.bench.moves import pacing_monster
from tests.bench.rig import fresh_server, megabytes
from tests.bench.scene import new_game, seat

LENGTHS, SEEKS = (25_500, 51_000), 10


def lengthen(game, token, cells, length):
    """In every five changes the GM moves a monster there and back, two players chat, and one rolls."""
    for cell in cells:
        game.gm.do("move_token", token=token, to=cell)
    for player in game.players[:2]:
        player.do("say", text="The corridor goes on.")
    game.players[0].do("roll", roll="s8+1")
    pattern, lines, cursor = game.history[-5:], [], game.state.cursor
    for _ in range((length - len(game.history)) // 5):
        for change in pattern:
            number, edits, before = len(game.history) + 1, change.edits, cursor
            if change.walk:
                cursor = UndoCursor(undo=number)
            else:
                edits = (Edit(None, replace(edits[0].after, id=f"line{number}", order=number * 1000)),)
                lines += edits
            game.history.append(replace(change, number=number, edits=edits, cursor_before=before, cursor=cursor))
    game.state = replace(game.state.edited(lines), number=len(game.history), cursor=cursor)


def cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def measured(name, server, request, times=1):
    pid = server.process.pid
    cpu, memory = cpu_seconds(pid), megabytes(pid)
    answers = [request().raise_for_status() for _ in range(times)]
    print(f"{name}: {(cpu_seconds(pid) - cpu) / times:.2f} s of CPU; peak memory +{megabytes(pid) - memory:.0f} MB")
    return answers[0]


def measure(length):
    game, chance = new_game(), Random(7)
    lengthen(game, *pacing_monster(game), length)
    with fresh_server() as server:
        gm, (player, *_) = seat(server, game)
        place = player.place
        gm.post("/api/posts", json={"scope": "picture"}).raise_for_status()
        print(f"{length} changes; the server holds {megabytes(server.process.pid):.0f} MB")
        measured("A picture alone", server, lambda: gm.post("/api/posts", json={"scope": "picture"}))
        measured("The first post of a turn", server, lambda: gm.post("/api/posts", json={"scope": "turn"}))
        moments = measured("Opening Replay", server, lambda: player.get("/ui/moments")).json()
        measured("Opening it again", server, lambda: player.get("/ui/moments"))
        measured("A seek", server, lambda: player.get("/ui/moment", seat=f"{place}~{chance.choice(moments)}"), SEEKS)


def campaign():
    for length in LENGTHS:
        measure(length)
