import re
from typing import get_args

from app.engine import limits
from app.game.commands import AnyCommand
from app.resources import TEMPLATES
from app.rules import notation
from app.web.settings import ServerSettings

REFERENCE = (TEMPLATES.parent / "docs/reference.md").read_text()
LIMITS = {name: value for name, value in vars(limits).items() if name.isupper()} | {
    name: getattr(notation, name) for name in ("LONGEST_ROLL", "MOST_DICE", "MOST_SIDES", "LARGEST_NUMBER")
}
# For each limit: words from its row's first column, and from its second, with N for the figure.
STATEMENTS = {
    "NAME_LENGTH": ("A name", "N characters to a name"),
    "CHAT_LENGTH": ("a chat line", "N to a line"),
    "NOTE_LENGTH": ("a note", "N to a note"),
    "PASTED_LENGTH": ("Pasted stat blocks", "N characters and"),
    "PASTED_BLOCKS": ("Pasted stat blocks", "N blocks"),
    "CHARACTER_MB": ("A character file", "N MB"),
    "OFFERS": ("A character file", "N of one"),
    "MAP_SIDE": ("A map's side", "N cells"),
    "WALLS": ("Walls", "N with"),
    "WALL_CELLS": ("Walls", "N cells of length"),
    "BLOCK_WALLS": ("Crowded walls", "N walls"),
    "DOORS": ("Doors in a scene", "N"),
    "LIGHT_CELLS": ("Light in a scene", "N cells"),
    "LOOKING_CELLS": ("players see through", "N cells"),
    "MOVE_COST": ("cost of one move", "N"),
    "TOKENS": ("Tokens in a scene", "N"),
    "TOKENS_AT_ONCE": ("A selection", "N tokens"),
    "FIGHTERS": ("A fight", "N fighters"),
    "EXTRAS_AT_ONCE": ("A fight", "N Extras"),
    "PROPS": ("Props", "N props"),
    "PROP_CELLS": ("Props", "N cells in all"),
    "PROP_SIDE": ("Props", "N cells long"),
    "TOKEN_SIDE": ("A token's side", "N cells"),
    "SEATS": ("Seats", "N seats"),
    "SCENES": ("scenes", "N scenes"),
    "THINGS": ("Regions", "N of each"),
    "TEMPLATES": ("templates", "N"),
    "SHEET_ENTRIES": ("on a sheet", "N of each"),
    "DELAY_ROUNDS": ("delay", "N rounds"),
    "FLOORS": ("An expedition", "N floors"),
    "AREAS": ("An expedition", "N areas"),
    "PLAN_SIDE": ("An expedition", "N slots"),
    "EXITS": ("An expedition", "N ways out"),
    "CONTENTS": ("Enemies", "N of each"),
    "AMOUNT": ("Grams", "N of them"),
    "HOURS": ("rest or sleep", "N hours"),
    "WAYPOINTS": ("waypoints", "N waypoints"),
    "POSTS_BACK": ("a post", "N turns"),
    "CHANNELS": ("Browsers and messengers", "N"),
    "WAIT_HOURS": ("A reminder or a deadline", "N hours"),
    "TURN_STEPS": ("A typed turn", "N steps"),
    "TURN_DISTANCE": ("A typed turn", "N cells"),
    "TURN_LENGTH": ("A typed turn", "N characters"),
    "STROKE_POINTS": ("a stroke", "N points"),
    "HEIGHT": ("A height", "N cells"),
    "RADIUS": ("A radius", "N cells"),
    "SOCKETS": ("sockets", "N for a seat"),
    "SPECTATOR_SOCKETS": ("sockets", "N for the spectators"),
    "BROWSER_SEATS": ("front page", "N"),
    "WAITING_REQUESTS": ("waiting requests", "N"),
    "MAP_MB": ("A map file", "N MB for a map"),
    "MAP_VALUES": ("JSON", "N values"),
    "PICTURE_MB": ("picture", "N MB for a picture"),
    "MEGAPIXELS": ("picture", "N megapixels"),
    "ARCHIVE_MB": ("An archive", "N MB, and"),
    "ARCHIVE_EXPANDED_MB": ("An archive", "N MB unpacked"),
    "CHANGE_MB": ("An archive", "N MB to a change"),
    "REQUEST_MB": ("other request", "N MB"),
    "GROUP": ("Copies placed at once", "N"),
    "LONGEST_ROLL": ("A typed roll", "N characters"),
    "MOST_DICE": ("A typed roll", "N dice"),
    "MOST_SIDES": ("A typed roll", "N sides"),
    "LARGEST_NUMBER": ("A typed roll", "up to N"),
}


def test_every_setting_is_documented():
    assert [name for name in ServerSettings.model_fields if f"`CORNERWISE_{name.upper()}`" not in REFERENCE] == []


def test_every_command_is_listed():
    names = [command.model_fields["type"].default for command in get_args(get_args(AnyCommand)[0])]
    assert [name for name in names if f"`{name}`" not in REFERENCE] == []


def unstated(values):
    table = REFERENCE.partition("## Limits")[2].partition("\n## ")[0]

    def is_stated(name):
        what, amount = STATEMENTS[name]
        figure = re.escape(amount).replace("N", f"{values[name]:,}")
        return re.search(rf"^\|[^|]*{re.escape(what)}[^|]*\|[^|]*(?<![\d,]){figure}(?!,?\d)", table, re.MULTILINE)

    return [name for name in values if name not in STATEMENTS or not is_stated(name)]


def test_every_limit_is_stated():
    """A new limit needs a row in the reference, and a line in `STATEMENTS`."""
    assert unstated(LIMITS) == []


def test_a_limit_that_is_new_or_has_changed_is_noticed_though_another_has_its_figure():
    assert unstated({"PETS": limits.SEATS}) == ["PETS"]
    for name, value in LIMITS.items():
        others = set(LIMITS.values()) - {value}
        assert [other for other in others if not unstated({name: other})] == [], name
