from dataclasses import replace
from random import Random

import pytest

from app.game.combat.entities import Fight
from tests.game.combat.pit import HIT, MISS, SCRATCH, Pit, duel, two_d6
from tests.playing import refused


def trio(*cards):
    pit = Pit()
    anna, boris, vera = pit.hero("Anna", "A0"), pit.rival("Boris", "B0"), pit.hero("Vera", "K0")
    pit.start(*cards)
    return pit, anna, boris, vera


def deck(pit):
    return next(pit.state.every(Fight)).deck


def test_turns_go_from_ace_to_two_and_suits_from_spades_to_clubs():
    pit = Pit()
    for row in range(6):
        pit.extra(str(row), f"A{row}")
    pit.start("2♠", "10♣", "10♦", "10♥", "10♠", "A♣")
    played = []
    for _ in range(6):
        played.append(pit.current)
        pit.gm.do("end_turn", token=pit.gm.view.turn.face.id)
    assert ("".join(played), pit.gm.view.fight.round, len(deck(pit))) == ("543210", 2, 42)


def test_only_the_fighter_whose_turn_it_is_acts_and_is_shown_the_turn():
    pit, anna, boris, _ = trio()
    assert (anna.person.view.turn.face.name, boris.person.view.turn, pit.spectator.view.turn) == ("Anna", None, None)
    for kind, fields in (("move_token", {"to": "C0"}), ("attack", {"target": anna.id}), ("end_turn", {}), ("hold", {})):
        with refused("not_your_turn"):
            boris.do(kind, confirmed=True, **fields)


def test_a_joker_goes_first_adds_two_to_traits_and_damage_for_a_round_and_brings_a_reshuffle():
    pit, anna, boris, _ = trio("A♠", "★", "3♠")
    assert (pit.current, anna.person.view.fight.reshuffle) == ("Boris", True)
    assert boris.attack(anna, 3, 1, 1).roll.total == 5
    assert pit.last("takes damage").roll.total == 3
    pit.next_turn_of(boris)
    assert (boris.effects, len(deck(pit)), pit.gm.view.fight.reshuffle) == ([], 51, False)


def test_quick_redraws_a_five_or_less_and_level_headed_keeps_the_better_of_two():
    pit = Pit()
    pit.hero("Anna", "A0", "Quick")
    pit.rival("Boris", "K0").edit("set_feature", name="Level Headed")
    pit.start("5♠", "2♥", "6♣", "9♦", "4♦")
    assert pit.order == [("Boris", "9♦"), ("Anna", "6♣")]


def test_no_card_is_held_twice_even_when_the_deck_runs_out():
    pit = Pit()
    for column in "ABC":
        for row in range(10):
            pit.token("Thug", f"{column}{row}")
    pit.start()
    pit.dependencies = replace(pit.dependencies, chance=Random(1))
    for _ in range(30):
        pit.gm.do("end_turn", token=pit.gm.view.turn.face.id)
    plain = [card for _, card in pit.order if card != "★"]
    assert (pit.gm.view.fight.round, len(set(plain))) == (2, len(plain))


def test_without_cards_the_order_does_not_hint_at_unknown_names():
    def order(first, second):
        pit = Pit(action_cards=False)
        anna = pit.hero("Anna", "A0")
        pit.gm.do("edit_tokens", tokens=[pit.token(first, "K0"), pit.token(second, "K1")], name_known=False)
        pit.start()
        return anna.person.view.fight.rows

    assert order("Aaron", "Zed") == order("Zed", "Aaron")
    assert [row.card for row in order("Aaron", "Zed")] == ["", "", ""]


def test_hold_carries_over_a_round_with_no_new_card():
    pit, anna, boris, _ = trio()
    anna.do("hold")
    pit.next_turn_of(boris)
    assert (pit.gm.view.fight.round, dict(pit.order)["Anna"], pit.gm.view.fight.rows[-1].holding) == (2, "", True)


def test_only_a_fighter_who_has_done_nothing_holds():
    _, anna, _, _ = trio()
    anna.move("A1")
    with refused("too_late_to_hold"):
        anna.do("hold")


def test_winning_agility_interrupts_and_the_rival_then_goes_on():
    pit, anna, boris, _ = trio()
    anna.do("hold")
    boris.move("B1")
    anna.do("step_in", HIT, MISS)
    assert pit.current == "Anna"
    anna.do("end_turn")
    assert (pit.current, boris.cells_left) == ("Boris", 5)


@pytest.mark.rule("A69")
def test_losing_the_interruption_after_a_tie_goes_next():
    pit, anna, boris, _ = trio()
    anna.do("hold")
    anna.do("step_in", HIT, HIT, MISS, HIT)
    assert pit.current == "Boris"
    boris.do("end_turn")
    assert pit.current == "Anna"
    anna.do("end_turn")
    assert pit.current == "Vera"


@pytest.mark.parametrize("cards", [("★", "K♠", "Q♠"), ("A♠", "Q♠", "K♠")], ids=["with a Joker", "an ally"])
def test_some_interruptions_need_no_roll(cards):
    pit, anna, _, _ = trio(*cards)
    anna.do("hold")
    anna.do("step_in")
    assert pit.current == "Anna"


