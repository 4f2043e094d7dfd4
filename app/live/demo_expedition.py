"""The demo expedition: two floors of a flooded works, with every kind of hazard, and two players who start apart."""

from typing import Literal

from app.engine.commands import Command
from app.engine.draft import Dependencies, Draft
from app.engine.seats import Role
from app.formats.textmap import read_text_map
from app.game.commands import parse_command
from app.game.table.settings import found_table
from app.live.hub import Hub
from app.live.live_table import LiveTable
from app.render.language import translate
from app.rules.words import N_
from app.vision.knowledge import viewed_scene

Fields = dict[str, object]

BATTLE_MAP = """
####################################
#..................................#
#.....##........~~~~........##.....#
#.....##.......~~~~~~.......##.....#
#..................................#
#..................................#
#..................................#
#.....##.......~~~~~~.......##.....#
#.....##........~~~~........##.....#
#..................................#
####################################
"""
_FLOORS = (N_("The cellars"), N_("The boiler level"))
_AREAS = {
    "store": (1, 0, 0, N_("Cold store"), N_("Empty hooks sway on their rails. The cold left long ago.")),
    "corridor": (1, 1, 0, N_("Long corridor"), N_("A yellow line on the floor leads off into the dark.")),
    "vault": (1, 2, 0, N_("Sample vault"), N_("Lead caskets stand open on the shelves. The air tastes of metal.")),
    "canteen": (1, 1, 1, N_("Canteen"), N_("Someone once stacked the tables against the serving hatch.")),
    "stairs": (1, 2, 1, N_("Stairhead"), N_("Warm air rises from below.")),
    "pumps": (1, 0, 1, N_("Pump room"), N_("Water drips from every joint, and none of it looks clean.")),
    "drain": (1, 1, 2, N_("Storm drain"), N_("A low tunnel, floored with gnawed cable.")),
    "landing": (2, 0, 1, N_("Lower landing"), N_("The handrail is warm to the touch.")),
    "gallery": (2, 1, 1, N_("Cable gallery"), N_("Dead cables hang in loops from wall to wall.")),
    "sump": (2, 1, 0, N_("Sump"), N_("A still pool, clear to the very bottom.")),
    "pipes": (2, 2, 1, N_("Pipe maze"), N_("Pipes cross overhead, layer upon layer.")),
    "kennels": (2, 2, 2, N_("Kennels"), N_("The cages were opened from the inside.")),
    "boilers": (2, 3, 1, N_("Boiler hall"), N_("Four boilers, each the size of a house.")),
    "lift": (2, 3, 0, N_("Goods lift"), N_("Daylight, far up the shaft. This is the way out.")),
}
_RADIATION = {"vault": 6, "sump": 2}
_PASSAGES = (
    ("store", "corridor", N_("Steel door"), N_("Frosted door")),
    ("corridor", "vault", N_("Striped hatch"), N_("Striped hatch")),
    ("corridor", "canteen", N_("Swing doors"), N_("Swing doors")),
    ("pumps", "canteen", N_("Service ladder"), N_("Service ladder")),
    ("pumps", "drain", N_("Broken grating"), N_("Broken grating")),
    ("drain", "stairs", N_("Outfall"), N_("Manhole")),
    ("canteen", "stairs", N_("Fire exit"), N_("Fire exit")),
    ("stairs", "landing", N_("Stairs down"), N_("Stairs up")),
    ("landing", "gallery", N_("Archway"), N_("Archway")),
    ("gallery", "sump", N_("Wet steps"), N_("Wet steps")),
    ("gallery", "pipes", N_("Crawlway"), N_("Crawlway")),
    ("pipes", "kennels", N_("Mesh gate"), N_("Mesh gate")),
    ("pipes", "boilers", N_("Catwalk"), N_("Catwalk")),
    ("boilers", "lift", N_("Lift gate"), N_("Lift gate")),
)
_LOCKED = ("vault", "lift")
_EXPLORERS = {"scavenger": ("store", N_("Scavenger")), "medic": ("pumps", N_("Field medic"))}
_THINGS: tuple[tuple[str, str, str, Fields], ...] = (
    ("scavenger", N_("Rusks"), "food", {"amount": 600, "treated": True}),
    ("scavenger", N_("Lockpicks"), "pick", {"piece_grams": 50}),
    ("medic", N_("Flask of water"), "water", {"amount": 800, "treated": True}),
    ("medic", N_("Medkit"), "medkit", {"piece_grams": 500}),
    ("store", N_("Bottled water"), "water", {"amount": 1500, "treated": True}),
    ("store", N_("Lighter"), "lighter", {"hidden": True}),
    ("corridor", N_("Oily rags"), "flammable", {"amount": 2, "piece_grams": 100}),
    ("vault", N_("Warm blue stone"), "other", {"glow": 2, "piece_grams": 300}),
    ("vault", "Fire bomb", "gear", {"amount": 2}),
    ("canteen", N_("Kettle"), "vessel", {"piece_grams": 600}),
    ("canteen", N_("Tinned stew"), "food", {"amount": 2000, "treated": True, "locked": True}),
    ("pumps", N_("Rusty water"), "water", {"amount": 3000, "raw_risk": 50, "treated_risk": 5}),
    ("drain", "Cartridge", "gear", {"amount": 7, "hidden": True}),
    ("sump", N_("Clear water"), "water", {"amount": 3000, "dose": 1}),
    ("kennels", N_("Pale mushrooms"), "food", {"amount": 900, "illness": "poison", "raw_risk": 70, "treated_risk": 20}),
)
_FOES: tuple[tuple[str, str, str, Fields], ...] = (
    ("drain", N_("Scuttling thing"), "Tunnel rat", {"count": 2, "raw_risk": 60, "treated_risk": 10}),
    ("sump", N_("Bloated shape"), "Spitter", {"lurking": "waits", "illness": "poison", "raw_risk": 90}),
    ("pipes", N_("Long-armed thing"), "Ceiling creeper", {"lurking": "strikes", "raw_risk": 40}),
    ("kennels", N_("Eyeless dog"), "Blind hound", {"count": 3, "raw_risk": 40}),
    ("boilers", N_("Steaming giant"), "Boiler hulk", {"dose": 1}),
)


