"""Where a command's CPU time goes, with no server in the way."""

import tempfile
from collections import defaultdict
from contextlib import contextmanager
from itertools import chain, cycle, islice
from statistics import median
from time import thread_time

from app.engine import codec
from app.game.commands import parse_command
from app.grid.cells import Square
from app.live.audience import audience_for
from app.render.screen import Reader
from app.store.database import open_database
from app.store.tables import Tables
from app.vision.geometry import geometry_of
from app.vision.knowledge import scene_of
from app.web.runtime import tune_interpreter
from tests.bench import attacks, scene
from tests.bench.moves import pacing_monster

UNDO = {"type": "undo"}


def _move(token, cell):
    return {"type": "move_token", "token": token, "to": cell}


def _steps(size, count):
    """Each of these gives a game and its commands: a sender, the command, and a square that it brings to sight."""
    game = scene.new_game(size)

    def steps():
        for player in islice(cycle(game.players), count):
            player.cell = player.cell.shifted(1, 0)
            yield player, _move(player.token, player.cell.name), Square(player.cell)

    return game, steps()


def _paces(count):
    game = scene.new_game()
    token, cells = pacing_monster(game)
    return game, ((game.gm, _move(token, cell), None) for cell in islice(cycle(cells), count))


def _in_a_fight(count, game, sender, commands):
    pairs = (
        (((game.gm, *game.players)[sender], command, None), (game.gm, UNDO, None))
        for command in islice(commands, count)
    )
    return game, chain.from_iterable(pairs)


def _profile(game, commands, tables):
    spent = defaultdict(list)

    @contextmanager
    def timing(stage):
        started = thread_time()
        yield
        if fields is not UNDO:
            spent[stage].append(thread_time() - started)

    tables.create("table", list(game.state.entities()), [("", None, codec.dump_change(game.history[0]))])
    audiences = [audience_for(Reader("en", one.id), game.state, one.seat) for one in (game.gm, *game.players)]
    for audience in audiences:
        audience.whole()
    for sender, fields, eye in commands:
        command = parse_command(fields)
        with timing("sight"):
            _ = eye and geometry_of(game.state, scene_of(game.state, sender.seat)).sight(eye, frozenset(), False).ground
        with timing("deciding"):
            sender.run(command)
        with timing("saving"):
            tables.append("table", game.history[-1])
        with timing("of which encoding the change"):
            codec.dump_change(game.history[-1])
        with timing("seven views and messages"):
            for audience in audiences:
                audience.advance(game.state, game.history[-1])
    return ", ".join(f"{stage} {median(times) * 1000:.2f} ms" for stage, times in spent.items())


def stages():
    tune_interpreter()
    for name, play in (
        ("Reference scene", lambda: _steps(scene.REFERENCE, 180)),
        ("Nobody's sight changes", lambda: _paces(180)),
        ("Ten times the scene", lambda: _steps(scene.TENFOLD, 120)),
        ("Small scene", lambda: _steps(scene.SMALL, 60)),
        ("An attack", lambda: _in_a_fight(30, *attacks.hero_attacks())),
        ("All attack", lambda: _in_a_fight(12, *attacks.orcs_attack())),
        ("A move in a fight", lambda: _in_a_fight(24, *attacks.hero_moves())),
        ("The same while two heroes hide", lambda: _in_a_fight(24, *attacks.hero_moves(hiders=2))),
    ):
        with tempfile.TemporaryDirectory() as folder:
            engine = open_database(f"sqlite:///{folder}/bench.db")
            print(f"{name}: {_profile(*play(), Tables(engine))}", flush=True)
            engine.dispose()
