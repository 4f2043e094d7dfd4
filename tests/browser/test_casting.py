from playwright.sync_api import expect

from tests.browser.screens import PHONE


def mages_table(server, *powers):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    table.do("set_rule", rule="action_cards", value=False)
    mage = table.player("Mira", "C4")
    own = {"character": mage.token}
    table.do("set_feature", name="Arcane Background (Magic)", **own)
    table.do("set_trait", name="Spellcasting", sides=8, **own)
    table.do("edit_sheet", bennies=0, **own)
    for power in powers:
        table.do("set_power", name=power, **own)
    table.do("add_token", name="Orc", cell="G4")
    return table, mage


def choose(screen, power):
    screen("#turn summary", "Powers").click()
    screen("#turn [data-power]", power).click()
    expect(screen("#casting-card")).to_be_visible()


def test_a_player_on_a_phone_casts_at_a_token_and_at_a_place(visit, server):
    table, player = mages_table(server, "Bolt", "Barrier")
    table.do("start_fight")
    player.do("declare", token=player.token, actions=["cast", "cast"])
    mage = visit(player.link, PHONE)
    mage("#turn summary", "Attack").click()
    mage("#turn [data-foe]", "Orc").click()
    mage(".target .choices label", "Cast a power").click()
    mage("#casting-card").get_by_label("More damage").check()
    expect(mage("#casting-card .lines")).to_contain_text("3d6")
    table.do("enter_dice", totals=[7, 2, 2, 2, 2, 7, 2])
    mage.button("Cast", "#casting-card").click()
    expect(mage("#turn .power-points")).to_contain_text("7/10")

    choose(mage, "Barrier")
    mage.tap("E4")
    expect(mage("#casting-card [name=at]")).not_to_have_value("")
    expect(mage("#aiming .planned-barrier")).to_be_attached()
    mage.button("Cast", "#casting-card").click()
    mage.does_not_see("Orc")
    expect(mage("#turn")).to_contain_text("Barrier · 5 rounds")
    mage("#turn summary", "Powers").click()
    mage.button("Drop the power", "#turn").click()
    mage.sees("Orc", "G4")


def test_the_gm_makes_a_power_casts_it_from_the_sheet_and_lets_time_pass(visit, server):
    table, _ = mages_table(server)
    gm = visit(table.link)
    gm.token("Mira").click()
    gm.tab("sheet")
    gm("#add-power > summary").click()
    gm("#make-power > summary").click()
    form = gm("#make-power form")
    form.locator("[name=name]").fill("Stoneskin")
    form.get_by_text("A bonus or a penalty").click()
    form.locator("[name=to]").first.select_option("Toughness")
    form.locator("[name=value]").fill("3")
    gm.button("Keep the power").click()
    table.do("enter_dice", totals=[5, 2])
    gm("#sheet [data-power]", "Stoneskin").click()
    gm.button("Cast", "#casting-card").click()
    expect(gm("#sheet .active-powers")).to_contain_text("Stoneskin")
    expect(gm("#sheet .derived summary", "Toughness")).to_contain_text("8")
    gm.tab("fight")
    gm.button("Pass", "#pass-time").click()
    gm.tab("sheet")
    expect(gm("#sheet .derived summary", "Toughness")).to_contain_text("5")
