"""Where a move's CPU time goes, with no server in the way."""

import tempfile
from collections import defaultdict
from contextlib import contextmanager
from itertools import cycle
from statistics import median
from time import thread_time

from app.engine import codec
from app.grid.cells import Square
from app.live.audience import audience_for
from app.render.screen import Reader
from app.store.database import open_database
from app.store.tables import Tables
from app.vision.geometry import geometry_of
from app.vision.knowledge import scene_of
from app.web.runtime import tune_interpreter
from tests.bench import scene
from tests.bench.moves import pacing_monster


def _steps(game, count):
    for _, player in zip(range(count), cycle(game.players)):
        player.cell = player.cell.shifted(1, 0)
        yield player, player.token, player.cell.name, Square(player.cell)


def _paces(game, count):
    token, cells = pacing_monster(game)
    return ((game.gm, token, cell, None) for _, cell in zip(range(count), cycle(cells)))


def _profile(game, moves, tables):
    spent = defaultdict(list)

    @contextmanager
    def timing(stage):
        started = thread_time()
        yield
        spent[stage].append(thread_time() - started)

    tables.create("table", list(game.state.entities()), [("", None, codec.dump_change(game.history[0]))])
    audiences = [audience_for(Reader("en", one.id), game.state, one.seat) for one in (game.gm, *game.players)]
    for mover, token, cell, eye in moves:
        with timing("sight"):
            _ = eye and geometry_of(game.state, scene_of(game.state, mover.seat)).sight(eye, frozenset(), False).ground
        with timing("path, tokens seen and memory"):
            mover.do("move_token", token=token, to=cell)
        with timing("saving"):
            tables.append("table", game.history[-1])
        with timing("seven views and messages"):
            for audience in audiences:
                audience.advance(game.state, game.history[-1])
    return ", ".join(f"{stage} {median(times) * 1000:.1f} ms" for stage, times in spent.items())


def stages():
    tune_interpreter()
    for name, size, moves, count in (
        ("Reference scene", scene.REFERENCE, _steps, 180),
        ("Nobody's sight changes", scene.REFERENCE, _paces, 180),
        ("Ten times the scene", scene.TENFOLD, _steps, 120),
        ("Small scene", scene.SMALL, _steps, 60),
    ):
        with tempfile.TemporaryDirectory() as folder:
            engine, game = open_database(f"sqlite:///{folder}/bench.db"), scene.new_game(size)
            print(f"{name}: {_profile(game, moves(game, count), Tables(engine))}")
            engine.dispose()
