import pytest

from tests.game.combat.pit import HIT, MISS, RAISE, SNAKE_EYES, Pit, duel, two_d6
from tests.playing import refused


def struck(damage, bennies=3, rules=(), **condition):
    """Boris has Toughness 5."""
    pit, anna, boris = duel("Short sword", foe_bennies=bennies)
    pit.rules(**dict(rules))
    boris.edit(**condition)
    anna.attack(boris, HIT, two_d6(damage))
    return boris


def soak_totals(boris):
    return [report.roll.total for report in boris.pit.reports("to Soak")]


@pytest.mark.parametrize(
    ("damage", "hurt"), [(4, (0, False)), (5, (0, True)), (8, (0, True)), (9, (1, True)), (13, (2, True))]
)
def test_damage_shakes_at_toughness_and_wounds_for_each_raise(damage, hurt):
    assert struck(damage, bennies=0).hurt == hurt


@pytest.mark.rule("A28")
def test_wounds_wait_while_their_victim_may_pay_a_benny_to_roll_vigor():
    boris = struck(9, bennies=1)
    boris.edit("set_trait", name="Vigor", sides=10)
    assert (boris.hurt, boris.choices) == ((0, False), ["take", "soak"])
    boris.answer("soak", MISS)
    assert (boris.pit.script.sides, boris.sheet.bennies, boris.hurt) == ([10, 6], 0, (1, True))


@pytest.mark.rule("A28")
def test_a_blow_that_only_shakes_is_not_soaked():
    boris = struck(8)
    assert (boris.choices, boris.hurt) == ([], (0, True))


@pytest.mark.rule("A29")
def test_the_first_soak_takes_the_penalty_for_earlier_wounds_alone():
    boris = struck(13, wounds=1)
    boris.answer("soak", HIT)
    assert soak_totals(boris) == [4]


@pytest.mark.rule("A30")
@pytest.mark.parametrize(
    ("faces", "wounds"), [((3, 1), 3), ((4, 1), 2), ((6, 1, 1), 2), ((6, 2, 1), 1), ((6, 6, 1), 0)]
)
def test_a_soak_cancels_one_wound_and_one_more_for_each_raise(faces, wounds):
    boris = struck(17, bennies=1)
    boris.answer("soak", faces)
    assert boris.sheet.wounds == wounds


@pytest.mark.rule("A31")
@pytest.mark.parametrize(
    ("damage", "was_shaken", "hurt"), [(9, False, (0, False)), (9, True, (0, True)), (13, False, (1, True))]
)
def test_a_soak_clears_shaken_only_if_it_is_whole_and_the_victim_was_not_shaken(damage, was_shaken, hurt):
    boris = struck(damage, bennies=1, shaken=was_shaken)
    boris.answer("soak", HIT)
    assert boris.hurt == hurt


@pytest.mark.rule("A32")
def test_further_soaks_cost_a_benny_each_and_add_up():
    boris = struck(13)
    boris.answer("soak", HIT)
    assert boris.choices == ["take", "soak"]
    boris.answer("soak", HIT)
    assert (boris.hurt, boris.sheet.bennies, boris.choices) == ((0, False), 1, [])


@pytest.mark.rule("A33")
@pytest.mark.parametrize(
    ("damage", "wounds", "first", "totals"),
    [(13, 0, MISS, [2, 3]), (13, 0, HIT, [5, 4]), (9, 1, MISS, [1, 3]), (17, 2, MISS, [0, 2])],
)
def test_a_further_soak_takes_the_penalty_for_all_unsoaked_wounds_up_to_three(damage, wounds, first, totals):
    boris = struck(damage, wounds=wounds)
    boris.answer("soak", first)
    boris.answer("soak", HIT)
    assert soak_totals(boris) == totals


@pytest.mark.rule("A32")
def test_incapacitation_waits_until_soaking_ends():
    boris = struck(21)
    boris.answer("soak", MISS)
    assert boris.sheet.is_fit
    boris.answer("soak", RAISE)
    boris.answer("take")
    assert (boris.sheet.is_fit, boris.hurt) == (True, (2, True))


def test_soaks_as_rerolls_do_not_add_up():
    boris = struck(13, bennies=2, rules={"soaking": "worse_rerolls"})
    boris.answer("soak", HIT)
    boris.answer("soak", 6, 1, 1)
    assert (soak_totals(boris), boris.sheet.wounds) == ([5, 5], 1)


def test_soaks_beside_rerolls_offer_both():
    boris = struck(13, rules={"soaking": "again_with_rerolls"})
    boris.answer("soak", MISS)
    boris.answer("reroll", 4, 1)
    boris.answer("accept")
    boris.answer("soak", HIT)
    assert boris.hurt == (0, False)


def test_the_core_soak_is_made_once_and_clears_an_earlier_shaken():
    boris = struck(9, shaken=True, rules={"soaking": "once"})
    boris.answer("soak", HIT)
    assert boris.hurt == (0, False)
    boris = struck(9, rules={"soaking": "once"})
    boris.answer("soak", MISS)
    boris.answer("accept")
    assert (boris.hurt, boris.choices) == ((1, True), [])


@pytest.mark.rule("A34")
@pytest.mark.parametrize(("damage", "wounds"), [(9, 1), (13, 2), (17, 3)])
def test_a_shaken_target_takes_as_many_wounds_as_raises(damage, wounds):
    assert struck(damage, bennies=0, shaken=True).sheet.wounds == wounds


