import pytest

from app.rules.attack import AttackOdds
from tests.game.combat.pit import HIT, MISS, NOOK, SCRATCH, VIEWPOINTS, Pit, duel, walled_pit
from tests.playing import refused


@pytest.mark.rule("A60")
@pytest.mark.parametrize(("cell", "distance"), [("C0", 1), ("A7", 6), ("E4", 5)])
def test_distance_counts_the_empty_cells_between(cell, distance):
    _, anna, boris = duel("Bow", "Arrow", cell=cell)
    assert anna.card(boris).distance == distance


@pytest.mark.rule("A60")
def test_a_big_token_is_as_far_as_its_nearest_cell():
    pit = Pit()
    anna, ogre = pit.hero("Anna", "C1"), pit.extra("Ogre", "A0")
    pit.gm.do("edit_tokens", tokens=[ogre.id], size=2)
    assert anna.attack(ogre, MISS).outcome_code == "failure"


@pytest.mark.rule("A61")
@pytest.mark.parametrize("cell", ["B0", "B1"])
def test_neighbours_are_at_zero_and_a_sword_reaches_no_further(cell):
    _, anna, boris = duel("Short sword", cell=cell)
    assert anna.card(boris).distance == 0
    boris.put("C0")
    with refused("out_of_reach"):
        anna.attack(boris)
    boris.put(cell)
    assert anna.attack(boris, HIT, SCRATCH).outcome_code == "success"


@pytest.mark.rule("A62")
@pytest.mark.parametrize(("cell", "total"), [("N0", 2), ("O0", 0)])
def test_cell_13_is_still_a_pistol_s_short_range(cell, total):
    _, anna, boris = duel("Pistol", cell=cell, Shooting=6)
    report = anna.attack(boris, MISS)
    assert (report.roll.total, report.target) == (total, 4)


@pytest.mark.rule("A63")
@pytest.mark.parametrize(("cell", "total"), [("Z0", 3), ("AA0", 1)])
def test_cell_25_is_still_a_bow_s_medium_range(cell, total):
    _, anna, boris = duel("Bow", "Arrow", cell=cell, Shooting=6)
    assert anna.attack(boris, HIT).roll.total == total


def test_nothing_flies_past_long_range():
    _, anna, boris = duel("Dagger", cell="N0", Throwing=6)
    assert anna.modifiers(boris) == {"Long range": -4}
    boris.put("O0")
    with refused("out_of_reach"):
        anna.attack(boris)


@pytest.mark.rule("A65")
@pytest.mark.parametrize("cell", ["C1", "B2"])
def test_reach_one_covers_a_knight_s_move_but_not_two_diagonals(cell):
    _, anna, boris = duel("Spear", cell="C2")
    with refused("out_of_reach"):
        anna.attack(boris)
    boris.put(cell)
    assert anna.attack(boris, HIT, SCRATCH).outcome_code == "success"


def archery(corners, **rules):
    pit = walled_pit(**rules)
    return pit.hero("Anna", VIEWPOINTS[corners], "Bow", "Arrow", Shooting=6), pit.rival("Boris", NOOK)


@pytest.mark.parametrize(
    ("corners", "penalty"),
    [
        (0, 0),
        pytest.param(1, -1, marks=pytest.mark.rule("A71")),
        pytest.param(2, -2, marks=pytest.mark.rule("A72")),
        pytest.param(3, -4, marks=pytest.mark.rule("A73")),
    ],
)
def test_cover_is_counted_in_hidden_corners(corners, penalty):
    anna, boris = archery(corners)
    assert anna.attack(boris, MISS).roll.total == 2 + penalty


def test_four_hidden_corners_allow_no_shot_and_creatures_give_no_cover():
    anna, boris = archery(4)
    with refused("no_line"):
        anna.attack(boris)
    anna.put("L9")
    anna.pit.extra("Bystander", "L6")
    assert anna.modifiers(boris) == {}


def test_a_table_may_look_from_the_centre_and_price_cover_differently():
    anna, boris = archery(0, light_cover=3)
    anna.pit.gm.do("edit_table", look_from_centre=True)
    assert anna.modifiers(boris) == {"Light cover": -3}


def test_an_engaged_archer_cannot_shoot_and_a_pistol_is_fired_against_parry():
    pit, anna, boris = duel("Bow", "Arrow", "Pistol", Shooting=6)
    with refused("engaged"):
        anna.attack(pit.extra("Far", "K0"), arm="main:Shooting")
    anna.edit("set_hands", item="Pistol")
    assert anna.attack(boris, 4, 1, arm="main:Shooting").target == 5


@pytest.mark.parametrize(("lighting", "penalty"), [("dim", -1), ("dark", -2), ("pitch", -4)])
def test_poor_light_hinders_unless_the_target_is_lit_or_within_night_vision(lighting, penalty):
    pit, anna, boris = duel("Bow", "Arrow", cell="F0", Shooting=6)
    pit.gm.do("edit_scene", lighting=lighting)
    assert anna.attack(boris, MISS).roll.total == 2 + penalty
    pit.gm.do("undo")
    for token, field in ((anna, "night_vision"), (boris, "light")):
        pit.gm.do("edit_tokens", tokens=[token.id], **{field: 6})
        assert anna.modifiers(boris) == {}
        pit.gm.do("undo")


def test_the_card_s_odds_are_exact():
    _, anna, boris = duel(Fighting=4, Strength=4)
    # Parry 5: the d4 must ace, or the d6 show 5 or 6. A raise is 9: only a d6 that aces and then shows 3 or more.
    hit, with_raise = 1 - 3 / 4 * 4 / 6, 1 / 6 * 4 / 6
    d4, d6 = (
        {total: 1 / sides ** (1 + (total > sides)) for total in range(1, 2 * sides + 1) if total != sides}
        for sides in (4, 6)
    )

    def reaching(number):
        plain = sum(chance for total, chance in d4.items() if total >= number)
        raised = sum(one * other for a, one in d4.items() for b, other in d6.items() if a + b >= number)
        return (hit - with_raise) * plain + with_raise * raised

    assert anna.card(boris).odds == pytest.approx(AttackOdds(hit, with_raise, reaching(5), reaching(9)))
    boris.edit(shaken=True)
    assert anna.card(boris).odds.wound == pytest.approx(reaching(5))
