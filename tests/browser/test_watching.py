from playwright.sync_api import expect

from tests.browser.duel import aim_at, answer, end_turn, enter_dice, link_for, move_to, open_demo, start_fight
from tests.browser.screens import PHONE


def leave(screen):
    """Once the page has told the server how far it has seen."""
    with screen.page.expect_response("**/ui/seen"):
        screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.page.context.close()


def test_a_round_is_played_with_no_two_people_online_together(visit, server):
    gm = open_demo(visit, server)
    gm_link, archer_link, brawler_link = (link_for(gm, name) for name in ("GM", "Archer", "Pit brawler"))
    leave(gm)
    leave(visit(brawler_link))
    gm = visit(gm_link)
    start_fight(gm)
    enter_dice(gm, "9 2 9 4 7 2")
    leave(gm)

    archer = visit(archer_link)
    move_to(archer, "Archer", "D11")
    aim_at(archer, "Pit brawler")
    archer.button("Roll the dice").click()
    answer(archer, "Accept")
    expect(archer("#prompts")).to_contain_text("Waiting for Pit brawler")
    leave(archer)

    brawler = visit(brawler_link, PHONE, live=False)
    expect(brawler("#timeline")).to_contain_text("Since you were here")
    brawler.sees("Archer", "A11")
    brawler.sees("Archer", "D11")
    expect(brawler("#ticker")).to_contain_text("Archer attacks Pit brawler")
    brawler.wait_until_live()
    expect(brawler.page).to_have_title("● Your answer is needed · Demo arena · Pit brawler")
    answer(brawler, "Soak for a Benny")
    leave(brawler)

    archer = visit(archer_link, live=False)
    expect(archer("#ticker")).to_contain_text("Soaks the whole blow")
    archer.wait_until_live()
    end_turn(archer)
    leave(archer)

    brawler = visit(brawler_link, PHONE)
    move_to(brawler, "Pit brawler", "U11")
    end_turn(brawler)
    leave(brawler)

    gm = visit(gm_link, live=False)
    gm.button("Skip to now").click()
    gm.wait_until_live()
    gm.sees("Pit brawler", "U11")
    expect(gm("#strip")).to_contain_text("Round 2")


def test_a_spectators_map_follows_the_action_and_a_published_replay_scrubs(visit, server):
    table = server.table()
    anna = table.player("Anna", "A0")
    lurker = table.do("add_token", name="Lurker", cell="M9", hidden=True)["token"]
    spectator = visit(table.spectator.link)
    spectator.press(*"=======")
    for cell in ("AD19", "B1"):
        anna.do("move_token", token=anna.token, to=cell)
        spectator.sees("Anna", cell)
        expect(spectator.token("Anna")).to_be_in_viewport()
    table.do("move_token", token=lurker, to="P9")

    spectator = visit(f"{table.spectator.link}?clean=tv")
    expect(spectator("#panel")).to_be_hidden()
    anna.do("say", text="Is anybody there?")
    expect(spectator("#ticker")).to_contain_text("Is anybody there?")

    gm = visit(table.link)
    gm.tab("table")
    gm.button("Publish a replay").click()
    reader = visit(gm("#link").input_value(), live=False)
    expect(reader("#timeline output")).to_have_text("1 / 4")
    reader.sees("Anna", "AD19")
    reader.sees("Lurker", "M9")
    reader("#scrubber").fill("2")
    reader.sees("Lurker", "P9")
    reader.button("Back").click()
    reader.sees("Lurker", "M9")
    reader.sees("Anna", "B1")
