"""The reference scene: 98×98 cells of rooms, 1,000 walls, 200 tokens, a GM and six players."""

from random import Random

from app.grid.cells import Cell
from tests.formats.drawn import uvtt

ROOM, ROOMS, WALLS, TOKENS, PLAYERS = 7, 14, 1000, 200, 6


def _walls(chance):
    """Each side between two rooms has a doorway, and pillars' faces make up the count."""
    walls = []
    for line in range(ROOM, ROOM * ROOMS, ROOM):
        for start in range(0, ROOM * ROOMS, ROOM):
            for low, high in ((start, start + 3), (start + 4, start + ROOM)):
                walls += [[(line, low), (line, high)], [(low, line), (high, line)]]
    rooms = [(x, y) for x in range(0, ROOM * ROOMS, ROOM) for y in range(0, ROOM * ROOMS, ROOM)]
    stubs = [[(x + left, y + top), (x + left + 1, y + top)] for x, y in rooms for left, top in ((1, 2), (5, 5))]
    return walls + chance.sample(stubs, WALLS - len(walls))


def reference_table(server):
    """Each player starts in a row of rooms of their own, and can walk east through its doorways."""
    chance, side = Random(7), ROOM * ROOMS
    gm = server.table(uvtt(side, side, _walls(chance)))
    players = []
    for number in range(PLAYERS):
        start = Cell(0, 2 * ROOM * (number + 1) + 3)
        players.append(gm.player(f"Player {number + 1}", start.name))
        players[-1].cell = start
    off_the_way = [Cell(column, row) for column in range(side) for row in range(side) if row % ROOM != 3]
    for number, cell in enumerate(chance.sample(off_the_way, TOKENS - PLAYERS)):
        gm.do("add_token", name=f"Monster {number}", cell=cell.name)
    return gm, players
