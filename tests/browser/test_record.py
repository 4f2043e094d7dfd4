from playwright.sync_api import expect

from tests.browser.duel import link_for, open_demo
from tests.browser.screens import PHONE

BLOCK = "Attributes: Agility d12, Smarts d4, Spirit d6, Strength d8, Vigor d8\nSkills: Fighting d10"


def test_a_player_reads_the_rules_and_the_gm_is_asked_before_replacing_their_sheet(visit, server):
    gm = open_demo(visit, server)
    archer = visit(link_for(gm, "Archer"), PHONE)
    gm.tab("fight")
    gm("#house-rules > summary").click()
    gm("#house-rules").get_by_text("Attacks and cover").click()
    gm("#house-rules").get_by_label("Light cover").fill("3")
    gm.press("Tab")
    expect(archer("#log")).to_contain_text("Light cover: 1 → 3")
    archer.tab("fight")
    archer.button("House rules").tap()
    expect(archer("#dialog[open] tr", "Light cover").first).to_have_text("Light cover3 instead of: 1")

    gm.token("Archer").click()
    gm.tab("sheet")
    gm("#sheet summary", "Add gear").click()
    gun = gm("#sheet form").filter(has=gm("[name=skill]"))
    gun.locator("[name=name]").fill("Gun")
    gun.locator("[name=skill]").select_option("Shooting")
    for place in (0, 1):
        gun.locator("[name=dice]").nth(place).select_option("8")
    gun.get_by_role("button", name="Add").click()
    expect(gm("#sheet li", "Gun")).to_contain_text("2d8")
    expect(gm("#sheet li", "Gun")).not_to_contain_text("Str")

    gm("#sheet summary", "Replace the sheet").click()
    gm.button("Use this sheet").click()
    expect(gm("#dialog[open]")).to_contain_text("5 pieces of gear")
    gm.button("Cancel", "#dialog").click()
    gm("#sheet textarea[name=text]").fill(BLOCK)
    gm.button("Use it for this token").click()
    expect(gm("#dialog[open]")).to_contain_text("5 pieces of gear")
    gm.button("Do it anyway", "#dialog").click()
    expect(gm("#dialog[open] h2")).to_have_text("Ready")
    expect(archer("#log")).to_contain_text("GM gives Archer a new sheet.")
