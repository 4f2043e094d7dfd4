"""What the map draws as it moves, and how it follows the turn."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE

_NOTE_MOVES = """() => {
    window.moves = [];
    document.addEventListener("board:moved", ({ detail }) => moves.push(detail.isInMotion));
}"""


def test_a_crowd_is_drawn_wherever_the_map_goes_and_the_map_glides_after_the_turn(visit, server):
    table = server.table()
    table.do("edit_scene", columns=70, rows=50, fog="manual")
    table.do("set_rule", rule="action_cards", value=False)
    for row in range(2, 28):
        table.do("add_token", name="Rat", cell=f"C{row}", hidden=True)
    near = table.do("add_token", name="Ann", cell="E4", side="party")["token"]
    far = table.do("add_token", name="Orc", cell="BJ45")["token"]
    gm = visit(table.link, PHONE)
    ann, orc = gm(f"#token-{near}"), gm(f"#token-{far}")
    expect(orc.locator(".disc")).to_be_visible()
    expect(orc.locator(".figure")).to_be_hidden()

    x, y = gm.at("E4")
    for _ in range(2):
        gm.swipe(*(((x, y + way * 20), (x, y + way * 60)) for way in (-1, 1)))
    expect(ann.locator(".name")).to_be_visible()
    expect(ann.locator(".figure")).to_be_visible()
    expect(orc.locator(".disc")).to_be_hidden()

    gm.tab("tokens")
    gm(f"#entry-{far} button").click()
    expect(orc.locator(".name")).to_be_in_viewport()

    table.do("start_fight")
    table.do("give_turn", token=far)
    gm.page.reload()
    gm.wait_until_live()
    for motion, token in (("no-preference", near), ("reduce", far)):
        gm.page.emulate_media(reduced_motion=motion)
        gm.page.evaluate(_NOTE_MOVES)
        table.do("give_turn", token=token)
        expect(gm(f"#token-{token} .name")).to_be_in_viewport()
        expect(gm("#board[data-gliding]")).to_have_count(0)
        assert any(gm.page.evaluate("moves")) == (motion != "reduce")
