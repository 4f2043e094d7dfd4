"""What would make sight or a path take too long is refused."""

import pytest

from app.engine import limits
from app.engine.codec import dump_change
from app.engine.state import Edit
from app.formats.archive import check_archive, write_archive
from app.game.board.blueprint import Blueprint, WallPlan
from app.game.board.entities import Token
from app.game.combat.entities import Fight
from app.grid.cells import UNIT, Cell, Point
from app.grid.walls import Segment, WallKind
from app.rules.words import Refusal
from app.vision import load
from app.vision.load import check_crowding
from tests.game.combat.pit import Pit
from tests.playing import Game, refused


def test_a_scene_with_too_much_light_is_not_darkened_until_a_light_goes():
    lights = [(Point(UNIT, UNIT), limits.RADIUS)] * (limits.LIGHT_CELLS // limits.RADIUS)
    game = Game(Blueprint(4, 4, lights=lights))
    extra = game.gm.do("add_light", at=[2, 2], radius=limits.RADIUS)["light"]
    with refused("too_much_light"):
        game.gm.do("edit_scene", lighting="dark")
    game.gm.do("remove_light", light=extra)
    game.gm.do("edit_scene", lighting="dark")
    with refused("too_much_light"):
        game.gm.do("add_light", at=[2, 2], radius=limits.RADIUS)


def test_a_side_that_is_past_the_limit_may_shrink_but_not_grow():
    game = Game(Blueprint(8, 8))
    scene, rat = game.state.settings.scene, game.token("Rat", "H7")
    side = game.player("Anna").seat.side
    giants = [
        Token(id=f"giant{number}", scene=scene, name="Giant", cell=Cell(0, 0), size=4, side=side)
        for number in range(limits.LOOKING_CELLS // 16 + 2)
    ]
    game.state = game.state.edited([Edit(None, giant) for giant in giants])
    with refused("too_many_eyes"):
        game.gm.do("edit_tokens", tokens=[rat], side="party")
    game.gm.do("edit_tokens", tokens=["giant0"], size=1)


def test_crowded_walls_are_refused_by_number_and_by_length():
    specks = [Segment(x, 0, x, 1) for x in range(limits.BLOCK_WALLS)]
    check_crowding(specks)
    with refused("crowded_walls"):
        check_crowding([Segment(x, 0, x, 15 * UNIT) for x in range(limits.BLOCK_WALLS // 15 + 1)])
    game = Game(Blueprint(32, 16, walls=list(map(WallPlan, specks))))
    game.wall([20, 3], [20, 4])
    with refused("crowded_walls"):
        game.wall([3, 3], [3, 4])


def test_one_door_too_many_is_refused():
    doors = [WallPlan(Segment(3 * x, 0, 3 * x, 1), WallKind.DOOR) for x in range(limits.DOORS)]
    with refused("doors_past_limit"):
        Game(Blueprint(64, 4, walls=doors)).wall([3, 1], [3, 2], kind="door")


def test_a_table_from_before_the_limits_opens_and_is_played_and_trimmed(monkeypatch, tmp_path):
    game = Pit(Blueprint(12, 8))
    gm, anna = game.gm, game.player("Anna", "B1")
    allies = [game.token("Guard", cell, side="party") for cell in ("A0", "A1", "A2")]
    orcs = [game.token("Orc", cell) for cell in ("F0", "F1", "F2")]
    doors = [game.wall([x, 4], [x + 1, 4], kind="door") for x in (1, 3, 5, 7)]
    lights = [gm.do("add_light", at=[x, 2], radius=5)["light"] for x in (1, 3, 5)]
    gm.do("set_door", door=doors[0], open=True)
    gm.do("edit_scene", lighting="dark")
    game.start()
    for name in ("BLOCK_WALLS", "DOORS", "LIGHT_CELLS", "LOOKING_CELLS", "FIGHTERS"):
        monkeypatch.setattr(limits, name, 1)
    monkeypatch.setattr(load, "_LIMITS", [(kinds, measure, 1, reason) for kinds, measure, _, reason in load._LIMITS])

    write_archive(tmp_path / "old.zip", map(dump_change, game.history), [])
    assert len(check_archive(tmp_path / "old.zip").entities) == len(list(game.state.entities()))
    with refused("too_much_light"):
        gm.do("add_light", at=[2, 2], radius=1)

    gm.do("give_turn", token=anna.token)
    assert anna.move("B0")["cell"] == "B0"
    anna.do("end_turn", token=anna.token)
    gm.do("set_door", door=doors[0], open=False)
    gm.do("set_door", door=doors[1], open=True)
    gm.do("edit_wall", wall=doors[1], locked=True)
    gm.do("edit_tokens", tokens=allies, colour="violet")
    gm.do("edit_scene", lighting="dim")
    gm.do("edit_seat", seat=anna.id, name="Ann")
    assert [len(fight.combatants) for fight in game.state.every(Fight)] == [7]

    gm.do("edit_wall", wall=doors[2], kind="wall")
    gm.do("remove_wall", wall=doors[3])
    gm.do("edit_light", light=lights[0], radius=2)
    gm.do("remove_light", light=lights[1])
    gm.do("undo")
    gm.do("set_fighting", token=orcs[0], fighting=False)
    gm.do("remove_tokens", tokens=allies[:1])
    assert [len(fight.combatants) for fight in game.state.every(Fight)] == [5]


def test_a_move_that_costs_too_much_says_so_and_the_gm_puts_the_token_there(monkeypatch):
    monkeypatch.setattr(limits, "MOVE_COST", 20)
    game = Game(Blueprint(30, 2))
    anna = game.player("Anna", "A0")
    with pytest.raises(Refusal) as caught:
        anna.move("V0")
    assert [note.reason.code for note in caught.value.notes] == ["long_way"]
    assert anna.move("U0")["cost"] == 20
    assert game.gm.do("move_token", token=anna.token, to="A1", via=["Z0"])["cell"] == "A1"
