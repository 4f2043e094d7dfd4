import pytest

from app.rules.traits import Rank
from tests.game.combat.pit import Pit
from tests.playing import refused

NOVICE, SEASONED = Rank.NOVICE, Rank.SEASONED


def pupil(advances, **traits):
    anna = Pit().hero("Anna", "A0", **traits)
    for _ in range(advances):
        anna.edit("grant_advance")
    return anna


def price(anna, name):
    shown = next(offer.price for offer in anna.offers if offer.thing.name == name)
    before = len(anna.sheet.ledger.points)
    anna.do("buy", name=name)
    assert before - len(anna.sheet.ledger.points) == shown
    return shown


@pytest.mark.rule("A1")
def test_an_advance_is_two_points():
    assert pupil(1).sheet.ledger.points == (NOVICE, NOVICE)


@pytest.mark.rule("A2")
def test_an_edge_costs_two():
    anna = pupil(2)
    assert price(anna, "Brawny") == 2
    assert anna.figure("toughness") == 6


@pytest.mark.rule("A3")
def test_a_new_skill_costs_two_and_starts_at_d4():
    anna = pupil(2)
    assert (price(anna, "Stealth"), anna.sheet.trait("Stealth").sides) == (2, 4)


@pytest.mark.rule("A4")
def test_an_attribute_step_costs_two_once_in_a_rank():
    anna = pupil(3)
    assert (price(anna, "Vigor"), anna.sheet.trait("Vigor").sides) == (2, 8)
    with refused("attribute_raised"):
        anna.do("buy", name="Spirit")
    anna.edit("grant_advance")
    anna.do("buy", name="Spirit")
    assert anna.sheet.ledger.points == (NOVICE,) * 4


@pytest.mark.rule("A4")
def test_an_attribute_step_counts_against_the_rank_of_its_older_point():
    anna = pupil(5, Stealth=4)
    for name in ("Stealth", "Luck", "Quick", "Vigor"):
        anna.do("buy", name=name)
    assert anna.sheet.ledger.purchases[-1].points == (NOVICE, SEASONED)
    anna.do("buy", name="Spirit")
    assert anna.sheet.trait("Spirit").sides == 8


@pytest.mark.rule("A4")
def test_a_legendary_character_raises_an_attribute_with_every_second_advance():
    anna = pupil(16, Agility=4, Smarts=4)
    for name in ("Agility",) * 4 + ("Smarts",):
        anna.do("buy", name=name)
    assert [bought.points[0] for bought in anna.sheet.ledger.purchases] == list(Rank)
    for sides in (8, 10):
        anna.edit("grant_advance")
        with refused("too_soon"):
            anna.do("buy", name="Smarts")
        anna.edit("grant_advance")
        anna.do("buy", name="Smarts")
        assert anna.sheet.trait("Smarts").sides == sides


@pytest.mark.rule("A5", "A6")
def test_a_skill_step_costs_one_more_for_each_step_that_it_ends_above_its_attribute():
    anna = pupil(5, Shooting=4)
    assert [price(anna, "Shooting") for _ in range(4)] == [1, 2, 3, 4]
    assert anna.sheet.trait("Shooting").sides == 12


@pytest.mark.rule("A5")
def test_a_skill_follows_its_own_attribute():
    anna = pupil(3, Smarts=10)
    assert (price(anna, "Notice"), price(anna, "Fighting")) == (1, 2)


@pytest.mark.rule("A7")
def test_points_are_banked_for_a_dearer_step():
    anna = pupil(1, Fighting=8)
    with refused("too_few_points"):
        anna.do("buy", name="Fighting")
    anna.edit("grant_advance")
    anna.do("buy", name="Fighting")
    assert (anna.sheet.trait("Fighting").sides, anna.sheet.ledger.points) == (10, (NOVICE,))


@pytest.mark.rule("A8")
def test_the_advance_that_reaches_a_rank_carries_it_and_the_oldest_points_go_first():
    anna = pupil(4)
    assert anna.sheet.ledger.points == (NOVICE,) * 6 + (SEASONED,) * 2
    anna.do("buy", name="Luck")
    assert anna.sheet.ledger.points == (NOVICE,) * 4 + (SEASONED,) * 2


@pytest.mark.rule("A9")
def test_novice_points_never_buy_a_seasoned_edge():
    anna = pupil(4)
    anna.do("buy", name="Block")
    assert anna.sheet.ledger.points == (NOVICE,) * 6
    with refused("rank_too_low"):
        anna.do("buy", name="Dodge")


@pytest.mark.rule("A9")
def test_both_points_of_an_edge_are_of_its_rank():
    anna = pupil(3)
    anna.pit.rules(advance_points=1)
    anna.edit("grant_advance")
    with refused("rank_too_low"):
        anna.do("buy", name="Block", confirmed=True)


def test_the_gm_may_allow_an_illegal_purchase_and_sell_an_edge_of_their_own():
    anna = pupil(2)
    with refused("rank_too_low"):
        anna.edit("buy", name="Block")
    anna.edit("buy", name="Block", confirmed=True)
    anna.edit("buy", name="Iron jaw", rank=0)
    assert ([edge.name for edge in anna.sheet.features], anna.sheet.ledger.points) == (["Block", "Iron jaw"], ())


def test_prices_are_settings():
    anna = pupil(6)
    anna.pit.rules(edge_price=3, skill_price=1, attribute_price=4)
    assert [price(anna, name) for name in ("Luck", "Stealth", "Vigor")] == [3, 1, 4]
