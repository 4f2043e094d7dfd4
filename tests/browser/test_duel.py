from playwright.sync_api import expect

from tests.browser.duel import (
    act,
    aim_at,
    answer,
    declare,
    end_turn,
    enter_dice,
    link_for,
    move_to,
    open_demo,
    start_fight,
)
from tests.browser.screens import PHONE


def test_an_archer_and_a_brawler_fight_a_duel_from_cells_0_and_25(visit, server):
    gm = open_demo(visit, server)
    archer, brawler = visit(link_for(gm, "Archer")), visit(link_for(gm, "Pit brawler"), PHONE)
    spectator = visit(link_for(gm, "Spectators"))
    archer.sees("Archer", "A11")
    archer.sees("Pit brawler", "Z11")
    start_fight(gm)

    # Two clicks for a shot at medium range. It misses, and so does the reroll.
    expect(archer("#turn")).to_contain_text("Your turn")
    expect(archer.page).to_have_title("● Your turn · Demo arena · Archer")
    enter_dice(gm, "3 2 4 5")
    archer.click("Z11")
    expect(archer(".target header")).to_contain_text("Distance 24")
    expect(archer(".lines li", "Medium range")).to_contain_text("−2")
    expect(archer(".odds div", "Hit")).to_contain_text("58%")
    archer.button("Roll the dice").click()
    answer(archer, "Reroll for a Benny")
    answer(archer, "Accept")
    end_turn(archer)

    # The brawler gets behind the corner of a wall, and hides.
    move_to(brawler, "Pit brawler", "Z9")
    enter_dice(gm, "5 2")
    act(brawler, "Hide")
    answer(brawler, "Accept")
    for enemy in (archer, spectator):
        enemy.does_not_see("Pit brawler")
        expect(enemy("#last-seen > g")).to_have_attribute("data-cell", "Z9")
    expect(gm("#hiders td").nth(2)).to_have_text("9")
    end_turn(brawler)

    # A search finds nobody, and a move beyond the budget is refused.
    enter_dice(gm, "2 3")
    act(archer, "Search")
    answer(archer, "Accept")
    expect(archer("#ticker")).to_contain_text("Archer finds nobody")
    archer.drag("A11", "K11")
    expect(archer(".toast")).to_contain_text("you have 6 left")
    move_to(archer, "Archer", "F12")
    end_turn(archer)

    # Running gives the brawler away, after a warning. He ends crouched behind a low wall.
    enter_dice(gm, "3")
    act(brawler, "Run")
    expect(brawler("#dialog")).to_contain_text("This will end your hiding")
    brawler.button("Do it anyway").click()
    expect(brawler("#turn")).to_contain_text("9 Pace left")
    archer.sees("Pit brawler", "Z9")
    move_to(brawler, "Pit brawler", "X12")
    act(brawler, "Crouch")
    end_turn(brawler)

    # Two actions, through cover: a shot that wounds twice, and a Taunt. Nothing can be added once a die is seen.
    declare(archer, "Attack", "Taunt")
    enter_dice(gm, "14 2 9 7")
    aim_at(archer, "Pit brawler")
    for line, value in (("Multi-action", "−2"), ("cover", "−"), ("Target is crouched", "−1")):
        expect(archer(".lines li", line)).to_contain_text(value)
    archer.button("Roll the dice").click()
    answer(archer, "Accept")
    expect(archer("#prompts")).to_contain_text("Waiting for Pit brawler")
    expect(brawler("#prompts")).to_contain_text("about to take 2 Wounds")
    enter_dice(gm, "5 2")
    answer(brawler, "Soak for a Benny")
    expect(brawler("#prompts")).to_contain_text("about to take 1 Wound")
    answer(brawler, "Take the wounds")
    act(archer, "Defend")
    expect(archer(".toast")).to_contain_text("can't be changed")
    enter_dice(gm, "5 1")
    end_turn(archer)

    # He shakes it off, stands, and is shot down for good.
    act(brawler, "Stand up")
    end_turn(brawler)
    enter_dice(gm, "19 2 11 11 5")
    aim_at(archer, "Pit brawler")
    archer.button("Roll the dice").click()
    expect(brawler("#prompts")).to_contain_text("about to take 4 Wounds")
    enter_dice(gm, "7 2")
    answer(brawler, "Take the wounds")
    answer(brawler, "Accept")
    expect(spectator("#ticker")).to_contain_text("An injury until healed")
    expect(spectator(".token.down")).to_have_count(1)

    expect(gm(".decided button")).to_be_hidden()
    gm.tab("chat")
    gm(".decided button").click()
    gm("#end-fight select").select_option(label="The winning players")
    gm.button("End the fight", "#end-fight").click()
    archer.tab("sheet")
    archer("#sheet summary", "Advancement").click()
    archer(".offers li:has(b:text-is('Fighting d6'))").get_by_role("button").click()
    expect(archer(".trait", "Fighting").first).to_contain_text("d6")
    expect(archer(".things li", "Arrow")).to_contain_text("× 17")


def test_a_gm_makes_a_fighter_from_a_stat_block_and_overrules_an_attack(visit, server):
    table = server.table()
    table.player("Anna", "C3")
    gm = visit(table.link)
    gm.tab("sheet")
    gm("#sheet textarea").fill(
        "Bog imp\nAttributes: Agility d8, Smarts d4, Spirit d6, Strength d6, Vigor d6\n"
        "Skills: Fighting d8, Notice d6\nPace: 6; Parry: 6; Toughness: 5\nEdges: Marsh Walker"
    )
    gm.button("Make tokens from it").click()
    expect(gm("#dialog li")).to_contain_text("Marsh Walker")
    gm.button("Close", "#dialog-body").click()
    expect(gm(".derived details", "Parry")).to_contain_text("6")

    gm("#sheet summary", "Add an effect").click()
    effect = gm("#sheet form:has([value=set_effect])")
    effect.locator("[name=name]").fill("Frenzy <b>")
    effect.locator("[name=to]").select_option(label="Attacks")
    effect.get_by_role("button").click()
    expect(gm(".things li", "Frenzy <b>")).to_contain_text("Attacks +1")
    gm(".trait", "Notice").click()
    expect(gm("#ticker")).to_contain_text("Bog imp rolls Notice")

    gm("#bar [data-tool=target]").click()
    gm.click("C3")
    expect(gm(".target .alarm")).to_contain_text("too far away")
    gm(".lines li", "Frenzy").get_by_role("checkbox").check()
    expect(gm(".lines .sum")).to_have_text("Rolld8")
    gm.button("Roll the dice").click()
    gm.button("Do it anyway").click()
    expect(gm("#ticker")).to_contain_text("Bog imp attacks Anna")

    gm.tab("chat")
    gm("#say [name=text]").fill("2к6! − 1 = 8 3")
    gm.press("Enter")
    expect(gm("#log > li").last).to_contain_text("= 10")
    expect(gm("#log > li").last).to_contain_text("entered by hand")
