"""A closed sheet's combat Edges show on no card, preview or refusal. And who stands in a line of fire."""

from random import Random

import pytest

from app.game.combat.sightlines import is_between
from app.grid.cells import Cell, Square
from app.rules.catalogue.combat_edges import ENTRIES
from tests.game.combat import secrets
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.strikes.bout import add_foe, bout


@both_editions
@pytest.mark.parametrize(("weapon", "mode"), [("Staff", "sweep"), ("Staff", "frenzy"), ("Submachine gun", "autofire")])
def test_a_foe_with_every_combat_edge_looks_like_one_with_none(edition, weapon, mode):
    pit, anna, orc = bout(edition, weapon, "Sweep", "Frenzy", "Giant Killer", "Champion", cell="D5", start=False)
    goblin = add_foe(pit, "Goblin", "D4", "Club")
    pit.extra("Friend", "E5", side="party")
    for foe in (orc, goblin):
        pit.gm.do("share_sheet", character=foe.id, open=False)
    pit.start()

    def seen():
        card = anna.card(orc, mode=mode, also=goblin.id)
        previews = secrets.asked_for(pit, anna.person, [orc.id], Cell(2, 5), rendered=True)
        return card.options, card.odds, card.lines, previews

    before = seen()
    assert len(before[0].victims) > 1
    for foe in (orc, goblin):
        for entry in ENTRIES:
            foe.edit("set_feature", name=entry.id, detail="Short sword" * ("trademark" in entry.id))
        foe.edit("set_feature", name="Demonic", to="Is supernatural evil", value=1)
    assert seen() == before


def test_the_line_of_fire_is_the_same_both_ways_and_holds_the_cell_at_its_middle():
    chance = Random(5)
    for _ in range(300):
        (x, y), (across, down) = ((chance.randint(10, 20), chance.randint(10, 20)) for _ in range(2))
        start, middle, end = (Square(Cell(x + times * (across - 15), y + times * (down - 15))) for times in range(3))
        other = Square(Cell(chance.randint(0, 30), chance.randint(0, 30)), chance.randint(1, 3))
        assert is_between(other, start, end) == is_between(other, end, start)
        assert (is_between(middle, start, end), is_between(end, start, middle)) == (start != end, False)
