from playwright.sync_api import expect

from tests.browser.screens import PHONE


def lair(server, rules, *abilities):
    """Anna has the first turn, and the beast the second."""
    gm = server.table()
    gm.do("choose_rules", rules=rules)
    gm.do("set_rule", rule="action_cards", value=False)
    anna = gm.player("Anna", "B1")
    beast = gm.do("add_token", name="Beast", cell="C1", fighter="Blank Extra")["token"]
    gm.do("edit_sheet", character=anna.token, bennies=0)
    for ability in abilities:
        gm.do("set_feature", character=beast, name=ability)
    gm.do("start_fight")
    return gm, anna, beast


def test_the_gm_ticks_silver_on_the_card(visit, server):
    gm, _, _ = lair(server, "adventure", "Invulnerability", "Weakness (silver)")
    screen = visit(gm.link)
    screen("#turn summary", "Attack").click()
    screen("#turn .entry", "Beast").click()
    wound = screen("#target-card .odds div", "Wound").locator("dd")
    expect(wound).to_have_text("0%")
    expect(screen("#target-card")).to_contain_text("The target has: Invulnerability")
    screen("#target-card label", "With silver").click()
    expect(wound).not_to_have_text("0%")
    gm.do("enter_dice", totals=[5, 2, 11, 11])
    screen.button("Roll the dice", "#target-card").click()
    expect(screen("#log")).to_contain_text("Beast is out of the fight.")


def test_the_gm_on_a_phone_swims_burrows_and_breathes(visit, server):
    gm, anna, _ = lair(server, "deluxe", "Aquatic 9", "Burrow 12", "Fiery Breath")
    anna.do("end_turn", token=anna.token)
    phone = visit(gm.link, PHONE)
    phone.button("Swim", "#turn").click()
    expect(phone("#turn .subject")).to_contain_text("9 Pace left")
    phone.button("Leave the water", "#turn").click()
    phone.button("Go underground", "#turn").click()
    expect(phone("#turn .subject")).to_contain_text("12 Pace left")

    phone("#turn summary", "Attack").click()
    phone("#turn .entry", "Anna").click()
    phone("#target-card label", "Fiery Breath").click()
    expect(phone("#target-card")).to_contain_text("There is no attack roll.")
    gm.do("enter_dice", totals=[2, 2, 3, 4])
    phone.button("Roll the dice", "#target-card").click()
    expect(phone("#log")).to_contain_text("Beast breathes")
