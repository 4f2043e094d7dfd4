import pytest

from app.grid import masks
from app.grid.cells import UNIT, Cell, parse_cell
from app.vision.knowledge import knowledge_of
from tests.playing import Game

HALL = "\n".join(["." * 30] * 5)
ROOMS = """
###############
#...#.....#...#
#...+.....+...#
#...#.....#...#
###############
"""


def test_remembered_ground_keeps_doors_as_last_seen_and_no_tokens():
    game = Game(ROOMS)
    anna = game.player("Anna", "H2")
    game.token("Orc", "G1")
    game.gm.do("move_token", token=anna.token, to="B2")
    east = game.gm.view.doors[1].id
    game.gm.do("set_door", door=east, open=True)
    assert anna.knows("H2")
    assert anna.sees == {"Anna"}
    assert [door.open for door in anna.view.doors] == [False, False]
    game.gm.do("move_token", token=anna.token, to="H2")
    assert [door.open for door in anna.view.doors] == [False, True]


def test_a_wall_that_is_gone_is_remembered_until_its_place_is_seen_again():
    game = Game(HALL)
    game.wall([5, 0], [5, 5])
    wall = game.wall([10, 0], [10, 5])
    anna = game.player("Anna", "H2")
    game.gm.do("move_token", token=anna.token, to="B2")
    game.gm.do("remove_wall", wall=wall)

    def known_walls():
        return [segment.x1 / UNIT for walls in anna.view.ground.walls for segment in walls.segments]

    assert known_walls() == [5, 10]
    game.gm.do("move_token", token=anna.token, to="H2")
    assert known_walls() == [5]


def test_walls_are_known_only_as_far_as_they_were_seen():
    game = Game(HALL)
    game.wall([5, 0], [5, 5])
    game.wall([0, 1], [30, 1])
    segments = [segment for walls in game.player("Anna", "B3").view.ground.walls for segment in walls.segments]
    assert sorted(segments) == [(0, UNIT, 5 * UNIT, UNIT), (5 * UNIT, UNIT, 5 * UNIT, 5 * UNIT)]


def test_a_side_shares_sight_unless_the_gm_turns_that_off():
    game = Game(ROOMS)
    anna, _ = game.player("Anna", "B2"), game.player("Boris", "M2")
    game.token("Orc", "N1")
    assert anna.sees == game.spectator.sees == {"Anna", "Boris", "Orc"}
    game.gm.do("edit_table", shared_sight=False)
    assert anna.sees == {"Anna"}


def test_a_token_that_the_gm_hid_is_seen_by_its_owner_alone():
    game = Game(ROOMS)
    anna, boris = game.player("Anna", "B2"), game.player("Boris", "M2", hidden=True)
    assert boris.sees == {"Anna", "Boris"}
    assert anna.sees == game.spectator.sees == {"Anna"}
    assert not anna.knows("M2")


def test_spectators_get_only_what_every_side_may_see():
    game = Game(ROOMS)
    anna, boris = game.player("Anna", "B2"), game.player("Boris", "M2", side="team2")
    assert game.spectator.sees == set()
    assert not game.spectator.knows("B2")
    for player, cell in ((anna, "G2"), (boris, "I2")):
        game.gm.do("move_token", token=player.token, to=cell)
    assert game.spectator.sees == {"Anna", "Boris"}
    assert not game.spectator.knows("B2")


def test_a_hidden_region_is_blank_and_opaque_and_holds_no_door():
    game = Game(HALL)
    anna = game.player("Anna", "B2")
    game.wall([12, 2], [12, 3], kind="door")
    game.token("Orc", "Z2")
    game.region("K0", "O4")
    assert (anna.sees, anna.view.doors, anna.knows("K2"), anna.has_in_view("Z2")) == ({"Anna"}, (), False, False)


def test_a_region_never_hides_ground_from_a_token_put_inside_it():
    game = Game(HALL)
    game.region("K0", "O4")
    assert game.player("Anna", "L2").has_in_view("N3")


def test_a_region_set_to_reveal_on_sight_is_discovered_in_either_fog():
    for fog in ("sight", "manual"):
        game = Game(ROOMS)
        game.gm.do("edit_scene", fog=fog)
        game.region("H2", shape="room", on_sight=True)
        anna = game.player("Anna", "B2")
        assert not anna.knows("H2")
        game.gm.do("set_door", door=game.gm.view.doors[0].id, open=True)
        assert anna.knows("H2")


