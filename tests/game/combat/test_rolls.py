import pytest

from tests.game.combat.pit import HIT, MISS, RAISE, SCRATCH, SNAKE_EYES, Pit, duel, two_d6
from tests.playing import refused


@pytest.mark.rule("A10")
def test_snake_eyes_cannot_be_rerolled():
    _, anna, boris = duel("Short sword", bennies=2)
    anna.attack(boris, SNAKE_EYES)
    assert anna.choices == ["take_mishap", "buy_off"]
    with refused("not_an_answer"):
        anna.answer("reroll")


@pytest.mark.rule("A10")
def test_snake_eyes_on_a_reroll_replace_the_earlier_hit():
    _, anna, boris = duel("Short sword", bennies=3)
    anna.attack(boris, HIT)
    anna.answer("reroll", SNAKE_EYES)
    assert anna.choices == ["take_mishap", "buy_off"]
    anna.answer("take_mishap")
    assert anna.pit.reports("takes damage") == []


def test_a_table_may_let_snake_eyes_be_rerolled():
    pit, anna, boris = duel("Short sword", bennies=1)
    pit.rules(snake_eyes_stand=False)
    anna.attack(boris, SNAKE_EYES)
    anna.answer("reroll", HIT, two_d6(5))
    assert boris.sheet.shaken


def test_a_reroll_costs_a_benny_and_the_better_roll_stands():
    _, anna, boris = duel("Short sword", bennies=2)
    anna.attack(boris, HIT)
    anna.answer("reroll", MISS)
    anna.answer("accept", two_d6(5))
    assert (anna.sheet.bennies, boris.sheet.shaken) == (1, True)


def test_snake_eyes_miss_whatever_is_added():
    _, anna, boris = duel("Short sword")
    assert anna.attack(boris, SNAKE_EYES, by=anna.pit.gm, ruling=9).outcome_code == "snake_eyes"


def blessed_with_snake_eyes():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0", "Short sword", "Brawny", bennies=2), pit.rival("Boris", "B0")
    anna.edit("set_effect", name="Blessing", to="Fighting", value=1)
    anna.edit("set_effect", name="Curse", to="Pace", value=-1, buff=False)
    pit.start("★")
    anna.attack(boris, SNAKE_EYES)
    return pit, anna


@pytest.mark.rule("A11")
def test_a_benny_buys_off_the_mishap_but_not_the_failure():
    pit, anna = blessed_with_snake_eyes()
    anna.answer("buy_off")
    assert (anna.sheet.bennies, pit.reports("mishap"), pit.reports("takes damage")) == (1, [], [])


@pytest.mark.rule("A12")
def test_buying_off_ends_the_turn():
    pit, anna = blessed_with_snake_eyes()
    anna.answer("buy_off")
    assert pit.current == "Boris"


@pytest.mark.rule("A13")
def test_buying_off_strips_buffs_but_not_edges_harms_or_the_joker():
    _, anna = blessed_with_snake_eyes()
    assert anna.person.view.prompts[0].at_stake == ("Blessing",)
    anna.answer("buy_off")
    assert (anna.effects, anna.sheet.has("Brawny")) == (["Curse", "Joker"], True)


@pytest.mark.rule("A11", "A12", "A13")
def test_unpaid_snake_eyes_bring_a_mishap_and_cost_nothing_else():
    pit, anna = blessed_with_snake_eyes()
    anna.answer("take_mishap")
    assert (len(pit.reports("mishap")), pit.current, anna.sheet.bennies) == (1, "Anna", 2)
    assert "Blessing" in anna.effects


@pytest.mark.rule("A12", "A13")
def test_buying_off_in_another_s_turn_costs_the_buffs_and_no_turn():
    pit, anna, boris = duel("Short sword", foe_bennies=2)
    boris.edit("set_effect", name="Blessing", to="Vigor", value=1)
    anna.attack(boris, HIT, two_d6(9))
    boris.answer("soak", SNAKE_EYES)
    boris.answer("buy_off")
    assert (boris.effects, pit.current) == ([], "Anna")
    anna.do("end_turn", 4, 1)
    assert pit.current == "Boris"


