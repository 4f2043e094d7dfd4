import pytest

from tests.game.combat.pit import HIT, MISS, SNAKE_EYES, Pit, duel
from tests.playing import refused

KILLER = "Killer Instinct"


def taunt(anna, *faces, at=(5, 5), skill="Taunt", **fields):
    anna.do("test_will", *faces, skill=skill, at=at, **fields)


def rattled(pit):
    return [report.actor for report in pit.reports("is rattled")]


def heckler(*kit, **traits):
    pit = Pit()
    return pit, pit.hero("Anna", "A5", *kit, **{"Taunt": 6, "Intimidation": 6, **traits})


@pytest.mark.rule("A66")
@pytest.mark.parametrize("skill", ["Taunt", "Intimidation"])
def test_one_roll_is_resisted_by_each_enemy_under_the_small_template(skill):
    pit, anna = heckler()
    for name, cell in (("Meek", "E4"), ("Bold", "E5"), ("Timid", "F5"), ("Outside", "G5")):
        pit.extra(name, cell)
    pit.extra("Friend", "F4", side="party")
    taunt(anna, (4, 1), 3, 5, 2, skill=skill)
    assert (rattled(pit), [report.actor for report in pit.reports("unmoved")]) == (["Meek", "Timid"], ["Bold"])


@pytest.mark.rule("A66")
@pytest.mark.parametrize(("on_centres", "cells"), [(False, 4), (True, 9)])
def test_the_small_template_covers_four_cells_or_nine_from_a_centre(on_centres, cells):
    pit, anna = heckler()
    pit.gm.do("edit_table", bursts_on_centres=on_centres)
    pit.start()
    shown = anna.card(how="Taunt", at="5.2,5.2").picture.template.cells
    taunt(anna, HIT, at=(5.2, 5.2))
    assert (len(shown), anna.person.view.templates[0].cells) == (cells, shown)


@pytest.mark.parametrize(
    ("skill", "attribute"),
    [
        pytest.param("Intimidation", "Spirit", marks=pytest.mark.rule("A67")),
        pytest.param("Taunt", "Smarts", marks=pytest.mark.rule("A68")),
    ],
)
def test_a_voice_carries_twice_its_attribute_which_also_resists_it(skill, attribute):
    pit, anna = heckler(**{attribute: 8})
    pit.extra("Thug", "R5", **{attribute: 10})
    with refused("out_of_reach"):
        taunt(anna, at=(19, 5), skill=skill)
    taunt(anna, HIT, 4, at=(18, 5), skill=skill)
    assert (pit.script.sides[-1], rattled(pit)) == (10, ["Thug"])


def test_success_gives_two_on_the_next_action_against_that_foe_alone():
    pit, anna = heckler("Bow", "Arrow", Shooting=6)
    thug, other = pit.extra("Thug", "E5"), pit.extra("Other", "H5")
    taunt(anna, HIT, 4)
    assert anna.modifiers(thug, how="Agility") == {"The upper hand": 2}
    totals = [anna.attack(foe, *faces).roll.total for foe, faces in ((other, MISS), (thug, MISS * 2), (thug, MISS))]
    assert (totals, thug.sheet.shaken) == ([2, 4, 2], False)


@pytest.mark.rule("A35")
def test_a_raise_shakes_but_never_wounds():
    pit, anna = heckler()
    thug = pit.extra("Thug", "E5")
    for _ in "ab":
        taunt(anna, HIT, 1)
        assert (thug.hurt, thug.sheet.is_fit) == ((0, True), True)


def test_snake_eyes_lose_without_a_resisting_roll():
    pit, anna = heckler()
    pit.extra("Thug", "E5")
    taunt(anna, SNAKE_EYES)
    assert (rattled(pit), len(pit.reports("unmoved"))) == ([], 1)


@pytest.mark.rule("A69")
@pytest.mark.parametrize(("again", "names"), [((3, 1, 2), ["Tied", "Weak"]), ((2, 1, 3), ["Weak"])])
def test_a_tied_pair_rolls_again_and_other_results_stand(again, names):
    pit, anna = heckler()
    pit.extra("Tied", "E4"), pit.extra("Weak", "E5")
    taunt(anna, HIT, 5, again, 4)
    assert rattled(pit) == names


def test_a_table_may_let_a_tie_stand_with_no_winner():
    pit, anna = heckler()
    pit.rules(ties_are_rerolled=False)
    pit.extra("Tied", "E4")
    taunt(anna, HIT, 5)
    assert rattled(pit) == []


@pytest.mark.rule("A70")
@pytest.mark.parametrize(
    ("hers", "his", "again", "names"),
    [([KILLER], [], (), ["Thug"]), ([], [KILLER], (), []), ([KILLER], [KILLER], (4, 2, 3), ["Thug"])],
)
def test_killer_instinct_wins_a_tie_unless_both_have_it(hers, his, again, names):
    pit, anna = heckler(*hers)
    pit.extra("Thug", "E5", *his)
    taunt(anna, HIT, 5, again)
    assert rattled(pit) == names


def test_killer_instinct_rerolls_a_one_on_the_skill_die():
    pit, anna = heckler(KILLER)
    pit.extra("Thug", "E5")
    taunt(anna, (1, 2, 5), 4)
    assert rattled(pit) == ["Thug"]


def test_a_foe_who_is_removed_while_the_roll_waits_is_passed_over():
    pit, anna = heckler(bennies=1)
    gone, _ = pit.extra("Gone", "E4"), pit.extra("Thug", "E5")
    taunt(anna, HIT)
    pit.gm.do("remove_tokens", tokens=[gone.id])
    anna.answer("accept", 4)
    assert rattled(pit) == ["Thug"]


@pytest.mark.parametrize("attribute", ["Agility", "Smarts"])
@pytest.mark.parametrize(("resisting", "parry"), [((4, 1), 3), ((6, 1, 1), 5)])
def test_a_trick_takes_two_off_parry_until_the_foe_s_turn(attribute, resisting, parry):
    _, anna, boris = duel()
    anna.do("trick", HIT, resisting, target=boris.id, attribute=attribute)
    assert (boris.figure("parry"), boris.sheet.shaken) == (parry, False)
    anna.do("end_turn")
    assert boris.figure("parry") == 5


def test_a_trick_with_a_raise_shakes_too():
    _, anna, boris = duel()
    anna.do("trick", (6, 1, 1), (3, 1), target=boris.id, attribute="Agility")
    assert (boris.figure("parry"), boris.hurt) == (3, (0, True))


def test_coming_off_hold_ends_a_trick_s_penalty():
    _, anna, boris = duel()
    anna.do("hold")
    boris.do("trick", HIT, (4, 1), target=anna.id, attribute="Smarts")
    anna.do("step_in", HIT, MISS)
    assert anna.figure("parry") == 5
