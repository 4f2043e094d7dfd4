"""Joining, sparing and identifying, in Chromium on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.test_expedition import answer, is_at, link_of, member, next_dice, reads, task


def test_a_player_waits_on_to_join_brings_a_companion_round_and_identifies_a_mutant_in_a_fight(server, visit):
    gm = server.table()
    floor = gm.do("start_expedition")["floor"]
    area = gm.do("add_area", floor=floor, name="Cellar")["area"]
    explorers = {}
    for name, clock in (("Ann", 0), ("Bob", 15)):
        seat = gm.do("add_seat", name=name)["seat"]
        explorers[name] = gm.do("add_explorer", area=area, name=name, seat=seat, clock=clock)["explorer"]
    for prompt in gm.view["prompts"]:
        gm.do("answer", prompt=prompt["id"], choice="accept")
    referee = visit(gm.link)
    ann = visit(link_of(referee, "Ann"), PHONE)

    task(ann, "Join: Bob")
    expect(ann("#unfinished-join")).to_contain_text("You have not joined Bob yet")
    task(ann, "Go on waiting")
    reads(ann, "Hour 15. Ann joins Bob.")
    expect(ann("#unfinished-join")).to_have_count(0)

    gm.do("edit_explorer", explorer=explorers["Bob"], thirst=48)
    expect(member(referee, "Bob").locator("[data-meter=thirst]")).to_contain_text("48")
    expect(member(referee, "Bob").locator("[data-meter=thirst]")).not_to_contain_text("60")
    answer(referee, "Let them live")
    next_dice(referee, "2 12")
    task(ann, "Treat: Bob")
    reads(ann, "Bob comes round.")
    is_at(ann, "Cellar", 16)

    gm.do("add_foe", area=area, name="Eyeless dog", sheet="Blind hound", species="Blind hound", count=2)
    next_dice(referee, "1 1 2 12")
    ann("#creep-metres").fill("7")
    ann.button("Creep up").last.click()
    expect(ann(".lanes .friend", "Ann")).to_contain_text("23 m")
    expect(ann.button("House rules")).to_be_hidden()
    next_dice(referee, "2 12")
    ann.button("Identify").first.click()
    expect(ann("#here .known")).to_contain_text("Blind hound")
