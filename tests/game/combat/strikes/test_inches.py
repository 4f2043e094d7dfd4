"""The two editions count inches, from 1″ for a neighbour. The arena counts the cells between."""

import pytest

from app.grid.cells import Cell, parse_cell
from app.render.environment import explain, macro
from app.views.board.previews import measure
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import duel
from tests.game.combat.strikes.bout import bout

rule = pytest.mark.rule
BANDS = ("Medium range", "Long range", "Extreme range")


def ruler(fighter, end):
    found = measure(fighter.pit.state, fighter.person.seat, parse_cell(fighter.cell), parse_cell(end))
    return str(macro("en", "board/previews.measurement")(found))


@rule("E17")
@both_editions
def test_a_range_band_ends_on_the_inch_that_the_card_and_the_ruler_show(edition):
    _, anna, orc = bout(edition, "Sling", "Sling stone")
    played = {}
    for column in (1, 4, 5, 8, 9, 16):
        orc.put(cell := Cell(column, 5).name)
        assert f"Distance {column}″" in ruler(anna, cell)
        played[anna.card(orc).inches] = [name for name in anna.modifiers(orc) if name in BANDS]
    medium, long = ["Medium range"], ["Long range"]
    assert played == {1: [], 4: [], 5: medium, 8: medium, 9: long, 16: long}
    assert "Distance 0″" in ruler(anna, "A5")


@both_editions
@pytest.mark.parametrize(
    ("kit", "cell", "said"),
    [
        ("Short sword", "K5", "It is 10″ away, and you have to be next to it."),
        ("Spear", "K5", "It is 10″ away, and the most is 2″."),
    ],
)
def test_a_refusal_gives_inches(edition, kit, cell, said):
    _, anna, orc = bout(edition, kit, cell=cell, Strength=8)
    assert explain("en", anna.card(orc).obstacle) == f"The target is too far away. {said}"


def test_a_throw_ends_at_four_times_its_short_range():
    _, anna, orc = bout("deluxe", "Dagger", cell="M5")
    assert anna.card(orc, how="main:Throwing").obstacle is None
    orc.put("N5")
    refusal = anna.card(orc, how="main:Throwing").obstacle
    assert explain("ru", refusal) == "Цель слишком далеко. До неё 13″, а можно не дальше 12″."


@rule("A60", "A61")
def test_the_arena_counts_the_cells_between():
    _, anna, boris = duel("Short sword", cell="K0")
    card = anna.card(boris)
    assert (card.distance, card.inches, "Distance 9 ·" in ruler(anna, "K0")) == (9, None, True)
    assert explain("en", card.obstacle).endswith("There are 9 cells between you, and you have to be next to it.")
