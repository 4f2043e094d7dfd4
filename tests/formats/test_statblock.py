import re
import textwrap
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from app.engine.limits import NAME_LENGTH, PASTED_LENGTH
from app.formats.statblock import BadStatBlock, read_stat_block, read_stat_blocks
from app.formats.statblock.summary import Adjusted
from app.grid.areas import Shape
from app.render.language import translate
from app.rules import derived, names
from app.rules.armoury import ARMOURY
from app.rules.arms import after_using, arms_of
from app.rules.dice import Modifier, total_of
from app.rules.edges import FEATURES
from app.rules.figures.attacks import AT_THE_HEAD
from app.rules.house import House
from app.rules.names import FIGURES as FIGURE_NAMES
from app.rules.sheet import Bonus, FeatureKind, Item, Sheet, Trait, Weapon, named
from app.rules.traits import ATTRIBUTES, FIGURES, SKILLS
from app.rules.words import Refusal

CAPTAIN = """\
Marsh captain (Wild Card)

She keeps the causeway, and takes a toll from everyone who crosses it.

Attributes: Agility d8, Smarts d6, Spirit d8, Strength d10, Vigor d12+1
Skills: Fighting d10, Notice d6, Knowledge (Tides, Eels) d4, Shooting d8
Charisma: —; Pace: 6; Parry: 9; Toughness: 12 (2)
Hindrances: Bad Luck (Major), Vow (Minor, keep the causeway)
Edges: Block, Brawny, Command, Level Headed
Gear: Crossbow (Range 15/30/60, Damage 2d6, AP 2), chain mail (+2), longsword (Str+d8+1), small shield (+1 Parry)
Special Abilities:
• Size +1: A head taller than her crew.
• Bite: Str+d4-1.
• Wader: Pace 4 in deep water, and Toughness 3 against leeches.
"""
CAPTAIN_IN_RUSSIAN = """\
Капитан с болот (дикая карта)
Характеристики: Ловкость d8, Смекалка d6, Характер d8, Сила d10, Выносливость d12+1
Навыки: Драка d10, Внимание d6, Знание (приливы, угри) d4, Стрельба d8
Шаг: 6; Защита: 9; Стойкость: 12 (2)
Изъяны: Невезение (крупный), Клятва (мелкий, стеречь гать)
Черты: Блок, Бугай, Командный голос, Хладнокровие
Снаряжение: арбалет (15/30/60, урон 2d6, ББ 2), кольчуга (+2), длинный меч (Сила+d8+1), малый щит (+1 к защите)
Особенности:
• Размер +1: на голову выше своей команды.
• Укус: Сила+d4-1.
"""
PLAIN = "Attributes: Agility d6, Smarts d6, Spirit d6, Strength d8, Vigor d6\nSkills: Fighting d6\n"
LABELS = r"(?m)(?:^|(?<=; )|(?<=• ))([^\W\d][\w +]*:)"
PASTED = {
    "a byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n\n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "tabs and indents": lambda text: textwrap.indent(text.replace(": ", ":\t"), "   "),
    "soft hyphens": lambda text: text.replace("ti", "t\u00adi").replace("ос", "о\u00adс"),
    "true minus signs": lambda text: text.replace("-1", " − 1"),
    "bold labels": lambda text: "## " + re.sub(LABELS, r"**\1**", text).replace("•", "-"),
    "bold before the colon": lambda text: re.sub(LABELS, lambda label: f"__{label[1][:-1]}__:", text),
    "colour codes": lambda text: re.sub(LABELS, "\x1b[1;32m\\1\x1b[0m", text),
    "a quotation": lambda text: textwrap.indent(text, "> "),
    "a code fence": lambda text: f"```\n{text}```",
    "no bullets": lambda text: text.replace("• ", ""),
    "a symbol font's bullets": lambda text: text.replace("•", "\uf0b7"),
    "к for dice": lambda text: re.sub(r"d(?=\d)", "к", text),
    "д for dice": lambda text: re.sub(r"d(?=\d)", "Д", text),
    "one line under the title": lambda text: re.sub(r"\n(?!\n|Attributes|Характеристики|She)", " ", text),
    "figures without colons": lambda text: re.sub(r"(Pace|Parry|Toughness|Шаг|Защита|Стойкость):", r"\1", text),
    "figures on their own lines": lambda text: text.replace("; ", "\n"),
}


def figures(sheet):
    parts = (derived.pace(sheet, House()), derived.parry(sheet), derived.toughness(sheet))
    return (*map(total_of, parts), derived.armour(sheet))


def sheet_with(lines):
    return read_stat_block(PLAIN + lines).sheet


