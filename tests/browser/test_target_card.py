from playwright.sync_api import expect

from tests.browser.duel import aim_at, link_for, open_demo, start_fight
from tests.browser.screens import PHONE


def test_the_card_changes_between_every_means_and_rolls_the_one_chosen_last(visit, server):
    gm = open_demo(visit, server)
    gm.token("Pit brawler").click()
    gm("#move-to").fill("B11")
    gm.press("Enter")
    archer = visit(link_for(gm, "Archer"), PHONE)
    start_fight(gm)
    aim_at(archer, "Pit brawler")

    def hidden_by_the_card():
        token, card = archer.token("Pit brawler").bounding_box(), archer(".target").bounding_box()
        return token["y"] + token["height"] > card["y"]

    for means, trait in [
        ("Taunt", "Taunt"),
        ("Trick: Smarts", "Smarts"),
        ("Bow", "Shooting"),
        ("Bare hands", "Fighting"),
    ]:
        archer(".target .choices label", means).first.click()
        expect(archer(".lines li").first).to_contain_text(trait)
        assert not hidden_by_the_card()

    # Both in one go, before the server can answer the first.
    archer.page.evaluate(
        """() => {
            document.querySelector('[name=how][value=Intimidation]').click();
            document.querySelector('[data-shortcut=roll]').click();
        }"""
    )
    expect(archer("#turn .slots")).to_contain_text("Intimidat")
