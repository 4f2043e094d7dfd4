"""Choosing an edition, laying a house rule over it, and a game night's Bennies."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_new_table_picks_an_edition_and_may_change_it(visit, server):
    gm = visit(server.host_link, live=False)
    gm("input[name=name]").fill("By the book")
    gm("select[name=rules]").select_option("deluxe")
    gm.button("Create table").click()
    gm.wait_until_live().tab("fight")
    expect(gm("#table-rules h2")).to_have_text("Rules: Deluxe")
    gm("#house-rules > summary").click()
    gm("#house-rules summary", "Bennies").click()
    gm.button("Joker's Wild: a Joker brings its side Bennies").click()
    expect(gm("#changed-rules")).to_contain_text("yes instead of: no")
    gm("#other-rules summary").click()
    gm.button("Adventure Edition").click()
    expect(gm("#dialog[open]")).to_contain_text("Your changes to the house rules will be undone.")
    gm.button("Do it anyway").click()
    expect(gm("#table-rules h2")).to_have_text("Rules: Adventure Edition")


def test_a_player_reads_the_house_rules_and_gets_bennies_for_the_night(visit, server):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    table.do("set_rule", rule="bennies", value=4)
    anna = visit(table.player("Anna", "B2").link, PHONE)
    gm = visit(table.link)
    gm.tab("fight")
    gm.button("One more Benny for Anna, who has 4").click()
    expect(gm.button("One more Benny for Anna, who has 5")).to_be_visible()
    gm.button("New game night").click()
    gm.button("Do it anyway").click()
    expect(anna("#log")).to_contain_text("Bennies: 5 → 4")
    anna.tab("fight")
    expect(anna("#changed-rules tr")).to_have_text("A Wild Card's Bennies4 instead of: 3")
