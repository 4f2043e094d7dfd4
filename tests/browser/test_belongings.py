"""Giving, dropping and looting in Chromium."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def explorer(gm, area, name, sheet):
    player = gm.player(name)
    added = gm.do("add_explorer", area=area, name=name, sheet=sheet, seat=player.seat)
    player.who, player.party = added["explorer"], added["party"]
    for prompt in gm.view["prompts"]:
        gm.do("answer", prompt=prompt["id"], choice="accept")
    return player


def test_gear_is_placed_taken_shared_and_looted_and_the_fallen_get_water(server, visit):
    table = server.table()
    area = table.do("add_area", floor=table.do("start_expedition")["floor"], name="Cellar")["area"]
    ann, bob = explorer(table, area, "Ann", "Blank Wild Card"), explorer(table, area, "Bob", "Scavenger")
    ann.do("join_party", explorer=ann.who, party=bob.party)
    table.do("add_thing", holder=ann.who, name="Flask", kind="water", amount=900, treated=True)
    gm, phone = visit(table.link), visit(ann.link, PHONE)

    gm("#tabs [data-tab=floors]").click()
    adding = gm(f"#add-gear-{area}")
    adding.locator("summary").click()
    adding.get_by_label("Gear").select_option("Cartridge")
    expect(adding.get_by_label("How many")).to_have_value("21")
    adding.get_by_label("How many").fill("9")
    adding.get_by_label("Radiation").fill("3")
    adding.get_by_role("button", name="Add").click()
    expect(gm("#inspector summary", "Cartridge")).to_contain_text("tainted")

    phone("#here li", "Cartridge × 9").get_by_role("button", name="Take").click()
    phone("#tabs [data-tab=pack]").click()
    cartridges = phone("#pack li", "Cartridge")
    cartridges.locator("summary").click()
    cartridges.get_by_label("Amount").fill("4")
    phone.button("Give: Bob", f"#{cartridges.get_attribute('id')}").click()
    expect(cartridges).to_contain_text("× 5")

    table.do("edit_explorer", explorer=bob.who, thirst=6)
    table.do("edit_sheet", character=bob.who, health="incapacitated", wounds=3)
    phone("#tabs [data-tab=here]").click()
    phone(".task", "Give water: Bob").click()
    expect(phone("#log")).to_contain_text("Ann helps Bob drink 600 ml: Flask.")

    table.do("edit_sheet", character=bob.who, health="dead")
    expect(phone("#here li", "Pistol")).to_contain_text("loaded 7/7 · on the body: Bob")
    phone("#here li", "Pistol").get_by_role("button", name="Take").click()
    expect(phone("#pack li", "Pistol")).to_contain_text("loaded 7/7, 5 in the pack")


def test_a_player_gives_arrows_from_the_sheet_at_an_ordinary_table(server, visit):
    table = server.table()
    ann, bob = table.player("Ann", "B2"), table.player("Bob", "C2")
    table.do("set_item", character=ann.token, name="Arrow")
    phone = visit(ann.link, PHONE)
    phone.tab("sheet")
    phone("#give-gear summary").click()
    phone("#give-gear").get_by_label("How many").fill("5")
    phone.button("Give").click()
    expect(phone("#sheet li", "Arrow")).to_contain_text("× 15")
    assert "× 5" in bob.get("/ui/sheet", of=bob.token).text


def test_the_gm_places_money_and_a_player_picks_it_up_loots_a_body_and_uses_the_stash(server, visit):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    ann = table.player("Ann", "B2")
    orc = table.do("add_token", name="Orc", cell="C2", fighter="Blank Extra")["token"]
    table.do("set_item", character=orc, name="Anvil", pounds=7)
    table.do("edit_sheet", character=orc, health="dead")
    gm, phone = visit(table.link), visit(ann.link, PHONE)

    gm.tab("map")
    gm.button("Put a thing on the map").click()
    gm("[data-options=thing] [name=name]").fill("$120")
    gm.click("B3")
    expect(phone("#piles title")).to_have_text("$120")

    phone("#bar summary", "Loot").click()
    phone("#bar li", "$120").get_by_label("How many").fill("20,5")
    phone("#bar li", "$120").get_by_role("button").click()
    expect(gm("#bar")).to_contain_text("$99.50")
    phone.button("Search the body").click()
    phone("#bar li", "Anvil").get_by_role("button").click()
    expect(phone("#bar")).to_contain_text("Nothing to take.")

    phone.tab("sheet")
    expect(phone("#sheet li", "Anvil")).to_contain_text("7 lb")
    phone("#give-gear summary").click()
    phone("#give-gear").get_by_label("What").select_option("$")
    phone.button("To the stash").click()
    expect(phone("#sheet .money")).to_have_text("$19.50")
    phone("#stash summary").click()
    phone("#stash").get_by_role("button", name="Take").click()
    expect(phone("#sheet .money")).to_have_text("$20.50")
    table.do("edit_table", weight_unit="kg")
    expect(phone("#sheet li", "Anvil")).to_contain_text("3.178 kg")
