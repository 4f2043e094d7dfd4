from app.game.board.blueprint import Blueprint
from app.views import parts
from tests.playing import Game


def test_a_monsters_move_works_out_no_part_of_a_view_again(monkeypatch):
    game = Game(Blueprint(12, 12))
    game.gm.do("choose_rules", rules="adventure")
    anna, orc = game.player("Anna", "A0", fighter="Archer"), game.token("Orc", "F5", fighter="Thug")
    before = anna.view
    game.gm.do("move_token", token=orc, to="G5")
    worked_out, work_out = [], parts.Parts._work_out
    monkeypatch.setattr(
        parts.Parts, "_work_out", lambda *given, **more: worked_out.append(given[1]) or work_out(*given, **more)
    )
    after = anna.view
    assert worked_out == []
    assert [name for name in after._fields if getattr(after, name) != getattr(before, name)] == ["tokens"]
