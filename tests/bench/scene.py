"""Scenes of rooms with a GM and six players. The reference one is 98×98 cells, with 1,000 walls and 200 tokens."""

from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from app.engine import codec
from app.engine.draft import random_id
from app.game.board.blueprint import Blueprint, WallPlan
from app.grid.cells import Cell, Point
from app.grid.walls import Segment
from app.store.database import open_database
from app.store.tables import Tables
from tests.playing import Game
from tests.serving import Client

ROOM, PLAYERS = 7, 6


class Size(NamedTuple):
    side: int
    walls: int
    tokens: int


SMALL, REFERENCE, TENFOLD = Size(28, 76, 20), Size(98, 1000, 200), Size(310, 10_000, 2000)


def rooms(size, chance):
    """Each side between two rooms has a doorway, and pillars' faces make up the count."""
    walls, starts = [], range(0, size.side - ROOM + 1, ROOM)
    for line in starts[1:]:
        for start in starts:
            for low, high in ((start, start + 3), (start + 4, start + ROOM)):
                walls += [[(line, low), (line, high)], [(low, line), (high, line)]]
    places = [(x + left, y + top) for x in starts for y in starts for left, top in ((1, 2), (5, 5))]
    return walls + chance.sample([[(x, y), (x + 1, y)] for x, y in places], size.walls - len(walls))


def thicket(size, chance):
    """Short walls at any angle, with no rooms: sight reaches far in every direction."""
    starts = [(chance.uniform(1, size.side - 1), chance.uniform(1, size.side - 1)) for _ in range(size.walls)]
    return [[(x, y), (x + chance.uniform(-1, 1), y + chance.uniform(-1, 1))] for x, y in starts]


def new_game(size=REFERENCE, seed=7, walls=rooms):
    """Each player stands in line with a row of doorways, sees down all of it, and can walk east through them."""
    chance, blueprint = Random(seed), Blueprint(size.side, size.side)
    for start, end in walls(size, chance):
        blueprint.walls.append(WallPlan(Segment(*Point.from_cells(*start), *Point.from_cells(*end))))
    game = Game(blueprint)
    off_the_way = [Cell(column, row) for column in range(size.side) for row in range(size.side) if row % ROOM != 3]
    for number, cell in enumerate(chance.sample(off_the_way, size.tokens - PLAYERS)):
        game.token(f"Monster {number}", cell.name)
    game.players = []
    for number in range(PLAYERS):
        start = Cell(number // 3 * 2 * ROOM, number % 3 * ROOM + 3) if size == SMALL else Cell(0, 14 * number + 17)
        game.players.append(game.player(f"Player {number + 1}", start.name))
        game.players[-1].cell = start
    return game


@contextmanager
def store_of(server):
    engine = open_database(server.settings.get("database") or f"sqlite:///{server.data}/cornerwise.db")
    yield Tables(engine)
    engine.dispose()


def seat(server, game):
    """Puts a game into the server's database. Returns its GM and its players."""
    table, history = random_id(), ((change.seat, None, codec.dump_change(change)) for change in game.history)
    with store_of(server) as tables:
        tables.create(table, list(game.state.entities()), history)
        keys = tables.links(table)
    gm, *players = (Client(server, keys[person.id], person.id) for person in (game.gm, *game.players))
    gm.spectator = Client(server, keys[game.spectator.id])
    for client, person in zip(players, game.players, strict=True):
        client.token, client.cell = person.token, person.cell
    return gm, players


def reference_table(server):
    return seat(server, new_game())
