"""The GM links two scenes, and a fight follows a player on a phone down the stairs."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE

HALL = b"""
##########
#........#
#........#
#........#
#........#
##########
"""


def test_the_gm_links_stairs_and_a_fight_follows_a_player_down_them(visit, server):
    table = server.table(HALL)
    hall = table.view["scene"]["id"]
    table.do("edit_scene", name="Hall")
    table.do("set_rule", rule="action_cards", value=False)
    anna, boris = table.player("Anna", "C2"), table.player("Boris", "B4")
    table.do("add_token", name="Orc", cell="H3")
    table.do("add_scene", name="Cellar", columns=9, rows=7)
    table.do("add_token", name="Rat", cell="H5")
    table.do("open_scene", scene=hall)

    gm = visit(table.link)
    gm.tool("stairs")
    gm.click("D2")
    gm("#bar summary", "Link to…").click()
    gm.button("Cellar", "#bar").click()
    gm.sees("Rat", "H5")
    gm("[data-options=link-stairs] [name=cell]").fill("c3")
    gm.press("Enter")
    expect(gm("#bar .subject")).to_contain_text("C3 → Hall · D2")
    gm.tab("map")
    gm.button("Look there").click()
    gm.sees("Orc", "H3")
    table.do("start_fight")

    phone = visit(anna.link, PHONE)
    expect(phone("#stairs .stairs")).to_have_count(1)
    assert "Cellar" not in phone.page.content()
    expect(phone(".take-stairs")).to_be_visible()
    box = phone(".take-stairs").bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.sees("Anna", "C3")
    phone.sees("Rat", "H5")
    expect(phone(".take-stairs")).to_contain_text("Go upstairs")
    phone.page.reload()
    expect(phone("#turn")).to_contain_text("4 Pace left")

    gm.does_not_see("Anna")
    gm.button("Anna acts in “Cellar”").click()
    gm.sees("Anna", "C3")
    expect(gm("#strip [data-tokens]")).to_have_count(4)
    gm.click("C3")
    expect(gm(".take-stairs")).to_be_visible()
    gm.press("k")
    phone.sees("Anna", "D2")
    gm.press("Control+z")
    phone.sees("Anna", "C3")
    assert "Rat" not in boris.page
