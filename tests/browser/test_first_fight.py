"""From an empty table to the first blow, on phones."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_newcomer_is_led_from_an_empty_map_to_an_attack(visit, server):
    table = server.table(b"#########\n#.......#\n#.......#\n#.......#\n#########")
    table.do("set_rule", rule="action_cards", value=False)
    gm = visit(table.link, PHONE)
    gm.button("Invite players", "#notice").tap()
    gm("#add-seat [name=name]").fill("Anna")
    gm.button("Add player").tap()
    anna = visit(gm("#link").input_value(), PHONE)
    gm.button("Place their token", "#dialog").tap()
    gm.tap("B3")
    anna.button("Choose a fighter").tap()
    anna(".fighters button", "Pit brawler").tap()
    expect(anna("#sheet")).to_contain_text("Martial Artist")

    # The next token is the GM's again, and takes its fighter's name.
    gm.tool("token")
    gm("[data-options=token] [name=fighter]").select_option("Thug")
    gm.tap("F4")
    gm.button("Put it on the floor").tap()
    gm.sees("Thug", "F3")
    expect(gm.token("Thug")).to_have_attribute("data-side", "hostile")

    gm.tool("select")
    table.do("start_fight")
    expect(gm("#turn")).to_contain_text("Anna is acting")
    gm.token("Thug").tap()
    gm.button("Draw: Dagger", "#target").tap()
    expect(gm(".target .choices :checked + span")).to_contain_text("Dagger")
    gm(".target .choices label", "Dagger").first.tap()
    gm.button("Walk up and attack").tap()
    anna.sees("Anna", "E3")
    expect(anna("#log")).to_contain_text("Anna attacks Thug")
