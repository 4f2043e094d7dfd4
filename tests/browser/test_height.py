"""A balcony is painted, and a player on a phone takes off, and another jumps down."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_the_gm_paints_a_balcony_and_players_fly_and_jump(visit, server):
    table = server.table()
    table.do("edit_scene", fog="manual")
    anna = table.player("Anna", "D3")
    table.do("set_feature", character=anna.token, name="Flight")
    gm = visit(table.link)
    gm.tool("ground", "Height")
    gm("[data-options=ground] [name=height]").fill("3")
    gm.drag("E1", "I6")
    gm.tool("ground", "Brush")
    gm("[data-options=ground] [name=height]").fill("1")
    gm.point("E7")
    gm("#board").focus()
    gm.press("ArrowDown", "Enter")
    expect(gm("#heights text", "+1")).to_have_count(1)
    gm.press("Control+z")
    expect(gm("#heights text", "+1")).to_have_count(0)

    phone = visit(anna.link, PHONE)
    expect(phone("#heights text").first).to_have_text("+3")
    phone.tap("D3")
    phone("summary", "Fly").tap()
    phone.button("Up 1").tap()
    expect(phone("summary", "Height 1")).to_be_visible()

    assert [(token["height"], token["aloft"]) for token in anna.view["tokens"]] == [(1, True)]
    assert anna.view["scene"]["heights"]["E1"] == 3

    gm.tool("select")
    gm.click("D3")
    gm("summary", "Edit").click()
    gm("details[open] [name=height]").fill("5")
    gm.press("Enter")
    expect(phone.token("Anna")).to_contain_text("↑5")

    boris = table.player("Boris", "E4")
    screen = visit(boris.link)
    screen.drag("E4", "D4", drop=False)
    expect(screen("#preview .route")).to_have_attribute(
        "data-readout", "D4 · 1 Pace · A drop of 3 cells: climb down, or jump and fall"
    )
    screen.page.mouse.up()
    expect(screen.button("Jump, and take the fall")).to_be_visible()
    screen.button("Jump, and take the fall").click()
    screen.sees("Boris", "D4")


def test_heights_are_painted_by_touch_and_in_russian(visit, server):
    table = server.table()
    table.do("edit_scene", fog="manual")
    gm = visit(table.link, PHONE | {"locale": "ru-RU"})
    gm.tool("ground", "Высота")
    gm.swipe((gm.at("E14"), gm.at("K18")))
    expect(gm("#heights text").first).to_have_text("+2")
    assert table.spectator.view["scene"]["heights"]["H16"] == 2
