"""Making and advancing a character under the two editions."""

import pytest

from app.rules.traits import Rank
from app.rules.words import Refusal
from app.views.characters.advances import offers_view
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.pit import Pit

rule = pytest.mark.rule


def hero(edition, *hindrances, advances=0, **traits):
    anna = pit_under(edition).hero("Anna", "A0", **traits)
    for name in hindrances:
        anna.edit("set_feature", name=name)
    for _ in range(advances):
        anna.edit("grant_advance")
    return anna


def prices(anna):
    return {offer.thing.name: offer.price for offer in anna.offers}


@rule("E8")
@pytest.mark.parametrize(("edition", "skills"), [("deluxe", (8, 15)), ("adventure", (7, 12))])
def test_a_new_sheet_counts_its_points(edition, skills):
    creation = hero(edition, Fighting=10).page.creation
    assert (creation.attributes, creation.skills, creation.hindrances) == ((5, 5), skills, (0, 0))


@rule("E8")
@pytest.mark.parametrize(("edition", "earned"), [("deluxe", 2), ("adventure", 4)])
def test_hindrances_pay_for_what_is_over(edition, earned):
    anna = hero(edition, "Bad Luck", "One Arm", "Blind", "Alertness", "Quick", Vigor=8)
    assert anna.page.creation.hindrances == (4, earned)


@both_editions
def test_the_young_start_with_fewer_points(edition):
    creation = hero(edition, "Young (Major)").page.creation
    assert (creation.attributes.allowed, creation.skills.allowed) == (3, 10)


def test_the_count_is_gone_after_an_advance_and_absent_in_the_arena():
    assert (hero("deluxe", advances=1).page.creation, Pit().hero("Anna", "A0").page.creation) == (None, None)


@rule("E9")
@pytest.mark.parametrize(("edition", "new_skill"), [("deluxe", 2), ("adventure", 1)])
def test_what_the_two_points_of_an_advance_buy(edition, new_skill):
    offered = prices(hero(edition, advances=1, Shooting=4, Notice=10))
    assert [offered[name] for name in ("Shooting", "Fighting", "Notice", "Vigor", "Alertness")] == [1, 2, 2, 2, 2]
    assert (offered["Gambling"], "Throwing" in offered) == (new_skill, edition == "deluxe")


@rule("E9")
def test_adventure_edition_reduces_a_major_hindrance_and_then_drops_it():
    anna = hero("adventure", "Slow (Major)", "Bad Luck", advances=2)
    assert (prices(anna)["Slow"], prices(anna)["Bad Luck"], anna.figure("pace")) == (2, 4, 4)
    for pace in (5, 6):
        anna.do("buy", name="slow")
        assert anna.figure("pace") == pace
    assert "Bad Luck" not in prices(hero("deluxe", "Bad Luck", advances=2))


@rule("E10")
def test_deluxe_ranks_go_by_xp():
    anna, seen = hero("deluxe"), []
    for xp in (19, 1, 60, 9, 1):
        anna.pit.gm.do("award_xp", xp=xp)
        seen.append((anna.page.xp, anna.sheet.ledger.advances, anna.sheet.ledger.rank))
    assert seen == [(19, 3, 0), (20, 4, 1), (80, 16, 4), (89, 16, 4), (90, 17, 4)]


@rule("E10")
def test_adventure_edition_ranks_go_by_advances():
    anna = hero("adventure", advances=8)
    assert (anna.sheet.ledger.rank, anna.page.xp) == (Rank.VETERAN, None)
    with pytest.raises(Refusal, match="NO_XP"):
        anna.edit("award_xp", xp=5)


def reasons(anna, name):
    return [
        (one.reason.code, one.term, one.sides) for offer in anna.offers if offer.name == name for one in offer.obstacles
    ]


@pytest.mark.parametrize(
    ("edition", "edge", "skills", "sides"),
    [
        ("deluxe", "Dead Shot", "Shooting Throwing", 10),
        ("adventure", "Dead Shot", "Shooting Athletics", 8),
        ("adventure", "Marksman", "Shooting Athletics", 8),
        ("deluxe", "Trademark Weapon", "Fighting Shooting Throwing", 10),
        ("adventure", "Trademark Weapon", "Fighting Shooting Athletics", 8),
    ],
)
def test_any_one_of_several_skills_meets_a_requirement(edition, edge, skills, sides):
    for skill in skills.split():
        anna = hero(edition, advances=4, **{skill: sides - 2})
        with pytest.raises(Refusal, match="NEEDS_TRAIT") as refusal:
            anna.do("buy", name=edge)
        assert (skill in refusal.value.details["term"], refusal.value.details["sides"]) == (True, sides)
        anna.edit("set_trait", name=skill, sides=sides)
        anna.do("buy", name=edge)
        assert anna.sheet.has(edge)


def test_every_unmet_requirement_is_named_even_with_no_points():
    assert reasons(hero("adventure"), "Assassin") == [
        ("too_few_points", "Novice", 0),
        ("needs_trait", "Agility", 8),
        ("needs_trait", "Stealth", 8),
    ]


@rule("E9")
@both_editions
def test_the_two_points_of_an_advance_go_to_different_skills(edition):
    anna = hero(edition, advances=3, Agility=12, Shooting=4)
    anna.do("buy", name="Shooting")
    anna.do("buy", name="Alertness")
    with pytest.raises(Refusal, match="SAME_SKILL"):
        anna.do("buy", name="Shooting")
    for name in ("Fighting", "Shooting"):
        anna.do("buy", name=name)
    assert (anna.sheet.trait("Shooting").sides, reasons(anna, "Fighting")) == (8, [])


@pytest.mark.parametrize(("edition", "powers"), [("deluxe", 4), ("adventure", 7)])
def test_a_caster_buys_new_powers_again_and_again_and_power_points_once_a_rank(edition, powers):
    anna = hero(edition, advances=7)
    anna.do("buy", name="Arcane Background", detail="Miracles")
    for name in ("New Power", "новая сила", "Power Points"):
        anna.do("buy", name=name)
    assert offers_view(anna.pit.state, anna.person.seat, anna.page).powers_to_choose == powers
    for _ in range(2):
        anna.edit("grant_advance")
    anna.do("buy", name="Power Points")
    assert anna.page.sheet.most_power_points == 20


def test_power_points_are_refused_twice_at_one_rank():
    anna = hero("adventure", "Arcane Background (Magic)", advances=2)
    anna.do("buy", name="Power Points")
    with pytest.raises(Refusal, match="ONCE_A_RANK"):
        anna.do("buy", name="Power Points")


def test_an_improved_edge_is_about_the_same_weapon():
    anna = hero("adventure", advances=4, Fighting=8)
    for name in ("Trademark Weapon (Rapier)", "Improved Trademark Weapon"):
        anna.do("buy", name=name)
    assert [edge.detail for edge in anna.sheet.features] == ["Rapier", "Rapier"]


def test_the_expedition_s_skills_are_offered_nowhere_else():
    for anna in (Pit().hero("Anna", "A0"), hero("deluxe"), hero("adventure")):
        assert not {"Knowledge (Mutants)", "Knowledge (Anomalies)"} & {*prices(anna), *anna.page.rolls}
