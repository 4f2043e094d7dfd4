"""The third demo, through the API."""

import pytest

from tests.serving import Client


@pytest.fixture(scope="module")
def gm(server):
    opened = server.http.post("/ui/demo-adventure", headers={"Authorization": f"Bearer {server.host_key}"})
    (key,) = (cookie.value for cookie in opened.cookies.jar)
    server.http.cookies.clear()
    return Client(server, key)


def test_it_is_four_heroes_with_one_caster_against_a_villain_and_two_groups(gm):
    sheets = [gm.get(f"/api/characters/{token['id']}").json() for token in gm.view["tokens"]]
    wild_cards = {sheet["name"]: bool(sheet["powers"]) for sheet in sheets if sheet["wild_card"]}
    assert wild_cards == {"Knight": False, "Ranger": False, "Swashbuckler": False, "Mage": True, "Necromancer": True}
    assert {part["automated"] for sheet in sheets for part in (*sheet["features"], *sheet["powers"])} == {True}
    gm.do("start_fight")
    order = gm.view["fight"]["order"]
    groups = {name: [row["card"] for row in order if row["name"].startswith(name)] for name in ("Skeleton", "Cultist")}
    assert {name: (len(cards), len(set(cards))) for name, cards in groups.items()} == {
        "Skeleton": (6, 1),
        "Cultist": (4, 1),
    }
