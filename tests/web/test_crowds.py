"""How a dozen Extras of one name are listed."""

import re


def a_dozen_orcs(server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    gm.do("set_rule", rule="card_redraws", value=False)
    for row in range(12):
        gm.do("add_token", name="Orc", cell=f"H{row}", fighter="Blank Extra", numbered=True)
    return gm


def test_numbered_tokens_are_listed_by_number(server):
    names = [token["name"] for token in a_dozen_orcs(server).view["tokens"]]
    assert names == ["Orc", *(f"Orc {number}" for number in range(2, 13))]


def test_a_big_winning_side_is_counted_and_not_all_named(server):
    gm = a_dozen_orcs(server)
    anna = gm.player("Anna", "A0")
    gm.do("start_fight")
    gm.do("edit_sheet", character=anna.token, health="dead")
    assert re.search(r"One side is left: (Orc[ \d]*(, )?){3} and 9 more", gm.page)
