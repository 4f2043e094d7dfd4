"""Twin games that differ only in secrets give the same pictures, posts, readings and JSON."""

import io
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from app.engine.log import Event, LogLine
from app.engine.reports import Mention, Report
from app.live.audience import audience_for
from app.render.art import cut_tile
from app.render.environment import macro
from app.render.json_view import json_view
from app.render.picture import PictureSources, board_picture
from app.render.screen import Reader
from app.views.table.forum import CommonKnowledge
from app.views.table.moments import LogReader
from app.views.table.panels import line_view
from tests.amounts import seeds
from tests.formats.drawn import encoded
from tests.playing import numbered_ids, refused
from tests.turn_text.skirmish import Skirmish
from tests.views.test_past_secrecy import live_table_of, posts_by
from tests.vision.test_secrecy import OPEN_ACTIONS, Twin, any_cell

TILE = io.BytesIO()
Image.new("RGB", (512, 512), "olive").save(TILE, "JPEG")
RUG = encoded(Image.effect_mandelbrot((40, 40), (-2, -1, 1, 1), 20), "WEBP")
SOURCES = PictureSources(lambda tile: cut_tile(TILE.getvalue(), 64, tile, 1), {"rug": RUG}.get)
ASKED = [
    "shoot ",
    "shoot Gu",
    "shoot Guard",
    "shoot Lurker",
    "hit Aaron",
    "hit Zed",
    "стреляю в незнакомца",
    "open door",
    "I back off and shoot him",
    "shoot the nearest enemy",
    "move 2 north, attack",
    "shoot Lurkre",
    "отхожу от Lurker",
    "Lurker attacks",
]


def posts(game, person):
    return posts_by(live_table_of(game), person.id, own_views=[True])


def readings(game, lines):
    return [macro("en", "turn_text/reading.reading")(Skirmish.read(game, text)) for text in lines]


@pytest.mark.parametrize("seed", seeds(quick=2, full=4))
def test_secrets_change_nothing_that_a_player_or_a_spectator_can_ask_for(seed):
    shown = []
    for secret_seed in (1, 2):
        twin, chance = Twin(seed, secret_seed), Random(seed)
        twin.audiences = [
            audience_for(Reader("en", "", is_program=True), twin.state, person.seat) for person in twin.watchers
        ]
        for action in (OPEN_ACTIONS[1], OPEN_ACTIONS[7], OPEN_ACTIONS[2]):
            twin.recording(lambda action=action, twin=twin, chance=chance: action(twin, chance))
            for _ in range(secret_seed * 3):
                twin.do_something_secret()
        lines = [
            *ASKED,
            *(f"move {any_cell(chance)}, shoot {any_cell(chance)}, move {any_cell(chance)}" for _ in ASKED),
        ]
        shown.append(
            {
                "socket": twin.heard,
                "json": [json_view("en", person.view).model_dump_json() for person in twin.watchers],
                "posts": [posts(twin, person) for person in twin.watchers],
                "readings": readings(twin, lines),
                "picture": board_picture(twin.watchers[seed % 2].view, "en", SOURCES),
            }
        )
    assert shown[0] == shown[1]
    assert shown[0]["socket"]
    assert "Hello" in shown[0]["posts"][1][1][0]


def test_trying_a_move_shows_nothing_of_what_lies_round_the_corner():
    ground = "#########\n#...#...#\n#...#...#\n#...#...#\n#.......#\n#########"
    shown = []
    for foes in ([], [("Guard", "F1")]):
        game = Skirmish(foes, ground=ground)
        lines = ["move F4, shoot ", "move F4, shoot Guard", "move F4, shoot F1", "move F4, move F1", "move F4, hide"]
        shown.append(readings(game, lines))
        assert game.anna.sees == {"Anna"}
    assert shown[0] == shown[1]


def test_moving_away_and_the_nearest_enemy_take_no_account_of_the_unseen():
    shown = []
    for lurkers in ((), ("H3", "C3")):
        game = Skirmish([("Orc", "A3")], fighting=False)
        for cell in lurkers:
            game.token("Lurker", cell, side="hostile", hidden=True)
        game.gm.do("start_fight")
        lines = ["retreat", "step back", "flee", "shoot him", "attack", "shoot the nearest", "go behind the enemy"]
        assert game.read("retreat").steps[0].cell.name == "H3"
        shown.append(readings(game, lines))
    assert shown[0] == shown[1]


def test_a_player_borrows_from_the_spectators_log_only_what_they_know_themselves():
    game = Skirmish([], fighting=False)
    told = Report(
        deed="Rolling.ROLLS", actor=Mention("Boris", (game.spectator.id,)), other=Mention("Orc", (game.anna.id,))
    )
    lines = [
        LogLine(id="apart", order=1, event=Event.RULED, report=told, witnesses=(game.spectator.id,)),
        LogLine(id="shared", order=2, event=Event.RULED, report=told),
    ]
    common = CommonKnowledge(game.state, game.anna.id)
    (line,) = filter(None, (line_view(common.line(line), LogReader(game.state, common.seat)) for line in lines))
    assert (line.id, line.report.actor, line.report.other) == ("shared", None, None)


def test_a_closed_sheet_and_dice_entered_in_advance_change_no_reading_and_no_json():
    shown = []
    for skill, dice in ((4, [1]), (12, [6, 6])):
        game = Skirmish([("Orc", "D3")])
        game.gm.do("give_sheet", tokens=game.foes, fighter="Thug")
        game.gm.do("share_sheet", character=game.foes[0], open=False)
        game.gm.do("set_trait", character=game.foes[0], name="Fighting", sides=skill)
        game.dice(*dice)
        shown.append(
            (readings(game, ["go to Orc, hit Orc", "shoot Orc", "run to K3"]), json_view("en", game.anna.view))
        )
    assert shown[0] == shown[1]


def test_the_turn_of_an_unseen_fighter_and_its_question_leave_no_trace():
    shown = []
    for is_asked in (False, True):
        game = Skirmish([("Orc", "H3")])
        lurker = game.token("Lurker", "T9", side="hostile", hidden=True)
        game.gm.do("give_sheet", tokens=[lurker], fighter="Duellist")
        game.anna.do("set_posture", token=game.anna.token, posture="crouched")
        game.anna.do("end_turn", token=game.anna.token)
        if is_asked:
            game.dependencies = replace(game.dependencies, new_id=numbered_ids("secret"))
            game.dice(2, 2)
            game.gm.do("roll_trait", character=lurker, trait="Notice")
            assert game.gm.view.prompts
        with refused("not_your_turn"):
            game.anna.do("play_turn", token=game.anna.token, steps=[{"type": "run", "token": game.anna.token}])
        shown.append((readings(game, ["run", "accept"]), posts(game, game.anna), json_view("en", game.anna.view)))
    assert shown[0] == shown[1]