def refusal(text):
    with pytest.raises(Refusal) as caught:
        read_stat_block(text)
    return caught.value.reason, caught.value.details


def wrapped(text, width):
    title, *lines = text.splitlines()
    return "\n".join(
        [title, *(textwrap.fill(line, width, break_long_words=False, break_on_hyphens=False) for line in lines)]
    )


@pytest.mark.parametrize("text", [CAPTAIN, CAPTAIN_IN_RUSSIAN], ids=["English", "Russian"])
def test_either_language_gives_the_built_in_names_and_the_printed_figures(text):
    block = read_stat_block(text)
    sheet = block.sheet
    assert (sheet.wild_card, sheet.size) == (True, 1)
    assert sheet.traits[:5] == (*map(Trait, ATTRIBUTES, (8, 6, 8, 10)), Trait("Vigor", 12, 1))
    assert [sheet.trait(name).sides for name in ("Fighting", "Notice", "Shooting")] == [10, 6, 8]
    assert {feature.name for feature in FEATURES if feature in sheet.features} == {
        "Bad Luck",
        "Block",
        "Brawny",
        "Level Headed",
    }
    assert [item.name for item in sheet.gear[:4]] == ["Crossbow", "Mail shirt", "Long sword", "Shield"]
    assert sheet.hands == ("Long sword", "Shield")
    assert [arm.weapon for arm in arms_of(sheet)[:2]] == [Weapon(dice=(4,), plus=-1), Weapon(dice=(8,), plus=1)]
    assert figures(sheet) == (6, 9, 12, 2)
    assert not sheet.has("From the stat block")


def test_what_has_no_effect_is_listed_and_kept_in_the_notes_under_the_description():
    block = read_stat_block(CAPTAIN)
    assert block.name == "Marsh captain"
    assert block.not_understood == (
        "Vow (Minor, keep the causeway)",
        "Wader: Pace 4 in deep water, and Toughness 3 against leeches",
    )
    assert block.sheet.notes.split("\n\n") == [
        CAPTAIN.splitlines()[2],
        "\n".join(block.not_understood),
        "Size +1: A head taller than her crew",
    ]
    assert named(block.sheet.features, "Vow (Minor, keep the causeway)").kind is FeatureKind.HINDRANCE
    assert block.sheet.trait("Knowledge (Tides, Eels)").sides == 4


@pytest.mark.parametrize("text", [CAPTAIN, CAPTAIN_IN_RUSSIAN], ids=["English", "Russian"])
class TestPasting:
    @pytest.mark.parametrize("way", PASTED)
    def test_changes_nothing(self, text, way):
        assert read_stat_block(PASTED[way](text)) == read_stat_block(text)

    def test_lines_wrap_anywhere(self, text):
        for width in range(8, 90):
            assert read_stat_block(wrapped(text, width)) == read_stat_block(text), width

    @pytest.mark.parametrize("case", [str.upper, str.lower])
    def test_letter_case_changes_only_letter_case(self, text, case):
        assert repr(read_stat_block(case(text))).lower() == repr(read_stat_block(text)).lower()

    @pytest.mark.parametrize("heading", ["Bestiary\n\n", "Exported on 3 May, by hand.\n\n", "# Foes\n\n## "])
    def test_a_line_above_the_name_goes_to_the_notes(self, text, heading):
        block, clean = read_stat_block(heading + text), read_stat_block(text)
        assert (block.name, replace(block.sheet, notes="")) == (clean.name, replace(clean.sheet, notes=""))
        assert heading.strip("#\n ") in block.sheet.notes


@pytest.mark.parametrize("gap", ["", "\n", "\n---\n"])
@pytest.mark.parametrize("way", ["CRLF", "no bullets", "bold labels", "blank lines"])
def test_several_blocks_are_each_read_as_if_alone(gap, way):
    texts = [PASTED[way](text) for text in (CAPTAIN, CAPTAIN_IN_RUSSIAN, f"Eel\n{PLAIN}Size -2\n", CAPTAIN)]
    assert read_stat_blocks(gap.join(texts)) == tuple(map(read_stat_block, texts))
    assert refusal(gap.join(texts)) == (BadStatBlock.SEVERAL_STAT_BLOCKS, {"count": 4})


