"""The same creature, laid out as books, wikis, spreadsheets and PDFs lay it out."""

import re
from dataclasses import replace

import pytest

from app.engine.limits import NAME_LENGTH, NOTE_LENGTH, PASTED_BLOCKS, PASTED_LENGTH, SHEET_ENTRIES
from app.formats.statblock import BadStatBlock, read_stat_block, read_stat_blocks
from app.formats.statblock.summary import Adjusted, Adjustment
from tests.formats.test_statblock import CAPTAIN, PLAIN, figures, refusal

ATTRIBUTES = "Attributes: Agility d8, Smarts d4, Spirit d6, Strength d12+1, Vigor d10"
SKILLS = "Skills: Fighting d8, Stealth d6"
FIGURES = "Pace: 8; Parry: 7; Toughness: 9"
ABILITIES = "Special Abilities:\n• Horns: Str+d6.\n• Fearless\n• Size +2: As tall as a door."
REST = f"Edges: Block\n{ABILITIES}\n"
OX = f"Fen ox\n{ATTRIBUTES}\n{SKILLS}\n{FIGURES}\n{REST}"
PAIRS = [("Agility", "d8"), ("Smarts", "d4"), ("Spirit", "d6"), ("Strength", "d12+1"), ("Vigor", "d10")]
ROWS = [*PAIRS, ("Fighting", "d8"), ("Stealth", "d6"), ("Pace", "8"), ("Parry", "7"), ("Toughness", "9")]
CELLS = [line.split(": ", 1) for line in (ATTRIBUTES, SKILLS, *FIGURES.split("; "), "Edges: Block")]


def table(*rows):
    first, *others = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([first, "|:--" * len(rows[0]) + "|", *others])


def abilities(text):
    return OX.replace(ABILITIES, text)


