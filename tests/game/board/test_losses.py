"""The GM is told what a press will destroy, and what to do about a refusal."""

import pytest

from app.game.board.blueprint import Blueprint
from app.game.board.entities import Scene, Terrain
from app.game.characters.entities import Roster
from app.game.characters.roster import members_of
from app.game.expedition.world import Floor
from app.grid.cells import parse_cell
from app.render.environment import explain
from app.rules.words import Objection, Refusal
from tests.formats.drawn import TWO_ROOMS
from tests.playing import Game


def question(game, kind, /, **fields):
    """What a page is asked. A program then goes ahead."""
    with pytest.raises(Objection) as asked:
        game.gm.do(kind, **fields | {"confirmed": False})
    assert not any("{" in explain(language, asked.value) for language in ("en", "ru"))
    game.gm.do(kind, **fields)
    return explain("en", asked.value)


def advice(do, *arguments, **fields):
    with pytest.raises(Refusal) as refusal:
        do(*arguments, **fields)
    return refusal.value.reason.code, explain("en", refusal.value)


@pytest.fixture
def game():
    return Game(TWO_ROOMS.decode())


def rock(game):
    return game.state.get(Terrain, game.state.settings.scene).rock


def test_shrinking_names_the_rooms_that_it_cuts(game):
    game.region("I1", "N5", name="Crypt")
    game.region("B1", "C2", name="Hall")
    game.gm.do("add_light", at=[12.5, 2.5])
    game.wall([11, 1], [11, 3])
    assert question(game, "edit_scene", columns=10) == (
        "At 10 × 7 cells, part of the map is cut off. "
        "20 cells of floor. Rooms and regions: Crypt. 1 wall or door. 1 light."
    )


def test_cutting_off_nothing_asks_nothing(game):
    for table in (game, Game(Blueprint(15, 7))):
        table.gm.do("edit_scene", columns=14, rows=9, confirmed=False)
        assert [(scene.columns, scene.rows) for scene in table.state.every(Scene)] == [(14, 9)]


def test_a_dungeon_grows_with_rock_and_a_field_with_floor(game):
    floor = 15 * 7 - len(rock(game))
    game.gm.do("edit_scene", columns=20, rows=10)
    assert 20 * 10 - len(rock(game)) == floor
    field = Game("....\n...#\n....")
    field.gm.do("edit_scene", columns=8, rows=8)
    assert rock(field) == {parse_cell("D1")}


def test_removing_a_scene_names_the_players_in_it(game):
    anna = game.player("Anna", "B1", fighter="Archer")
    lair = game.gm.do("add_scene", name="Lair")["scene"]
    game.token("Rat", "A0")
    game.gm.do("send_tokens", tokens=[anna.token])
    assert question(game, "remove_scene", scene=lair) == (
        "This removes “Lair” with everything in it. Players' tokens: Anna. Other tokens: Rat."
    )


def test_removing_a_hero_asks_and_removing_an_extra_does_not(game):
    anna, rat = game.player("Anna", "B1", fighter="Archer"), game.token("Rat", "B2")
    game.gm.do("remove_tokens", tokens=[game.token("Bat", "B3")], confirmed=False)
    assert question(game, "remove_tokens", tokens=[rat, anna.token]) == ("This removes Anna from the board.")
    assert not game.gm.sees


def test_removing_a_seat_or_a_kept_token_asks(game):
    anna = game.player("Anna")
    game.gm.do("keep_tokens", tokens=[game.token("Archer", "B1", seat=anna.id)])
    assert question(game, "remove_seat", seat=anna.id).endswith(
        "bring it back. Their characters pass to the GM: Archer."
    )
    assert "“Archer”" in question(game, "discard_kept", kept=members_of(game.state, Roster.CAST)[0].id)


def test_an_expedition_names_what_its_removals_lose(game):
    floor = game.gm.do("start_expedition", confirmed=False)["floor"]
    gate = game.gm.do("add_area", floor=floor, name="Gate")["area"]
    den = game.gm.do("add_area", floor=floor, name="Den", joined_to=gate)["area"]
    game.gm.do("add_foe", area=den, name="Wolf", sheet="Archer", count=2)
    vera = game.gm.do("add_explorer", name="Vera", area=gate, sheet="Archer")["explorer"]
    assert advice(game.gm.do, "remove_area", area=gate)[1].endswith("out of there first. Explorers: Vera.")
    assert question(game, "remove_area", area=den) == (
        "This removes “Den” with everything in it. Enemies: Wolf 1, Wolf 2. 1 passage."
    )
    asked = question(game, "remove_explorer", explorer=vera, confirmed=True)
    assert asked.startswith("This removes Vera from the expedition. Sheets are lost")
    assert question(game, "remove_floor", floor=floor) == "This removes floor 1 with everything on it. Areas: Gate."
    assert not game.state.by_id(Floor)


def test_changed_house_rules_are_not_replaced_unasked(game):
    game.gm.do("set_rule", rule="light_cover", value=3)
    assert "house rules" in question(game, "start_expedition")
    game.gm.do("reset_rulings", confirmed=False)
    game.gm.do("set_rule", rule="light_cover", value=3)
    assert "house rules" in question(game, "reset_rulings")


def test_a_shut_door_says_to_open_it_and_a_secret_one_says_nothing():
    answers = {}
    for kind in ("door", "secret", "wall"):
        game = Game(Blueprint(8, 3))
        game.wall([4, 0], [4, 3])
        game.wall([4, 1], [4, 2], kind=kind)
        answers[kind] = advice(game.player("Anna", "B1").move, "G1")
    assert answers["secret"] == answers["wall"] == ("no_way", "There is no way to G1.")
    assert answers["door"] == (
        "no_way",
        "There is no way to G1. A shut door is in the way. Walk up to it at D1, and open it first.",
    )


@pytest.mark.parametrize("points", [[[0.5, 3.5]], [[1.1, 3.5]], [[0.5, 3.5], [3, 3.5]]])
def test_rock_under_the_eraser_points_to_the_ground_tool(game, points):
    assert advice(game.gm.do, "erase_walls", points=points)[1].endswith("paint Floor with the Ground tool.")
    assert advice(game.gm.do, "erase_walls", points=[[3.5, 3.5]]) == ("no_wall_here", "There is no wall there.")
