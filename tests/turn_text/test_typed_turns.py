from app.engine import codec
from app.engine.state import State
from app.game.commands import parse_command
from tests.playing import refused
from tests.turn_text.skirmish import Skirmish

ROOMS = """
##########
#...#....#
#...#....#
#...+....#
#...#....#
##########
"""


def test_all_actions_are_declared_before_the_first_roll():
    game = Skirmish()
    game.dice(2, 2)
    assert game.type("shoot Orc, taunt Orc") == {"taken": 1, "waiting": True}
    assert game.turn.declared == ("attack", "taunt")
    assert game.anna.view.prompts[0].report.roll.total == 0


def test_it_goes_on_by_itself_once_the_question_is_answered_even_after_a_restart():
    game = Skirmish()
    game.dice(2, 2)
    game.type("shoot Orc, move C5, end turn")
    assert game.cell_of(game.anna.token) == "B3"
    game.state = State()
    for change in game.history:
        game.state = game.state.after(codec.load_change(codec.dump_change(change)))
    game.type("accept")
    assert (game.cell_of(game.anna.token), game.turn) == ("C5", None)


def test_it_goes_on_with_the_players_rights_when_the_gm_gives_the_answer():
    game = Skirmish()
    game.dice(2, 2)
    steps = [{"type": "attack", "target": game.foes[0]}, {"type": "move_token", "to": "T9", "confirmed": True}]
    game.anna.do("play_turn", token=game.anna.token, steps=[step | {"token": game.anna.token} for step in steps])
    game.answer("accept", game.gm)
    assert game.cell_of(game.anna.token) == "B3"
    assert game.logged_codes()[-1] == "impossible"
    assert "impossible" not in game.logged_codes(game.spectator)


def test_a_refused_first_step_changes_nothing():
    game = Skirmish()
    with refused("too_far"):
        game.anna.do(
            "play_turn",
            token=game.anna.token,
            steps=[{"type": kind, "token": game.anna.token, "to": "T9"} for kind in ("move_token", "run")],
        )
    assert game.turn.declared == ()


def test_steps_are_the_actors_own():
    game = Skirmish()
    with refused("bad_field"):
        game.gm.do("play_turn", token=game.anna.token, steps=[{"type": "run", "token": game.foes[0]}])


def test_a_run_gets_as_far_as_its_die_and_leaves_the_rest_to_the_player():
    game = Skirmish([("Orc", "T9")])
    line = game.read("run to L3, end turn")
    assert [(warning.reason.code, warning.details) for warning in line.steps[1].warnings] == [
        ("needs_run", {"number": 4})
    ]
    game.dice(2)
    game.anna.run(line.command)
    assert (game.cell_of(game.anna.token), game.logged_codes()[-1]) == ("J3", "fell_short")
    assert game.turn is not None


def test_no_shot_is_wasted_on_a_foe_who_has_just_fallen():
    game = Skirmish([("Orc", "C3")], fighter="Duellist")
    game.dice(15, 2, 11, 11, 5)
    game.type("strike Orc, shoot Orc")
    assert game.logged_codes()[-2:] == ["down", "target_down"]
    assert game.sheet.item("Pistol").loaded == 7


def test_a_warning_that_was_shown_is_confirmed_with_the_turn():
    game = Skirmish([("Orc", "C3")])
    line = game.read("move A7")
    assert [warning.reason.code for warning in line.steps[0].warnings] == ["provokes"]
    game.dice(1)
    game.anna.run(line.command)
    assert ("free_attack" in game.logged_codes(), game.cell_of(game.anna.token)) == (True, "A7")


def test_snake_eyes_that_end_the_turn_end_the_typed_turn_too():
    game = Skirmish()
    game.dice(1, 1)
    game.type("shoot Orc, move C5")
    game.answer("buy_off")
    assert (game.cell_of(game.anna.token), game.turn) == ("B3", None)


def test_a_door_is_opened_on_the_way():
    game = Skirmish([], ground=ROOMS, fighting=False)
    assert game.read("open the door").problem.reason.code == "door_too_far"
    game.type("иду на е3, открываю дверь, иду на g3")
    assert game.cell_of(game.anna.token) == "G3"


def test_reloading_recovering_and_stepping_in():
    game = Skirmish(fighter="Crossbow hunter")
    game.gm.do("edit_sheet", character=game.anna.token, shaken=True)
    game.type("recover, hold")
    assert (game.sheet.shaken, game.turn) == (False, None)
    game.anna.do("set_orders", character=game.anna.token, reroll="save")
    game.dice(7, 2, 1, 2, 2)
    game.type("act now")
    game.type("shoot Orc, reload")
    assert (game.turn.done, game.sheet.item("Crossbow").loaded) == (("attack", "reload"), 1)


def test_the_command_that_is_shown_survives_the_way_through_the_page():
    command = Skirmish(fighter="Bomb thrower").read("move D3 via C4, throw at F5").command
    assert parse_command(command.model_dump(mode="json", exclude_none=True)) == command


def test_the_running_die_that_a_move_needs_allows_for_its_penalties():
    game = Skirmish([("Orc", "T9")])
    game.gm.do("set_rule", rule="run_penalty", value=2)
    line = game.read("run to L3, shoot Orc")
    assert [warning.details for warning in line.steps[1].warnings] == [{"number": 6}]
    game.dice(6)
    game.anna.run(line.command)
    assert game.cell_of(game.anna.token) == "L3"


def test_a_turn_of_more_actions_than_can_be_declared_is_refused_by_the_referee():
    game = Skirmish()
    steps = [{"type": "act", "action": "other", "token": game.anna.token}] * 10
    with refused("too_many_actions"):
        game.anna.do("play_turn", token=game.anna.token, steps=steps)


def test_a_thing_in_sight_is_picked_up_by_name_and_one_out_of_sight_is_not_known():
    for line in ("go to C4, pick up spear", "иду на с4, подбираю копьё"):
        game = Skirmish(foes=(("Orc", "B1"),), ground=ROOMS)
        game.gm.do("place_item", cell="D4", name="Spear")
        game.gm.do("place_item", cell="H3", name="Club")
        assert game.read("pick up club").problem.reason.code == "no_name"
        game.type(line)
        assert (game.sheet.item("Spear").count, game.turn.done, game.anna.view.piles) == (1, ("draw",), ())
