import pytest

from tests.game.combat.by_the_book import both_editions
from tests.game.combat.conditions.ring import CRITICAL, FAIL, PASS, by_gm, marks, pair


def frightened(edition, *faces, **fields):
    pit, anna, boris = pair(edition)
    by_gm(boris, "fear_check", *faces, **fields)
    return pit, anna, boris


@pytest.mark.rule("E50")
@pytest.mark.parametrize(
    ("edition", "faces", "fatigue", "after"),
    [
        ("deluxe", [PASS], 0, set()),
        ("deluxe", [FAIL, PASS], 0, {"shaken"}),
        ("deluxe", [CRITICAL, FAIL], 1, {"shaken"}),
        ("adventure", [FAIL], 1, {"shaken"}),
        ("adventure", [CRITICAL, 4], 1, {"shaken", "distracted"}),
    ],
)
def test_gore_shakes_and_tires(edition, faces, fatigue, after):
    _, _, boris = frightened(edition, *faces, gore=True)
    assert (boris.sheet.fatigue, marks(boris)) == (fatigue, after)


@pytest.mark.rule("E50")
@pytest.mark.parametrize(
    ("edition", "faces", "total"), [("deluxe", CRITICAL, 5), ("adventure", (5, 2), 5), ("adventure", CRITICAL, 7)]
)
def test_the_penalty_is_added_on_the_table(edition, faces, total):
    assert frightened(edition, faces, 3, penalty=-2)[0].last("Fear table").roll.total == total


@pytest.mark.rule("E50")
@both_editions
def test_extras_panic_and_flee_until_a_wall_stops_them(edition):
    pit, _, _ = pair(edition)
    near, far = pit.extra("Near", "D5"), pit.extra("Far", "H5")
    by_gm(far, "fear_check", 3, 2, source=near.id)
    by_gm(near, "fear_check", 3, 2, source=far.id)
    assert (far.cell, marks(far), near.cell[0]) == ("P5", {"shaken"}, "A")


def test_the_fearless_roll_nothing_and_ignore_intimidation():
    pit, anna, boris = pair("adventure")
    boris.edit("set_feature", name="Stony", to="Immune to Fear and Intimidation", value=1)
    by_gm(boris, "fear_check")
    anna.do("test", (6, 5, 2), target=boris.id, trait="Intimidation")
    assert (marks(boris), pit.last("unmoved").actor) == (set(), "Boris")


@pytest.mark.rule("E51")
@pytest.mark.parametrize(
    ("edition", "faces", "effects", "features", "is_shaken"),
    [
        ("deluxe", [4], ["Adrenaline"], [], False),
        ("deluxe", [5], [], [], True),
        ("deluxe", [13], [], [("phobia", 1)], False),
        ("deluxe", [18], [], [("phobia", 2)], False),
        ("adventure", [3], ["Adrenaline"], [], False),
        ("adventure", [6], ["Distracted"], [], False),
        ("adventure", [7], ["Vulnerable"], [], False),
        ("adventure", [12], [], [], True),
        ("adventure", [13], ["Stunned"], [], False),
        ("adventure", [15], [], [("hesitant", 1)], False),
        ("adventure", [18], [], [("phobia", 1)], False),
        ("adventure", [20], [], [("phobia", 2)], False),
    ],
)
def test_the_fear_table(edition, faces, effects, features, is_shaken):
    _, _, boris = frightened(edition, FAIL, *faces)
    gained = [(feature.id, feature.level) for feature in boris.sheet.features]
    assert (boris.effects, gained, boris.sheet.shaken) == (effects, features, is_shaken)


@pytest.mark.rule("E51")
@pytest.mark.parametrize(("edition", "face"), [("deluxe", 9), ("adventure", 17)])
def test_a_panic_runs_from_the_nearest_enemy(edition, face):
    _, _, boris = frightened(edition, FAIL, face, 3)
    assert (boris.cell, boris.sheet.shaken) == ("O5", True)


@pytest.mark.rule("E51")
def test_the_mark_of_fear_costs_charisma():
    _, _, boris = frightened("deluxe", FAIL, 19)
    assert (boris.sheet.figure("Charisma"), boris.sheet.shaken) == (-1, True)


@pytest.mark.rule("E51")
@both_editions
@pytest.mark.parametrize("is_helped", [False, True])
def test_a_heart_attack_kills_in_2d6_rounds_unless_a_healer_helps(edition, is_helped):
    pit, anna, boris = frightened(edition, FAIL, 20, (5, 2), (1, 1), penalty=2)
    pit.next_turn_of(anna)
    assert not pit.gm.view.prompts
    if is_helped:
        anna.do("stabilise", PASS, target=boris.id)
    anna.do("end_turn")
    assert ["dies" in prompt.report.deed for prompt in pit.gm.view.prompts] == [True] * (not is_helped)
