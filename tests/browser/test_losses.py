"""Being asked before something is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE
from tests.formats.drawn import TWO_ROOMS


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_shrinking_a_map_over_a_room_asks_first(visit, server, device):
    table = server.table(TWO_ROOMS, "rooms.txt")
    table.do("add_region", shape="rectangle", cells=["I1", "N5"], name="Crypt")
    gm = visit(table.link, device)
    gm.tab("map")
    columns = gm("#panel [name=columns]")
    for answer, left in (("Cancel", "15"), ("Do it anyway", "8")):
        columns.fill("8")
        columns.press("Tab")
        expect(gm("#dialog-body")).to_contain_text("30 cells of floor. Rooms and regions: Crypt.")
        gm.button(answer, "#dialog-body").click()
        expect(gm("#extent")).to_have_attribute("data-columns", left)
        expect(columns).to_have_value(left)


def test_removing_a_hero_asks_first(visit, server):
    table = server.table(TWO_ROOMS, "rooms.txt")
    table.player("Archer", "C3")
    gm = visit(table.link)
    gm.token("Archer").locator(".disc").click()
    expect(gm("#bar:not([inert]) [data-shortcut=remove]")).to_be_visible()
    gm.press("Delete")
    expect(gm("#dialog-body")).to_contain_text("This removes Archer from the board.")
    gm.sees("Archer", "C3")
    gm.button("Do it anyway").click()
    gm.does_not_see("Archer")
