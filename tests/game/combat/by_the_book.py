"""A fight under one of the two editions."""

import pytest

from tests.game.combat.pit import Pit

EDITIONS = ("deluxe", "adventure")
both_editions = pytest.mark.parametrize("edition", EDITIONS)


def pit_under(edition, drawing=None, **rules):
    pit = Pit(drawing)
    pit.gm.do("choose_rules", rules=edition)
    pit.rules(**rules)
    return pit
