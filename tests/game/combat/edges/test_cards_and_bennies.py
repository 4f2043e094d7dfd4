import pytest

from tests.game.combat.by_the_book import both_editions, pit_under
from tests.playing import refused
from tests.rules.covering import covers

DEALS = [
    ("quick", ("5♠", "2♣", "6♣"), "6♣"),
    ("level_headed", ("9♠", "4♣"), "9♠"),
    ("improved_level_headed", ("3♠", "4♣", "K♦"), "K♦"),
    ("hesitant", ("9♠", "4♣"), "4♣"),
    ("hesitant", ("★", "4♣"), "★"),
]


@covers(*(row[0] for row in DEALS))
@pytest.mark.parametrize(("entry", "drawn", "kept"), DEALS)
def test_it_changes_the_deal(entry, drawn, kept):
    pit = pit_under("adventure")
    pit.hero("Anna", "A0", entry)
    pit.start(*drawn)
    assert (pit.order, list(pit.script.cards)) == ([("Anna", kept)], [])


@covers("calculating")
@pytest.mark.parametrize(("card", "first"), [("5♠", 5), ("6♣", 3)])
def test_with_a_low_card_one_action_ignores_two_points(card, first):
    pit = pit_under("adventure")
    anna = pit.hero("Anna", "A0", "Calculating")
    pit.start(card)
    anna.declare("other", "other")
    assert [anna.roll("Notice", 5, 2).total for _ in range(2)] == [first, 3]


def test_calculating_shows_on_the_card_and_ends_with_the_turn():
    pit = pit_under("adventure")
    anna, orc = pit.hero("Anna", "A0", "Dagger", "Calculating"), pit.extra("Orc", "B0", "Dagger")
    anna.edit(wounds=1)
    pit.start("5♠", "2♣")
    assert anna.modifiers(orc) == {"Wounds": -1, "Calculating": 1}
    anna.do("end_turn")
    assert anna.effects == []


@covers("elan")
@both_editions
def test_elan_adds_to_a_reroll_only(edition):
    anna = pit_under(edition).hero("Anna", "A0", "Elan", bennies=1)
    assert anna.roll("Notice", 3, 2).total == 3
    anna.answer("reroll", 2, 2)
    roll = anna.pit.last("rerolls").roll
    assert (roll.total, [line.label for line in roll.modifiers]) == (4, ["Elan"])


@covers("soldier")
def test_a_soldier_rerolls_a_failure_against_a_hazard_once_and_for_nothing():
    anna = pit_under("adventure").hero("Anna", "A0", "Soldier")
    assert anna.roll("Vigor", 3, 2).total == 3
    anna.do("set_circumstance", circumstance="against a hazard")
    assert anna.roll("Vigor", 5, 2).total == 5
    assert anna.roll("Spirit", 3, 2).total == 3
    anna.do("roll_trait", 3, 2, 2, 2, trait="Vigor")
    assert (anna.pit.last("rerolls for free").roll.total, anna.choices) == (2, [])


def test_a_critical_failure_gets_no_free_reroll():
    anna = pit_under("adventure").hero("Anna", "A0", "Soldier")
    anna.do("set_circumstance", circumstance="against a hazard")
    assert anna.roll("Vigor", 1, 1).snake_eyes


def test_in_an_opposed_roll_a_free_reroll_is_a_question():
    pit = pit_under("deluxe")
    anna, boris = pit.hero("Anna", "A0", Taunt=6), pit.rival("Boris", "B0")
    pit.gm.do("set_own_feature", name="Wit", to="Free rerolls", value=1, when="Taunt", character=anna.id)
    anna.do("test_will", 3, 2, target=boris.id, skill="Taunt")
    assert anna.choices == ["accept", "free_reroll"]
    anna.answer("free_reroll", 5, 2, 4, 2)
    assert anna.effects == ["The upper hand"]


@covers("common_bond", "natural_leader", "beast_bond")
@pytest.mark.parametrize(
    ("edge", "takers"),
    [("Common Bond", ["Boris", "Guard", "Dog"]), ("Natural Leader", ["Guard"]), ("Beast Bond", ["Dog"]), ("Luck", [])],
)
def test_a_benny_goes_only_where_an_edge_allows(edge, takers):
    pit = pit_under("deluxe")
    anna = pit.hero("Anna", "A0", edge, bennies=5)
    others = pit.hero("Boris", "B0"), pit.extra("Guard", "F0", side="party"), pit.extra("Dog", "G0", side="party")
    others += pit.extra("Orc", "A1"), pit.extra("Spy", "A2", side="party", hidden=True)
    pit.gm.do("edit_tokens", tokens=[others[2].id], owner=anna.person.seat.id, extra=True)
    assert [one.name for one in anna.page.controls.benny_takers] == takers
    for other in others:
        if other.name in takers:
            anna.do("share_benny", to=other.id)
        else:
            with refused("cannot_take_benny"):
                anna.do("share_benny", to=other.id)
    assert ([one.name for one in others if one.sheet.bennies], anna.sheet.bennies) == (takers, 5 - len(takers))


def test_nobody_gives_a_benny_that_they_lack():
    pit = pit_under("adventure")
    anna, boris = pit.hero("Anna", "A0", "Common Bond"), pit.hero("Boris", "B0")
    with refused("no_benny_to_give"):
        anna.do("share_benny", to=boris.id)