def test_revealing_puts_ground_on_the_map_at_once_and_hiding_takes_it_off():
    game = Game(ROOMS)
    anna, region = game.player("Anna", "B2"), game.region("M2", shape="room")
    game.token("Orc", "M2")
    game.gm.do("reveal_region", region=region)
    assert anna.knows("M2")
    assert game.spectator.knows("M2")
    assert anna.sees == {"Anna"}
    assert game.player("Latecomer", side="team1").knows("M2")
    game.gm.do("hide_region", region=region)
    assert not anna.knows("M2")
    assert len(anna.view.doors) == 1


def test_what_is_revealed_to_one_player_is_shared_with_neither_allies_nor_spectators():
    game = Game(HALL)
    anna, boris, region = game.player("Anna", "B2"), game.player("Boris", "C2"), game.region("K0", "O4")
    game.token("Orc", "N0")
    game.gm.do("reveal_region", region=region, seats=[anna.id])
    assert anna.move("L2")["stopped"] is False
    assert "Orc" in anna.sees
    for other in (boris, game.spectator):
        assert (other.sees, other.knows("L2"), other.view.log) == ({"Boris"}, False, ())


def test_manual_fog_shows_whatever_lies_outside_hidden_regions_and_spoils_no_memory():
    game = Game(ROOMS)
    anna = game.player("Anna", "B2")
    game.region("H2", shape="room")
    game.token("Hidden", "H2")
    game.token("Behind", "M2")
    game.gm.do("edit_scene", fog="manual")
    assert (anna.sees, anna.knows("H2"), anna.knows("M2")) == ({"Anna", "Behind"}, False, True)
    game.gm.do("edit_scene", fog="sight")
    assert not anna.knows("M2")


@pytest.mark.parametrize(("lighting", "farthest"), [("bright", "Z2"), ("dim", "Z2"), ("dark", "K2"), ("pitch", "B2")])
def test_darkness_limits_sight(lighting, farthest):
    game = Game(HALL)
    game.gm.do("edit_scene", lighting=lighting)
    anna = game.player("Anna", "A2")
    cells = ["B2", "C2", "K2", "L2", "Z2"]
    for cell in cells:
        game.token(cell, cell)
    assert anna.sees == {"Anna", *cells[: cells.index(farthest) + 1]}
    assert anna.knows("Z2") == (farthest == "Z2")


def test_a_light_shows_its_radius_from_afar_and_stops_at_walls():
    game = Game(HALL)
    game.gm.do("edit_scene", lighting="pitch")
    game.wall([18, 2], [24, 2])
    anna = game.player("Anna", "A2")
    game.gm.do("add_light", at=[20.5, 2.5], radius=2)
    assert (anna.knows("U3"), anna.knows("U1"), anna.knows("P2")) == (True, False, False)


def test_carried_light_and_night_vision():
    game = Game(HALL)
    game.gm.do("edit_scene", lighting="pitch")
    anna, orc = game.player("Anna", "A2"), game.token("Orc", "U2", hidden=True)
    game.gm.do("edit_tokens", tokens=[orc], light=2)
    assert not anna.knows("T2")
    game.gm.do("edit_tokens", tokens=[orc], hidden=False)
    assert "Orc" in anna.sees
    game.gm.do("edit_tokens", tokens=[anna.token], night_vision=6)
    assert (anna.knows("G2"), anna.knows("H2")) == (True, False)


@pytest.mark.parametrize("how", ["hidden again", "cut off"])
def test_a_side_that_nobody_plays_forgets_too(how):
    game = Game(ROOMS)
    anna, region = game.player("Anna", "B2"), game.region("L1", "N3")
    game.gm.do("reveal_region", region=region)
    game.gm.do("edit_seat", seat=anna.id, side="team1")
    if how == "hidden again":
        game.gm.do("hide_region", region=region)
    else:
        game.gm.do("edit_scene", columns=10)
        game.gm.do("edit_scene", columns=15)
    assert not game.player("Boris", "C2").knows("M2")