class FillDemoExpedition(Command):
    undoable = False
    type: Literal["stock_demo"] = "stock_demo"
    language: str

    def run(self, draft: Draft) -> None:
        def word(message: str) -> str:
            return translate(self.language, message)

        def do(command: str, /, **fields: object) -> str:
            result = parse_command({"type": command, **fields}).run(draft)
            return str(next(iter(result.values()))) if result else ""

        floors = [do("start_expedition"), do("add_floor")]
        for floor, name in zip(floors, _FLOORS, strict=True):
            do("edit_floor", floor=floor, name=word(name))
        ids = {}
        for key, (number, column, row, name, description) in _AREAS.items():
            ids[key] = do("add_area", floor=floors[number - 1], name=word(name), column=column, row=row)
            dose = _RADIATION.get(key, 0)
            do("edit_area", area=ids[key], description=word(description), radiation=dose, scene=viewed_scene(draft).id)
        for start, end, name, back in _PASSAGES:
            do(
                "add_passage",
                area=ids[start],
                to=ids[end],
                name=word(name),
                name_back=word(back),
                locked=end in _LOCKED,
            )
        do("add_anomaly", area=ids["gallery"], name=word(N_("Shivering air")))
        do("edit_area", area=ids["lift"], notes=word(N_("When they get here, press “Complete the floor”.")))
        for area, looks, sheet, fields in _FOES:
            do("add_foe", area=ids[area], name=word(looks), sheet=sheet, species=word(sheet), **fields)
        for holder, name, kind, fields in (thing for thing in _THINGS if thing[0] in _AREAS):
            do("add_thing", holder=ids[holder], name=name if kind == "gear" else word(name), kind=kind, **fields)
        for key, (area, sheet) in _EXPLORERS.items():
            who = do(
                "add_explorer", area=ids[area], name=word(sheet), sheet=sheet, seat=do("add_seat", name=word(sheet))
            )
            for _, name, kind, fields in (thing for thing in _THINGS if thing[0] == key):
                do("add_thing", holder=who, name=word(name), kind=kind, **fields)
        do("edit_table", shared_sight=False)
        do("open_area", floor=floors[0])


async def open_demo_expedition(hub: Hub, language: str) -> LiveTable:
    battle_map = read_text_map(BATTLE_MAP).blueprint
    battle_map.title = translate(language, N_("Battle map"))
    live_table = await hub.found(found_table(translate(language, N_("The Drowned Works")), battle_map, Dependencies()))
    await live_table.submit(live_table.state.seats(Role.GM)[0].id, FillDemoExpedition(language=language))
    return live_table
