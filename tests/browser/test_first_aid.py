from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_medic_on_a_phone_stops_the_bleeding_in_a_fight_and_after_it(visit, server):
    gm = server.table()
    anna = gm.player("Anna", "B1")
    for patient in (gm.player("Boris", "C1"), gm.player("Vera", "B2")):
        gm.do("edit_sheet", character=patient.token, health="bleeding_out")
    gm.do("set_rule", rule="action_cards", value=False)
    gm.do("start_fight")
    gm.do("edit_sheet", character=anna.token, bennies=0)
    gm.do("enter_dice", totals=[3, 7] * 2)
    medic = visit(anna.link, PHONE)

    medic.button("Stop bleeding: Boris", "#turn").click()
    expect(medic("#log")).to_contain_text("Boris stops bleeding.")
    expect(medic.button("Stop bleeding: Boris")).to_have_count(0)

    gm.do("end_fight")
    expect(medic.button("End turn")).to_have_count(0)
    medic.button("Stop bleeding: Vera").click()
    expect(medic("#log")).to_contain_text("Vera stops bleeding.")
    expect(medic.button("Stop bleeding: Vera")).to_have_count(0)


def test_a_companion_stops_the_bleeding_on_the_strip(visit, server):
    gm = server.table()
    floor = gm.do("start_expedition")["floor"]
    area = gm.do("add_area", floor=floor, name="Hall")["area"]
    anna, boris = gm.player("Anna"), gm.player("Boris")
    gm.do("enter_dice", totals=[2] * 20)
    explorers = []
    for player, name in ((anna, "Anna"), (boris, "Boris")):
        explorers.append(gm.do("add_explorer", area=area, name=name, seat=player.seat)["explorer"])
        gm.do("edit_sheet", character=explorers[-1], bennies=0)
        for prompt in gm.view["prompts"]:
            gm.do("answer", prompt=prompt["id"], choice="accept")
    party = boris.view["expedition"]["explorer"]["neighbours"][0]["party"]
    boris.do("join_party", explorer=explorers[1], party=party)
    gm.do("add_foe", area=area, name="Beast", sheet="Blank Extra", lurking="openly")
    anna.do("open_fight", explorer=explorers[0])
    gm.do("edit_sheet", character=explorers[1], health="bleeding_out")
    gm.do("place_fighter", fighter=explorers[1], metres=3)
    gm.do("enter_dice", totals=[3, 7])
    medic = visit(anna.link, PHONE)
    task = medic(".task", "Stop bleeding: Boris")

    expect(task).to_be_disabled()
    expect(task).to_contain_text("3 m away")
    medic(".acting [name=metres]").fill("3")
    medic.button("Close in").click()
    expect(task).to_be_enabled()
    task.click()
    expect(medic("#log")).to_contain_text("Boris stops bleeding.")
