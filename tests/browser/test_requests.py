import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_the_gm_asks_everyone_for_a_roll_and_a_player_answers_on_a_phone(visit, server):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    mira, oleg = table.player("Mira", "C4"), table.player("Oleg", "D4")
    table.do("edit_sheet", character=mira.token, bennies=0)
    table.do("edit_sheet", character=oleg.token, bennies=0)
    gm = visit(table.link)
    gm.button("Ask for a roll", "#dock").click()
    gm.button("Ask them").click()
    expect(gm("#dialog")).to_be_hidden()

    phone = visit(mira.link, PHONE)
    expect(phone.page).to_have_title(re.compile("Your roll is needed"))
    table.do("enter_dice", totals=[3, 5, 3, 2, 2, 2])
    phone(".request summary.button", "Support").click()
    phone.button("Roll the dice", ".request").click()
    expect(phone(".request summary.button")).to_have_count(0)
    phone.button("Roll Notice").click()
    expect(gm(".request .result")).to_contain_text("Failure")
    gm.button("Roll Notice").click()
    expect(phone(".request li", "Oleg")).to_contain_text("= 3")
    gm.button("Close", ".request").click()
    expect(phone(".request")).to_have_count(0)
