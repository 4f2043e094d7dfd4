"""The catalogue's weapons and armour, and the GM's own."""

import pytest

from app.render.language import catalogue_of
from app.rules.catalogue.gear import GEAR, find_gear, gear_of
from app.rules.house import Edition, Ruleset
from app.rules.rulesets import RULESETS
from tests.game.combat.by_the_book import both_editions
from tests.game.combat.pit import HIT
from tests.game.combat.strikes.bout import bout


@pytest.mark.parametrize("edition", Edition)
def test_every_entry_is_found_by_its_id_and_by_both_names_and_its_ammunition_is_on_offer(edition):
    house, russian = RULESETS[Ruleset(edition)], catalogue_of("ru")
    offered = {item.name for item in gear_of(house)}
    for key, entry in GEAR.items():
        item = entry.item(edition)
        assert {find_gear(name, house) for name in (key, item.name.upper(), russian[item.name].string)} == {item}
        assert {weapon.ammunition for weapon in item.weapons} <= {"", *offered}


@both_editions
def test_every_weapon_hits_with_its_own_dice(edition):
    pit, anna, orc = bout(edition, start=False, Strength=12)
    orc.edit(size=3), orc.edit("set_trait", name="Vigor", sides=12)
    for item in (entry.item(Edition(edition)) for entry in GEAR.values()):
        for weapon in (one for one in item.weapons if not one.area):
            for name in filter(None, (item.name, weapon.ammunition)):
                anna.edit("set_item", name=name, count=1)
            anna.edit("set_hands", item=item.name)
            orc.put("B5" if weapon.is_melee else "C5")
            sides = [12] * weapon.with_strength + list(weapon.dice)
            anna.attack(
                orc,
                HIT,
                *[1] * len(sides),
                by=pit.gm,
                arm=f"main:{weapon.skill}",
                target_number=4 - 2 * ("mprov" in item.name),
            )
            assert (pit.script.sides[2:], pit.last("takes damage").roll.total) == (sides, len(sides) + weapon.plus)
            for name in (one.name for one in anna.sheet.gear):
                anna.edit("set_item", name=name, count=0)


def test_the_gms_own_weapon_has_the_new_fields():
    _, anna, orc = bout("adventure", cell="F5")
    fields = {"rate_of_fire": 2, "burst": True, "least_strength": "8", "trappings": ["magical", " Silver,  Cold IRON"]}
    anna.edit("set_item", name="Repeater", skill="Shooting", dice=[6, 6], reach=10, magazine=12, **fields)
    anna.edit("set_hands", item="Repeater")
    card = anna.card(orc)
    assert [one.mode for one in card.options.modes] == ["plain", "autofire", "burst"]
    assert (anna.modifiers(orc), {"magical", "silver", "cold iron"} <= {*card.damage.circumstances}) == (
        {"Minimum Strength": -1},
        True,
    )
