from playwright.sync_api import expect

from tests.browser.screens import PHONE


def adventure(server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    gm.do("set_rule", rule="action_cards", value=False)
    anna, boris = gm.player("Anna", "B1"), gm.player("Boris", "B2")
    orc = gm.do("add_token", name="Orc", cell="C1")["token"]
    for player in (anna, boris):
        gm.do("edit_sheet", character=player.token, bennies=0)
    return gm, anna, boris, orc


def test_a_player_on_a_phone_tests_grapples_crushes_and_supports(visit, server):
    gm, anna, _, _ = adventure(server)
    gm.do("start_fight")
    anna.do("declare", token=anna.token, actions=["test", "grapple", "support"])
    phone = visit(anna.link, PHONE)

    def choose(action):
        phone("#turn summary", "Attack").click()
        phone("#turn .entry", "Orc").click()
        phone("#target-card label", action).first.click()

    gm.do("enter_dice", totals=[2, 11, 3])
    choose("Test")
    phone("#target-card [name=trait]").select_option("Athletics")
    expect(phone("#target-card")).to_contain_text("Agility")
    phone("#target-card [name=condition]").select_option("vulnerable")
    phone.button("Roll the dice", "#target-card").click()
    expect(phone("#log")).to_contain_text("is Vulnerable.")

    gm.do("enter_dice", totals=[2, 11, 3])
    choose("Grapple")
    expect(phone("#target-card")).to_contain_text("Vulnerable target")
    phone.button("Roll the dice", "#target-card").click()
    expect(phone.button("Crush: Orc", "#turn")).to_be_visible()
    expect(phone("#turn .subject")).to_contain_text("Vulnerable")

    gm.do("enter_dice", totals=[2, 11])
    phone("#turn summary", "Actions").click()
    phone.button("Support: Boris", "#turn").click()
    phone("#target-card [name=helps]").select_option("Notice")
    phone.button("Roll the dice", "#target-card").click()
    expect(phone("#log")).to_contain_text("Boris gets help with Notice: +1.")


def test_the_gm_calls_for_fear_and_a_fall_and_a_friend_heals_the_wound(visit, server):
    gm, anna, _, _ = adventure(server)
    screen = visit(gm.link)
    screen.token("Boris").click()

    gm.do("enter_dice", totals=[2, 3, 13])
    screen("summary", "Rolls").click()
    screen.button("Fear check").click()
    expect(screen("#log")).to_contain_text("Boris is Stunned.")
    screen.tab("sheet")
    expect(screen(".conditions")).to_contain_text("unable to move or act")
    screen.button("Remove", ".conditions").click()
    expect(screen(".conditions")).to_have_count(0)

    gm.do("enter_dice", totals=[9])
    screen("summary", "Rolls").click()
    screen.button("Fall").click()
    expect(screen("#log")).to_contain_text("Boris is Shaken and takes 1 Wound.")

    gm.do("enter_dice", totals=[2, 7])
    phone = visit(anna.link, PHONE)
    phone("summary", "Heal").click()
    phone("[name=kit]").check()
    phone.button("Roll the dice").click()
    expect(phone("#log")).to_contain_text("Boris recovers from 1 Wound.")
