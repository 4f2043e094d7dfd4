"""axe-core finds nothing serious on any page. The `visit` fixture fails a test on a console error."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.duel import aim_at, enter_dice, link_for, open_demo, start_fight
from tests.browser.screens import PHONE, Screen
from tests.browser.test_expedition import link_of, spectators_link

AXE = Path(__file__).parents[2] / "static/node_modules/axe-core/axe.min.js"
pytestmark = pytest.mark.skipif(not AXE.is_file(), reason="axe-core is missing: run `npm ci` in static/")
RUN_AXE = """async (within) => {
    const { violations } = await axe.run(within, { resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""


def faults(screen, within="html"):
    # Evaluated, because the pages' policy would refuse a script tag.
    if not screen.page.evaluate("'axe' in window"):
        screen.page.evaluate(AXE.read_text(encoding="utf-8"))
    return screen.page.evaluate(RUN_AXE, within)


def faults_with_each_tab(screen, tabs="[role=tab]", panes="#panel"):
    found = faults(screen)
    _first, *others = screen(f"{tabs}:visible").all()
    for tab in others:
        tab.click()
        found += faults(screen, panes)
    return found


def test_the_lobby_and_the_api_page(visit, server):
    screen = visit(server.host_link, live=False)
    assert faults(screen) == []

    screen.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert [fault.split()[0] for fault in faults(screen)] == ["button-name"]

    screen.page.goto(f"{server.url}/api/docs")
    assert faults(screen) == []


def test_a_fight_in_every_seat_with_each_tab_and_its_replay(visit, server):
    gm = open_demo(visit, server)
    archer, spectator = visit(link_for(gm, "Archer"), PHONE), visit(link_for(gm, "Spectators"))
    start_fight(gm)
    enter_dice(gm, "3 2")
    gm("#open-more-tools").click()
    found = faults(gm, "#rail")
    for screen in (gm, archer):
        aim_at(screen, "Pit brawler")
        found += faults(screen, "#dock")

    archer.button("Roll the dice").click()
    for screen in (gm, archer):
        expect(screen("#prompts .prompt")).to_be_visible()
    for screen in (gm, archer, spectator):
        found += faults_with_each_tab(screen)

    spectator.page.get_by_role("link", name="Replay").click()
    expect(spectator("body[data-moment] #timeline")).to_be_visible()
    assert found + faults(spectator) == []


def test_a_first_visits_hints(browser, server):
    gm = server.table()
    ann = gm.player("Ann")
    gm.do("add_token", name="Ann", cell="B2", seat=ann.seat, fighter="Archer")
    with browser.new_context(**PHONE) as context:
        screen = Screen(context.new_page())
        for link in (gm.link, ann.link):
            expect(screen.open(link)(".first-hint:visible")).to_have_count(1)
            assert faults(screen, ".first-hint") == []


def test_the_expedition(visit, server):
    gm = visit(server.host_link, live=False)
    gm.button("Open the demo expedition").click()
    gm.wait_until_live()
    screens = (visit(link_of(gm, "Scavenger"), PHONE), visit(spectators_link(gm), PHONE), gm)
    assert [
        fault for screen in screens for fault in faults_with_each_tab(screen, "#tabs button", "#panes, #journal")
    ] == []