def test_a_russian_block_without_colons_after_its_figures():
    block = read_stat_block(
        "Болотный волк\nПараметры: ловкость к8, смекалка к6 (ж), характер к6, сила к6, вынос-\nливость к8\n"
        "Навыки: драка к8, маскировка к6.\nШаг 8, Защита 6, Стойкость 6(1)\nЧерты: нет\nОсобенности\n"
        "Броня +1: шкура.\nБыстроногость: при беге бросает к8.\nРазмер −1\nВой: слышен за версту."
    )
    assert (block.name, figures(block.sheet), derived.running_die(block.sheet)) == ("Болотный волк", (8, 6, 6, 1), 8)
    assert [edge.name for edge in block.sheet.features] == ["Animal Smarts", "Armour", "Fleet-Footed", "Size", "Вой"]
    assert block.not_understood == ("Вой: слышен за версту",)


def test_lists_may_be_columns():
    columns = "Attributes\nAgility: d6\nSmarts: d6\nSpirit: d6\nStrength: d8\nVigor: d6\nSkills:\n- Fighting d6\n"
    assert read_stat_block(columns + "Edges\nQuick\nLevel Headed\nGear:\n- Club\n- Shield") == read_stat_block(
        PLAIN + "Edges: Quick, Level Headed\nGear: club, shield"
    )


def test_attributes_need_no_label_and_a_block_no_title():
    block = read_stat_block(PLAIN.removeprefix("Attributes: "))
    assert block == read_stat_block(PLAIN)
    assert (block.name, block.sheet.size, block.sheet.wild_card, block.not_understood) == ("", 0, False, ())


def test_symbols_stay_as_typed_and_a_ligature_hides_no_edge():
    block = read_stat_block(f"Drone № 7 👨\u200d💻\n{PLAIN}Edges: Combat Reﬂexes, Covers 9 m²")
    assert (block.name, block.not_understood) == ("Drone № 7 👨\u200d💻", ("Covers 9 m²",))
    assert block.sheet.has("Combat Reflexes")


def test_every_built_in_name_is_known_in_both_languages():
    known = {
        FIGURE_NAMES: list(FIGURES),
        names.TRAITS: [*ATTRIBUTES, *SKILLS],
        names.FEATURES: [feature.name for feature in FEATURES],
        names.GEAR: [item.name for item in ARMOURY],
    }
    for table, terms in known.items():
        assert [table.of(term) for term in terms] == terms
        assert [table.of(translate("ru", term)) for term in terms] == terms


def test_a_difference_from_the_printed_figures_is_a_labelled_bonus():
    sheet = sheet_with("Pace: 5; Parry: 7; Toughness: 9 (3)")
    assert figures(sheet) == (5, 7, 9, 3)
    assert Modifier("From the stat block", 2) in derived.parry(sheet)
    assert sheet.features[0].bonuses == (Bonus("Parry", 2), Bonus("Armour", 3), Bonus("Toughness", 1))


@given(
    st.tuples(st.integers(0, 20), st.integers(0, 20), st.integers(0, 30), st.integers(1, 9)),
    st.lists(st.sampled_from([feature.name for feature in FEATURES])),
    st.lists(st.sampled_from([item.name for item in ARMOURY])),
    st.integers(-2, 12),
)
@example((0, 2, 5, 1), ["Lame"], [], 0)
def test_the_figures_are_the_printed_ones_whatever_the_edges_gear_and_size(printed, edges, gear, size):
    lines = "Pace: {}; Parry: {}; Toughness: {} ({})\n".format(*printed)
    assert figures(sheet_with(f"{lines}Edges: {', '.join(edges)}\nGear: {', '.join(gear)}\nSize: {size}")) == printed


@pytest.mark.parametrize(("gear", "parry"), [("Gear: spear (Str+d6, Parry +1, Reach 1)", 6), ("Edges: —", 5)])
def test_of_two_parries_the_one_that_fits_the_gear_is_used(gear, parry):
    block = read_stat_block(f"{PLAIN}Parry: 5 or 6 (spear)\n{gear}")
    assert (figures(block.sheet)[1], block.sheet.features, block.not_understood) == (parry, (), ())


def test_an_edges_bonus_printed_beside_the_skill_counts_once():
    sheet = read_stat_block(PLAIN.replace("Fighting d6", "Notice d6+2") + "Edges: Alertness").sheet
    assert derived.attempt(sheet, "Notice", House()).modifiers == (Modifier("Alertness", 2),)


def fired(**details):
    return Weapon(skill="Shooting", with_strength=False, **details)


