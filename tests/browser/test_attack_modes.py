"""Automatic fire, a Sweep and a First Strike, from the card."""

from playwright.sync_api import expect

from tests.browser.duel import aim_at, answer
from tests.browser.screens import PHONE


def skirmish(server, weapon, *edges, cells):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    table.do("edit_scene", fog="manual")
    table.do("set_rule", rule="action_cards", value=False)
    anna = table.player("Anna", "C3")
    table.do("set_orders", character=anna.token, reroll="save")
    table.do("set_trait", character=anna.token, name="Shooting", sides=8)
    table.do("set_item", character=anna.token, name=weapon)
    table.do("set_hands", character=anna.token, item=weapon)
    for edge in edges:
        table.do("set_feature", character=anna.token, name=edge)
    foes = [
        table.do("add_token", name=name, cell=cell)["token"] for name, cell in zip(("Orc", "Troll"), cells, strict=True)
    ]
    table.do("start_fight")
    return table, anna, foes


def test_a_player_on_a_phone_spreads_automatic_fire_over_two_targets(visit, server):
    table, anna, _ = skirmish(server, "Assault rifle", "Rock and Roll!", cells=("H3", "H7"))
    screen = visit(anna.link, PHONE)
    aim_at(screen, "Orc")
    screen(".modes label", "Automatic fire").click()
    expect(screen(".target .lines").first).to_contain_text("Rock and Roll!")
    screen("[name=also]").last.select_option(label="Troll")
    expect(screen(".target .odds")).to_have_count(0)
    table.do("enter_dice", totals=[3, 3, 3, 3])
    screen.button("Roll the dice").click()
    expect(screen("#turn .slots")).to_contain_text("Attack")
    reports = [line["report"] for line in anna.view["log"] if line["report"]]
    assert [report["other"] for report in reports if report["deed"] == "against"] == ["Orc", "Orc", "Troll"]


def test_walking_up_to_sweep_waits_for_the_foes_first_strike(visit, server):
    table, anna, (orc, _) = skirmish(server, "Great sword", "Sweep", cells=("F3", "F2"))
    table.do("set_feature", character=orc, name="First Strike")
    gm, screen = visit(table.link), visit(anna.link)
    aim_at(screen, "Orc")
    screen(".modes label", "Sweep").click()
    expect(screen(".victims li")).to_have_count(2)
    screen.button("Walk up and attack").click()
    expect(gm("#prompts")).to_contain_text("a First Strike?")
    table.do("enter_dice", totals=[2, 2, 2])
    answer(gm, "Strike")
    expect(screen("#log")).to_contain_text("the result against Troll")


def test_the_gm_adds_armour_from_the_catalogue_and_makes_an_automatic_weapon(visit, server):
    table, anna, _ = skirmish(server, "Club", cells=("H3", "H7"))
    gm = visit(table.link)
    gm.token("Anna").click()
    gm.tab("sheet")
    gm("summary", "Add gear").click()
    stock = gm("form:has(select[aria-label=Armoury])")
    stock.locator("select").select_option("Plate corselet")
    stock.get_by_role("button").click()
    expect(gm(".things li", "Plate corselet")).to_contain_text("Armour +4 (but not at the head")
    own = gm("form:has([name=rate_of_fire])")
    own.locator("[name=name]").fill("Repeater")
    own.locator("[name=skill]").select_option("Shooting")
    own.locator("[name=rate_of_fire]").fill("2")
    own.get_by_label("Magical").check()
    own.get_by_label("Other trappings").fill("Silver")
    own.get_by_role("button", name="Add").click()
    expect(gm(".things li", "Repeater")).to_contain_text("RoF 2, magical, silver")
    assert "Repeater" in [weapon["name"] for weapon in table.get(f"/api/characters/{anna.token}").json()["weapons"]]
