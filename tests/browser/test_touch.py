"""A player with a 390 px screen and nothing but fingers."""

from io import BytesIO
from itertools import pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.formats import drawn


@pytest.fixture
def table(server):
    return server.table(drawn.TWO_ROOMS)


@pytest.fixture
def phone(visit, table):
    return visit(table.player("Archer", "C3").link, PHONE)


def cell_width(screen):
    return screen.at("B1")[0] - screen.at("A1")[0]


def test_one_finger_drags_and_pans_and_two_zoom(phone):
    phone.swipe((phone.at("C3"), phone.at("E4")))
    phone.sees("Archer", "E4")

    (x, y), width = phone.at("C1"), cell_width(phone)
    phone.swipe(((x, y), (x + 40, y + 80)))
    assert phone.at("C1") == pytest.approx((x + 40, y + 80), abs=1)

    # One finger lands on the token, which must stay where it is.
    x, y = phone.at("E4")
    phone.swipe(((x, y), (x, y + 50)), ((x, y - 100), (x, y - 150)))
    assert cell_width(phone) == pytest.approx(2 * width, rel=0.05)
    phone.sees("Archer", "E4")


def test_taps_move_open_a_door_and_read_cover(table, phone):
    table.do("add_token", name="Lich", cell="K3")
    phone.tap("E1")
    phone.button("Waypoint").tap()
    phone.tap("H3")
    expect(phone("#readout")).to_have_text("H3 · 7 Pace")
    phone.button("Move here", "#plan").tap()
    phone.sees("Archer", "H3")

    phone.does_not_see("Lich")
    phone("#doors .door").tap()
    phone.sees("Lich", "K3")
    phone.swipe(((300, 560), (180, 560)))
    phone.tap("K3")
    expect(phone("#readout")).to_contain_text("H3 → K3 · Distance 2 · No cover")


def test_a_template_is_aimed_placed_and_removed(table, phone):
    table.do("add_token", name="Rat", cell="F3")
    phone("#bar summary", "Status").tap()
    expect(phone.button("Prone")).to_be_visible()
    phone("#rail [data-tool=template]").tap()
    expect(phone.button("Prone")).to_be_hidden()
    phone.page.get_by_text("Cone", exact=True).tap()
    phone.swipe((phone.at("D4"), phone.at("F3")))
    expect(phone("#templates .template")).to_have_count(1)
    expect(phone("#bar .subject")).to_contain_text("Cone")
    phone.button("Remove", "#bar").tap()
    expect(phone("#templates .template")).to_have_count(0)


def test_chat_goes_both_ways_and_marks_its_tab(table, phone):
    table.do("say", text="Who goes there?")
    expect(phone("#open-chat")).to_have_attribute("data-unread", "")
    phone("#open-chat").tap()
    phone("#say [name=text]").fill("A friend")
    phone.button("Send").tap()
    expect(phone("#log > li")).to_have_text(["GM Who goes there?", "Archer A friend"])
    expect(phone("#say [name=text]")).to_have_value("")
    assert "A friend" in table.page


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_every_tool_of_the_gm_is_on_the_screen(visit, table, locale):
    gm = visit(table.link, PHONE | {"locale": locale})
    expect(gm("#rail button:visible")).to_have_count(19)
    for button in gm("#rail button:visible, [role=tab]").all():
        expect(button).to_be_in_viewport(ratio=0.99)
        assert button.inner_text().strip()


@pytest.mark.parametrize("role", ["gm", "spectator"])
def test_those_without_a_token_read_cover_by_tapping_two(visit, table, role):
    table.player("Archer", "C3")
    table.do("add_token", name="Rat", cell="F3")
    screen = visit((table if role == "gm" else table.spectator).link, PHONE)
    screen.tap("C3")
    screen.tap("F3")
    expect(screen("#readout")).to_contain_text("C3 → F3 · Distance 2 · No cover")
    expect(screen("#bar .subject")).to_contain_text("Rat")
    screen.button("Deselect").tap()
    expect(screen("#readout")).to_be_empty()


def test_column_names_stay_readable_and_apart_on_a_wide_map(visit, table):
    table.do("edit_scene", columns=120)
    boxes = [name.bounding_box() for name in visit(table.link, PHONE)("#rulers .columns text:visible").all()]
    assert len(boxes) >= 6
    assert all(one["height"] >= 11 and one["x"] + one["width"] < other["x"] for one, other in pairwise(boxes))


def test_a_refusal_leaves_the_tools_in_sight(phone):
    phone("#move-to").fill("nowhere")
    phone.press("Enter")
    rail = phone("#rail").bounding_box()
    assert phone(".toast.refusal").bounding_box()["y"] >= rail["y"] + rail["height"]


def test_no_seams_show_between_the_tiles_of_a_map_seen_from_afar(visit, server):
    gm = visit(server.table(drawn.uvtt(70, 70, image=Image.new("RGB", (2240, 2240), "white"))).link, PHONE)
    gm.page.wait_for_load_state("networkidle")
    (left, top), (right, bottom) = gm.at((2, 2)), gm.at((68, 68))
    shot = gm.page.screenshot(clip={"x": left, "y": top, "width": right - left, "height": bottom - top})
    assert Image.open(BytesIO(shot)).convert("L").getextrema()[0] > 235


def test_long_names_leave_the_count_of_spectators_in_the_header(visit, table):
    players = [table.player(name) for name in ("Александра", "Константин", "Владислав")]
    with players[1].socket(), players[2].socket(), table.socket(), table.spectator.socket():
        phone = visit(players[0].link, PHONE | {"locale": "ru"})
        expect(phone("#presence .here")).to_have_count(5)
        expect(phone("#presence [data-watching]")).to_be_in_viewport(ratio=1)
