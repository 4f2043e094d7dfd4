"""The target card: what it warns of, and walking up to attack."""

import pytest

from tests.game.combat.pit import HIT, MISS, SCRATCH, Pit


def face_off(cell, *kit, drawing=None):
    pit = Pit(drawing)
    anna, boris = pit.hero("Anna", "B1", *kit), pit.rival("Boris", cell)
    pit.start()
    return pit, anna, boris


def way(card):
    return card.approach and [stride.cell.name for stride in card.approach.path]


def test_a_fighter_walks_up_by_the_cheapest_way_and_rolls_what_the_card_showed():
    pit, anna, boris = face_off("F1", "Short sword")
    pit.hero("Clara", "G1")
    card = anna.card(boris)
    assert (way(card), card.obstacle, card.distance) == (["B1", "C1", "D1", "E1"], None, 0)
    assert anna.modifiers(boris)["Gang-up"] == 1

    walk = {"type": "move_token", "token": anna.id, "to": "E1"}
    anna.do("play_turn", HIT, SCRATCH, steps=[walk, card.command.model_dump()])
    assert (anna.cell, pit.last("attack").roll.modifiers) == ("E1", card.attempt.modifiers)


def test_a_long_weapon_stops_as_soon_as_it_reaches():
    _, anna, boris = face_off("F1", "Spear")
    assert way(anna.card(boris, how="main:Fighting"))[-1] == "D1"


@pytest.mark.parametrize(("cell", "end"), [("C1", None), ("I1", "H1"), ("J1", None)])
def test_no_walk_is_offered_from_beside_the_foe_or_past_the_pace(cell, end):
    _, anna, boris = face_off(cell, "Short sword")
    assert (way(anna.card(boris)) or [None])[-1] == end


def test_the_walk_ends_on_the_foes_side_of_a_wall():
    pit, anna, boris = face_off("C1", "Short sword")
    pit.wall((2, 0), (2, 4))
    card = anna.card(boris)
    assert (way(card)[-1], card.obstacle) == ("C2", None)


def test_the_walk_does_not_bend_round_someone_unseen():
    pit, anna, boris = face_off("F1", "Short sword")
    before = anna.card(boris)
    pit.extra("Lurker", "E1", hidden=True)
    assert anna.card(boris) == before


def test_a_walk_that_gives_a_free_attack_says_so():
    pit, anna, boris = face_off("F1", "Short sword")
    pit.extra("Thug", "A1")
    assert [warning.reason.code for warning in anna.card(boris).approach.warnings] == ["provokes"]


@pytest.mark.parametrize("how", ["", "Taunt", "Agility"])
@pytest.mark.parametrize("cell", ["C1", "F1"])
def test_the_card_says_what_the_referee_would_refuse(how, cell):
    _, anna, boris = face_off(cell, "Short sword")
    assert anna.card(boris, how=how).obstacle is None
    assert boris.card(anna, how=how).obstacle.reason.code == "not_your_turn"
    anna.edit(shaken=True)
    card = anna.card(boris, how=how)
    assert (card.obstacle.reason.code, card.approach) == ("shaken", None)


def test_bare_hands_come_with_an_offer_to_draw_while_that_is_allowed():
    _, anna, boris = face_off("C1", "Short sword")
    assert anna.card(boris).drawable == ()
    anna.edit("set_hands", item="")
    assert anna.card(boris).drawable == ("Short sword",)
    anna.attack(boris, MISS)
    assert (anna.card(boris).drawable, anna.card(boris).obstacle.reason.code) == ((), "locked")
