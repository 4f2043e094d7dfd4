"""A round of twelve Extras, in Chromium."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.serving import next_message


def test_twelve_extras_in_two_groups_take_four_clicks(server, visit):
    table = server.table()
    table.do("choose_rules", rules="adventure")
    table.do("edit_scene", fog="manual")
    ann = table.player("Ann", "F5")
    table.do("set_rule", rule="card_redraws", value=False)
    table.do("set_effect", character=ann.token, name="Stone skin", to="Toughness", value=90)
    for name, column, fighter in (("Guard", "K", "Spear guard"), ("Bowman", "P", "Blank Extra")):
        for row in range(2, 8):
            table.do("add_token", name=name, cell=f"{column}{row}", fighter=fighter, numbered=True)
    table.do("start_fight")
    gm, player = visit(table.link), visit(ann.link, PHONE)
    expect(player("#strip li", "×6")).to_have_count(2)
    for _ in range(2):
        if table.view["fight"]["current"] == ann.token:
            ann.do("end_turn", token=ann.token)
        expect(gm(f"#turn-{table.view['fight']['current']}")).to_be_visible()
        gm("[data-all-attack]").click()
        expect(gm("#all-attack li")).to_have_count(6)
        expect(gm("#group-plan .route")).to_have_count(6)
        with table.socket() as socket:
            next_message(socket)
            gm.button("Confirm", "#all-attack").click()
            next_message(socket)
        expect(gm("#all-attack li")).to_have_count(0)
    assert [token["cell"] for token in table.view["tokens"] if token["cell"][0] in "KP"] == []
