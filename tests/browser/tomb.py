"""A fight of 18 tokens in the lich's tomb, for looking at the page and for the README's pictures.

python -m tests.browser.tomb FOLDER [gm player spectator] [desktop phone narrow sideways]
    [ru] [close] [picture] [hints]
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from tests.browser.screens import DESKTOP, NO_HINTS, PHONE, Screen, launch
from tests.serving import Client, Server

DEVICES = {
    "desktop": DESKTOP,
    "phone": PHONE,
    "narrow": PHONE | {"viewport": {"width": 320, "height": 568}},
    "sideways": PHONE | {"viewport": {"width": 740, "height": 360}},
}
ROLES = ("gm", "player", "spectator")
_ATTRIBUTES = ("Agility", "Smarts", "Spirit", "Strength", "Vigor")
_UNDEAD = "Special Abilities:\n- Undead\n- Fearless"
_SWORD, _BOW = "Long sword (Str+d8)", "Bow (Range 12/24/48, Damage 2d6)"
_CLAWS = f"{_UNDEAD}\n- Claws: Str+d4"
# A name, the five attributes, skills besides the common ones, the rest of the block, and cells.
HEROES = [
    ("Sir Aldric", (6, 6, 8, 10, 8), "Fighting d10", f"Gear: {_SWORD}, chain mail (+3), medium shield", "AP10"),
    ("Wren", (10, 6, 6, 6, 6), "Fighting d6, Shooting d10", f"Gear: {_BOW}, leather armor (+2)", "AM11"),
    ("Mirela", (6, 10, 8, 4, 6), "Spellcasting d10", "Edges: Arcane Background (Magic)\nPowers: bolt, blast", "AM9"),
    ("Borin the dwarf", (6, 6, 8, 10, 10), "Fighting d8", "Gear: Battle axe (Str+d8), chain mail (+3)", "AP12"),
]
FOES = [
    ("Lich", (6, 12, 10, 8, 10), "Fighting d8, Spellcasting d12", f"Powers: bolt, blast, fear\n{_UNDEAD}", "AT10"),
    ("Bone golem", (6, 4, 8, 12, 10), "Fighting d8", f"{_CLAWS}\n- Size 4", "AR13"),
    ("Skeleton", (8, 4, 4, 6, 6), "Fighting d6", f"Gear: {_SWORD}\n{_UNDEAD}", "AQ9 AQ10 AQ11 AP9"),
    ("Skeleton archer", (8, 4, 4, 6, 6), "Shooting d6", f"Gear: {_BOW}\n{_UNDEAD}", "AS7 AT8"),
    ("Zombie", (6, 4, 4, 6, 6), "Fighting d6", _CLAWS, "AQ12 AP13 AO14"),
    ("Giant rat", (8, 4, 6, 4, 6), "Fighting d6", "Special Abilities:\n- Bite: Str+d4", "AO7"),
    ("Wraith", (8, 6, 10, 6, 6), "Fighting d8", _CLAWS, "AQ6"),
]
PLAYERS = ("Knight's player", "Archer's player", "Mage's player", "Dwarf's player")


class Tomb(NamedTuple):
    gm: Client
    player: Client
    """Wren's, whose turn it is."""
    spectator: Client
    tokens: dict[str, str]
    """Ids, by the cell that each starts on."""


def _block(name, attributes, skills, rest):
    dice = ", ".join(f"{attribute} d{die}" for attribute, die in zip(_ATTRIBUTES, attributes, strict=True))
    return f"{name}\nAttributes: {dice}\nSkills: Athletics d6, Notice d6, Stealth d6, {skills}\nPace: 6\n{rest}"


def set_up(server, *, fight=True):
    tomb = Path(os.environ["CORNERWISE_SHARED"], "samples/uvtt/dd-litch-tomb.dd2vtt")
    gm = server.table(tomb.read_bytes(), tomb.name, "The lich's tomb")
    gm.do("choose_rules", rules="adventure", confirmed=True)
    players, at = [gm.player(name) for name in PLAYERS], {}
    for player, (name, *block, cells) in zip([*players, *[None] * len(FOES)], HEROES + FOES, strict=True):
        for cell in cells.split():
            seat = player and player.seat
            at[cell] = gm.do("add_token", name=name, cell=cell, seat=seat, numbered=True)["token"]
            gm.post("/api/stat-blocks", json={"text": _block(name, *block), "character": at[cell]}).raise_for_status()
    at["AU15"] = gm.do("add_token", name="Captive priest", cell="AU15", side="neutral")["token"]
    gm.do("edit_sheet", character=at["AT10"], wild_card=True)
    gm.do("edit_tokens", tokens=[at["AT10"]], colour="violet", wounds_known=True)
    if fight:
        gm.do("start_fight")
        gm.do("give_turn", token=at["AM11"])
        for cell, wounds in {"AP10": 1, "AP12": 3, "AT10": 2}.items():
            gm.do("edit_sheet", character=at[cell], wounds=wounds)
        marks = {"AP12": "shaken vulnerable", "AQ10": "shaken", "AQ12": "distracted prone", "AP9": "down"}
        for cell, statuses in (marks | {"AR13": "entangled burning", "AU15": "bound"}).items():
            for status in statuses.split():
                gm.do("set_status", tokens=[at[cell]], status=status)
    return Tomb(gm, players[1], gm.spectator, at)


def open_screen(browser, client, device="desktop", language="en", *, hints=False):
    context = browser.new_context(**DEVICES[device], locale=language)
    if not hints:
        context.add_init_script(NO_HINTS)
    return Screen(context.new_page()).open(client.link)


def _zoom_to_fight(screen):
    while (cell := screen.at("AQ11")[0] - screen.at("AP11")[0]) < min(64, screen.page.viewport_size["width"] / 11):
        screen.point("AQ11")
        screen.page.mouse.wheel(0, -100)
        screen.page.wait_for_function("cell => camera.getScreenCTM().a * 256 > cell + 0.01", arg=cell)
    board = screen("#board").bounding_box()
    (x, y), (x0, y0) = screen.at("AQ11"), screen.at("AR11")
    screen.page.mouse.move(x0, y0)
    screen.page.mouse.down()
    screen.page.mouse.move(x0 + board["x"] + board["width"] / 2 - x, y0 + board["y"] + board["height"] / 2 - y, steps=3)
    screen.page.mouse.up()


def main(folder, *words):
    Path(folder).mkdir(parents=True, exist_ok=True)
    roles = [role for role in ROLES if role in words] or ROLES
    devices = [device for device in DEVICES if device in words] or ["desktop", "phone"]
    with TemporaryDirectory() as data, Server(Path(data)) as server, sync_playwright() as playwright:
        tomb, browser = set_up(server), launch(playwright)
        for role in roles:
            if "picture" in words:
                picture = getattr(tomb, role).get("/api/board.png").raise_for_status()
                Path(folder, f"{role}-picture.png").write_bytes(picture.content)
            for device in devices:
                language = "ru" if "ru" in words else "en"
                screen = open_screen(browser, getattr(tomb, role), device, language, hints="hints" in words)
                if "close" in words:
                    _zoom_to_fight(screen)
                screen.page.wait_for_load_state("networkidle")
                screen.page.screenshot(path=Path(folder, f"{role}-{device}.png"))
                print(Path(folder, f"{role}-{device}.png"), *screen.errors)
                screen.page.context.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
