"""What a person has typed or chosen outlives a reload, a cut line, an update and a refusal."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.formats import drawn

SAY, TO = "#say [name=text]", "#hearers"
NOTES = "#inspector [name=notes]"


@pytest.fixture
def table(server):
    return server.table(drawn.TWO_ROOMS)


def expedition_page(table):
    return f"{table.server.url}/t/{table.place.removesuffix('/expedition')}/expedition"


def reload(screen):
    screen.page.reload()
    screen.wait_until_live()


def set_offline(screen, is_offline):
    screen.page.context.set_offline(is_offline)
    expect(screen("body")).to_have_attribute("data-connection", "lost" if is_offline else "live")


def handout_editor(visit, table):
    handout = table.do("add_handout", title="Letter")["handout"]
    gm = visit(table.link)
    gm.tab("handouts")
    return gm, handout, gm(f"#text-{handout}")


def area_editor(visit, table):
    floor = table.do("start_expedition")["floor"]
    areas = [table.do("add_area", floor=floor, name=name)["area"] for name in ("Hall", "Vault")]
    table.do("open_area", area=areas[0])
    gm = visit(table.link).open(expedition_page(table))
    gm("#tabs [data-tab=floors]").click()
    expect(gm(f"#inspect-{areas[0]}")).to_be_visible()
    return gm, areas


def test_a_handouts_text_is_saved_after_a_reload(visit, table):
    gm, _, text = handout_editor(visit, table)
    text.fill("Come at dusk")
    reload(gm)
    expect(text).to_have_value("Come at dusk")
    expect(gm(".handout .prose")).to_have_text("Come at dusk")
    expect(gm("[data-ui-unsaved]")).to_have_count(0)


def test_an_areas_notes_outlive_a_reload_and_a_cut_line_and_stay_with_their_area(visit, table):
    gm, (hall, vault) = area_editor(visit, table)
    gm(NOTES).fill("A trap")
    reload(gm)
    expect(gm(NOTES)).to_have_js_property("defaultValue", "A trap")

    set_offline(gm, True)
    gm(NOTES).fill("Two traps")
    gm(NOTES).blur()
    expect(gm("[data-ui-unsaved]")).to_have_attribute("data-ui-unsaved", "Not saved")
    set_offline(gm, False)
    expect(gm(NOTES)).to_have_js_property("defaultValue", "Two traps")
    expect(gm("[data-ui-unsaved]")).to_have_count(0)

    gm("#add-anomaly [name=name]").fill("A shimmer")
    table.do("open_area", area=vault)
    expect(gm(f"#inspect-{vault} [name=notes]")).to_have_value("")
    expect(gm("#add-anomaly [name=name]")).to_have_value("")
    table.do("open_area", area=hall)
    expect(gm("#add-anomaly [name=name]")).to_have_value("A shimmer")


def test_a_note_that_was_put_away_while_offline_is_saved(visit, table):
    pin = table.do("add_pin", at=[3.5, 3.5], title="Altar")["pin"]
    gm = visit(table.link)
    gm.tab("map")
    gm("#pin-list .entry").click()
    gm("#bar summary").click()
    set_offline(gm, True)
    gm("#bar textarea").fill("It is hollow")
    gm.button("Deselect").click()
    expect(gm("#bar textarea")).to_have_count(0)
    with gm.page.expect_response(lambda response: response.url.endswith("/ui/command") and response.ok):
        set_offline(gm, False)
    assert "It is hollow" in table.get("/ui/bar", kind="pin", ids=pin).text


def test_a_draft_is_never_saved_over_a_newer_text(visit, table):
    gm, handout, text = handout_editor(visit, table)
    set_offline(gm, True)
    text.fill("Mine")
    text.blur()
    expect(gm("[data-ui-unsaved]")).to_be_visible()
    table.do("edit_handout", handout=handout, text="Theirs")
    set_offline(gm, False)
    table.do("say", text="Later")
    expect(gm("#log")).to_contain_text("Later")
    expect(gm(".handout .prose")).to_have_text("Theirs")
    expect(text).to_have_value("Mine")
    text.press("Escape")
    expect(text).to_have_value("Theirs")
    expect(gm("[data-ui-unsaved]")).to_have_count(0)


def test_a_refused_blank_name_or_number_gives_way_to_the_real_one(visit, table):
    table.do("add_token", name="Rat", cell="C3")
    gm = visit(table.link)
    gm.click("C3")
    gm("#bar summary", "Edit").click()
    for name, refused, real in (("name", "", "Rat"), ("size", "9", "1")):
        field = gm(f"#bar [name={name}]")
        field.fill(refused)
        field.press("Enter")
        expect(field).to_have_value(real)
        expect(gm("#toasts .refusal")).to_be_visible()


@pytest.mark.parametrize("page", ["", "/expedition"])
def test_a_whisper_never_falls_back_to_everyone(visit, table, page):
    ann, bob = table.player("Ann"), table.player("Bob")
    gm = visit(table.link).open(f"{table.server.url}/t/{table.place}{page}")
    if not page:
        gm.tab("chat")
    gm(TO).select_option(label="Whisper: Ann")
    gm(SAY).fill("The key is false")
    table.do("edit_seat", seat=ann.seat, name="Zoe")
    expect(gm(f"{TO} :checked")).to_have_text("Whisper: Zoe")
    reload(gm)
    expect(gm(f"{TO} :checked")).to_have_text("Whisper: Zoe")

    table.do("remove_seat", seat=ann.seat)
    expect(gm(f"{TO} :checked")).to_have_text("⚠ Whisper: Zoe")
    reload(gm)
    gm(SAY).press("Enter")
    expect(gm(TO)).to_be_focused()
    expect(gm(TO)).to_have_js_property("validationMessage", "This choice is no longer there. Choose another.")
    assert "The key is false" not in bob.page

    gm(TO).select_option(label="Whisper: Bob")
    gm(SAY).press("Enter")
    expect(gm("#log .whispered")).to_contain_text("The key is false")
    expect(gm(SAY)).to_have_value("")
    reload(gm)
    expect(gm(SAY)).to_have_value("")
    expect(gm(TO)).to_have_value(bob.seat)


def test_a_new_tokens_owner_and_hiding_stay_chosen(visit, table):
    table.player("Ann")
    bob = table.player("Bob")
    gm = visit(table.link)
    gm.tool("token", "Hidden")
    gm("#owners").select_option(label="Bob")
    table.player("Abe")
    expect(gm("#owners option")).to_have_count(4)
    expect(gm("#owners")).to_have_value(bob.seat)
    reload(gm)
    expect(gm("#owners")).to_have_value(bob.seat)
    expect(gm("[data-options=token] [name=name]")).to_have_value("Bob")
    expect(gm("[data-options=token] [name=hidden]")).to_be_checked()


def test_what_is_typed_while_a_message_is_on_its_way_is_kept(visit, table):
    gm, held = visit(table.link), []
    gm.tab("chat")
    gm.page.route("**/ui/command", lambda route: held.append(route), times=1)
    gm(SAY).fill("One")
    with gm.page.expect_request("**/ui/command"):
        gm.press("Enter")
    gm.page.keyboard.type("Two")
    held[0].continue_()
    expect(gm(SAY)).to_have_value("Two")
    expect(gm("#log .said")).to_have_text("GM One")


def test_coming_back_to_the_tab_keeps_a_half_written_message(visit, table):
    rat = table.do("add_token", name="Rat", cell="E1")["token"]
    ann = visit(table.player("Ann", "B1").link, PHONE)
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        const now = Date.now() + (hidden ? 0 : 120_000);
        Date.now = () => now;
        document.dispatchEvent(new Event("visibilitychange"));
    }"""

    def miss_a_move(to):
        with ann.page.expect_response("**/ui/seen"):
            ann.page.evaluate(set_hidden, True)
        # The bookmark that an earlier update has scheduled must not cover the move.
        ann.page.route("**/ui/seen", lambda route: route.fulfill(status=204))
        table.do("move_token", token=rat, to=to)
        ann.sees("Rat", to)

    ann.tab("chat")
    ann(SAY).fill("I think that")
    miss_a_move("E2")
    with ann.page.expect_response("**/ui/missed") as missed, ann.page.expect_response("**/ui/seen"):
        ann.page.evaluate(set_hidden, False)
    assert missed.value.json()
    expect(ann(SAY)).to_be_focused()

    ann(SAY).blur()
    miss_a_move("E3")
    with ann.page.expect_event("load"):
        ann.page.evaluate(set_hidden, False)
    expect(ann(SAY)).to_have_value("I think that")


def test_a_typed_turn_outlives_a_reload_until_it_is_played(visit, table):
    ann = visit(table.player("Ann", "B1").link)
    ann.press("/")
    ann("#typed input").fill("move to C2")
    reload(ann)
    ann.press("/")
    expect(ann("#typed input")).to_have_value("move to C2")
    ann("#reading .primary").click()
    expect(ann("#typed")).to_be_hidden()
    ann.sees("Ann", "C2")
    reload(ann)
    expect(ann("#typed input")).to_have_value("")


def test_a_typed_map_outlives_a_reload_and_a_refusal_until_it_is_imported(visit, server):
    host = visit(server.host_link, live=False)
    host("summary", "No file?").click()
    host("textarea").fill("no map at all")
    host.button("Create table").click()
    expect(host("#dialog [role=alert]")).to_be_visible()
    host.page.reload()
    expect(host("textarea")).to_have_value("no map at all")
    host("summary", "No file?").click()
    host("textarea").fill(drawn.TWO_ROOMS.decode())
    host.button("Create table").click()
    expect(host(".counts")).to_be_visible()
    host.page.reload()
    expect(host("textarea")).to_have_value("")