@pytest.mark.parametrize(
    ("printed", "item"),
    [
        ("a mattock (Str+d8, AP 2, 2 hands)", Item("Mattock", hands=2, weapons=(Weapon(dice=(8,), piercing=2),))),
        ("flail Str + d6", Item("Flail", weapons=(Weapon(dice=(6,)),))),
        (
            "3 hatchets (Str+d6, 3/6/12)",
            Item("Hatchets", count=3, weapons=(Weapon(dice=(6,)), Weapon(skill="Throwing", dice=(6,), reach=3))),
        ),
        (
            ".38 revolver (12/24/48; 2d6+1; RoF 1; Shots 6)",
            Item(".38 revolver", weapons=(fired(dice=(6, 6), plus=1, reach=12, magazine=6, is_pistol=True),), loaded=6),
        ),
        ("пищаль (10/20/40, 2к8)", Item("Пищаль", hands=2, weapons=(fired(dice=(8, 8), reach=10),))),
        (
            "gas grenade x2 (5/10/20, 3d6, MBT)",
            Item(
                "Gas grenade",
                count=2,
                weapons=(replace(fired(dice=(6, 6, 6), reach=5, area=Shape.MEDIUM), skill="Throwing"),),
            ),
        ),
        ("bone corselet +3", Item("Bone corselet", hands=0, bonuses=(Bonus("Armour", 3),))),
        ("ржавые латы (3)", Item("Ржавые латы", hands=0, bonuses=(Bonus("Armour", 3),))),
        ("buckler (+1)", Item("Buckler", bonuses=(Bonus("Parry", 1),))),
    ],
)
def test_gear_that_is_not_built_in_is_made_from_its_details(printed, item):
    block = read_stat_block(f"{PLAIN}Gear: {printed}.")
    assert (block.sheet.gear, block.not_understood) == ((item,), ())


@pytest.mark.parametrize(("gear", "left"), [("bow", 19), ("лук и 12 стрел", 11), ("bow, arrows (5)", 4)])
def test_an_archer_can_shoot(gear, left):
    sheet = sheet_with(f"Gear: {gear}")
    assert after_using(sheet, arms_of(sheet)[0]).item("Arrow").count == left


def test_only_armour_that_always_covers_the_body_counts():
    block = read_stat_block(
        f"{PLAIN}Gear: helm (+3), ring (+1), chain mail (+2), leather (+1), shield (+1 Parry, +2 Armor vs. arrows)"
    )
    assert derived.armour(block.sheet) == 2
    assert block.sheet.gear[0].bonuses == (Bonus("Armour", 3, (AT_THE_HEAD,)),)
    assert block.not_understood == ("ring (+1)", "leather (+1)", "Shield: +2 Armor vs. arrows")


def test_abilities_give_weapons_and_standing_bonuses_but_not_every_die_is_a_weapon():
    block = read_stat_block(
        f"{PLAIN}Special Abilities\n- Hooves: Str.\n- Venom: 2d6 damage each round.\n- Wither: Strength roll or fall.\n"
        "- Dead already: +2 Toughness; +2 to recover from being Shaken; never sleeps.\n- Size: 25 feet of coils."
    )
    assert block.sheet.gear == (Item("Hooves", hands=0, weapons=(Weapon(),)),)
    assert named(block.sheet.features, "Dead already").bonuses == (
        Bonus("Toughness", 2),
        Bonus("Recovering from Shaken", 2),
    )
    assert block.not_understood == (
        "Venom: 2d6 damage each round",
        "Wither: Strength roll or fall",
        "Dead already: never sleeps",
    )
    assert (block.sheet.size, named(block.sheet.features, "Size").is_played) == (0, False)


@pytest.mark.parametrize(
    ("line", "cells"),
    [("Size -2", 1), ("Size +3", 1), ("Size +4", 2), ("Размер: 8", 3), ("Size +11", 4), ("• Huge: easy to hit.", 3)],
)
def test_size_gives_the_tokens_side(line, cells):
    assert derived.token_size(read_stat_block(PLAIN + line).sheet) == cells


def test_odd_dice_and_figures_are_listed_rather_than_guessed():
    block = read_stat_block(
        PLAIN.strip() + ", Notice d7, Stealth d8 (d12 in reeds), Fighting d8, Cooking\nPace: fast; Parry: 500\n"
        "Languages: Eel\n\nNobody has seen one twice."
    )
    assert block.sheet.traits[5:] == (Trait("Fighting", 6), Trait("Stealth", 8))
    assert block.not_understood == (
        "Notice d7",
        "Stealth d8 (d12 in reeds)",
        "Fighting d8",
        "Cooking",
        "Pace: fast",
        "Parry: 500",
        "Languages: Eel",
        "Nobody has seen one twice",
    )


@pytest.mark.parametrize("text", ["", " \n", "Dear GM, I am late.", "Attributes: none", "STR 18 DEX 12 Hit Points 4d8"])
def test_other_text_is_refused(text):
    assert refusal(text) == (BadStatBlock.NO_STAT_BLOCK, {})


