"""The page in a fight: what the dock leaves in view, where the map goes by itself, and a first visit's hints."""

import pytest
from playwright.sync_api import expect

from app.grid.cells import parse_cell
from tests.browser.duel import aim_at, answer
from tests.browser.screens import DESKTOP, PHONE, Screen

NARROW = PHONE | {"viewport": {"width": 320, "height": 568}}
SIDEWAYS = PHONE | {"viewport": {"width": 740, "height": 360}}
IS_CLEAR = """(cells) => {
    const m = camera.getScreenCTM(), side = 256 * m.a, screen = board.getBoundingClientRect();
    const boxes = cells.map(([x, y]) => new DOMRect(m.e + x * side, m.f + y * side, side, side));
    const letters = [...document.querySelectorAll("#rulers .columns text")].map((one) => one.getBoundingClientRect());
    const covers = [...document.querySelectorAll("#dock > *, #top > *, #messages > *, #rail")]
        .map((one) => one.getBoundingClientRect()).filter((box) => box.width && box.height);
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const isClear = (box) => box.width && box.left >= 0 && box.top >= 0 && box.right <= screen.right
        && box.bottom <= screen.bottom && !covers.some((cover) => meet(box, cover));
    const shown = letters.filter(isClear);
    return boxes.every((box) => isClear(box) && !shown.some((letter) => meet(box, letter))) && shown.length >= 3;
}"""


def shows(screen, *cells):
    """These cells and the columns' letters are wholly on the screen, and under nothing."""
    screen.page.wait_for_function(IS_CLEAR, arg=[parse_cell(cell) for cell in cells])


@pytest.fixture
def table(server):
    """Ann and an orc face each other in the far corner of a wide map."""
    gm = server.table()
    gm.do("edit_scene", columns=70, rows=50, fog="manual")
    gm.do("set_rule", rule="action_cards", value=False)
    gm.ann = gm.player("Ann")
    gm.ann.token = gm.do("add_token", name="Ann", cell="BA36", seat=gm.ann.seat, fighter="Archer")["token"]
    gm.orc = gm.do("add_token", name="Orc", cell="BJ45", fighter="Archer")["token"]
    return gm


def start_with(table, token):
    table.do("start_fight")
    if table.view["fight"]["current"] != token:
        table.do("give_turn", token=token)


@pytest.mark.parametrize("device", [NARROW | {"locale": "ru"}, SIDEWAYS], ids=["320-russian", "740x360"])
def test_a_small_screen_keeps_the_token_its_target_and_the_letters_in_view(visit, table, device):
    start_with(table, table.ann.token)
    ann = visit(table.ann.link, device)
    shows(ann, "BA36")
    ann("#turn summary").first.tap()
    ann("#turn [data-foe]").tap()
    expect(ann("[data-shortcut=roll]")).to_be_in_viewport(ratio=1)
    shows(ann, "BA36", "BJ45")

    table.do("enter_dice", totals=[1, 2])
    ann("[data-shortcut=roll]").tap()
    expect(ann(".prompt button").last).to_be_in_viewport(ratio=1)
    shows(ann, "BA36", "BJ45")
    ann.page.reload()
    shows(ann.wait_until_live(), "BA36", "BJ45")
    ann(".prompt button").first.tap()
    ann("[data-shortcut=end-turn]").tap()
    expect(ann("#strip .current")).to_contain_text("Orc")

    # Now she is the target, and is asked whether to Soak.
    table.do("enter_dice", totals=[11, 2, 5, 5, 5])
    table.do("attack", token=table.orc, target=table.ann.token)
    while not table.ann.view["prompts"]:
        table.do("answer", prompt=table.view["prompts"][0]["id"], choice="accept")
    expect(ann(".prompt.mine button").last).to_be_in_viewport(ratio=1)
    expect(ann("#ticker .outcome.wounds")).to_be_visible()
    shows(ann, "BA36", "BJ45")


def test_the_map_frames_a_fight_follows_its_turns_and_goes_where_the_gm_points(visit, table):
    gm, spectator = visit(table.link), visit(table.spectator.link)
    tools = gm("#rail button:visible").count()
    start_with(table, table.ann.token)
    for screen in (gm, spectator):
        expect(screen("#strip .current")).to_contain_text("Ann")
        shows(screen, "BA36", "BJ45")
        assert screen.at("B1")[0] - screen.at("A1")[0] > 40
    assert gm("#rail button:visible").count() <= tools / 2

    # The spectator has just looked elsewhere, and is left there. The GM's map goes to whoever acts.
    spectator.drag("BE40", "BA40")
    looked_at = spectator.at("A1")
    wolf = table.do("add_token", name="Wolf", cell="C3")["token"]
    table.do("give_turn", token=wolf)
    shows(gm, "C3")
    expect(spectator("#strip .current")).to_contain_text("Wolf")
    assert spectator.at("A1") == looked_at

    table.ann.do("ping", at=[3, 3], focus=True)
    expect(spectator("#cues .beacon")).to_have_count(1)
    assert spectator.at("A1") == looked_at
    gm.tool("ping")
    gm.page.get_by_label("Bring everyone's view here").check()
    gm.click("F6")
    shows(spectator, "F6")

    gm.tool("walls")
    expect(gm("#board")).to_have_attribute("data-tool", "walls")
    expect(gm("#more-tools")).to_be_hidden()
    gm.tool("select")
    gm("#strip li", "Orc").click()
    shows(gm, "BJ45")
    gm.button("Give the turn", "#dock").click()
    expect(gm("#turn")).to_contain_text("Your turn: Orc")
    expect(gm("#dock").get_by_text("Orc").locator("visible=true")).to_have_count(1)


def test_hints_come_one_at_a_time_and_go_for_good(browser, table):
    with browser.new_context(**DESKTOP) as context:
        screen = Screen(context.new_page()).open(table.ann.link)
        hint = screen(".first-hint:visible")
        expect(hint).to_contain_text("Drag your token")
        screen.drag("BA36", "BB36")
        expect(hint).to_contain_text("Sheet tab")
        screen.button("Got it").click()
        expect(hint).to_have_count(0)

        screen.open(table.link)
        expect(hint).to_contain_text("Add your players")
        screen.tab("table")
        screen.button("Link for Ann").click()
        expect(hint).to_contain_text("Start a fight")
        screen.press("Escape")
        start_with(table, table.orc)
        expect(hint).to_contain_text("tap a hero")
        screen.button("Got it").click()
        expect(hint).to_contain_text("Undo")
        screen.button("Got it").click()
        screen.page.reload()
        expect(screen.wait_until_live()(".first-hint")).to_have_count(0)

        screen.page.goto(table.ann.link)
        table.do("give_turn", token=table.ann.token)
        expect(hint).to_contain_text("Tap an enemy")
        table.do("enter_dice", totals=[1, 2])
        aim_at(screen, "Orc")
        screen.button("Roll the dice").click()
        answer(screen, "Accept")
        expect(hint).to_contain_text("End turn")
        screen.button("End turn").click()
        expect(screen(".first-hint")).to_have_count(0)
        assert screen.errors == []
