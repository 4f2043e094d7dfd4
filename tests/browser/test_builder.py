from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_phone_builds_a_hero_through_a_reload_and_then_spends_an_advance(visit, server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    phone = visit(gm.player("Anna").link, PHONE)
    phone.button("Build a character").tap()
    phone("#build-name input").fill("Red")
    phone("#build-next").tap()
    phone("#hindrance-search").fill("bad LUCK")
    phone("#build .offers li:visible").get_by_role("button", name="Major").tap()
    expect(phone(".points-left")).to_have_text("Hindrance points left 2")
    phone("#build-next").tap()
    phone.button("More: Smarts").tap()
    expect(phone(".points-left")).to_contain_text("Attribute points left 4")

    phone.page.reload()
    expect(phone("#build .chosen")).to_contain_text("d6")
    phone("#build nav button", "Edges").tap()
    expect(phone("#build .offers li", "Quick").first).to_contain_text("It requires Agility d8.")
    phone("#build .offers li:has(select)").get_by_role("button").tap()
    phone("#build nav button", "Review").tap()
    expect(phone("#build .callout", "Spellcasting")).to_be_visible()
    phone("#build-make").tap()
    expect(phone("#sheet h3")).to_have_text("Red")

    gm.do("grant_advance", character=phone("#party .mine").get_attribute("data-hero"))
    expect(phone("#advancement summary")).to_contain_text("2 points to spend")
    expect(phone("#advancement .offers")).to_have_count(0)
    phone("[data-unfold=advancement]").tap()
    phone("#offer-search").fill("bolt")
    phone("#offers li:visible").get_by_role("button", name="Learn").tap()
    expect(phone("#offer-search")).to_have_value("bolt")
    expect(phone("#offers .nothing-found")).to_be_visible()
