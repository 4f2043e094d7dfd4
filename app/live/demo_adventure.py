"""The Adventure Edition demo: four ready heroes against a necromancer and two groups of Extras."""

from dataclasses import replace

from app.engine.draft import Dependencies
from app.engine.seats import Role
from app.engine.state import Result
from app.formats.textmap import read_text_map
from app.game.board.blueprint import Blueprint, NotePlan, WallPlan
from app.game.board.token_sheets import ImportSheets
from app.game.commands import parse_command
from app.game.table.settings import found_table
from app.grid.cells import Point, parse_cell
from app.grid.walls import Segment, WallKind
from app.live.hub import Hub
from app.live.live_table import LiveTable
from app.render.language import translate
from app.rules.armoury import given, holding
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.gear import gear_of
from app.rules.catalogue.on_sheets import with_feature
from app.rules.catalogue.powers import POWERS
from app.rules.editions.skills import with_core_skills
from app.rules.house import Edition, Ruleset
from app.rules.rulesets import ADVENTURE
from app.rules.sheet import Sheet, Trait
from app.rules.traits import ATTRIBUTES
from app.rules.words import N_

_GROUND = """
########################
########........########
########........########
###..................###
##....#....~~....#....##
##.........~~.........##
##....................##
##....#..........#....##
##....................##
###..................###
##########....##########
#########......#########
#########......#########
########################
"""
_LOW_WALLS = ((10, 3, 14, 3), (8, 7, 10, 7), (14, 7, 16, 7))


def _sheet(
    attributes: tuple[int, ...], entries: str, *gear: str, held: int = 1, powers: str = "", **skills: int
) -> Sheet:
    """`entries` and `powers` are ids, and a colon adds an entry's detail. The first `held` of the gear are in hand."""
    traits = (*map(Trait, ATTRIBUTES, attributes), *map(Trait, skills, skills.values()))
    known = tuple(POWERS[key].power(Edition.ADVENTURE) for key in powers.split())
    sheet, stock = Sheet(wild_card=True, traits=traits, powers=known), {item.name: item for item in gear_of(ADVENTURE)}
    for key, _, detail in (entry.partition(":") for entry in entries.split()):
        sheet = with_feature(sheet, CATALOGUE[key].feature(Edition.ADVENTURE, detail=detail))
    for name in gear:
        sheet = given(sheet, stock[name])
    for hand, name in enumerate(gear[:held]):
        sheet = holding(sheet, hand, name)
    return with_core_skills(sheet)


_HEROES = {
    (N_("Knight"), "L11"): _sheet(
        (8, 4, 6, 8, 8),
        "sweep brave",
        "Long sword",
        "Shield",
        "Mail shirt",
        held=2,
        Fighting=10,
        Athletics=6,
        Intimidation=6,
    ),
    (N_("Ranger"), "K12"): _sheet(
        (8, 6, 6, 6, 6),
        "dead_shot alertness",
        "Bow",
        "Arrow",
        "Short sword",
        "Leather armour",
        Shooting=10,
        Fighting=6,
        Notice=6,
        Stealth=6,
    ),
    (N_("Swashbuckler"), "M11"): _sheet(
        (10, 6, 6, 6, 6), "first_strike quick", "Rapier", "Dagger", "Leather armour", Fighting=10, Athletics=8, Taunt=8
    ),
    (N_("Mage"), "N12"): _sheet(
        (6, 10, 6, 4, 6),
        "arcane_background:Magic power_points",
        "Staff",
        powers="bolt burst healing",
        Spellcasting=10,
        Fighting=4,
        Notice=6,
        Occult=6,
    ),
}
_VILLAIN = _sheet(
    (6, 10, 8, 6, 8),
    "arcane_background:Magic command",
    "Staff",
    powers="bolt entangle fear",
    Spellcasting=10,
    Fighting=6,
    Notice=8,
)
_SKELETON = _sheet((6, 4, 4, 6, 4), "undead fearless", "Short sword", Fighting=6)
_CULTIST = _sheet((6, 4, 6, 6, 6), "", "Bow", "Arrow", "Dagger", Shooting=6, Fighting=4)
_ENEMIES = (
    (N_("Necromancer"), _VILLAIN, "L2"),
    (N_("Skeleton"), replace(_SKELETON, wild_card=False), "I5 J4 K4 N4 O4 P5"),
    (N_("Cultist"), replace(_CULTIST, wild_card=False), "J2 K1 N1 O2"),
)


def _crypt(language: str) -> Blueprint:
    crypt = read_text_map(_GROUND).blueprint
    crypt.title = translate(language, N_("The crypt"))
    crypt.walls += [
        WallPlan(Segment(*Point.from_cells(*ends[:2]), *Point.from_cells(*ends[2:])), WallKind.LOW)
        for ends in _LOW_WALLS
    ]
    note = N_("Start the fight on the Fight tab. When a group has the turn, press All attack.")
    crypt.notes = [NotePlan(parse_cell("M1").centre, "!", translate(language, note))]
    return crypt


async def open_demo_adventure(hub: Hub, language: str) -> LiveTable:
    name = translate(language, N_("Demo adventure"))
    live_table = await hub.found(found_table(name, _crypt(language), Dependencies(), Ruleset.ADVENTURE))
    gm = live_table.state.seats(Role.GM)[0]

    async def run(kind: str, name: str, **fields: object) -> Result:
        return await live_table.submit(
            gm.id, parse_command({"type": kind, "name": translate(language, name), **fields})
        )

    async def place(name: str, sheet: Sheet, cell: str, **fields: object) -> None:
        token = str((await run("add_token", name, cell=cell, **fields))["token"])
        await live_table.submit(gm.id, ImportSheets(character=token, sheets=[(name, sheet)]))

    for (name, cell), sheet in _HEROES.items():
        await place(name, sheet, cell, seat=(await run("add_seat", name))["seat"])
    for name, sheet, cells in _ENEMIES:
        for cell in cells.split():
            await place(name, sheet, cell, side="hostile", numbered=True)
    return live_table
