from random import Random

import pytest
from pydantic_core import to_jsonable_python

from app.game.board.blueprint import Blueprint
from app.game.board.entities import GroundItem
from app.game.characters.entities import Character
from app.game.combat.loot.entities import StashedItem
from app.game.upgrades.money import GEAR_BECOMES_MONEY
from app.render.environment import macro
from app.render.prose import line_text
from app.rules.catalogue.money import money_of
from app.rules.sheet import Item, Sheet
from app.rules.words import Refusal
from app.views.board.selection import token_card
from app.views.characters.sheets import sheet_view
from tests.game.combat.pit import MISS, Pit
from tests.game.combat.test_hiding import hidden
from tests.playing import refused


def lying(person):
    return {pile.id: [(item.name, item.amount) for item in pile.items] for pile in person.view.piles}


def first_id(person):
    return person.view.piles[0].items[0].id


def carried(fighter):
    return {item.name: item.count for item in fighter.sheet.gear}


def in_reach(fighter):
    return token_card(fighter.pit.state, fighter.person.seat, [fighter.id]).loot


def fallen(pit, cell, *kit):
    orc = pit.extra("Orc", cell, *kit)
    orc.edit(health="dead")
    return orc


def test_what_is_dropped_lies_on_the_cell_and_only_the_first_of_two_gets_it():
    pit = Pit()
    anna, boris = pit.hero("Anna", "B2", "Pistol"), pit.hero("Boris", "C2")
    anna.do("drop_item", item="пистолет")
    assert lying(boris.person) == {"B2": [("Pistol", 1)]}
    pistol = first_id(anna.person)
    boris.do("pick_up", item=pistol)
    with refused("gone"):
        anna.do("pick_up", item=pistol)
    assert (carried(anna), boris.sheet.hands[0], boris.sheet.item("Pistol").loaded) == ({}, "Pistol", 7)
    pit.gm.do("undo")
    assert (lying(anna.person), carried(boris)) == ({"B2": [("Pistol", 1)]}, {})


def test_a_thrown_weapon_lands_at_its_target():
    pit = Pit()
    anna, orc = pit.hero("Anna", "B2", "Dagger", Throwing=6), pit.extra("Orc", "E2")
    anna.do("attack", MISS, target=orc.id, arm="main:Throwing")
    assert lying(anna.person) == {"E2": [("Dagger", 1)]}
    with refused("too_far"):
        anna.do("pick_up", cell="E2")


def test_in_a_fight_dropping_is_free_and_searching_and_taking_are_actions():
    pit = Pit()
    anna, boris, orc = pit.hero("Anna", "B2", "Club"), pit.hero("Boris", "A2"), fallen(pit, "C2", "Spear")
    pit.extra("Ogre", "K9")
    pit.start()
    anna.do("drop_item", item="Club")
    assert anna.person.view.turn.slots == ()
    with refused("not_your_turn"):
        boris.do("pick_up", cell="B2")
    anna.do("pick_up", cell="B2")
    anna.do("search_body", body=orc.id)
    anna.do("search_body", body=orc.id)
    anna.do("loot_body", body=orc.id, item="Spear")
    assert [action for action, _ in anna.person.view.turn.slots] == ["draw", "other", "draw"]
    with refused("stash_in_a_fight"):
        anna.do("stash_item", item="Spear")


def test_a_body_is_known_to_the_side_that_searched_it_until_it_gets_up():
    pit = Pit()
    anna, boris, rival = pit.hero("Anna", "B2"), pit.hero("Boris", "C3"), pit.rival("Rival", "D2")
    orc = fallen(pit, "C2", "Spear", "35 gp")
    assert in_reach(anna).bodies[0].items is None
    for guess in ("Spear", "Crown"):
        with refused("not_searched"):
            anna.do("loot_body", body=orc.id, item=guess)
    anna.do("search_body", body=orc.id)
    assert [item.name for item in in_reach(boris).bodies[0].items] == ["Spear", "gp"]
    assert in_reach(rival).bodies[0].items is None
    boris.do("loot_body", body=orc.id, item="gp", amount="12,5")
    assert line_text("en", anna.person.view.log[-1]) == "Boris takes from Orc: gp × 12.50."
    assert (money_of(boris.sheet, "gp"), money_of(orc.sheet, "gp")) == (12.5, 22.5)
    orc.edit(health="fit")
    with refused("not_fallen"):
        anna.do("loot_body", body=orc.id)
    orc.edit(health="dead")
    assert in_reach(anna).bodies[0].items is None


def test_heroes_with_no_token_give_stash_and_spend():
    pit = Pit()
    anna, boris = pit.hero("Anna", "B2", "Club", "$120"), pit.hero("Boris", "C2")
    pit.gm.do("remove_tokens", tokens=[anna.id, boris.id])
    anna.do("give_item", item="долларов", amount="20.25", to=boris.id)
    anna.do("stash_item", item="$", amount=50)
    (stashed,) = pit.state.every(StashedItem)
    boris.do("take_from_stash", item=stashed.id)
    with refused("gone"):
        anna.do("take_from_stash", item=stashed.id)
    boris.do("spend_item", item="$", amount="0,25")
    with refused("too_poor"):
        boris.do("spend_item", item="$", amount=71)
    with refused("no_ground"):
        boris.do("drop_item", item="$")
    assert (money_of(anna.sheet), money_of(boris.sheet)) == (49.75, 70)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": "$1,200"}, ("$", 120_000)),
        ({"name": "Золотых", "amount": "35"}, ("gp", 3500)),
        ({"name": "стрела"}, ("Arrow", 20)),
        ({"name": "Brass key", "amount": 2}, ("Brass key", 2)),
    ],
)
def test_the_gm_places_things_by_name(fields, expected):
    pit = Pit()
    pit.gm.do("place_item", cell="C3", **fields)
    assert lying(pit.gm) == {"C3": [expected]}


