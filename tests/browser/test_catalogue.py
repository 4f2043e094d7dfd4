from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_the_gm_makes_an_edge_and_a_player_on_a_phone_uses_theirs(visit, server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    anna, boris = gm.player("Anna", "B1"), gm.player("Boris", "C1")
    gm.do("set_feature", character=anna.token, name="Common Bond")
    master = visit(gm.link)
    master.click("B1")
    master.tab("sheet")
    master("#sheet summary", "Add an Edge or a Hindrance").click()
    for name, detail in (("Phobia", "major, rats"), ("Beast Master · note only", "")):
        master("#sheet select[name=name]:has(optgroup)").select_option(label=name)
        master("#sheet [name=detail]").fill(detail)
        master("#sheet form:has([name=detail]) button").click()
        expect(master(".features")).to_contain_text(name[:6])
        expect(master("#sheet [name=detail]")).to_have_value("")
    expect(master(".features li", "Phobia (Major, rats)")).to_contain_text("automatic")
    expect(master(".features li", "Beast Master")).to_contain_text("note only")

    master("#own-entries > summary").click()
    master("#own-entry [name=name]").fill("Street rat")
    master("#own-entry [name=to]").select_option("Notice")
    master("#own-entry [name=when]").select_option("in a city")
    master("#own-entry [name=character]").check()
    master.button("Save", "#own-entry").click()
    expect(master("#own-entries li")).to_contain_text("Notice +1, in a city")
    expect(master("#own-entry [name=to]")).to_have_value("Notice")

    player = visit(anna.link, PHONE)
    player.tab("sheet")
    player.button("in a city").click()
    expect(player(".trait", "Notice")).to_contain_text("+1")
    player.button("Give a Benny").click()
    expect(player("#log")).to_contain_text("Anna gives Boris a Benny.")
    assert server.http.get(f"/api/characters/{boris.token}", headers=gm.headers).json()["bennies"] == 4