@pytest.mark.rule("A88")
def test_every_trait_wild_and_damage_die_aces_once():
    pit, anna, boris = duel("Short sword")
    boris.edit("set_feature", name="Stone skin", to="Toughness", value=40)
    assert anna.attack(boris, (6, 6), (6, 6), (6, 6), (6, 6), (6, 6)).roll.total == 12
    assert pit.last("takes damage").roll.total == 36


@pytest.mark.rule("A88")
def test_the_running_die_never_aces():
    _, anna, _ = duel(cell="Z0")
    anna.do("run", 6)
    assert anna.cells_left == 12


def test_an_untrained_roll_is_a_d4_and_both_dice_take_its_penalty():
    pit = Pit()
    assert pit.hero("Anna", "A0").roll("Healing", 1, 5).total == 3
    assert pit.script.sides == [4, 6]


def test_an_extra_has_no_wild_die_and_so_no_snake_eyes():
    pit = Pit()
    pit.extra("Thug", "A0").roll("Notice", 1)
    assert pit.last("rolls").outcome_code == "failure"


def test_wounds_and_fatigue_lower_every_trait_roll():
    anna = Pit().hero("Anna", "A0")
    anna.edit(wounds=2, fatigue=1)
    assert anna.roll("Smarts", 5, 1).total == 2


def test_dice_entered_by_hand_are_used_in_order_and_the_log_says_so():
    pit, anna, boris = duel("Short sword")
    pit.gm.do("enter_dice", totals="5, 2; 7 2 3")
    anna.attack(boris)
    hit, damage = (report.roll for report in pit.reports(to=boris.person) if report.roll)
    assert (hit.total, damage.total, boris.hurt) == (5, 9, (1, True))
    assert all(die.by_hand for die in hit.dice + damage.dice)
    assert pit.gm.view.gm.referee.hand_dice == (3,)


def test_when_entered_dice_run_out_the_server_rolls_the_rest():
    pit, anna, boris = duel("Short sword")
    pit.gm.do("enter_dice", totals=[5])
    assert [die.by_hand for die in anna.attack(boris, 1, SCRATCH).roll.dice] == [True, False]


def test_an_impossible_entered_die_is_refused_to_the_gm_and_costs_nothing():
    pit, anna, boris = duel("Short sword")
    pit.gm.do("enter_dice", totals=[13])
    with refused("no_such_face"):
        anna.attack(boris, by=pit.gm)
    with refused("gm_only"):
        anna.person.do("enter_dice")
    pit.gm.do("enter_dice")
    assert anna.attack(boris, RAISE, 1, 1, 1).outcome_code == "raise"


@pytest.mark.parametrize("text", ["s8+2", "/r s8 + 2", "/roll S8+2", "!s8+2"])
def test_a_roll_typed_in_chat_is_rolled_for_all_to_see(text):
    pit, anna, boris = duel()
    pit.rolling((8, 3, 2), lambda: anna.person.do("say", text=text))
    report = pit.reports(to=boris.person)[-1]
    assert (report.actor, report.roll.total, report.outcome_code) == ("Anna", 13, "raise")


def test_a_secret_roll_reaches_the_roller_and_the_gm_alone():
    pit, anna, boris = duel()
    before = boris.person.view, pit.spectator.view
    pit.rolling((3, 4), lambda: anna.person.do("say", text="/gr 2d6"))
    anna.do("roll_trait", HIT, trait="Notice", secret=True)
    assert (boris.person.view, pit.spectator.view) == before
    assert [report.roll.total for report in pit.reports("rolls", to=anna.person)] == [7, 5]


def test_the_gm_s_secret_roll_for_a_player_asks_and_tells_them_nothing():
    pit, anna, _ = duel(bennies=3)
    before = anna.person.view
    anna.do("roll_trait", SNAKE_EYES, trait="Notice", secret=True, by=pit.gm)
    assert anna.person.view == before


def test_only_the_gm_types_in_a_chat_roll_s_dice_and_absurd_rolls_are_refused():
    pit, anna, _ = duel()
    assert pit.gm.do("roll", roll="2d6", by_hand=[3, 4])["totals"] == [7]
    with refused("gm_only"):
        anna.person.do("say", text="/r 2d6 = 6 6")
    with refused("absurd_roll"):
        anna.person.do("say", text="/r d1!")
