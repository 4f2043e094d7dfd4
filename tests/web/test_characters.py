"""GET /api/characters/{id}."""

YAK = """Yak
Attributes: Agility d6, Smarts d4, Spirit d6, Strength d12+2, Vigor d8
Skills: Fighting d4
Pace: 7; Parry: 4; Toughness: 9 (1)
Edges: Alertness, Beast Master
Special Abilities:
• Armor +1: Hide.
• Horns: Str+d6.
• Size +2
"""


def get(client, character):
    return client.server.http.get(f"/api/characters/{character}", headers=client.headers | {"accept-language": "ru"})


def test_a_sheet_is_read_in_english_with_what_the_referee_plays(server):
    gm = server.table()
    yak = server.http.post("/api/stat-blocks", headers=gm.headers, json={"text": YAK}).json()[0]["id"]
    sheet = get(gm, yak).json()
    features = sheet.pop("features")
    assert sheet == {
        "name": "Yak",
        "wild_card": False,
        "size": 2,
        "traits": {
            "Agility": "d6",
            "Smarts": "d4",
            "Spirit": "d6",
            "Strength": "d12+2",
            "Vigor": "d8",
            "Fighting": "d4",
        },
        "pace": 7,
        "parry": 4,
        "toughness": 9,
        "armour": 1,
        "wounds": 0,
        "shaken": False,
        "bennies": 0,
        "weapons": [{"name": "Horns", "skill": "Fighting"}],
        "powers": [],
    }
    assert features[:2] == [{"name": "Alertness", "automated": True}, {"name": "Beast Master", "automated": False}]


def test_a_sheet_that_a_seat_may_not_read_is_like_none(server):
    gm = server.table()
    anna = gm.player("Anna", "B1")
    closed, hidden, shown = (
        gm.do("add_token", name="Orc", cell=cell, fighter="Thug", hidden=cell == "C2")["token"]
        for cell in ("C1", "C2", "B2")
    )
    gm.do("share_sheet", character=closed, open=False)
    gm.do("edit_tokens", tokens=[shown], name_known=False)
    none = get(anna, "nobody")
    assert none.status_code == 404
    assert [get(anna, token).content for token in (closed, hidden)] == [none.content] * 2
    assert [get(anna, token).json()["name"] for token in (anna.token, shown)] == ["Anna", None]


def test_blocks_go_to_the_cast_which_only_the_gm_lists(server):
    gm = server.table()
    anna = gm.player("Anna")
    gm.do("add_character", name="Red", seat=anna.seat)
    gm.post("/api/stat-blocks", json={"text": YAK, "to_cast": True})

    def listed(client):
        return [(one["name"], one["roster"]) for one in client.get("/api/characters").json()]

    assert (listed(gm), gm.view["tokens"]) == ([("Red", "party"), ("Yak", "cast")], [])
    assert listed(anna) == [("Red", "party")]
