"""A table played through the command layer alone, with no server and no database."""

from contextlib import contextmanager
from itertools import count

import pytest

from app.engine.draft import Dependencies
from app.engine.seats import Role, Seat
from app.engine.state import State
from app.formats.textmap import read_text_map
from app.game.board.blueprint import Blueprint
from app.game.board.entities import Token
from app.game.commands import parse_command
from app.game.deciding import decide
from app.game.table.settings import found_table
from app.grid import masks
from app.grid.cells import parse_cell
from app.rules.words import Refusal
from app.views.whole import view_of
from app.vision.knowledge import knowledge_of


def numbered_ids(prefix):
    numbers = count()
    return lambda: f"{prefix}{next(numbers):05}"


class Game:
    def __init__(self, drawing):
        self.history = []
        self.dependencies = Dependencies(new_id=numbered_ids("id"), read_change=lambda number: self.history[number - 1])
        blueprint = drawing if isinstance(drawing, Blueprint) else read_text_map(drawing).blueprint
        self.history.append(found_table("Test", blueprint, self.dependencies))
        self.state = State().after(self.history[0])
        self.gm, self.spectator = (Person(self, self.state.seats(role)[0].id) for role in (Role.GM, Role.SPECTATOR))

    def player(self, name, cell=None, *, side="party", **token):
        player = Person(self, self.gm.do("add_seat", name=name, side=side)["seat"])
        if cell:
            player.token = self.token(name, cell, seat=player.id, **token)
        return player

    def token(self, name, cell, **fields):
        return self.gm.do("add_token", name=name, cell=cell, **fields)["token"]

    def region(self, *cells, shape="rectangle", **fields):
        return self.gm.do("add_region", shape=shape, cells=list(cells), **fields)["region"]

    def wall(self, *points, kind="wall"):
        return self.gm.do("add_walls", points=list(points), kind=kind)["walls"][0]

    @property
    def layout(self):
        return knowledge_of(self.state, self.gm.seat).known_map.layout

    def cell_of(self, token):
        return self.state.get(Token, token).cell.name


class Person:
    def __init__(self, game, seat_id):
        self.game, self.id = game, seat_id

    @property
    def seat(self):
        return self.game.state.get(Seat, self.id)

    def run(self, command):
        change, self.game.state = decide(self.game.state, self.seat, command, self.game.dependencies)
        self.game.history.append(change)
        return change.result

    def do(self, kind, /, **fields):
        return self.run(parse_command({"type": kind, **fields}))

    def move(self, to, **fields):
        return self.do("move_token", token=self.token, to=to, **fields)

    @property
    def view(self):
        return view_of(self.game.state, self.seat)

    @property
    def sees(self):
        return {token.face.name for token in self.view.tokens}

    def knows(self, cell):
        return masks.has_point(knowledge_of(self.game.state, self.seat).known_map.ground, parse_cell(cell).centre)

    def has_in_view(self, cell):
        return masks.has_point(knowledge_of(self.game.state, self.seat).known_map.in_view, parse_cell(cell).centre)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason.code == code
