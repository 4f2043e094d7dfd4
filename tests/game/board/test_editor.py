from app.engine.codec import dump_change, load_change
from app.engine.state import State
from app.game.board.entities import Wall
from app.grid.cells import UNIT
from tests.playing import Game, refused

FIELD = "\n".join(["." * 12] * 8)


def walls_of(game):
    return sorted((*(value / UNIT for value in wall.segment), wall.kind) for wall in game.state.every(Wall))


def test_a_door_drawn_along_a_wall_cuts_into_it():
    game = Game(FIELD)
    game.wall([2, 0], [2, 8])
    game.gm.do("add_walls", points=[[2.1, 2.9], [1.8, 4.2]], kind="door", snap=True)
    assert walls_of(game) == [(2, 0, 2, 3, "wall"), (2, 3, 2, 4, "door"), (2, 4, 2, 8, "wall")]


def test_without_snapping_a_wall_goes_where_it_is_drawn_but_still_joins_a_near_end():
    game = Game(FIELD)
    game.wall([1.25, 1.5], [3.5, 1.5])
    game.wall([3.53, 1.52], [4.75, 3])
    assert walls_of(game) == [(1.25, 1.5, 3.5, 1.5, "wall"), (3.5, 1.5, 4.75, 3, "wall")]


def test_dragging_a_joint_moves_both_walls_and_dragging_a_middle_moves_one():
    game = Game(FIELD)
    game.wall([1, 1], [4, 1], [4, 4])
    game.gm.do("move_wall", start=[4.05, 1], end=[5.2, 0.9], snap=True)
    assert walls_of(game) == [(1, 1, 5, 1, "wall"), (4, 4, 5, 1, "wall")]
    game.gm.do("move_wall", start=[2.5, 1], end=[2.5, 6.1], snap=True)
    assert walls_of(game)[0] == (1, 6, 5, 6, "wall")


def test_the_eraser_takes_what_it_crosses():
    game = Game(FIELD)
    for x in (2, 4, 6):
        game.wall([x, 0], [x, 8])
    game.gm.do("erase_walls", points=[[1, 3], [5, 3]])
    assert walls_of(game) == [(6, 0, 6, 8, "wall")]
    with refused("no_wall_here"):
        game.gm.do("erase_walls", points=[[1, 1]])


def test_a_room_beside_another_keeps_the_door_between_them():
    game = Game(FIELD)
    game.gm.do("add_room", cells=["B1", "D3"])
    game.wall([4, 2], [4, 3], kind="door")
    game.gm.do("add_room", cells=["G3", "E1"])
    assert [wall for wall in walls_of(game) if wall[0] == wall[2] == 4] == [
        (4, 1, 4, 2, "wall"),
        (4, 2, 4, 3, "door"),
        (4, 3, 4, 4, "wall"),
    ]


def test_painted_rock_blocks_and_difficult_ground_costs_double():
    game = Game("." * 6)
    anna = game.player("Anna", "A0")
    game.gm.do("paint_ground", ground="rock", cells=["C0"])
    with refused("no_way"):
        anna.move("E0")
    game.gm.do("paint_ground", ground="difficult", cells=["C0"])
    assert anna.move("E0")["cost"] == 5


def test_shrinking_the_map_never_loses_a_token():
    game = Game(FIELD)
    anna = game.player("Anna", "J1")
    with refused("tokens_in_the_way"):
        game.gm.do("edit_scene", columns=6)
    anna.move("B1")
    game.gm.do("edit_scene", columns=6, rows=20)
    assert (anna.view.frame.columns, anna.knows("J1"), anna.knows("B19")) == (6, False, True)