LAYOUTS = {
    "figures above the attributes": f"Fen ox\n{FIGURES}\n{ATTRIBUTES}\n{SKILLS}\n{REST}",
    "figures in a column above": f"# Fen ox\nPace 8\nParry 7\nToughness 9\n\n{ATTRIBUTES}\n{SKILLS}\n{REST}",
    "skills after the abilities": f"Fen ox\n{ATTRIBUTES}\n{REST}{SKILLS}\n{FIGURES}\n",
    "figures under their labels": OX.replace(FIGURES, "Pace\n8\nParry\n7\nToughness\n9"),
    "abilities in sentences": abilities("Special Abilities: Horns: Str+d6. Fearless. Size +2: As tall as a door."),
    "abilities between semicolons": abilities("Special Abilities: Horns: Str+d6; Fearless; Size +2"),
    "abilities between commas": abilities("Abilities: Horns (Str+d6), fearless, Size +2"),
    "abilities with nothing between": abilities("Special: Horns: Str+d6 Fearless: Too dull. Size +2: Tall"),
    "abilities in a bare column": abilities("Special Abilities\nHorns Str+d6\nFearless\nSize +2"),
    "abilities with dashes": abilities("Special Abilities\n- Horns — Str+d6\n- Fearless — too dull\n- Size +2 — tall"),
    "numbered abilities": abilities("Special Abilities\n1. Horns: Str+d6\n2. Fearless\n3. Size +2"),
    "@ for bullets": OX.replace("• ", "@"),
    "@ on one line": OX.replace("\n• ", " @"),
    "arrows for bullets": OX.replace("•", "➤"),
    "two letters": OX.replace(ATTRIBUTES, "Ag d8, Sm d4, Sp d6, St d12+1, Vi d10"),
    "two letters and a label": OX.replace(ATTRIBUTES, "Attributes: Ag d8, Sm d4, Sp d6, St d12+1, Vg d10"),
    "one letter": OX.replace(ATTRIBUTES, "Attributes: A d8, Sm d4, Sp d6, St d12+1, V d10"),
    "a heading for the figures": OX.replace(FIGURES, "Derived: Pace 8, Parry 7, Tough 9\nWild Card: No"),
    "capitals": OX.replace(ATTRIBUTES, "AGI d8 SMA d4 SPI d6 STR d12+1 VIG d10"),
    "points": OX.replace(ATTRIBUTES, "Agi. d8, Sma. d4, Spi. d6, Str. d12+1, Vig. d10"),
    "another order": OX.replace(ATTRIBUTES, "Str d12+1 / Agi d8 / Vig d10 / Sma d4 / Spi d6"),
    "Russian letters": OX.replace(ATTRIBUTES, "Лов к8, Сме к4, Хар к6, Сил к12+1, Вын к10"),
    "dice first": re.sub(r"(\w+) (d[\d+]+)(?=[,\n])", r"\2 \1", OX),
    "bars between": OX.replace(", ", " | ").replace("; ", " | "),
    "a table across": OX.replace(ATTRIBUTES, table(*zip(*PAIRS, strict=True))),
    "two tables across": f"## Fen ox\n{table(*zip(*PAIRS, strict=True))}\n\n{SKILLS}\n\n"
    f"{table(('Pace', 'Parry', 'Toughness'), '879')}\n\n{REST}",
    "a table down": f"**Fen ox**\n\n{table(('Trait', 'Value'), *ROWS)}\n\n{REST}",
    "a table of sections": f"{table(('Fen ox', ''), *((f'**{key}**', value) for key, value in CELLS))}\n{ABILITIES}",
    "a table with the name": f"{table(*zip(('Name', 'Fen ox'), *ROWS, strict=True))}\n{REST}",
    "attributes beside skills": OX.replace(
        f"{ATTRIBUTES}\n{SKILLS}",
        table(("Attribute", "Die", "Skill", "Die"), ROWS[0] + ROWS[5], ROWS[1] + ROWS[6], *PAIRS[2:]),
    ),
    "a table of weapons": abilities(
        f"Fearless\nSize +2\n\n{table(('Weapon', 'Damage', 'AP'), ('Horns', 'Str+d6', '—'))}"
    ).replace("Block\n", "Block\nAbilities:\n"),
    "a spreadsheet": "\n".join(map("\t".join, zip(("Name", "Fen ox"), *ROWS, strict=True))) + f"\n{REST}",
    "one line": OX.replace("\n", " "),
    "one line of sentences": OX.replace("\n• ", ". ").replace("\n", ". ").replace("..", ".").replace(":.", ":"),
    "one line after a colon": OX.replace("ox\n", "ox: ").replace("\n", " "),
    "one line after a dash": OX.replace("ox\nAttributes:", "ox —").replace("\n", "; "),
    "a broken label": OX.replace("Toughness", "Tough-\nness"),
    "a broken label on one line": OX.replace("Toughness", "Tough- ness"),
    "broken words": re.sub(r"(Attri|Stea|Fear|Blo|Abili)(?=\w\w)", "\\1-\n", OX),
    "a soft hyphen at the break": OX.replace("Toughness", "Tough\u00ad\nness"),
    "spaces in words": OX.replace("Str+d6", "St r +d6").replace("Fighting", "Fight ing").replace("Parry", "Par ry"),
}
PAGES = {
    "before a die": OX.replace("Stealth d6", "Stealth\n47\nd6"),
    "with gaps": OX.replace("Stealth d6", "Stealth\n\n47\n\x0c\nd6"),
    "on the same line": OX.replace("Stealth d6", "Stealth 47 d6"),
    "among the attributes": OX.replace("Agility d8", "Agility\n47\nd8"),
    "before a figure": OX.replace("Toughness: 9", "Toughness:\n47\n9"),
    "after a figure": OX.replace("Edges", "— 47 —\nEdges"),
    "in a word": OX.replace("Toughness", "Tough-\n\nPage 47\n\nness"),
    "among the abilities": OX.replace("• Size", "47\n• Size"),
}


def creature(block):
    return block.name, replace(block.sheet, notes=""), block.not_understood


CLEAN = creature(read_stat_block(OX))


def test_the_clean_block():
    name, sheet, not_understood = CLEAN
    assert (name, figures(sheet), sheet.size, not_understood) == ("Fen ox", (8, 7, 9, 0), 2, ())
    assert [feature.id for feature in sheet.features] == ["block", "fearless", "size"]
    assert [(item.name, item.weapons[0].dice) for item in sheet.gear] == [("Horns", (6,))]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_creature(layout):
    assert creature(read_stat_block(LAYOUTS[layout])) == CLEAN


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_page_of_each_layout_gives_each_creature(layout):
    page = "\n\n".join(LAYOUTS[layout].strip().replace("Fen ox", name) for name in ("Fen ox", "Elk", "Yak"))
    assert [*map(creature, read_stat_blocks(page))] == [(name, *CLEAN[1:]) for name in ("Fen ox", "Elk", "Yak")]


def test_a_table_may_have_a_creature_in_each_row_or_column():
    rows = [("Name", "Elk", "Yak"), *((key, value, value.replace("8", "6")) for key, value in ROWS)]
    for text in (table(*rows), table(*zip(*rows, strict=True))):
        found = [(one.name, one.sheet.die("Agility").sides, figures(one.sheet)) for one in read_stat_blocks(text)]
        assert found == [("Elk", 8, (8, 7, 9, 0)), ("Yak", 6, (6, 7, 9, 0))]


