"""The demo table: an arena with cover, doors, a hidden room, and two players ready for a duel."""

from app.engine.draft import Dependencies
from app.engine.seats import Role, Side
from app.engine.state import Result
from app.formats.textmap import read_text_map
from app.game.board.blueprint import Blueprint, LightPlan, NotePlan, WallPlan
from app.game.commands import parse_command
from app.game.table.settings import found_table
from app.grid.cells import Point, parse_cell
from app.grid.walls import Segment, WallKind
from app.live.hub import Hub
from app.live.live_table import LiveTable
from app.render.language import translate
from app.rules.words import N_

_GROUND = """
##############################
####......####.....###.....###
####......####.....###.....###
####......####.....###.....###
######+#########.#######+#####
####......................####
###........................###
##......#.....~~.....#......##
##...........~~~~...........##
#............................#
#..........#......#..........#
.............................#
.............................#
#..........#......#..........#
#............................#
##...........~~~~...........##
##......#.....~~.....#......##
###........................###
####......................####
##########+########+##########
#########............#########
#########............#########
##############################
"""
_WALLS = {
    WallKind.SECRET: [(16, 5, 17, 5)],
    WallKind.LOW: [(7, 10, 7, 12), (23, 12, 23, 14), (14, 11, 16, 11), (14, 13, 16, 13)],
    WallKind.WALL: [(5, 14, 5, 15), (5, 15, 7, 15), (25, 9, 25, 10), (23, 9, 25, 9)],
    WallKind.CURTAIN: [(15, 20, 15, 22)],
    WallKind.WINDOW: [(7, 1, 7, 3), (0, 11, 0, 13)],
}
_DUELLISTS = ((N_("Archer"), "A11", Side.TEAM_1), (N_("Pit brawler"), "Z11", Side.TEAM_2))
_OTHERS = (
    (N_("Spear guard"), "K20", Side.NEUTRAL),
    (N_("Spear guard"), "T20", Side.NEUTRAL),
    (N_("Pit beast"), "Q2", Side.HOSTILE),
)


def _arena(language: str) -> Blueprint:
    arena = read_text_map(_GROUND).blueprint
    arena.title = translate(language, N_("The Ring"))
    arena.walls += [
        WallPlan(Segment(*Point.from_cells(*ends[:2]), *Point.from_cells(*ends[2:])), kind)
        for kind, walls in _WALLS.items()
        for ends in walls
    ]
    arena.lights = [LightPlan(Point.from_cells(x, 12), 6) for x in (8, 22)]
    note = N_("A secret door hides the beast's den. Select the region and reveal it, then open the door.")
    arena.notes = [NotePlan(parse_cell("O3").centre, "!", translate(language, note))]
    return arena


async def open_demo(hub: Hub, language: str) -> LiveTable:
    live_table = await hub.found(found_table(translate(language, N_("Demo arena")), _arena(language), Dependencies()))
    gm = live_table.state.seats(Role.GM)[0]

    async def run(kind: str, name: str, **fields: object) -> Result:
        return await live_table.submit(
            gm.id, parse_command({"type": kind, "name": translate(language, name), **fields})
        )

    await run("add_region", N_("Beast's den"), shape="room", cells=["P2"])
    for name, cell, side in _DUELLISTS:
        seat = (await run("add_seat", name, side=side))["seat"]
        await run("add_token", name, cell=cell, seat=seat, fighter=name)
    # Fighters know the arena's floor before they see all of it.
    ring = await run("add_region", N_("The Ring"), shape="room", cells=["C11"])
    for kind in ("reveal_region", "remove_region"):
        await live_table.submit(gm.id, parse_command({"type": kind, **ring}))
    for name, cell, side in _OTHERS:
        await run("add_token", name, cell=cell, side=side, fighter=name)
    return live_table
