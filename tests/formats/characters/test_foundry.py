import pytest

from app.formats.characters import read_character_file
from app.formats.characters.notices import FileNotice
from app.rules.powers.points import most_points
from app.rules.sheet import Trait
from tests.formats.characters.files import ADVENTURE, actor, effect, encoded, figures, item, read, skill


def armour(name, value, status=3, **more):
    return item("armor", name, armor=value, equipStatus=status, locations={"torso": True}, **more)


def test_stale_figures_are_worked_out_from_what_is_in_use():
    knight = read(
        actor(
            skill("Fighting", 8),
            skill("Unskilled Attempt", 4, -2),
            item("weapon", "Rapier", damage="@str+d4", parry="1", equipStatus=4, weight=2),
            item("weapon", "Staff", damage="@str+d4", parry=1, equipStatus=1, weight=4),
            item("shield", "Lid", parry=2, equipStatus=2),
            *(armour("Coat", 3), armour("Shell", 4), armour("Spare", 6, 1), armour("Hide", 1, isNaturalArmor=True)),
        )
    )
    assert figures(knight.sheet) == (6, 9, 11, 6)
    assert (knight.sheet.hands, knight.sheet.features, knight.sheet.wild_card) == (("Rapier", "Lid"), (), False)
    assert len(knight.sheet.traits) == 6
    assert "book" not in repr(knight)


def test_the_older_shape_reads_the_same():
    newer = actor(
        skill("Fighting", 8),
        item("shield", "Lid", parry=2, equipStatus=2),
        item("weapon", "Sling", damage="@str+d4", range="4/8/16", actions={"trait": "Shooting"}),
        effects=[effect("Big", "stats.size", 1)],
        powerPoints={"general": {"max": 15}},
        pace={"base": "fly", "fly": 9, "ground": 2},
    )
    older = encoded(newer)
    for new, old in [
        ('"system":', '"data":'),
        ("system.", "data."),
        ('"equipStatus": 2', '"equipped": true'),
        ('"trait"', '"skill"'),
        ('{"general": {"max": 15}}', '{"max": "15"}'),
        ('"pace"', '"unused"'),
        ('"speed": {"value": 6}', '"speed": {"value": 9}'),
    ]:
        older = older.replace(new.encode(), old.encode())
    assert read(older) == read(newer)
    assert (figures(read(older).sheet), most_points(read(older).sheet)) == ((9, 8, 6, 0), 15)


@pytest.mark.parametrize("copies", [[], [{"origin": "Actor.a.Item.Block"}], [{"origin": "Item.stale"}]])
def test_an_edges_effect_counts_once(copies):
    block = effect("Block", "stats.parry.modifier", 1, transfer=True)
    sheet = read(actor(item("edge", "Block", [block]), effects=[block | copy for copy in copies])).sheet
    assert (figures(sheet)[1], [one.name for one in sheet.features]) == (3, ["Block"])


def test_effects_add_and_override_unless_disabled():
    newest = {"name": "Swift", "system": {"changes": [{"key": "system.pace", "value": 2, "type": "add"}]}}
    effects = [
        effect("Might", "attributes.strength.die.sides", 14, mode=5),
        effect("Hale", "attributes.vigor.die.sides", 2.0, mode=2.0),
        effect("Off", "stats.toughness.value", 5, disabled=True),
        effect("Odd", "flags.glows", 1),
        newest,
    ]
    knight = read(actor(effects=effects))
    assert (knight.sheet.trait("Strength"), figures(knight.sheet)) == (Trait("Strength", 12, 1), (8, 2, 6, 0))
    assert knight.not_understood == ("Odd",)


def test_figures_set_by_hand_are_kept_and_a_zero_is_pointed_out():
    stats = {"parry": {"value": None}, "toughness": {"value": "14(4)"}}
    knight = read(actor(stats=stats, details={"autoCalcParry": False, "autoCalcToughness": False}))
    assert figures(knight.sheet) == (6, 0, 14, 4)
    assert [one.was for one in knight.adjustments if one.wording is FileNotice.ZERO] == ["Parry"]


def test_a_slug_finds_what_a_translated_name_does_not():
    knight = read(
        actor(
            skill("Kämpfen", 10, swid="fighting"),
            item("edge", "Kühler Kopf", swid="level-headed"),
            item("hindrance", "Angewohnheit", swid="habit", severity="major"),
            item("ability", "Furcht (-2)", swid="fear"),
            item("power", "Geschoss", swid="bolt"),
        )
    )
    features = [(one.id, one.level) for one in knight.sheet.features]
    assert features == [("level_headed", None), ("habit", 2), ("fear", -2)]
    assert (figures(knight.sheet)[1], knight.sheet.powers[0].name, knight.not_understood) == (7, "Bolt", ())


def test_size_and_armour_take_their_numbers_from_effects():
    effects = [effect("Size", "stats.size", 2), effect("Armor", "stats.toughness.armor", 4)]
    knight = read(actor(item("ability", "Size"), item("ability", "Armor"), effects=effects))
    assert ([one.level for one in knight.sheet.features], figures(knight.sheet)) == ([2, 4], (6, 2, 11, 4))


def test_damage_may_come_from_another_attribute_or_be_none():
    knight = read(actor(item("weapon", "Glare", damage="@spi+d4"), item("weapon", "Hum", damage=0)))
    ways = [(way.with_strength, way.dice) for one in knight.sheet.gear for way in one.weapons]
    assert ways == [(False, (6, 4)), (False, ())]
    assert [one.wording for one in knight.adjustments] == [FileNotice.DAMAGE_DIE, FileNotice.NO_DAMAGE]
    assert [one.is_played for one in knight.listed] == [True, False]


def test_in_a_pack_the_last_line_for_an_id_wins():
    lines = [
        *(actor() | {"_id": key, "name": name} for key, name in (("a", "Old"), ("b", "Gone"), ("a", "New"))),
        {"_id": "b", "$$deleted": True},
        actor() | {"_id": "c", "name": "#[CF_tempEntity]"},
        actor() | {"_id": "d", "type": "vehicle"},
        actor() | {"_id": "e", "type": "character"},
    ]
    characters = read_character_file(b"\n".join(map(encoded, lines)), ADVENTURE)
    assert [(one.name, one.sheet.wild_card) for one in characters] == [("New", False), ("Bog Knight", True)]
