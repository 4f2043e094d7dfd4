from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.test_editor import picture

GHOUL = """Ghoul
Attributes: Agility d8, Smarts d4, Spirit d6, Strength d8, Vigor d6
Skills: Fighting d6, Notice d6
Pace: 6; Parry: 5; Toughness: 7
Special Abilities:
• Undead"""


def test_the_gm_drags_from_the_cast_and_a_phone_sees_a_benny_given(visit, server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    anna = gm.player("Anna")
    gm.do("add_character", name="Baron")
    master, player = visit(gm.link), visit(anna.link, PHONE)
    master("#new-character summary").click()
    master("#new-character [name=name]").fill("Red")
    master("#new-character [name=seat]").select_option(label="Anna")
    master.button("Make the character").click()

    player("#party .who", "Red").tap()
    player("#sheet .identity summary").tap()
    player("#sheet .identity [type=file]").set_input_files(picture())
    expect(master("#party img")).to_have_js_property("naturalWidth", 256)
    master.button("One more Benny for Red, who has 3").click()
    expect(player(".benny-given")).to_have_text("+1")
    expect(player("#party .benny")).to_have_text("4")

    master("#cast-stat-blocks summary").click()
    master("#cast-stat-blocks textarea").fill(GHOUL)
    master.button("Add them to the cast").click()
    master("dialog[open] .primary").click()
    master("#cast-search").fill(" UNDEAD")
    expect(master("#cast .entry:visible")).to_contain_text(["Ghoul"])
    expect(master("#cast li", "Baron")).to_be_hidden()
    master("#cast-count").fill("3")
    master("#cast .entry", "Ghoul").hover()
    master.page.mouse.down()
    master.point("D2")
    master.page.mouse.up()
    expect(master("#bar .subject")).to_have_text("3 tokens")

    master("#absent-heroes .entry", "Red").click()
    master.click("B1")
    player.sees("Red", "B1")
    expect(player("#tokens image")).to_have_count(1)
