import pytest

from app.grid.cells import UNIT
from tests.game.combat.pit import HIT, MISS, RAISE, SCRATCH, Pit, two_d6

AT = [5, 5]


def bomber(cell="A5", *kit):
    pit = Pit()
    return pit, pit.hero("Anna", cell, *(kit or ["Fire bomb"]), Throwing=6, Shooting=6)


def landed(pit):
    return tuple(value / UNIT for value in pit.gm.view.templates[0].origin)


def test_a_blast_rolls_damage_for_each_friend_and_foe_under_it_and_uses_up_the_bomb():
    pit, anna = bomber()
    foe, friend, _ = pit.extra("Foe", "D4"), pit.extra("Friend", "G6", side="party"), pit.extra("Far", "H5")
    pit.start()
    anna.do("attack", HIT, 5, two_d6(5), 5, two_d6(9), at=AT)
    assert (foe.hurt, friend.sheet.is_fit, anna.sheet.item("Fire bomb")) == ((0, True), False, None)
    assert len(anna.person.view.templates[0].cells) == 16
    anna.do("end_turn")
    assert pit.gm.view.templates == ()


def test_a_raise_adds_a_d6_to_a_blast():
    pit, anna = bomber()
    pit.extra("Foe", "E5")
    anna.do("attack", RAISE, 1, (1, 1, 1), at=AT)
    assert pit.last("takes damage").roll.total == 3


def test_agility_at_two_less_dives_just_clear():
    pit, anna = bomber()
    foe = pit.extra("Foe", "G5", Agility=8)
    anna.do("attack", HIT, 6, at=AT)
    assert (foe.cell in ("H4", "H5", "H6"), pit.reports("takes damage")) == (True, [])


def test_nobody_dives_from_a_bomb_thrown_from_hiding():
    pit, anna = bomber()
    foe = pit.extra("Foe", "G5")
    anna.do("set_effect", 3, 1, name="Veil", invisible=True, by=pit.gm)
    anna.do("attack", MISS, two_d6(5), at=AT)
    assert foe.sheet.shaken


@pytest.mark.parametrize(
    ("at", "far", "hour", "lands"),
    [
        ([6, 5], 2, 3, (8, 5)),
        ([6, 5], 1, 12, (6, 4)),
        ([6, 5], 6, 6, (6, 7)),
        ([11, 5], 2, 9, (7, 5)),
        ([21, 5], 1, 3, (24, 5)),
    ],
)
def test_a_miss_goes_a_d6_for_each_band_towards_a_d12_hour_and_half_the_distance_at_most(at, far, hour, lands):
    pit, anna = bomber()
    pit.start()
    anna.do("attack", MISS, far, hour, at=at)
    assert (pit.script.sides[2:], landed(pit)) == ([6, 12], lands)


def test_a_fired_blast_deviates_by_a_d10_and_gives_no_dive():
    pit, anna = bomber("A5", "Club")
    anna.edit("set_item", name="Mortar", hands=0, skill="Shooting", dice=[6, 6], reach=30, area="small")
    foe = pit.extra("Foe", "AB5")
    anna.do("attack", MISS, 8, 3, two_d6(5), at=[20, 5])
    assert (pit.script.sides[2], foe.sheet.shaken) == (10, True)


def test_a_wall_stops_a_deviating_bomb():
    pit, anna = bomber()
    pit.wall([7.5, 0], [7.5, 12])
    pit.start()
    anna.do("attack", MISS, 2, 3, at=[6, 5])
    assert landed(pit) == (7, 5)


def test_cover_from_the_blast_is_armour_and_a_whole_wall_stops_it():
    pit, anna = bomber()
    pit.wall([6, 0], [6, 5.5])
    pit.extra("Behind", "G3"), pit.extra("Half out", "G5")
    anna.do("attack", HIT, 1, SCRATCH, at=[5, 6])
    assert [(report.actor, report.target) for report in pit.reports("takes damage")] == [("Half out", 5 + 1)]


def test_a_cone_hits_what_it_reaches_before_a_wall_and_nothing_on_a_miss():
    pit, anna = bomber("A5", "Flame pot")
    pit.wall([5, 0], [5, 12])
    near, _ = pit.extra("Near", "D5"), pit.extra("Behind", "G5")
    anna.attack(near, MISS)
    anna.attack(near, HIT, SCRATCH)
    assert [report.actor for report in pit.reports("takes damage")] == ["Near"]


def test_a_hidden_victim_soaks_on_the_side_and_then_opens_its_turn_by_recovering():
    pit, anna = bomber()
    boris = pit.rival("Boris", "F5", Stealth=6)
    boris.do("set_effect", HIT, name="Veil", invisible=True, by=pit.gm)
    boris.edit(bennies=1)
    pit.start()
    anna.do("attack", HIT, MISS, at=AT)
    assert anna.person.view.awaited == ()
    anna.do("end_turn")
    boris.answer("accept", two_d6(9))
    boris.answer("take", (6, 1, 1))
    assert (boris.hurt, pit.current) == ((1, False), "Boris")


def test_a_bomb_in_the_air_does_not_follow_its_thrower_to_another_scene():
    pit, anna = bomber()
    anna.edit(bennies=1)
    anna.do("attack", HIT, at=AT)
    pit.gm.do("add_scene", name="Elsewhere")
    pit.extra("Bystander", "F5")
    pit.gm.do("send_tokens", tokens=[anna.id])
    anna.answer("accept")
    assert pit.reports("takes damage") == []
