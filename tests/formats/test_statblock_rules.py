"""What a block lists is matched to the table's edition and its catalogue."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.formats.statblock import read_stat_block, read_stat_blocks
from app.formats.statblock.summary import Adjusted, Adjustment
from app.rules import derived
from app.rules.catalogue import CATALOGUE
from app.rules.catalogue.gear import GEAR
from app.rules.dice import total_of
from app.rules.figures import monsters
from app.rules.figures.attacks import AT_THE_HEAD, HEAVY_WEAPON
from app.rules.figures.edges import CHARISMA
from app.rules.house import House
from app.rules.powers.points import arcane_skill, most_points
from app.rules.rulesets import ADVENTURE, DELUXE
from app.rules.sheet import Bonus, Feature, FeatureKind, Item
from tests.formats.test_statblock import PLAIN

HOUSES = {"arena": House(), "deluxe": DELUXE, "adventure": ADVENTURE}
every_house = pytest.mark.parametrize("house", HOUSES.values(), ids=HOUSES)


def read(lines, house=DELUXE, skills=""):
    return read_stat_block(f"{PLAIN.strip()}, {skills}\n{lines}", house)


def entries(block):
    return [(one.id, one.level, one.detail) for one in block.sheet.features if one.id]


def ways(item):
    return [(way.skill, way.with_strength, way.dice, way.reach) for way in item.weapons]


@every_house
@pytest.mark.parametrize(
    "printed",
    [
        *("Improved Dodge", "Dodge (Imp)", "Dodge (Improved)", "Imp. Dodge", "Dodge, Improved", "Dodge (Imp.)"),
        *("Dodge, Improved Dodge", "Improved Dodge and Dodge", "Dodge/Improved Dodge", "Увёртливость+"),
    ],
)
def test_an_improved_edge_brings_the_plain_one_once(printed, house):
    block = read(f"Edges: {printed}, Quick", house)
    assert [one[0] for one in entries(block)] == ["dodge", "improved_dodge", "quick"]
    assert block.sheet.features[1] == CATALOGUE["improved_dodge"].feature(house.edition)
    assert block.not_understood == ()


@pytest.mark.parametrize("printed", ["Phobia (Major, spiders)", "Phobia (Major—spiders)", "Phobia (M; spiders)"])
def test_a_hindrance_has_its_level_and_detail(printed):
    assert entries(read(f"Hindrances: {printed}")) == [("phobia", 2, "spiders")]


@pytest.mark.parametrize("printed", ["Major Phobia", "Phobia - Major", "Phobia, major"])
def test_its_level_needs_no_brackets(printed):
    assert entries(read(f"Hindrances: {printed}")) == [("phobia", 2, "")]


@every_house
@pytest.mark.parametrize("javelin", ["javelin", "3 javelins (Range 3/6/12, Damage Str+d6)"])
@pytest.mark.parametrize("skill", ["Athletics", "Throwing"])
def test_a_javelin_is_thrown_with_either_editions_skill(skill, javelin, house):
    block = read(f"Gear: {javelin}", house, f"{skill} d8")
    thrown = derived.attempt(block.sheet, block.sheet.gear[0].weapons[-1].skill, house)
    assert (thrown.sides, thrown.modifiers) == (8, ())
    names = ("Athletics",) if house.is_adventure else ("Throwing", "Climbing", "Swimming")
    assert block.adjustments == (() if skill in names else (Adjustment(Adjusted.SKILL, skill, names),))


def test_of_skills_that_merge_the_best_stays():
    block = read("", ADVENTURE, "Climbing d6, Swimming d10")
    assert [(one.name, one.sides) for one in block.sheet.traits[5:]] == [("Fighting", 6), ("Athletics", 10)]
    assert [one.was for one in block.adjustments] == ["Climbing", "Swimming"]


STAB, THROW = ("Fighting", True, (6,), 0), ("Throwing", True, (6,), 3)
KNIFE, SHOT = ("Fighting", True, (4,), 0), ("Shooting", False, (6, 6), 10)
WEAPONS = {
    "Gear: composite bow (Range 12/24/48, Damage Str+d6)": [[("Shooting", True, (6,), 12)]],
    "Снаряжение: составной лук (12/24/48, Сила+d6)": [[("Shooting", True, (6,), 12)]],
    "Gear: atlatl (Shooting; 6/12/24; Str+d6)": [[("Shooting", True, (6,), 6)]],
    "Gear: trident (Str+d6), trident (Throwing; range 3/6/12; Str+d6)": [[STAB, THROW]],
    "Gear: trident (Throwing; range 3/6/12; Str+d6), trident (Str+d6)": [[STAB, THROW]],
    "Gear: trident (Str+d4), trident (3/6/12, Str+d6)": [[KNIFE, THROW]],
    "Gear: javelin (3/6/12, Str+d6), javelin (Str+d4)": [[KNIFE, THROW]],
    "Gear: hook (Str+d4), hook (Str+d6)": [[KNIFE], [STAB]],
    "Gear: Revolver — 10/20/40, 2d6": [[SHOT]],
    "Gear: Revolver - Range 10/20/40, Damage 2d6, RoF 1, hook: Str+d4": [[SHOT], [KNIFE]],
    "Weapons:\n- Revolver 10/20/40 2d6\n- Hook Str+d4": [[SHOT], [KNIFE]],
    "Revolver — 10/20/40, 2d6": [[SHOT]],
    "Pace: 6\nRevolver — 10/20/40, 2d6\nHook — Str+d4": [[SHOT], [KNIFE]],
    "Pace 6, Parry 5, Toughness 6(1); hook (Str+d4), leather (+1)": [[KNIFE]],
    "Attacks: Bite: Str+d4": [[KNIFE]],
    "Attacks: Bite: Str+d4. Claws: Str+d6; revolver (10/20/40, 2d6)": [[KNIFE], [STAB], [SHOT]],
    "Special Abilities\n• Natural Weapons: bite (Str+d4), claws (Str+d6)": [[KNIFE], [STAB]],
    "Атаки: укус: Сила+к4": [[KNIFE]],
    "Gear: knife (St r +d6)": [[STAB]],
    "Gear: hook (S tr + d 6)": [[STAB]],
}


@every_house
@pytest.mark.parametrize("printed", WEAPONS)
def test_weapons_as_people_print_them(printed, house):
    block = read(printed, house)
    weapons = [item for item in block.sheet.gear if item.weapons]
    assert ([*map(ways, weapons)], block.not_understood) == (WEAPONS[printed], ())
    assert {item.count for item in weapons} == {1}


def test_a_bite_is_part_of_the_body_wherever_it_is_listed_and_a_claw_hammer_is_not():
    sheet = read("Gear: bite melee (Str+d6), claw hammer (Str+d4)\nAttacks: Claws: Str+d4").sheet
    assert [item.hands for item in sheet.gear] == [0, 1, 0]


def test_a_guns_details():
    block = read("Gear: railgun (24/48/96, 2d10, RoF 3, AP 4, Shots 12, Min Str d8, Semi-Auto, 3RB, HW, humming)")
    (gun,) = block.sheet.gear
    (way,) = gun.weapons
    assert (way.rate_of_fire, way.piercing, way.magazine, gun.least_strength) == (3, 4, 12, 8)
    assert (way.is_semi_automatic, way.has_burst, way.trappings) == (True, True, (HEAVY_WEAPON,))
    assert block.not_understood == ("Railgun: humming",)


def test_printed_armour_replaces_the_editions_and_covers_the_same_parts():
    assert derived.armour(read("Gear: leather armor", ADVENTURE).sheet) == 2
    sheet = read("Gear: leather armor (+1)", ADVENTURE).sheet
    assert (derived.armour(sheet), derived.armour(sheet, AT_THE_HEAD)) == (1, 0)


def test_what_follows_a_weapons_damage_comes_with_its_hit():
    block = read("Special Abilities: Bite: Str+d6; Cold; Poison; Grab. Poison (-2): Lethal. Claws: Str+d4")
    assert [item.weapons[0].trappings for item in block.sheet.gear] == [("cold", "poison", "grab"), ()]
    assert (entries(block), block.not_understood) == ([("poison", -2, "Lethal"), ("grab", None, "")], ())


@pytest.mark.parametrize(
    ("printed", "entry"),
    [
        ("Fear -2: Nobody likes it.", ("fear", -2, "")),
        ("Fear (−2)", ("fear", -2, "")),
        ("Fear: The first sight of it, on the path or anywhere else, calls for a check at -1.", ("fear", None, "-1")),
        ("+2 Armor: Scales.", ("armor", 2, "")),
        ("Броня +2: чешуя", ("armor", 2, "")),
        ('Flight: Pace 12", Climb 1.', ("flight", None, '12"')),
        ("Immune to fire", ("immunity", None, "fire")),
        ("Cold Resistance", ("resistance", None, "Cold")),
        ("Weakness (Silver): It burns.", ("weakness", None, "Silver")),
        ("Immunities: Cold, Poison; Paralysis", ("immunity", None, "Cold, Poison; Paralysis")),
        ("Regeneration (Slow)", ("regeneration", None, "Slow")),
        ("Acid Breath: 3d8", ("breath_weapon", None, "Acid, 3d8")),
        ("Arcane Resistance: +5 against spells.", ("arcane_resistance", None, "+5")),
    ],
)
def test_an_ability_has_its_level_and_detail(printed, entry):
    block = read(f"Special Abilities\n• {printed}")
    assert (entries(block), block.not_understood) == ([entry], ())
    assert block.sheet.features[0].bonuses == CATALOGUE[entry[0]].feature(DELUXE.edition, *entry[1:]).bonuses != ()


def test_a_russian_line_of_abilities():
    block = read("Особенности: Нежить: +2 к стойкости. Иммунитет к холоду. Огненное дыхание: конус, 3к8.")
    assert entries(block) == [("undead", None, ""), ("immunity", None, "холоду"), ("fiery_breath", None, "3к8")]


@every_house
def test_large_and_a_breath_weapon_are_played(house):
    block = read("Toughness: 9\n• Large: −2 to attack\n• Breath Weapon: Cone Template, 2d12 damage", house)
    sheet = block.sheet
    assert (sheet.size, total_of(derived.toughness(sheet)), block.not_understood) == (4, 9, ())
    assert (sheet.figure(monsters.BREATH_DICE), sheet.figure(monsters.BREATH_SIDES)) == (2, 12)
    assert block.adjustments[0] == Adjustment(Adjusted.SIZE, "Large", ("+4",))


def test_the_blocks_own_words_are_kept_and_damage_that_is_not_played_is_listed():
    block = read("• Undead: It also hums.\n• Poison: 2d6 damage each round.\n• Weakness: Afraid of the open sky.")
    assert "Undead: It also hums" in block.sheet.notes
    assert block.not_understood == ("Poison: 2d6 damage each round",)
    assert [one.is_played for one in block.listed] == [True, True, False]


@every_house
@pytest.mark.parametrize(
    "printed",
    [
        "Powers: bolt (fire), armor, and mend socks. Power Points: 25",
        "Power Points: 25\nPowers:\n- Bolt (fire)\n- Armor\n- Mend socks",
        "Powers (25 PP): bolt (fire), armor, mend socks",
        "Spells: bolt (fire); protection; mend socks (PP 25)",
        "Special Abilities\n• Powers: bolt (fire), armor, mend socks\n• Power Points: 25",
        "Силы: стрела (fire), доспех, mend socks; Пункты силы: 25",
    ],
)
def test_powers_and_their_points(printed, house):
    block = read(f"Edges: Arcane Background (Miracles), Power Points\n{printed}", house, "Faith d8")
    found = [(one.name, one.trapping, one.is_played) for one in block.sheet.powers]
    armour = "Protection" if house.is_adventure else "Armor"
    assert found == [("Bolt", "fire", True), (armour, "", True), ("Mend socks", "", False)]
    assert (most_points(block.sheet), arcane_skill(block.sheet), block.adjustments) == (25, "Faith", ())
    assert [part.lower() for part in block.not_understood] == ["mend socks"]


@pytest.mark.parametrize("printed", ["стрела, исцеление", "стрела, и исцеление", "стрела и исцеление"])
def test_a_power_that_starts_like_the_word_and_keeps_its_first_letter(printed):
    assert [one.name for one in read(f"Силы: {printed}").sheet.powers] == ["Bolt", "Healing"]


def test_a_caster_with_no_points_and_a_skill_of_its_own_can_cast():
    block = read("Powers: bolt", skills="Sorcery d10")
    assert (most_points(block.sheet), block.sheet.trait(arcane_skill(block.sheet)).sides) == (10, 10)
    assert [one.wording for one in block.adjustments] == [Adjusted.POWER_POINTS, Adjusted.SKILL]


@every_house
def test_bonuses_that_the_figures_include_need_no_correction(house):
    block = read(
        "Pace: 8; Parry: 7; Toughness: 12 (2)\nEdges: Block, Improved Block, Fleet-Footed\nSpecial Abilities\n"
        "• Armor +2\n• Undead: +2 Toughness.\n• Size +2: Toughness +2.\n• Very Tough: +1 Toughness.\n• Fleet-Footed",
        house,
    )
    assert (block.sheet.has("From the stat block"), block.sheet.pace) == (False, 6)


@given(
    st.sampled_from([*HOUSES.values()]),
    st.tuples(st.integers(1, 20), st.integers(0, 20), st.integers(0, 30), st.integers(1, 9)),
    st.lists(st.sampled_from([entry.name for entry in CATALOGUE.values()]), max_size=12),
    st.lists(st.sampled_from([entry.deluxe.name for entry in GEAR.values()]), max_size=5),
)
def test_the_printed_figures_and_dice_hold_whatever_the_catalogue_adds(house, printed, features, gear):
    lines = "Pace: {}; Parry: {}; Toughness: {} ({})\n".format(*printed)
    sheet = read(f"{lines}Edges: {', '.join(features)}\nGear: {', '.join(gear)}", house).sheet
    parts = (derived.pace(sheet, house), derived.parry(sheet, house=house), derived.toughness(sheet))
    assert (*map(total_of, parts), derived.armour(sheet)) == printed
    assert (sheet.die("Strength").sides, sheet.die("Vigor").sides) == (8, 6)


def test_charisma_and_the_running_die():
    lines = "Charisma: +4; Pace: 8 (d10); Parry: 5\nEdges: Attractive"
    sheet = read(lines).sheet
    assert (sheet.figure(CHARISMA), derived.running_die(sheet)) == (4, 10)
    assert sheet.features[-1].bonuses == (Bonus(CHARISMA, 2), Bonus("Running die", 4))
    assert read(lines, ADVENTURE).not_understood == ("Charisma: +4",)


def listed_in_markdown(text):
    """Counted without the reader: a bullet is an ability, and the lists are split at their commas."""
    lists = re.findall(r"(?s)\*\*(?:Edges|Hindrances):\*\*(.*?)(?=\*\*)", text)
    return len(re.findall(r"(?m)^(?:- \*\*|\*\*Tactics:)", text)) + sum(len(one.split(",")) for one in lists)


def is_played_whole(thing):
    return isinstance(thing, Item) or (thing.is_played and "GM" not in thing.note)


@pytest.mark.parametrize("edition", ["deluxe", "adventure"])
def test_most_of_a_real_bestiary_is_played(shared, edition):
    texts = [path.read_text(encoding="utf-8") for path in (shared / "samples/bestiary").iterdir()]
    blocks = [block for text in texts for block in read_stat_blocks(text, HOUSES[edition])]
    things = [one.thing for block in blocks for one in block.listed if not one.is_gear_or_power]
    features = [thing for thing in things if isinstance(thing, Feature)]
    played = sum(feature.is_played for feature in features)
    weapons, whole = len(things) - len(features), sum(map(is_played_whole, things))
    print(f"{edition}: {len(blocks)} blocks list {len(things)}; played {played + weapons}, of which {weapons} weapons,")
    print(f"and {whole} with no part left to the GM")
    assert len(things) == sum(map(listed_in_markdown, texts))
    assert {feature.kind for feature in features} == set(FeatureKind)
    assert played / len(features) >= 0.7
    assert whole / len(things) >= 0.7
