from playwright.sync_api import expect

from tests.browser.duel import aim_at, answer, end_turn, enter_dice, link_for, move_to, open_demo, start_fight
from tests.browser.screens import PHONE
from tests.serving import Client
from tests.views.test_posts import fight, play

LIVE = "[data-connection=live]"


def leave(screen):
    """Once the page has told the server how far it has seen."""
    with screen.page.expect_response("**/ui/seen"):
        screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    screen.address = screen.page.url
    screen.page.goto("about:blank")


def come_back(screen):
    screen.page.goto(screen.address)


def with_own_clock(screen):
    """The clock outlives the page, and a profile that has had a script added is not used again."""
    screen.page.add_init_script("")
    screen.page.clock.install()
    return screen


def play_until(screen, wanted):
    """Runs the page's clock on while it shows a past moment, by less at a time than any is shown for."""
    is_resting = """() => {
        const { past, moment, connection } = document.body.dataset;
        return past === undefined || connection === "lost" || moment === scrubber.value;
    }"""
    for _ in range(50):
        screen.page.wait_for_function(is_resting)
        if wanted.count() or not screen("[data-past]").count():
            break
        screen.page.clock.fast_forward(1000)
    expect(wanted).to_have_count(1)


def test_a_round_is_played_with_no_two_people_online_together(visit, server):
    gm = open_demo(visit, server)
    archer_link, brawler_link = (link_for(gm, name) for name in ("Archer", "Pit brawler"))
    # The brawler was last here before the fight.
    Client(server, brawler_link.rpartition("/")[2]).post("/ui/seen").raise_for_status()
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

    brawler = with_own_clock(visit("about:blank", PHONE, live=False))
    brawler.page.goto(brawler_link)
    expect(brawler("#timeline")).to_contain_text("Since you were here")
    brawler.sees("Archer", "A11")
    play_until(brawler, brawler.token("Archer").and_(brawler("[data-cell=D11]")))
    play_until(brawler, brawler("#ticker", "Archer attacks Pit brawler"))
    play_until(brawler, brawler(LIVE))
    expect(brawler.page).to_have_title("● Your answer is needed · Demo arena · Pit brawler")
    answer(brawler, "Soak for a Benny")
    leave(brawler)

    come_back(with_own_clock(archer))
    play_until(archer, archer("#ticker", "Soaks the whole blow"))
    play_until(archer, archer(LIVE))
    end_turn(archer)
    leave(archer)

    come_back(brawler)
    brawler.wait_until_live()
    move_to(brawler, "Pit brawler", "U11")
    end_turn(brawler)
    leave(brawler)

    come_back(gm)
    gm.button("Skip to now").click()
    gm.wait_until_live()
    gm.sees("Pit brawler", "U11")
    expect(gm("#strip")).to_contain_text("Round 2")


def test_waking_without_a_line_still_catches_up_on_every_line_of_an_attack(visit, server):
    gm, player = fight(server)
    player.do("set_orders", character=player.token, soak="spend")
    player.do("end_turn", token=player.token)
    gm.do("move_token", token=gm.orc, to="C1")
    anna = with_own_clock(visit("about:blank", PHONE, live=False))
    anna.open(player.link)
    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with anna.page.expect_response("**/ui/seen"):
        anna.page.evaluate(set_hidden, True)
    anna.page.context.set_offline(True)
    expect(anna("#offline")).to_be_visible()
    anna.page.clock.fast_forward("10:00")
    gm.do("enter_dice", totals=[5, 11, 5, 2])
    play(gm, "hit Anna")
    with anna.page.expect_event("requestfailed", lambda request: request.url.endswith("/ui/missed")):
        anna.page.evaluate(set_hidden, False)

    # The line fails again, in the middle of catching up.
    anna.page.route("**/ui/moment?*step=true", lambda route: route.abort(), times=1)
    anna.page.context.set_offline(False)
    expect(anna("#timeline")).to_be_visible()
    play_until(anna, anna("[data-past] #offline:visible"))
    play_until(anna, anna("#ticker", "Orc attacks Anna"))
    anna.button("Play or pause").click()
    told = [
        "Orc attacks Anna",
        "Anna takes damage",
        "Standing orders answer",
        "spends a Benny to Soak",
        "the whole blow",
    ]
    expect(anna("#ticker > li:visible")).to_contain_text(told)
    expect(anna("#offline")).to_be_hidden()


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

    reader("#scrubber").fill("3")
    expect(reader("#ticker")).to_have_text("Anna Is anybody there?")
    reader.tab("table")
    reader.button("Русский").click()
    expect(reader("#open-chat")).to_have_text("Чат")
    expect(reader("#timeline output")).to_have_text("4 / 4")
    reader("#play").click()
    reader.sees("Anna", "AD19")
    reader("#play").click()

    gm.press("Escape")
    gm.button("Withdraw", "#show-setup").click()
    gm("#dialog [data-resend]").click()
    expect(gm("#show-setup li")).to_have_count(0)
    reader("#scrubber").fill("3")
    expect(reader("#dismissed")).to_have_text("Мастер отозвал эту запись.")
    expect(reader("#dismissed")).to_be_visible()
    # The browser logs the refusal by which the page learns of it.
    assert ["401" in error for error in reader.errors] == [True]
    reader.errors.clear()


def test_going_back_to_before_a_benny_was_spent_drops_no_coin(visit, server):
    gm, player = fight(server)
    anna = visit(player.link)
    player.do("set_orders", character=player.token, soak="spend")
    player.do("end_turn", token=player.token)
    gm.do("move_token", token=gm.orc, to="C1")
    anna.sees("Orc", "C1")
    leave(anna)
    gm.do("enter_dice", totals=[5, 11, 5, 2])
    play(gm, "hit Anna")
    come_back(anna)
    expect(anna("[data-moment]")).to_be_attached()
    assert anna(".benny-given").count() == 0
