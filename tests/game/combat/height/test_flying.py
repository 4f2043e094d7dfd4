"""Taking off, flying over things, and falling out of the air."""

import pytest

from app.game.board.entities import Token
from app.turn_text.line import understand
from tests.game.combat.height.balcony import balcony, height_of, paint, route
from tests.game.combat.pit import MISS, Pit
from tests.playing import refused

rule = pytest.mark.rule


def flyer(foe="Z9"):
    pit = Pit()
    anna, boris = pit.hero("Anna", "A3", "Flight"), pit.rival("Boris", foe, "Short sword")
    pit.start()
    return pit, anna, boris


@rule("H10")
def test_taking_off_and_landing_are_paid_from_pace():
    pit, anna, boris = flyer()
    anna.do("fly", height=2)
    anna.do("fly", height=2)
    assert (height_of(anna), anna.cells_left) == (2, 4)
    with refused("too_far"):
        anna.do("fly", height=7)
    anna.do("fly")
    assert (height_of(anna), anna.cells_left) == (0, 2)
    pit.next_turn_of(boris)
    with refused("no_flight"):
        boris.do("fly", height=1)


@rule("H10")
def test_flying_out_of_reach_is_withdrawing():
    _, anna, _ = flyer("B3")
    anna.do("fly", height=1)
    with refused("provokes"):
        anna.do("fly", height=2)
    anna.do("fly", MISS, height=2, confirmed=True)
    assert height_of(anna) == 2


@rule("H11")
def test_a_flyer_passes_over_walkers_low_walls_and_pits_but_not_walls():
    pit, anna, _ = flyer("C3")
    pit.wall([1, 0], [1, 12], kind="low")
    pit.wall([6, 0], [6, 12])
    paint(pit, -5, "D0", "E11")
    anna.do("fly", height=2)
    found = route(anna, "E3")
    assert ([stride.cell.name for stride in found.path], found.warnings) == (["A3", "B3", "C3", "D3", "E3"], [])
    with refused("occupied"):
        anna.move("C3")
    with refused("no_way"):
        anna.move("H3")
    anna.move("E3")
    assert (height_of(anna), anna.cells_left) == (2, 0)


@rule("H10", "H11")
def test_a_flyer_needs_no_roll_for_a_cliff_and_lands_on_high_ground():
    pit = balcony()
    anna = pit.hero("Anna", "D3", "Flight")
    assert anna.move("E3")["cost"] == 4
    anna.move("D3")
    anna.do("fly", height=2)
    assert anna.move("E3")["cost"] == 2
    assert (height_of(anna), pit.state.get(Token, anna.id).is_aloft) == (3, False)


@rule("H12")
@pytest.mark.parametrize("status", ["prone", "stunned", "bound"])
def test_a_flyer_who_is_put_out_of_action_falls(status):
    pit = Pit()
    pit.gm.do("choose_rules", rules="adventure")
    anna = pit.hero("Anna", "A3", "Flight")
    anna.do("fly", height=4)
    pit.rolling([], lambda: pit.gm.do("set_status", tokens=[anna.id], status="shaken"))
    pit.rolling([1, 1], lambda: pit.gm.do("set_status", tokens=[anna.id], status=status))
    assert (height_of(anna), pit.last("falls").number) == (0, 4)


@rule("H12")
def test_a_flyer_who_is_shot_down_falls():
    pit = Pit()
    anna, bat = pit.hero("Anna", "A3", "Bow", "Arrows", Shooting=6), pit.extra("Bat", "F3", "Flight")
    bat.do("fly", height=2)
    pit.start()
    anna.attack(bat, (5, 1), (5, 5), 1)
    assert (height_of(bat), bat.sheet.is_fit) == (0, False)


@rule("H14")
def test_whoever_the_gm_lifts_stays_up():
    pit = Pit()
    anna = pit.hero("Anna", "A3")
    anna.do("fly", height=5, by=pit.gm)
    anna.move("C3")
    assert height_of(anna) == 5
    anna.do("fly", by=pit.gm)
    assert (height_of(anna), anna.hurt) == (0, (0, False))


@rule("H10")
@pytest.mark.parametrize(
    ("text", "cell", "height"),
    [
        ("fly to 3", "A3", 3),
        ("take off, fly to C3", "C3", 2),
        ("Fly up 3, fly down 1, go to B3", "B3", 2),
        ("fly to height 1 to C3 and land", "C3", 0),
        ("взлетаю на высоту 3, лечу на C3", "C3", 3),
        ("лечу вверх на 2, приземляюсь", "A3", 0),
    ],
)
def test_flight_can_be_typed(text, cell, height):
    pit, anna, _ = flyer()
    anna.person.run(understand(pit.state, anna.person.seat, text, lambda name: (name,)).command)
    assert (anna.cell, height_of(anna)) == (cell, height)


@rule("H12")
def test_going_prone_in_the_air_is_warned_of_and_losing_flight_is_a_fall():
    pit, anna, _ = flyer()
    anna.do("fly", height=2)
    with refused("would_fall"):
        anna.do("set_posture", posture="prone")
    pit.rolling([1], lambda: anna.edit("remove_from_sheet", part="features", name="Flight"))
    assert height_of(anna) == 0
