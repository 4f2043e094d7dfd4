from tests.formats.test_statblock import CAPTAIN

SHAMAN = """\
★ Reed shaman
Attributes: Agility d6, Smarts d8, Spirit d8, Strength d6, Vigor d6
Skills: Fighting d6, Spellcasting d8, Throwing d8
Pace: 6; Parry: 6; Toughness: 7
Edges: Arcane Background (Magic), Dodge (Imp), Beast Master, Marsh <b>Walker</b>
Powers: bolt; Power Points: 15
Gear: javelin
Special Abilities: Undead. Fear -2. Weakness: Fire & "flame".
"""


def paste(gm, text):
    return gm.post("/api/stat-blocks", json={"text": text})


def test_a_block_is_read_for_the_tables_edition_and_summed_up(server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    (shaman,) = paste(gm, SHAMAN).json()
    assert shaman["played"] == [
        *("Arcane Background (Magic)", "Improved Dodge", "Bolt", "Javelin"),
        *("Undead", "Fear (−2)", 'Weakness (Fire & "flame")'),
    ]
    assert shaman["only_notes"] == ["Beast Master", "Marsh <b>Walker</b>"]
    assert shaman["not_understood"] == ["Marsh <b>Walker</b>"]
    assert shaman["notices"][1:] == [
        "Throwing became Athletics.",
        "Parry is as printed, which differs by +1 from what the sheet adds up to.",
    ]
    assert "Wild Card" in shaman["notices"][0]


def test_the_page_names_the_money_and_lists_each_unknown_thing_once(server):
    gm = server.table()
    gm.do("choose_rules", rules="adventure")
    text = SHAMAN.replace("javelin", "javelin, Eel trap, $1,200.50, 35 gp").replace("bolt", "bolt, Bog call")
    page = gm.post("/ui/stat-blocks", data={"text": text}).text
    assert "<dt>Money</dt><dd>$1,200.50 · 35 gp</dd>" in page
    assert [page.count(name) for name in ("Eel trap", "Marsh", "Bog call", "Beast Master")] == [1, 1, 1, 1]
    assert set(paste(gm, text).json()[0]) == {"id", "name", "not_understood", "played", "only_notes", "notices"}


def test_a_long_page_makes_every_token_in_one_step(server):
    gm = server.table()
    assert len(paste(gm, f"{CAPTAIN}\n" * 40).json()) == len(gm.view["tokens"]) == 40
    assert gm.do("undo") == {"undone": "import_sheets"}
    assert "150000" in paste(gm, CAPTAIN.ljust(150_001)).text.replace(",", "")
