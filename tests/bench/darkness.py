"""Sight on the biggest maps: darkness, edits far away, warmed steps, and the heaviest commands that are legal."""

from dataclasses import replace
from itertools import cycle, islice
from random import Random
from statistics import median
from time import thread_time

from app.engine import codec, limits
from app.engine.state import Edit
from app.game.board.blueprint import Blueprint, WallPlan
from app.game.board.entities import Lighting, Scene, Token, Wall
from app.grid.cells import Cell, Point
from app.grid.walls import Segment
from app.live.audience import audience_for
from app.render.screen import Reader
from app.rules.words import Refusal
from app.vision.warming import warm_next_steps
from tests.bench import rig, scene
from tests.playing import Game

SIDE, LIGHTS, DRAG = limits.MAP_SIDE, limits.THINGS, 200
ROW = 28 * scene.ROOM + 3
"""In line with a row of doorways."""


def rooms(chance):
    """Those of the reference scene, with as many pillars' faces as make up the most walls allowed."""
    count = (SIDE // scene.ROOM) * (SIDE // scene.ROOM - 1) * 4
    walls = scene.rooms(scene.Size(SIDE, count, 0), chance)
    places = [(x, y) for x in range(SIDE - 1) for y in range(SIDE) if y % scene.ROOM in (1, 2, 5, 6)]
    return walls + [[(x, y), (x + 1, y)] for x, y in chance.sample(places, limits.WALLS - count)]


def thicket(chance, count=limits.WALLS):
    return scene.thicket(scene.Size(SIDE, count, 0), chance)


def game_among(walls, radius=0, lights=0, side=SIDE):
    chance, blueprint = Random(7), Blueprint(side, side)
    blueprint.walls = [
        WallPlan(Segment(*Point.from_cells(*one), *Point.from_cells(*other))) for one, other in walls(chance)
    ]
    blueprint.lights = [
        (Point.from_cells(chance.uniform(0, side), chance.uniform(0, side)), radius) for _ in range(lights)
    ]
    return Game(blueprint)


def big_game(walls, radius, lighting="pitch", lights=LIGHTS):
    """Six players with torches, and 200 monsters."""
    chance, game = Random(7), game_among(walls, radius, lights)
    for number in range(200):
        game.token(f"Monster {number}", Cell(2 * number, chance.randrange(SIDE // scene.ROOM) * scene.ROOM).name)
    # Not by command: a scene saved before there was a limit on light may be past it.
    (board,) = game.state.every(Scene)
    game.state = game.state.edited([Edit(board, replace(board, lighting=Lighting(lighting)))])
    game.players = []
    for number in range(scene.PLAYERS):
        cell = Cell(100, ROW + number * scene.ROOM)
        game.players.append(game.player(f"Player {number + 1}", cell.name))
        game.players[-1].cell = cell
    torches = (game.state.get(Token, player.token) for player in game.players)
    game.state = game.state.edited([Edit(token, replace(token, light=4)) for token in torches])
    return game


def dark_drag():
    """Three players each walk 200 cells, with no preview first."""
    medians = {}
    for lighting in ("bright", "pitch"):
        with rig.fresh_server() as server:
            gm, players = scene.seat(server, big_game(rooms, 8, lighting))
            timings, _ = rig.deliveries(server.port, rig.keys_of(gm, players), rig.steps_east(players, 3, DRAG))
        rig.report(f"A drag of {DRAG} cells, {lighting}", timings, rig.baseline())
        medians[lighting] = median(timings)
    rig.judge("A drag in the dark", medians["pitch"] / rig.baseline(), 1000)
    rig.judge("A drag in the dark, beside one in bright light", medians["pitch"] / medians["bright"], 2)


def wide_lights():
    with rig.fresh_server() as server:
        gm, players = scene.seat(server, big_game(thicket, limits.RADIUS))
        keys = rig.keys_of(gm, players)
        # Everyone's first view works all the lights out.
        rig.deliveries(server.port, keys, iter(()))
        before = rig.megabytes(server.process.pid)
        timings, _ = rig.deliveries(server.port, keys, rig.steps_east(players, 6))
        grown = rig.megabytes(server.process.pid) - before
    rig.report("A step among scattered walls and wide lights", timings, rig.baseline())
    rig.judge("A step among wide lights", median(timings) / rig.baseline(), 100)
    rig.judge("The peak memory that six such steps add", grown, 20, " MB")


def _spent(work, *arguments, **fields):
    started = thread_time()
    work(*arguments, **fields)
    return thread_time() - started


def _step(player):
    player.cell = player.cell.shifted(1, 0)
    return _spent(player.move, player.cell.name)


def far_edit():
    """CPU time in the dark rooms. Every other step follows the erasing of a wall in the map's corner."""
    game = big_game(rooms, 8)
    far = iter(sorted(game.state.every(Wall), key=lambda wall: sum(wall.segment)))
    ordinary, erasing, after = [], [], []
    for player in islice(cycle(game.players), 42):
        ordinary.append(_step(player))
        erasing.append(_spent(game.gm.do, "remove_wall", wall=next(far).id))
        after.append(_step(player))
    print(
        ", ".join(
            f"{name} {median(times) * 1000:.1f} ms"
            for name, times in (("A step", ordinary), ("erasing", erasing), ("the step after", after))
        )
    )
    rig.judge("A step after erasing a far wall", median(after) / median(ordinary), 2, " steps")


def warmed():
    """CPU time of deciding the reference move, with and without idle time between moves."""
    for is_warmed in (False, True):
        game, steps, idle = scene.new_game(), [], []
        for player in islice(cycle(game.players), 180):
            steps.append(_step(player))
            idle.append(_spent(list, warm_next_steps(game.state, game.history[-1].edits if is_warmed else ())))
        name = "Warmed" if is_warmed else "Cold"
        print(f"{name}: {median(steps) * 1000:.2f} ms, and {median(idle) * 1000:.1f} ms of idle time")


class _Table:
    """Times a command as it holds its table: deciding, encoding the change, and the GM's and a player's messages."""

    def __init__(self, game):
        self.game, self.player, self.slowest = game, game.players[0], 0
        self._audiences = [audience_for(Reader("en", one.id), game.state, one.seat) for one in (game.gm, self.player)]

    def time(self, name, person, kind, **fields):
        started, outcome = thread_time(), ""
        try:
            person.do(kind, **fields)
            codec.dump_change(self.game.history[-1])
            for audience in self._audiences:
                audience.advance(self.game.state, self.game.history[-1])
        except Refusal as refusal:
            outcome = f", refused ({refusal.reason.code})"
        spent = thread_time() - started
        self.slowest = max(self.slowest, spent)
        print(f"{name}: {spent:.2f} s{outcome}", flush=True)

    def edit(self, name, kind, **fields):
        self.time(name, self.game.gm, kind, **fields)
        result = self.game.history[-1].result
        self.time("  undone", self.game.gm, "undo")
        self.time("  redone", self.game.gm, "redo")
        return result

    def walk(self, name, to, person=None):
        self.time(name, person or self.player, "move_token", token=self.player.token, to=to.name)


def heaviest_edits():
    table = _Table(big_game(rooms, 8, "bright"))
    everything = {"shape": "rectangle", "cells": ["A0", Cell(SIDE - 1, SIDE - 1).name]}
    table.edit("Darkening 2,000 lights", "edit_scene", lighting="pitch")
    table.edit("The widest burst", "place_template", shape="burst", radius=limits.RADIUS, at=[200, 200])
    region = table.edit("A region over the whole map", "add_region", **everything)["region"]
    table.edit("Revealing it", "reveal_region", region=region)
    table.edit("Hiding it again", "hide_region", region=region)
    rig.judge("The heaviest edit", table.slowest, 5, " s")


def _alone(walls, cell, **options):
    game = game_among(walls, **options)
    game.players = [game.player("Player", cell.name)]
    return _Table(game)


def heaviest_walks():
    forest = _alone(lambda chance: thicket(chance, 1000), Cell(0, 200))
    forest.walk("Across 1,000 scattered walls, all in sight", Cell(SIDE - 1, 200))
    maze = _alone(lambda _: [[(row % 2, row), (SIDE - 1 + row % 2, row)] for row in range(1, 240)], Cell(0, 0))
    maze.walk("The GM's drag through a maze 96,000 cells long", Cell(0, 300), maze.game.gm)
    crowd = _Table(big_game(rooms, 8))
    game, chance = crowd.game, Random(7)
    cells = (Cell(chance.randrange(SIDE), chance.randrange(ROW - scene.ROOM)) for _ in range(limits.TOKENS - 206))
    board = game.state.settings.scene
    extras = [
        Token(id=f"extra{number}", scene=board, name=f"Extra {number}", cell=cell) for number, cell in enumerate(cells)
    ]
    game.state = game.state.edited([Edit(None, token) for token in extras])
    allies = [token.id for token in extras[: limits.LOOKING_CELLS - 30]]
    crowd.edit(f"{len(allies)} of 3,000 tokens join the party", "edit_tokens", tokens=allies, side="party", light=5)
    crowd.walk("A drag with them looking on", Cell(100 + DRAG, ROW))
    crowd.edit("The biggest token, with the most light", "edit_tokens", tokens=[crowd.player.token], size=4, light=60)
    crowd.walk("Its drag", Cell(100, ROW))
    rig.judge("The heaviest walk", max(table.slowest for table in (forest, maze, crowd)), 5, " s")
