"""The ground's messages, read sample by sample by a second reader that shares nothing with the page's."""

import base64
from random import Random

import numpy as np
import pytest

from app.grid import masks
from app.grid.cells import Cell
from app.grid.walls import Segment
from app.render import screen
from app.render.ground.message import ground_change, whole_ground
from app.views.board.ground import Ground, Walls
from tests.amounts import seeds
from tests.bench import scene

SIDE = 2 * masks.CHUNK_SAMPLES


def numbers_in(text):
    digits = "".join(f"{byte:08b}" for byte in base64.b64decode(text))
    start = 0
    while (first := digits.find("1", start)) >= 0:
        start = 2 * first - start + 1
        code = int(digits[first:start], 2)
        yield -(code // 2) if code % 2 else code // 2


class Painter:
    def __init__(self, whole):
        self.checksum, self.areas, self.walls = "-", np.zeros((3, SIDE, SIDE), bool), set()
        self.apply(whole)

    def apply(self, text):
        base, result, encoded = text.split(" ")
        assert base == self.checksum
        self.checksum, read = result, numbers_in(encoded).__next__
        self.is_shaded = bool(read())
        counts = [read() for _ in self.areas]
        lengths = [(layer, read() + 2) for layer, count in enumerate(counts) for _ in range(count)]
        corners, first = np.zeros((3, SIDE + 1, SIDE + 1), int), np.zeros(2, int)
        for layer, length in lengths:
            first += read(), read()
            steps = np.cumsum([(0, 0), *((read(), read()) for _ in range(length - 1))], axis=0)
            xs, ys = (first + steps.cumsum(axis=0)).T
            np.add.at(corners[layer], ([*ys, *ys], [*xs, *np.roll(xs, -1)]), 1)
        flips = corners.cumsum(axis=1).cumsum(axis=2)[:, :-1, :-1] % 2 == 1
        self.areas[1:] ^= flips[1:]
        self.areas[0] = (self.areas[0] | self.areas[1] & self.areas[0].any()) ^ flips[0]
        count, factor, x, y = read(), read(), 0, 0
        for _ in range(count):
            x, y = x + factor * read(), y + factor * read()
            self.walls ^= {Segment(x, y, x + factor * read(), y + factor * read())}

    def check(self, ground):
        assert [masks.from_flags(flags, (0, 0)) for flags in self.areas] == list(ground.masks)
        assert self.walls == {segment for walls in ground.walls for segment in walls.segments}
        assert (self.is_shaded, self.checksum) == (ground.is_shaded, whole_ground(ground).split(" ")[1])


def follow(grounds):
    before = next(grounds)
    painter = Painter(whole_ground(before))
    for ground in grounds:
        if change := ground_change(before, ground):
            painter.apply(change)
        painter.check(ground)
        before = ground
    Painter(whole_ground(before)).check(before)


def any_grounds(chance):
    """Nothing, everything, and blocks of every size down to single samples, across the chunks' borders."""

    def area():
        block = int(chance.choice([1, 8, 32, 128]))
        flags = chance.random((SIDE // block,) * 2) < chance.choice([0, 0.02, 0.5 if block > 1 else 0.98, 1])
        return masks.from_flags(flags.repeat(block, 0).repeat(block, 1), (0, 0))

    def walls():
        ends = chance.integers(0, 8192, (chance.integers(4), 4)) // (grain := chance.choice([1, 64])) * grain
        return (Walls("walls", tuple(map(Segment._make, ends.tolist()))),)

    fields = {"floor": area, "in_view": area, "gloom": area, "walls": walls, "is_shaded": lambda: chance.random() < 0.5}
    ground = Ground()
    for _ in range(6):
        ground = ground._replace(**{name: make() for name, make in fields.items() if chance.random() < 0.6})
        yield ground._replace(in_view=masks.intersection(ground.in_view, ground.floor or ground.in_view))


@pytest.mark.parametrize("seed", seeds(quick=6, full=40))
def test_any_whole_ground_and_its_changes_make_the_whole_ground_afterwards(seed):
    follow(any_grounds(np.random.default_rng(seed)))


@pytest.mark.parametrize("seed", seeds(quick=2, full=10))
def test_a_page_that_follows_a_game_holds_the_ground_of_a_fresh_one(seed):
    chance, game = Random(seed), scene.new_game(scene.SMALL, seed, scene.thicket if seed % 2 else scene.rooms)

    def play():
        yield game.players[0].view.ground
        for _ in range(12):
            if chance.random() < 0.3:
                lighting, fog = chance.choice(["bright", "dark", "pitch"]), chance.choice(["sight", "sight", "manual"])
                game.gm.do("edit_scene", lighting=lighting, fog=fog)
            elif chance.random() < 0.2:
                game.gm.do("reset_fog")
            taken = {token.cell for token in game.gm.view.tokens}
            if (cell := Cell(chance.randrange(28), chance.randrange(28))) not in taken:
                game.gm.do("move_token", token=chance.choice(game.players).token, to=cell.name, place=True)
            yield game.players[0].view.ground

    follow(play())


def test_steps_through_doorways_take_under_two_kilobytes_and_allies_share_the_work():
    game, sizes = scene.new_game(scene.SMALL), []
    anna, boris = game.players[:2]
    for column in range(1, 10):
        hers, his = anna.view, boris.view
        anna.do("move_token", token=anna.token, to=Cell(column, anna.cell.row).name)
        assert ground_change(hers.ground, anna.view.ground) is ground_change(his.ground, boris.view.ground)
        sizes.append(len(screen.changes(screen.Reader("en", "place"), hers, anna.view, None).encode()))
    assert np.median(sizes) < 2000