def test_each_player_follows_their_own_token_between_scenes():
    game = Game(FIELD)
    anna, boris = game.player("Anna", "A0"), game.player("Boris", "B0")
    first = anna.view.frame.scene
    cellar = game.gm.do("add_scene", name="Cellar", columns=5, rows=5)["scene"]
    game.token("Rat", "E4")
    assert anna.move("C3")["cell"] == "C3"
    assert [scene.id for scene in anna.view.scenes] == [first]
    with refused("not_found"):
        anna.do("open_scene", scene=cellar)

    game.gm.do("send_tokens", tokens=[anna.token], cell="A0")
    assert (anna.sees, boris.sees, game.spectator.sees) == ({"Anna", "Rat"}, {"Boris"}, {"Boris"})
    with refused("scene_in_play"):
        game.gm.do("remove_scene", scene=first)
    game.gm.do("bring_players", cell="A0")
    assert boris.sees == game.spectator.sees == {"Anna", "Boris", "Rat"}
    assert game.cell_of(boris.token) != game.cell_of(anna.token)
    game.gm.do("remove_scene", scene=first)


def test_copies_are_numbered_and_stay_on_their_side_of_the_wall():
    game = Game("..#.")
    orc = game.token("Orc", "B0")
    (copy,) = game.gm.do("duplicate_tokens", tokens=[orc])["tokens"]
    game.gm.do("keep_tokens", tokens=[copy])
    game.gm.do("place_kept", kept=game.gm.view.gm.cast[0].id, cell="D0")
    assert [(token.face.name, token.cell.name) for token in game.gm.view.tokens] == [
        ("Orc", "B0"),
        ("Orc 2", "A0"),
        ("Orc 3", "D0"),
    ]


def test_a_name_that_players_do_not_know_is_not_in_their_view():
    game = Game(FIELD)
    anna = game.player("Anna", "A0")
    game.gm.do("edit_tokens", tokens=[game.token("Dracula", "C2")], name_known=False)
    assert anna.sees == {"Anna", None}
    assert "Dracula" not in repr(anna.view)


def test_whispers_and_handouts_reach_only_the_chosen():
    game = Game(FIELD)
    anna, boris, clara = (game.player(name) for name in ("Anna", "Boris", "Clara"))
    anna.do("say", text="psst", to=boris.id)
    letter = game.gm.do("add_handout", title="Letter", text="**Run**")["handout"]
    game.gm.do("show_handout", handout=letter, seats=[boris.id])
    readers = (anna, boris, clara, game.spectator, game.gm)
    assert [len(reader.view.log) for reader in readers] == [1, 2, 0, 0, 2]
    assert [len(reader.view.handouts) for reader in readers] == [0, 1, 0, 0, 1]


def test_undo_walks_back_through_every_change_and_redo_forward_but_chat_stays():
    game = Game("...#...\n...+...")
    anna = game.player("Anna", "A0")
    script = [
        lambda: game.region("F0", shape="room"),
        lambda: game.gm.do("reveal_region", region=game.gm.view.regions[0].id),
        lambda: game.gm.do("set_door", door=game.gm.view.doors[0].id, open=True),
        lambda: anna.move("G0"),
        lambda: game.gm.do("add_scene", name="Cellar"),
        lambda: game.gm.do("bring_players"),
        lambda: game.gm.do("remove_seat", seat=anna.id),
    ]

    def table():
        """Without the notices of undoing, which stay."""
        return {(type(one), one.id): one for one in game.state.entities() if getattr(one, "event", None) != "undone"}

    moments = [table()]
    for act in script:
        act()
        moments.append(table())
    for moment in moments[-2::-1]:
        game.gm.do("undo")
        assert table() == moment
    for moment in moments[1:]:
        game.gm.do("redo")
        assert table() == moment
    with refused("nothing_to_redo"):
        game.gm.do("redo")

    game.gm.do("say", text="Oops")
    assert game.gm.do("undo") == {"undone": "remove_seat"}
    assert anna.view.log[-1].text == "Oops"
    game.token("Orc", "A0")
    assert not game.gm.view.history.can_redo

    replayed = State()
    for change in game.history:
        assert load_change(dump_change(change)) == change
        replayed = replayed.after(change)
    assert replayed == game.state


def test_the_founding_of_a_table_can_not_be_undone():
    with refused("nothing_to_undo"):
        Game(FIELD).gm.do("undo")
