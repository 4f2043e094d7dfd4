"""A pit whose columns from E on are a balcony."""

from app.game.board.entities import Token
from app.game.commands import parse_command
from app.views.board.previews import preview_of
from tests.game.combat.pit import Pit


def balcony(height=3, **rules):
    pit = Pit(**rules)
    paint(pit, height, "E0", "J11")
    return pit


def paint(pit, height, *corners):
    pit.gm.do("paint_height", shape="rectangle", cells=list(corners), height=height)


def height_of(fighter):
    return fighter.pit.state.get(Token, fighter.id).height


def route(fighter, to, **fields):
    command = parse_command({"type": "move_token", "token": fighter.id, "to": to, **fields})
    return preview_of(fighter.pit.state, fighter.person.seat, command)


def notes(found):
    return [(note.reason.code, note.details) for note in found.notes]


def at_a_drop():
    """Anna is asked how she goes down, and a bat is in the air with a cone laid from it."""
    pit = balcony(2)
    anna, bat = pit.hero("Anna", "E3"), pit.extra("Bat", "A9", "Flight")
    bat.do("fly", height=4)
    bat.do("place_template", shape="cone", at=[5, 9])
    pit.start()
    anna.move("D3")
    return pit
