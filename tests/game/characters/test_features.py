"""The catalogue on a sheet, and the table's own entries."""

from pydantic_core import to_jsonable_python

from app.game.upgrades.features import FEATURES_GET_ENTRIES
from app.rules.edges import BEFORE_THE_CATALOGUE, FEATURES
from app.rules.sheet import Bonus
from tests.game.combat.by_the_book import pit_under
from tests.game.combat.pit import Pit
from tests.playing import refused


def names_on(fighter):
    return [feature.name for feature in fighter.sheet.features]


def offered(fighter):
    return [offer.thing.name for offer in fighter.offers]


def test_an_improved_edge_brings_the_plain_one_and_a_second_press_adds_nothing():
    anna = Pit().hero("Anna", "A0")
    for _ in range(2):
        anna.edit("set_feature", name="хладнокровие+")
    assert names_on(anna) == ["Level Headed", "Improved Level Headed"]


def test_namesakes_with_other_details_stand_side_by_side():
    anna = Pit().hero("Anna", "A0")
    for detail in ("rats", "Major, fire", "Major, rats"):
        anna.edit("set_feature", name="Phobia", detail=detail)
    assert [(one.level, one.detail) for one in anna.sheet.features] == [(2, "rats"), (2, "fire")]
    anna.edit("remove_from_sheet", part="features", name="Phobia", detail="rats")
    assert [one.detail for one in anna.sheet.features] == ["fire"]


def test_sheets_follow_the_edition_and_keep_what_the_gm_added():
    pit = pit_under("deluxe")
    anna = pit.hero("Anna", "A0", "Fleet-Footed", "Noble")
    anna.edit("set_feature", name="Noble", to="Parry", value=1)
    before = anna.sheet.features
    pit.gm.do("choose_rules", rules="adventure")
    assert (names_on(anna), anna.page.running_die, anna.figure("parry")) == (["Fleet-Footed", "Aristocrat"], 8, 6)
    pit.gm.do("choose_rules", rules="deluxe")
    assert anna.sheet.features == before


def test_a_ready_fighter_gets_the_table_s_edition():
    anna = pit_under("adventure").hero("Anna", "A0")
    anna.pit.gm.do("give_sheet", tokens=[anna.id], fighter="Bomb thrower")
    assert anna.page.running_die == 8


def test_an_advance_offers_the_edition_s_edges_and_asks_what_they_require():
    anna = pit_under("adventure").hero("Anna", "A0")
    anna.edit("grant_advance")
    assert {"Calculating", "Leader of Men", "Lame"} & set(offered(anna)) == {"Calculating"}
    for name, reason in (("Calculating", "needs_trait"), ("Great Luck", "needs_edge")):
        with refused(reason):
            anna.do("buy", name=name)
    anna.edit("set_trait", name="Smarts", sides=8)
    anna.do("buy", name="расчетливость")
    assert names_on(anna) == ["Calculating"]


def test_an_own_edge_is_bought_played_and_changed_on_every_sheet():
    pit = Pit()
    anna, orc = pit.hero("Anna", "A0", "Dagger"), pit.extra("Orc", "B0", "Dagger")
    pit.gm.do("set_own_feature", name="Knife work", note="Up close.", to="Attacks", value=1, when="in melee")
    anna.edit("grant_advance")
    anna.do("buy", name="knife WORK")
    assert anna.modifiers(orc) == {"Knife work": 1}
    pit.gm.do("set_own_feature", name="knife work", to="защита", value=2, kind="", rank="", note="", secret="")
    assert (anna.figure("parry"), anna.sheet.features[0].note) == (7, "Up close.")
    pit.gm.do("set_own_feature", name="Knife work", to="Attacks", value=0, when="in melee")
    pit.gm.do("remove_own_entry", entry=anna.page.controls.own_entries[0].id)
    assert (anna.sheet.features[0].bonuses, anna.page.controls.own_entries) == ((Bonus("Parry", 2),), ())


def test_a_secret_entry_leaves_no_trace_for_a_player():
    pit = Pit()
    anna = pit.hero("Anna", "A0")
    anna.edit("share_sheet", unlocked=True)
    before = anna.page, anna.person.view.sheets
    pit.gm.do("set_own_feature", name="Doom", to="Parry", value=9, secret=True)
    assert (anna.page, anna.person.view.sheets) == before
    with refused("not_found"):
        anna.do("buy", name="Doom")
    anna.do("set_feature", name="Doom")
    assert anna.figure("parry") == 5


def test_a_kept_weapon_is_given_by_name():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0"), pit.hero("Boris", "B0")
    anna.edit("set_item", name="Glaive", skill="Fighting", dice=[10], reach=1, keep=True)
    boris.edit("set_item", name="glaive")
    assert boris.sheet.gear == anna.sheet.gear


def test_stored_features_gain_their_entries_and_keep_the_gm_s_changes():
    stored = to_jsonable_python(BEFORE_THE_CATALOGUE)
    changed = {"name": "Brawny", "bonuses": [{"to": "Toughness", "value": 3}], "note": "Carries more."}
    note = {"name": "Undead", "kind": "ability"}
    old = {("Character", "a"): {"sheet": {"features": [*stored, changed, note]}}}
    *plain, brawny, undead = FEATURES_GET_ENTRIES.convert(old)["Character", "a"]["sheet"]["features"]
    assert (plain, undead) == (to_jsonable_python(FEATURES), note)
    assert [(bonus["to"], bonus["value"]) for bonus in brawny["bonuses"]] == [("Carries more", 1), ("Toughness", 3)]
