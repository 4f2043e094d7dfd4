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
        table.do("add_token", name=name, cell=cell)["token"]
        for name, cell in zip(("Orc", "Troll"), cells, strict=True)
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