def test_a_room_found_by_sight_can_be_hidden_from_one_player():
    game = Game(ROOMS)
    region = game.region("L1", "N3", on_sight=True)
    anna, boris = game.player("Anna", "M2"), game.player("Boris", "B1")
    game.gm.do("move_token", token=anna.token, to="B2", place=True)
    game.gm.do("hide_region", region=region, seats=[anna.id])
    assert (anna.knows("M2"), boris.knows("M2")) == (False, True)


@pytest.mark.parametrize("shape", ["cone", "line"])
def test_a_template_shows_only_with_the_place_of_its_user(shape):
    game = Game(HALL)
    game.wall([0, 2.3], [10.1, 2.3])
    wall = game.wall([0, 2.7], [10.1, 2.7])
    game.gm.do("edit_table", look_from_centre=True)
    anna, dragon = game.player("Anna", "B2"), game.token("Dragon", "N2")
    game.gm.do("place_template", shape=shape, token=dragon, angle=180)
    assert anna.has_in_view("N2")
    assert (anna.sees, anna.view.templates, game.spectator.view.templates) == ({"Anna"}, (), ())
    game.gm.do("remove_wall", wall=wall)
    assert (anna.sees, len(anna.view.templates)) == ({"Anna", "Dragon"}, 1)


@pytest.mark.parametrize("radius", [0.001, 0.004, 0.01, 0.07, 0.1])
@pytest.mark.parametrize("at", [[20.5, 2.5], [20, 2], [0, 0], [21, 2]])
def test_the_tiniest_light_lights_next_to_nothing(radius, at):
    game = Game(HALL)
    game.wall([21, 0], [21, 5])
    anna = game.player("Anna", "F2")
    game.gm.do("edit_scene", lighting="pitch")
    game.gm.do("add_light", at=at, radius=radius)
    assert game.gm.view.ground
    assert not anna.has_in_view("T2")


def test_an_unnamed_region_is_called_after_its_first_and_last_cells():
    game = Game(HALL)
    game.region("H2")
    game.region("A0", "C3")
    assert {region.name for region in game.gm.view.regions} == {"H2", "A0–C3"}


def test_night_vision_lifts_no_gloom_behind_a_wall():
    game = Game(ROOMS)
    anna = game.player("Anna", "C2")
    game.gm.do("edit_scene", fog="manual", lighting="pitch")
    game.gm.do("edit_tokens", tokens=[anna.token], night_vision=6)
    gloom = knowledge_of(game.state, anna.seat).known_map.gloom
    assert [masks.has_cell(gloom, parse_cell(cell)) for cell in ("B2", "G2")] == [False, True]


def test_a_walk_is_remembered_just_as_its_steps_taken_one_by_one():
    def map_after(*stops):
        game = Game("\n".join(["." * 36, "..#~.." * 6, "." * 36, "##+#.#" * 6, "~....." * 6]))
        anna = game.player("Anna", "A0")
        anna.move("AJ0")
        game.wall([20, 0.5], [21.5, 1.5])
        game.gm.do("move_token", token=anna.token, to="A2", place=True)
        for stop in stops:
            anna.move(stop)
        return anna.view.ground

    row = [Cell(column, 2).name for column in range(1, 36)]
    assert map_after(row[-1]) == map_after(*row) != map_after()


def test_the_spectators_map_does_not_point_at_a_rival_whom_the_other_side_cannot_see():
    def spectators_ground(cell):
        game = Game("#########\n#.......#\n#...#...#\n#...#...#\n#...#...#\n#########")
        game.gm.do("reveal_region", region=game.region("B1", "H4"))
        game.player("Anna", "B4", side="team1")
        game.player("Boris", "H1", side="team2").move(cell)
        return game.spectator.view.ground

    assert spectators_ground("F4") == spectators_ground("H3")


def test_a_wall_that_rivals_saw_from_opposite_sides_is_not_on_the_spectators_map():
    game = Game(HALL)
    game.wall([10, 0], [10, 5])
    anna, boris = game.player("Anna", "B2"), game.player("Boris", "M2", side="team2")
    assert known_walls_of(anna) == known_walls_of(boris) != []
    assert known_walls_of(game.spectator) == []
    game.gm.do("move_token", token=boris.token, to="C2", confirmed=True)
    assert known_walls_of(game.spectator) == known_walls_of(anna)


def known_walls_of(person):
    return sorted(knowledge_of(person.game.state, person.seat).known_map.layout.barriers)
