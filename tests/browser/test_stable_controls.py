"""Controls stay under the pointer."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DESKTOP, PHONE
from tests.formats import drawn

DEVICES = pytest.mark.parametrize("device", [DESKTOP, PHONE | {"locale": "ru"}], ids=["desktop", "russian-phone"])


@pytest.fixture
def table(server):
    gm = server.table(drawn.TWO_ROOMS)
    for name in ("Ann", "Bartholomew the Bold", "Clementine of the Marsh"):
        gm.player(name)
    return gm


def places(controls):
    return controls.evaluate_all("all => all.map(one => one.getBoundingClientRect()).map(box => [box.x, box.y])")


def press_and_stay(pressed, controls):
    before, command = places(controls), pressed.get_attribute("hx-vals")
    pressed.dispatch_event("click")
    expect(pressed).not_to_have_attribute("hx-vals", command)
    assert places(controls) == [pytest.approx(place, abs=1) for place in before]


@DEVICES
def test_no_press_moves_a_bars_buttons(visit, table, device):
    table.do("add_region", name="Den", cells=["J2", "K2"])
    table.do("add_token", name="Rat", cell="C3")
    gm = visit(table.link, device)
    buttons = gm("#bar button:visible")
    gm.tab("map")
    gm("#region-list .entry").click()
    expect(gm("#bar .chip")).to_have_count(3)
    for pressed in (gm("#bar .chip").first, gm("#bar .chip").first, gm("#bar .switch")):
        press_and_stay(pressed, buttons)

    gm.tab("tokens")
    gm("#roster .entry").click()
    expect(gm("#bar .subject")).to_contain_text("Rat")
    press_and_stay(gm("#bar [data-shortcut=hide]"), buttons)

    gm.tool("walls")
    gm("[data-options=walls] [value=edit]").check(force=True)
    gm.click((8, 3.5))
    expect(gm("#bar [name=kind]")).to_have_value("door")
    for place in (0, 1):
        press_and_stay(gm("#bar button").nth(place), buttons)


@DEVICES
def test_showing_a_handout_moves_no_reader(visit, table, device):
    table.do("add_handout", title="A letter from the old abbot")
    gm = visit(table.link, device)
    gm.tab("handouts")
    chips = gm(".handout .chip")
    chips.last.scroll_into_view_if_needed()
    for place in (1, 2, 3, 0):
        press_and_stay(chips.nth(place), chips)


def test_a_click_that_saves_a_handouts_text_still_lands(visit, table):
    table.do("add_handout", title="Letter")
    gm = visit(table.link)
    gm.tab("handouts")
    gm(".handout textarea").fill("A line\n\n" * 9)
    gm.button("Ann", ".handout").hover()
    gm.page.mouse.down()
    expect(gm(".handout .prose p")).to_have_count(9)
    gm.page.mouse.up()
    expect(gm(".handout summary small")).to_have_text("Ann")


def test_a_panel_scrolls_to_keep_the_pressed_control_in_place(visit, table):
    first, second, *_ = (table.do("add_handout", title=title)["handout"] for title in "ABCD")
    gm = visit(table.link)
    gm.tab("handouts")
    chip = gm.button("Ann", f"#handout-{second}")
    chip.hover()
    before = places(chip)
    gm.page.mouse.down()
    table.do("edit_handout", handout=first, text="A line\n\n" * 9)
    expect(gm(".handout .prose p")).to_have_count(9)
    assert places(chip) == [pytest.approx(before[0], abs=1)]


def test_a_double_click_never_lands_on_what_slid_under_it(visit, table):
    table.do("add_token", name="Rat", cell="C3")
    gm = visit(table.link)
    gm.click("C3")
    duplicate = gm("#bar [data-shortcut=duplicate]")
    duplicate.hover()
    gm.press("Escape")
    expect(duplicate).to_have_count(0)
    # The first half falls on the map, and the bar then comes up under the pointer.
    gm.page.mouse.down()
    gm.page.mouse.up()
    gm.press("]")
    expect(gm("#bar:not([inert]) [data-shortcut=duplicate]:hover")).to_be_visible()
    gm.page.mouse.down(click_count=2)
    gm.page.mouse.up(click_count=2)
    gm.press("h")
    expect(gm("#bar [data-shortcut=hide]")).to_have_text("Show")
    expect(gm("#tokens > g")).to_have_count(1)
