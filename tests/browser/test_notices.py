"""The Notices window. Nothing is linked here, so the server sends nothing; `tests/live/notices` has the services."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE

SET_HIDDEN = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_the_gm_sees_who_is_awaited_and_plays_for_them_and_copies_a_long_post_in_parts(visit, server):
    table = server.table()
    anna = table.player("Anna", "B1")
    for word in ("@everyone ", "onward "):
        anna.do("say", text=word * 190)
    gm, player = visit(table.link), visit(anna.link, PHONE)
    with player.page.expect_request("**/ui/looking?*visible=true"):
        player.page.reload()
    player.wait_until_live()
    with player.page.expect_request("**/ui/looking?*visible=false"):
        player.page.evaluate(SET_HIDDEN, True)
    player.page.evaluate(SET_HIDDEN, False)
    gm.tab("fight")
    gm("#posting [name=format]").select_option("discord")
    gm("#posting [value=turn]").click()
    gm("#posted .parts button").last.click()
    assert "onward" in gm("#posted textarea").input_value()

    table.do("ask_roll", characters=[anna.token])
    expect(player.page).to_have_title("● Your roll is needed · Test · Anna")
    gm.tab("table")
    gm("#tab-table button", "Notices").click()
    gm("#notices [name=deadline_hours]").select_option("24")
    expect(gm("#notices .awaited")).to_contain_text("Left: 24 hours")
    gm("#notices [name=webhook]").fill("the tavern channel")
    gm("#notices button", "Play for them").click()
    expect(gm("#notices .awaited")).to_have_text("We are not waiting for anyone.")
    expect(gm("#notices [name=webhook]")).to_have_value("the tavern channel")
    expect(player.page).to_have_title("Test · Anna")


def test_the_window_opens_again_and_shows_new_hours_without_waiting_for_its_timer(visit, server):
    gm = visit("about:blank", PHONE, live=False)
    gm.page.add_init_script("window.setInterval = () => 0")
    gm.open(server.table().link).tab("table")
    gm("#tab-table button", "Notices").click()
    gm.button("Close", "#dialog").click()
    expect(gm("#notices")).to_be_hidden()
    gm("#tab-table button", "Notices").click()
    expect(gm("#notices")).to_be_visible()
    gm("#notices [name=reminder_hours]").select_option(label="1 hour")
    expect(gm.button("Set deadlines")).to_have_attribute("aria-pressed", "true")
    expect(gm("#notices [name=reminder_hours]")).to_have_value("1")
    gm.button("Set deadlines").click()
    expect(gm("#notices [name=reminder_hours]")).to_have_value("0")