@pytest.mark.rule("A35")
@pytest.mark.parametrize(("damage", "wounds"), [(4, 0), (5, 1), (8, 1), (12, 1)])
def test_a_plain_success_wounds_a_shaken_target_as_one_raise_does(damage, wounds):
    assert struck(damage, bennies=0, shaken=True).sheet.wounds == wounds


@pytest.mark.parametrize("armour", ["Leather armour", "Mail shirt", "Shield"])
def test_piercing_cancels_armour_and_nothing_else(armour):
    pit, anna, boris = duel("Crossbow", cell="K0", Shooting=6)
    boris.edit("set_item", name=armour)
    anna.attack(boris, HIT, 1, 1)
    assert pit.last("takes damage").target == 5


def test_armour_adds_to_toughness():
    _, anna, boris = duel("Short sword")
    boris.edit("set_item", name="Mail shirt")
    anna.attack(boris, HIT, two_d6(6))
    assert (boris.figure("toughness"), boris.hurt) == (7, (0, False))


def felled(*vigor):
    pit, anna, boris = duel("Short sword")
    boris.edit(wounds=3)
    anna.attack(boris, HIT, two_d6(9), vigor)
    return pit, anna, boris


@pytest.mark.parametrize(
    ("vigor", "health", "injury"),
    [
        ((5, 1), "bleeding_out", "A lasting injury"),
        ((6, 1, 1), "incapacitated", "An injury until healed"),
        ((6, 5, 1), "incapacitated", "An injury for a day"),
    ],
)
def test_a_fourth_wound_calls_for_vigor_at_three_less(vigor, health, injury):
    pit, _, boris = felled(*vigor)
    assert (boris.sheet.health, boris.sheet.injury, boris.sheet.wounds) == (health, injury, 3)
    assert [face.name for face in pit.gm.view.fight.winners] == ["Anna"]


@pytest.mark.rule("A11")
@pytest.mark.parametrize(
    ("choice", "health", "dying"), [("buy_off", "bleeding_out", 0), ("take_mishap", "incapacitated", 1)]
)
def test_snake_eyes_for_incapacitation_kill_unless_a_benny_makes_them_a_plain_failure(choice, health, dying):
    pit, anna, boris = duel("Short sword", foe_bennies=1)
    boris.edit(wounds=3)
    anna.attack(boris, HIT, two_d6(9))
    boris.answer("take", SNAKE_EYES)
    boris.answer(choice)
    assert (boris.sheet.health, len(pit.gm.view.prompts)) == (health, dying)


@pytest.mark.parametrize(("choice", "health"), [("confirm_death", "dead"), ("spare", "incapacitated")])
def test_a_death_waits_for_the_gm_and_holds_nobody_up(choice, health):
    pit, anna, boris = felled(4, 1)
    assert (boris.sheet.health, boris.choices) == ("incapacitated", [])
    with refused("not_found"):
        boris.person.do("answer", prompt=pit.gm.view.prompts[0].id, choice="spare")
    anna.do("end_turn")
    boris.answer(choice, by=pit.gm)
    assert boris.sheet.health == health


@pytest.mark.parametrize(
    ("vigor", "health", "dying"),
    [((6, 1, 1), "bleeding_out", 0), ((6, 5, 1), "incapacitated", 0), ((5, 1), "incapacitated", 1)],
)
def test_bleeding_out_is_rolled_each_round(vigor, health, dying):
    pit, anna, boris = felled(5, 1)
    anna.do("end_turn", vigor)
    assert (boris.sheet.health, len(pit.gm.view.prompts), pit.current) == (health, dying, "Anna")


def test_the_dead_are_not_asked_to_soak():
    assert struck(9, health="dead").choices == []


def test_ten_extras_take_one_command_each_and_drop_at_one_wound():
    pit = Pit()
    anna = pit.hero("Anna", "A0", "Bow", "Arrow", Shooting=6)
    thugs = [pit.extra(f"Thug {row}", f"F{row}", "Bow", "Arrow", Shooting=6) for row in range(10)]
    pit.start()
    anna.attack(thugs[0], HIT, two_d6(9))
    anna.do("end_turn")
    for thug in thugs[1:]:
        thug.attack(anna, 1, end_turn=True)
    assert (thugs[0].sheet.health, pit.gm.view.prompts) == ("incapacitated", ())
    assert (pit.gm.view.fight.round, pit.current) == (2, "Anna")


@pytest.mark.parametrize(("faces", "shaken"), [((5, 1), False), ((4, 1), True)])
def test_a_shaken_fighter_opens_the_turn_with_spirit_less_wounds(faces, shaken):
    _, anna, boris = duel()
    boris.edit(shaken=True, wounds=1)
    anna.do("end_turn", faces)
    assert boris.sheet.shaken == shaken


def test_while_shaken_a_fighter_only_moves_until_a_benny_is_paid():
    _, anna, boris = duel(cell="C0", foe_bennies=1)
    boris.edit(shaken=True)
    anna.do("end_turn", MISS)
    assert boris.choices == ["stay_shaken", "unshake"]
    boris.answer("stay_shaken")
    boris.move("B0")
    with refused("shaken"):
        boris.attack(anna)
    boris.do("unshake")
    assert (boris.attack(anna, MISS).roll.total, boris.sheet.bennies) == (4, 0)


def test_an_open_question_delays_the_recovery_roll_but_does_not_cancel_it():
    _, anna, boris = duel(foe_bennies=1)
    boris.edit(shaken=True)
    boris.roll("Notice", MISS)
    anna.do("end_turn")
    boris.answer("accept", HIT)
    assert not boris.sheet.shaken
