import pytest

from tests.game.combat.pit import Pit
from tests.playing import refused


def carried(fighter):
    return {item.name: item.count for item in fighter.sheet.gear}


@pytest.mark.parametrize("typed", ["Dagger", "dagger", "Кинжал"])
def test_gear_is_handed_to_someone_in_sight(typed):
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", "Dagger", "Dagger", "Dagger"), pit.hero("Boris", "F0", "Dagger")
    anna.do("give_item", item=typed, to=boris.id, count=2)
    assert (carried(anna), carried(boris)) == ({"Dagger": 1}, {"Dagger": 3})
    anna.do("give_item", item=typed, to=boris.id)
    assert (carried(anna), anna.sheet.hands, len(pit.reports("hands", boris.person))) == ({}, (None, None), 2)
    with refused("not_carried"):
        anna.do("give_item", item=typed, to=boris.id)


def test_gear_that_differs_from_its_namesake_keeps_its_own_figures():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", "Club"), pit.hero("Boris", "B0", "Club")
    anna.edit("set_item", name="Club", to="Parry", value=1)
    anna.do("give_item", item="Club", to=boris.id)
    assert [(item.name, len(item.bonuses)) for item in boris.sheet.gear] == [("Club", 0), ("Club 2", 1)]


def test_in_a_fight_giving_is_an_action_and_needs_a_neighbour():
    pit = Pit()
    anna, near, far = pit.hero("Anna", "A0", "Club"), pit.hero("Boris", "B0"), pit.hero("Vera", "C0")
    pit.extra("Orc", "K9")
    pit.start()
    with refused("out_of_reach"):
        anna.do("give_item", item="Club", to=far.id)
    anna.do("give_item", item="Club", to=near.id)
    assert (carried(near), anna.person.view.turn.slots) == ({"Club": 1}, (("draw", True),))
    with refused("not_your_turn"):
        near.do("give_item", item="Club", to=anna.id)


def test_the_target_card_shows_the_rounds_of_a_pistol_that_was_handed_over():
    pit = Pit()
    anna, boris, orc = pit.hero("Anna", "A0", "Cartridge"), pit.hero("Boris", "B0", "Pistol"), pit.extra("Orc", "E0")
    boris.do("give_item", item="Pistol", to=anna.id)
    anna.do("ready", item="Pistol")
    assert [weapon.rounds for weapon in anna.card(orc).weapons if weapon.name == "Pistol"] == [(7, 7, 21)]


def test_nothing_is_given_to_an_enemy_to_someone_unseen_or_from_the_body():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", "Club"), pit.hero("Boris", "B0")
    orc, spy = pit.extra("Orc", "A1"), pit.extra("Spy", "B1", side="party", hidden=True)
    anna.edit("set_item", name="Claws", hands=0, skill="Fighting")
    assert [one.name for one in anna.page.takers] == ["Boris"]
    for reason, item, to in [
        ("no_taker", "Club", orc.id),
        ("no_taker", "Club", anna.id),
        ("not_found", "Club", spy.id),
        ("not_found", "Club", "nobody"),
        ("body_part", "Claws", boris.id),
    ]:
        with refused(reason):
            anna.do("give_item", item=item, to=to)