def test_a_rival_learns_nothing_of_hidden_things_unseen_cells_bodies_or_the_stash():
    def seen_by_rival(secret):
        pit = Pit(Blueprint(30, 12))
        pit.gm.do("edit_scene", fog="sight")
        pit.gm.do("add_walls", points=[(10, 0), (10, 12)])
        anna, rival = pit.hero("Anna", "B2"), pit.rival("Rival", "D2", "Club")
        orc = fallen(pit, "C2", secret)
        pit.gm.do("place_item", cell="D2", name=secret, hidden=True)
        pit.gm.do("place_item", cell="P5", name=secret)
        anna.do("search_body", body=orc.id)
        anna.edit("share_sheet", open=False)
        anna.do("loot_body", body=orc.id)
        anna.do("stash_item", item=secret)
        for unseen in pit.state.every(GroundItem):
            with refused("gone"):
                rival.do("pick_up", item=unseen.id)
        with refused("gone"):
            rival.do("take_from_stash", item=next(iter(pit.state.every(StashedItem))).id)
        rival.do("drop_item", item="Club")
        assert lying(rival.person) == {"D2": [("Club", 1)]}
        return rival.person.view, in_reach(rival), sheet_view(pit.state, rival.person.seat, rival.id)

    assert seen_by_rival("Club") == seen_by_rival("Spear")


def test_random_handling_neither_doubles_nor_loses_anything():
    pit, chance = Pit(), Random(7)
    heroes = [pit.hero("Anna", "B2", "Dagger", "Dagger", "$9.50"), pit.hero("Boris", "C2", "Arrow")]
    orc = fallen(pit, "C3", "Dagger", "$3")
    heroes[0].do("search_body", body=orc.id)

    def stored():
        return [*pit.state.every(GroundItem), *pit.state.every(StashedItem)]

    done = set()
    for _ in range(120):
        hero, other = chance.sample(heroes, 2)
        kind = chance.choice(["give_item", "drop_item", "stash_item", "loot_body", "pick_up", "take_from_stash"])
        keys = [one.id for one in stored()] if kind in ("pick_up", "take_from_stash") else ["Dagger", "Arrow", "$"]
        try:
            hero.do(
                kind,
                item=chance.choice(keys or ["x"]),
                amount=chance.choice([None, 1, 2.5, 30]),
                to=other.id,
                body=orc.id,
            )
        except Refusal:
            continue
        done.add(kind)
        items = [
            *(one.item for one in stored()),
            *(item for one in pit.state.every(Character) for item in one.sheet.gear),
        ]
        totals = {name: sum(item.count for item in items if item.name == name) for name in {one.name for one in items}}
        assert totals == {"Dagger": 3, "Arrow": 20, "$": 1250}
    assert len(done) == 6


def test_old_gear_named_like_money_becomes_money():
    gear = (Item("$120"), Item("$5", count=2), Item("Gold pieces", count=35), Item("Silver ring"))
    old = {("Character", "a"): {"id": "a", "sheet": to_jsonable_python(Sheet(gear=gear, hands=("$120", None)))}}
    sheet = GEAR_BECOMES_MONEY.convert(old)["Character", "a"]["sheet"]
    assert [(item["name"], item["kind"], item["count"]) for item in sheet["gear"]] == [
        ("Silver ring", "gear", 1),
        ("$", "money", 13_000),
        ("gp", "money", 3500),
    ]
    assert sheet["hands"] == [None, None]


@pytest.mark.parametrize(
    ("rules", "chosen", "language", "shown"),
    [
        ("deluxe", "", "en", "0 of 30 lb"),
        ("adventure", "", "en", "0 of 40 lb"),
        ("deluxe", "", "ru", "0 из 13,62 кг"),
        ("deluxe", "kg", "en", "0 of 13.62 kg"),
        ("arena", "", "en", "0 of 15 kg"),
        ("arena", "lb", "ru", "0 из 33 фнт"),
    ],
)
def test_weights_are_in_the_unit_of_the_table(rules, chosen, language, shown):
    pit = Pit()
    pit.gm.do("choose_rules", rules=rules)
    pit.gm.do("edit_table", weight_unit=chosen)
    anna = pit.hero("Anna", "B2")
    view = sheet_view(pit.state, anna.person.seat, anna.id)
    assert macro(language, "characters/items.load")(view.load.kilograms, view.load.limit, view.weight_unit) == shown


def test_what_a_hider_drops_does_not_show_where_they_are():
    pit, anna, boris = hidden()
    anna.do("drop_item", by=pit.gm, item="Pistol", confirmed=True)
    pit.gm.do("edit_scene", fog="manual")
    assert (len(anna.person.view.piles), boris.person.view.piles) == (1, ())
    anna.do("unhide")
    assert len(boris.person.view.piles) == 1
    assert [one.hider for one in pit.state.every(GroundItem)] == [None]