@pytest.mark.parametrize("place", PAGES)
def test_a_page_number_is_left_out_with_a_notice(place):
    block = read_stat_block(PAGES[place])
    assert creature(block) == CLEAN
    assert Adjustment(Adjusted.PAGE_NUMBER, "47") in block.adjustments


def test_a_running_header_is_left_out_too():
    block = read_stat_block(OX.replace("Stealth d6", "Stealth\nFEN BESTIARY\n47\nd6"))
    assert creature(block) == CLEAN
    assert Adjustment(Adjusted.PAGE_NUMBER, "FEN BESTIARY") in block.adjustments


def test_a_number_that_wraps_onto_its_own_line_is_no_page():
    block = read_stat_block(f"{PLAIN}Toughness:\n9\nGear: bow,\n12\narrows")
    assert (figures(block.sheet)[2], block.sheet.item("Arrow").count) == (9, 12)


@pytest.mark.parametrize("glyph", ["\uf0ab ", "\ue001", "❄", "★ ", "✦ ", "@", "# ☠\ufe0f ", "\uf0ab\n"])
def test_a_glyph_before_the_name_marks_a_wild_card(glyph):
    blocks = read_stat_blocks(f"{glyph}{OX}{OX}{glyph}{OX}\n{OX}")
    assert [(block.name, block.sheet.wild_card) for block in blocks] == [("Fen ox", True), ("Fen ox", False)] * 2
    assert [Adjustment(Adjusted.WILD_CARD) in block.adjustments for block in blocks] == [True, False] * 2


@pytest.mark.parametrize("start", ["- ", "• ", "## ", "🐂 "])
def test_a_bullet_or_an_emoji_does_not(start):
    assert not read_stat_block(start + OX).sheet.wild_card


@pytest.mark.parametrize("above", ["", "Bestiary\n\n", CAPTAIN + "\n"], ids=["alone", "headed", "second"])
@pytest.mark.parametrize("below", ["", "She has pulled the ferry for years.\n"])
def test_a_long_title_is_the_name(above, below):
    title = "Old Maud the Unyoked, Mother of the Herd"
    assert read_stat_blocks(above + OX.replace("Fen ox\n", f"{title}\n{below}"))[-1].name == title
    longer = f"{title} and Terror of the Seven Lower Meadows"
    block = read_stat_blocks(above + OX.replace("Fen ox\n", f"{longer}\n{below}"))[-1]
    assert block.name == f"{title} and Terror of the"
    assert longer in block.sheet.notes
    assert Adjustment(Adjusted.LONG_NAME) in block.adjustments


def test_a_block_on_one_line_may_have_a_description():
    block = read_stat_block(OX.replace("ox\n", "ox. Slow to anger, and slower to stop. ").replace("\n", " "))
    assert creature(block) == CLEAN
    assert block.sheet.notes.startswith("Slow to anger, and slower to stop.")


def test_a_page_of_over_20_000_characters_is_read():
    page = "\n".join(CAPTAIN.replace("Marsh captain", f"Captain {number}") for number in range(40))
    assert len(page) > 20_000
    assert read_stat_blocks(page) == tuple(replace(read_stat_block(CAPTAIN), name=f"Captain {n}") for n in range(40))


def test_too_much_is_refused_before_it_is_read(monkeypatch):
    too_many = {"count": PASTED_BLOCKS + 1, "limit": PASTED_BLOCKS}
    monkeypatch.delattr("app.formats.statblock.layout._entries")
    assert refusal(PLAIN * (PASTED_BLOCKS + 1)) == (BadStatBlock.TOO_MANY_STAT_BLOCKS, too_many)
    endless = f"{PLAIN}Gear: {'rope, ' * NOTE_LENGTH}"
    assert refusal(endless) == (BadStatBlock.ONE_BLOCK_TOO_LONG, {"number": 1, "limit": NOTE_LENGTH})
    monkeypatch.delattr("app.formats.statblock.layout.tidied_text")
    assert refusal(PLAIN.ljust(PASTED_LENGTH + 1)) == (BadStatBlock.STAT_BLOCK_TOO_LONG, {"limit": PASTED_LENGTH})


def test_what_a_sheet_has_no_room_for_is_listed():
    edges = [f"Trick {number}a" for number in range(SHEET_ENTRIES + 20)]
    block = read_stat_block(f"Eel\n\n{'Long ago, it swam. ' * 1100}\n{PLAIN}Edges: {', '.join(edges)}, Block")
    assert len(block.sheet.features) <= SHEET_ENTRIES
    assert block.not_understood == (*edges, "Block")
    assert (len(block.sheet.notes), len(block.name) <= NAME_LENGTH) == (NOTE_LENGTH, True)
    assert Adjustment(Adjusted.LONG_NOTES, "", (str(NOTE_LENGTH),)) in block.adjustments
