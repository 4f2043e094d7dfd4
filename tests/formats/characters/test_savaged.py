from app.formats.characters import read_character_file
from app.formats.characters.notices import FileNotice
from app.rules import derived
from app.rules.catalogue.money import money_of
from app.rules.dice import total_of
from app.rules.figures.attacks import AT_THE_HEAD
from app.rules.house import House
from app.rules.powers.points import arcane_skill, most_points
from app.rules.sheet import Trait
from app.rules.traits import ATTRIBUTES
from tests.formats.characters.files import ADVENTURE, die, encoded, figures, read, savaged


def test_a_plain_export_is_understood_and_its_prose_left_behind():
    mara = read(savaged(wealth=12.5, advancesCount=5))
    assert (mara.name, mara.not_understood, mara.adjustments) == ("Mara Quill", (), ())
    assert [trait.name for trait in mara.sheet.traits] == [*ATTRIBUTES, "Fighting", "Notice"]
    assert (mara.sheet.hands[0], money_of(mara.sheet), mara.sheet.ledger.rank.term) == ("Short sword", 12.5, "Seasoned")
    assert "book" not in repr(mara)
    assert "example" not in repr(mara)


def test_no_bonus_counts_twice():
    edges = [{"name": name} for name in ("Alertness", "Block", "Fleet-Footed")]
    skills = [die("Fighting", 12, 1, "d12+1"), die("Notice", 12, 2, "d12+2")]
    sheet = read(savaged(edges=edges, skills=skills, paceTotal=8, parryTotal=9, runningDie="d8")).sheet
    assert figures(sheet) == (8, 9, 5, 0)
    assert [one.name for one in sheet.features] == ["Alertness", "Block", "Fleet-Footed"]
    assert (sheet.trait("Fighting"), sheet.trait("Notice")) == (Trait("Fighting", 12, 1), Trait("Notice", 12))
    assert total_of(derived.attempt(sheet, "Notice", ADVENTURE).modifiers) == 2


def test_modifiers_that_the_referee_does_not_add_are_reported():
    mara = read(savaged(skills=[die("Fighting", 8, 0, "d8-1"), die("Riding", 6, -2)]))
    assert mara.sheet.traits[5:] == (Trait("Fighting", 8), Trait("Riding", 6))
    assert mara.not_understood == ("Fighting d8-1, Riding d6-2",)
    assert [one.wording for one in mara.adjustments] == [FileNotice.OTHER_MODIFIERS]


def test_hindrances_keep_their_grade_and_unknown_entries_their_name():
    hindrances = [{"name": "Phobia (major, spiders"}, {"name": "Habit", "major": True}, {"name": "Moon Debt"}]
    mara = read(savaged(hindrances=hindrances))
    assert [(one.id, one.level) for one in mara.sheet.features[1:]] == [("phobia", 2), ("habit", 2), ("", None)]
    assert mara.not_understood == ("Moon Debt",)


def test_powers_are_matched_and_not_listed_again_as_weapons():
    powers = [{"name": "Star Dart", "originalName": "Bolt"}, {"name": "Healing"}]
    sheet = read(
        savaged(
            skills=[die("Faith", 8)],
            edges=[{"name": "Arcane Background (Star Priest)"}],
            abs=[{"name": "Star Priest", "arcaneSkill": "Faith", "powerPointsMax": 25, "powers": powers}],
            weapons=[{"name": "Star Dart", "damage": "2d6", "range": "Smarts x2"}],
        )
    ).sheet
    assert [(one.name, one.trapping) for one in sheet.powers] == [("Bolt", "Star Dart"), ("Healing", "")]
    assert (most_points(sheet), arcane_skill(sheet), sheet.gear) == (25, "Faith", ())


def test_gear_is_unpacked_weighed_once_and_worn_where_it_covers():
    candles = {"name": "Candle", "quantity": 4, "weight": 2}
    armour = [
        {"name": "(Unarmored)", "coversTorso": True},
        {"name": "Quilted coat", "armor": 2, "coversTorso": True, "equipped": True},
        {"name": "Iron cap", "armor": 3, "coversHead": True, "equipped": True},
        {"name": "Spare coat", "armor": 4, "coversTorso": True},
    ]
    shields = [{"name": "Pot lid", "parry": 1}]
    for contents in ({"gear": [candles]}, [candles]):
        sack = {"name": "Sack", "weight": 3, "contains": contents}
        sheet = read(savaged(gear=[sack], armor=armour, shields=shields, armorValue=2, toughnessTotal=7)).sheet
        assert (sheet.item("Sack").kilograms, sheet.item("Candle").kilograms) == (0.454, 0.227)
        assert (figures(sheet), derived.armour(sheet, AT_THE_HEAD)) == ((6, 6, 7, 2), 3)
        assert (len(sheet.features), sheet.hands) == (1, ("Short sword", None))


def test_a_weapon_has_a_way_to_attack_for_each_profile():
    profiles = [{"damage": "Str+d4", "range": "Melee"}, {"damage": "Str+d4", "range": "3/6/12", "thrown_weapon": True}]
    gun = {"name": "Marsh gun", "damage": "1-3d6", "range": "12/24/48", "ap": 1, "shots": 2, "rof": 1}
    sheet = read(savaged(weapons=[{"name": "Fang", "profiles": profiles}, gun])).sheet
    ways = [(way.skill, way.dice, way.reach, way.magazine) for one in sheet.gear for way in one.weapons]
    assert ways == [("Fighting", (4,), 0, 0), ("Throwing", (4,), 3, 0), ("Shooting", (6, 6, 6), 12, 2)]


def test_a_deluxe_export_brings_its_charisma_and_its_allies():
    hound = savaged(name="Hound", wildcard=False)
    mara, hound = read_character_file(encoded(savaged(swade=False, charisma=2, alliedExtras=[hound])), House())
    assert (mara.sheet.figure("Charisma"), hound.name, hound.sheet.wild_card) == (2, "Hound", False)