@pytest.mark.parametrize("rounds_held", [0, 1])
def test_being_shaken_loses_hold_and_with_it_the_round_s_turn(rounds_held):
    pit, anna, boris, vera = trio()
    anna.do("hold")
    if rounds_held:
        pit.next_turn_of(boris)
    boris.attack(anna, HIT, 5)
    with refused("not_holding"):
        anna.do("step_in")
    boris.do("end_turn")
    vera.do("end_turn", HIT)
    assert (pit.gm.view.fight.round, pit.current) == (2 + rounds_held, "Anna")


def test_when_everyone_holds_the_fight_waits_for_one_to_step_in():
    pit, anna, boris = duel()
    anna.do("hold")
    boris.do("hold")
    assert pit.gm.view.fight.is_stalled
    boris.do("step_in")
    assert pit.current == "Boris"


def test_a_free_for_all_makes_allies_enemies_until_it_ends():
    pit = Pit()
    anna, boris = pit.hero("Anna", "A0"), pit.hero("Boris", "B0")
    pit.gm.do("edit_scene", fog="sight")
    pit.start(free_for_all=True, manual_fog=True)
    assert ([foe.name for foe in anna.person.view.turn.foes], pit.gm.view.gm.scene.fog) == (["Boris"], "manual")
    pit.gm.do("end_fight")
    assert {anna.person.seat.side, boris.person.seat.side, *(one.face.side for one in pit.gm.view.tokens)} == {"party"}


def test_a_token_that_the_gm_hid_never_shows_in_the_order():
    pit = Pit()
    anna, _ = pit.hero("Anna", "A0"), pit.extra("Thug", "K0")
    lurker = pit.extra("Lurker", "K1", hidden=True)
    pit.start()
    before = anna.person.view, pit.spectator.view
    assert [row.face.name for row in before[0].fight.rows] == ["Anna", "Thug"]
    pit.gm.do("set_fighting", token=lurker.id, fighting=True)
    pit.gm.do("edit_tokens", tokens=[lurker.id], hidden=False)
    assert "Lurker" in [row.face.name for row in anna.person.view.fight.rows]
    pit.gm.do("edit_tokens", tokens=[lurker.id], hidden=True)
    assert (anna.person.view, pit.spectator.view) == before
    pit.gm.do("remove_tokens", tokens=[lurker.id])
    pit.extra("Lurker", "K1", hidden=True)
    assert (anna.person.view, pit.spectator.view) == before


def test_a_foe_joins_when_a_player_first_sees_it_and_a_neutral_only_when_called():
    pit = Pit()
    pit.gm.do("edit_scene", fog="sight")
    pit.wall([3, 0], [3, 4])
    anna, _, clerk = pit.hero("Anna", "A0"), pit.extra("Thug", "F2"), pit.extra("Clerk", "B0", side="neutral")
    pit.start()
    assert list(dict(pit.order)) == ["Anna"]
    anna.move("B6")
    pit.gm.do("set_fighting", token=clerk.id, fighting=True)
    assert list(dict(pit.order)) == ["Anna", "Thug", "Clerk"]


def test_removing_whoever_has_the_turn_or_is_asked_passes_play_on():
    pit, anna, boris = duel("Short sword", foe_bennies=1)
    anna.attack(boris, HIT, two_d6(9), end_turn=True)
    assert anna.person.view.awaited == ("Boris",)
    pit.gm.do("remove_tokens", tokens=[boris.id])
    assert (pit.gm.view.prompts, pit.gm.view.fight.round) == ((), 2)


@pytest.mark.parametrize(("refresh", "bennies"), [(True, 4), (False, 0)])
def test_bennies_return_when_a_fight_starts(refresh, bennies):
    pit = Pit(bennies_each_fight=refresh)
    anna, thug = pit.hero("Anna", "A0"), pit.extra("Thug", "K0")
    anna.edit("set_feature", name="Luck")
    pit.gm.do("start_fight")
    assert (anna.sheet.bennies, thug.sheet.bennies) == (bennies, 0)


@pytest.mark.rule("A1")
def test_the_end_of_a_fight_names_the_winner_advances_and_heals():
    pit, anna, boris = duel("Short sword")
    anna.attack(boris, 3, 1, SCRATCH, wild=True)
    boris.edit(health="incapacitated", wounds=3)
    pit.gm.do("end_fight", advance="winners", restore=True)
    assert (pit.last("wins").actor, len(anna.sheet.ledger.points), boris.sheet.ledger.points) == ("Anna", 2, ())
    assert (anna.effects, boris.sheet.is_fit, boris.hurt, boris.sheet.bennies) == ([], True, (0, False), 3)
    assert anna.person.view.fight is None


def test_a_token_loses_its_mark_when_one_command_shakes_it_and_it_recovers():
    pit, anna, boris = duel("Short sword")
    steps = [{"type": "attack", "target": boris.id}, {"type": "end_turn"}]
    anna.do("play_turn", HIT, 3, 2, HIT, steps=[{**step, "token": anna.id} for step in steps])
    assert (pit.current, pit.last("recover").roll.total, boris.hurt) == ("Boris", 5, (0, False))
    assert [token.statuses for token in anna.person.view.tokens] == [(), ()]