@pytest.mark.parametrize("spirit", ["", "Spirit —,", "Spirit d7,", "Spirit d0,", "Spirt d6,"])
def test_a_missing_attribute_is_named(spirit):
    assert refusal(PLAIN.replace("Spirit d6,", spirit)) == (BadStatBlock.NO_ATTRIBUTE, {"term": "Spirit"})


def test_text_past_the_limit_is_refused():
    assert read_stat_block(PLAIN.ljust(PASTED_LENGTH)) == read_stat_block(PLAIN)
    assert refusal(PLAIN.ljust(PASTED_LENGTH + 1)) == (BadStatBlock.STAT_BLOCK_TOO_LONG, {"limit": PASTED_LENGTH})


SCRAPS = [*re.findall(r"\w+|\W", CAPTAIN + CAPTAIN_IN_RUSSIAN), "Gear:", "\nSize ", "\n• ", "9" * 30, "x" * 70, "\0"]


@given(st.lists(st.sampled_from(SCRAPS) | st.text(max_size=3), max_size=60).map("".join))
def test_whatever_follows_the_attributes_the_sheet_can_be_stored_and_played(scraps):
    sheet = read_stat_blocks(f"{PLAIN}Gear: {scraps}\nSpecial Abilities\n{scraps}")[0].sheet
    stored = TypeAdapter(Sheet)
    assert stored.validate_json(stored.dump_json(sheet)) == sheet
    assert all(0 < len(thing.name) <= NAME_LENGTH for thing in (*sheet.traits, *sheet.features, *sheet.gear))
    assert arms_of(sheet)


SAMPLES = {
    "aboleth.md": [("Aboleth", (4, 6, 17, 3), 2, Weapon(dice=(8,), reach=1))],
    "abyssal-wolf.md": [("Abyssal wolf", (8, 7, 13, 2), 1, Weapon(dice=(6,)))],
    "acid-quasi-elemental.md": [
        ("Acid quasi-elemental", (5, 4, 6, 2), 1, Weapon(dice=(4,))),
        ("Medium acid quasi-elemental", (5, 6, 9, 2), 1, Weapon(dice=(4,))),
        ("Large acid quasi-elemental", (5, 6, 12, 2), 1, Weapon(dice=(6,))),
        ("Huge acid quasi-elemental", (5, 7, 16, 2), 2, Weapon(dice=(8,))),
        ("Greater acid quasi-elemental", (5, 8, 16, 2), 2, Weapon(dice=(8,))),
        ("Elder acid quasi-elemental", (5, 8, 17, 2), 2, Weapon(dice=(8,))),
    ],
}


@pytest.mark.parametrize("name", SAMPLES)
def test_other_peoples_blocks_add_up_to_their_printed_figures_unaided(shared, name):
    text = (shared / "samples/statblocks" / name).read_text(encoding="utf-8")
    blocks = read_stat_blocks(text)
    found = [
        (block.name, figures(block.sheet), derived.token_size(block.sheet), replace(weapon, trappings=()))
        for block in blocks
        for weapon in block.sheet.gear[0].weapons
    ]
    assert found == SAMPLES[name]
    assert all(block.sheet.has("Level Headed") for block in blocks)
    assert Adjusted.FIGURE not in {one.wording for block in blocks for one in block.adjustments}
    listed = " ".join(re.findall(r"(?s)\*\*Attributes.*?\*\*Charisma", text))
    printed = [(int(sides), int(plus or 0)) for sides, plus in re.findall(r"d(\d+)(\+\d)?", listed)]
    assert [(trait.sides, trait.plus) for block in blocks for trait in block.sheet.traits] == printed
    assert read_stat_blocks(re.sub(r"[*#]", "", text)) == blocks


@pytest.mark.parametrize(
    ("gear", "expected"),
    [
        ("Knife (Str+d4), $120", {"$": 12_000}),
        ("$1,200.50, rope, 35 gp and 4 sp.", {"$": 120_050, "gp": 3500, "sp": 400}),
        ("дубинка, 12,50 руб., 35 золотых монет", {"₽": 1250, "gp": 3500}),
        ("2 silver daggers (Str+d4), gold ring", {}),
    ],
)
def test_sums_among_the_gear_are_money(gear, expected):
    block = read_stat_block(f"Thug\nAttributes: Agility d6, Smarts d6, Spirit d6, Strength d6, Vigor d6\nGear: {gear}")
    assert {item.name: item.count for item in block.sheet.gear if item.is_money} == expected
