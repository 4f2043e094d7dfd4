"""Bennies under the two editions."""

import pytest

from app.game.combat.harm import RollDamage
from app.rules.damage import Damage
from app.rules.dice import Die, Handful, Roll, Sum
from app.rules.words import Objection, Refusal
from tests.game.combat.by_the_book import both_editions, pit_under
from tests.game.combat.pit import HIT, MISS, SCRATCH, SNAKE_EYES, Fighter

rule = pytest.mark.rule


def villain(pit, name, cell, **fields):
    token = pit.token(name, cell, side="hostile", fighter="Blank Wild Card", **fields)
    return Fighter(pit, pit.gm, token, name)


def pool(pit):
    return pit.gm.view.gm.referee.pool.bennies


def melee(edition, *kit, bennies=2):
    """Anna has the turn, beside a villain of Toughness 5 who has nothing to Soak with."""
    pit = pit_under(edition)
    anna, lich = pit.hero("Anna", "A0", "Short sword", *kit, bennies=bennies), villain(pit, "Lich", "B0")
    anna.do("set_orders", reroll="save")
    lich.edit(bennies=0)
    pit.gm.do("set_pool", bennies=0)
    pit.start()
    return pit, anna, lich


def three_cards(*cards, edition="adventure", **rules):
    """Anna and Boris have 2 Bennies each, as has the Lich, and the pool has 2. They are dealt to in that order."""
    pit = pit_under(edition, **rules)
    fighters = pit.hero("Anna", "A0", bennies=2), pit.hero("Boris", "A2", bennies=2), villain(pit, "Lich", "H0")
    if cards:
        pit.start(*cards)
    return pit, *fighters


@rule("E2", "X2")
def test_x2_a_critical_failure_on_a_reroll_stands_and_nothing_buys_it_off():
    pit = pit_under("adventure")
    anna = pit.hero("Anna", "A0", bennies=3)
    anna.roll("Notice", 3, 1)
    anna.answer("reroll", SNAKE_EYES)
    assert (pit.last("rerolls").outcome_code, anna.choices, anna.sheet.bennies) == ("critical_failure", [], 2)


@rule("E2")
def test_in_deluxe_snake_eyes_may_be_rerolled():
    anna = pit_under("deluxe").hero("Anna", "A0", bennies=1)
    anna.roll("Notice", SNAKE_EYES)
    assert anna.choices == ["accept", "reroll"]


@rule("E3", "E4")
@both_editions
def test_a_game_night_deals_bennies_afresh_and_a_fight_does_not(edition):
    pit, anna, boris, lich = three_cards(edition=edition)
    assert (lich.sheet.bennies, pool(pit)) == (2, 2)
    boris.edit(bennies=5)
    lich.edit(bennies=0)
    pit.gm.do("set_pool", bennies=0)
    pit.gm.do("start_fight")
    assert [one.sheet.bennies for one in (anna, boris, lich)] == [2, 5, 0]
    with pytest.raises(Objection):
        pit.gm.do("new_game_night", confirmed=False)
    pit.gm.do("new_game_night")
    assert ([one.sheet.bennies for one in (anna, boris, lich)], pool(pit)) == ([3, 3, 2], 2)


@rule("E4")
def test_a_villain_spends_their_own_bennies_and_then_the_pool_s():
    pit, _, _, lich = three_cards()
    lich.edit(bennies=1)
    lich.roll("Notice", MISS)
    left = []
    while lich.choices:
        lich.answer("reroll", MISS)
        left.append((lich.sheet.bennies, pool(pit)))
    assert left == [(0, 2), (0, 1), (0, 0)]


@rule("E4")
def test_an_extra_is_offered_the_pool_only_when_the_gm_says_so():
    pit, *_ = three_cards()
    orc = pit.extra("Orc", "H4")
    orc.roll("Notice", 2)
    assert orc.choices == []
    pit.gm.do("set_pool", offered_to="everyone")
    orc.roll("Notice", 2)
    orc.answer("reroll", 5)
    assert pool(pit) == 1


def test_the_gm_gives_a_benny_freely_or_out_of_the_pool():
    pit, anna, _, lich = three_cards()
    pit.gm.do("award_benny", character=anna.id)
    pit.gm.do("award_benny", character=lich.id, from_pool=True)
    assert (anna.sheet.bennies, lich.sheet.bennies, pool(pit)) == (3, 3, 1)
    assert [told.actor for told in pit.reports("given a Benny", anna.person)] == ["Anna"]


def test_nobody_but_the_gm_learns_of_the_pool():
    pit, anna, *_ = three_cards("2♣", "3♣", "4♣")
    before = anna.person.view, pit.spectator.view
    pit.gm.do("set_pool", bennies=9, offered_to="everyone")
    assert (anna.person.view, pit.spectator.view) == before


@rule("E5")
@pytest.mark.parametrize(
    ("cards", "rules", "bennies"),
    [
        (("★", "3♣", "4♣"), {}, [3, 3, 2, 2]),
        (("2♣", "3♣", "★"), {}, [2, 2, 3, 3]),
        (("★", "★", "4♣"), {}, [4, 4, 2, 2]),
        (("★", "3♣", "4♣"), {"edition": "deluxe"}, [2, 2, 2, 2]),
        (("★", "3♣", "4♣"), {"edition": "deluxe", "jokers_wild": True}, [3, 3, 2, 2]),
    ],
)
def test_joker_s_wild_pays_once_for_each_joker(cards, rules, bennies):
    pit, *fighters = three_cards(*cards, **rules)
    pit.gm.do("say", text="Any later change pays nothing more.")
    assert [*(one.sheet.bennies for one in fighters), pool(pit)] == bennies


@rule("E5")
def test_a_group_s_joker_pays_once():
    pit = pit_under("adventure")
    pit.hero("Anna", "A0")
    pit.gm.do("duplicate_tokens", tokens=[pit.extra("Orc", "H0").id])
    pit.start("2♣", "★")
    assert ([card for _, card in pit.order], pool(pit)) == (["★", "★", "2♣"], 2)


@rule("E3")
def test_another_card_is_kept_if_higher_and_then_goes_before_an_untouched_turn():
    pit, anna, _, lich = three_cards("5♣", "3♣", "9♣")
    pit.script.cards.extend(["2♣", "K♣"])
    anna.do("redraw_card")
    assert (pit.current, pit.order[1]) == ("Lich", ("Anna", "5♣"))
    anna.do("redraw_card")
    assert (pit.current, pit.order[0], anna.sheet.bennies) == ("Anna", ("Anna", "K♣"), 0)
    anna.do("end_turn")
    assert pit.current == lich.name


def test_a_redrawn_joker_has_its_bonus_and_brings_bennies():
    pit, anna, boris, _ = three_cards("5♣", "3♣", "9♣")
    pit.script.cards.append("★")
    anna.do("redraw_card")
    assert (anna.effects, anna.sheet.bennies, boris.sheet.bennies) == (["Joker"], 2, 3)


@pytest.mark.parametrize(("edition", "reason"), [("adventure", "ROUND_UNDER_WAY"), ("deluxe", "NO_REDRAWS")])
def test_no_card_is_redrawn_in_deluxe_or_once_a_turn_is_over(edition, reason):
    _, _, boris, lich = three_cards("5♣", "3♣", "9♣", edition=edition)
    lich.do("end_turn")
    assert not any(row.may_redraw for row in boris.person.view.fight.rows)
    with pytest.raises(Refusal, match=reason):
        boris.do("redraw_card")


def test_a_standing_order_redraws_a_low_card_once_before_anyone_acts():
    pit, anna, boris, _ = three_cards()
    for hero in (anna, boris):
        hero.do("set_orders", card="spend")
    pit.start("5♣", "6♣", "9♣", "K♣")
    assert (pit.current, anna.sheet.bennies, boris.sheet.bennies) == ("Anna", 1, 2)


@rule("E3")
def test_damage_is_rerolled_with_its_raise_die_and_the_best_roll_stands():
    _, anna, lich = melee("adventure")
    anna.attack(lich, 6, 5, 1, (1, 1, 1))
    anna.answer("reroll_damage", (3, 3, 3))
    assert lich.hurt == (0, False)
    anna.answer("reroll_damage", (1, 1, 2))
    assert (lich.hurt, anna.sheet.bennies) == ((1, True), 0)


@rule("E3")
@pytest.mark.parametrize(
    ("edition", "kit", "is_shaken"), [("deluxe", ["No Mercy"], False), ("adventure", ["No Mercy"], True)]
)
def test_no_mercy_allows_the_reroll_in_deluxe_and_adds_2_in_adventure_edition(edition, kit, is_shaken):
    _, anna, lich = melee(edition, *kit, bennies=1)
    anna.attack(lich, HIT, SCRATCH)
    anna.answer("reroll_damage", (1, 2))
    assert lich.sheet.shaken is is_shaken


def test_deluxe_asks_nothing_about_damage():
    _, anna, lich = melee("deluxe")
    anna.attack(lich, HIT, SCRATCH)
    assert anna.choices == []


def test_nobody_is_asked_about_damage_that_already_drops_an_extra():
    pit = pit_under("adventure")
    anna, orc = pit.hero("Anna", "A0", "Short sword", bennies=1), pit.extra("Orc", "B0", "Club")
    anna.do("set_orders", reroll="save")
    pit.start()
    anna.attack(orc, HIT, (5, 5))
    assert (anna.choices, orc.sheet.is_fit) == ([], False)


def test_a_standing_order_rerolls_only_damage_that_does_nothing():
    _, anna, lich = melee("adventure", bennies=3)
    anna.do("set_orders", damage="spend")
    anna.attack(lich, HIT, SCRATCH, (2, 3))
    assert (anna.choices, anna.sheet.bennies, lich.hurt) == ([], 2, (0, True))


def test_nobody_is_asked_about_damage_to_someone_whom_they_do_not_see():
    pit = pit_under("adventure")
    anna = pit.hero("Anna", "A5", bennies=2)
    lurker = villain(pit, "Lurker", "D5", hidden=True)
    harm = RollDamage(who=lurker.id, damage=Damage(Sum((Handful(1, 6),)), attacker=anna.id))
    roll = Roll((Die(6, (1,)),))
    assert not harm.is_worth_rerolling(pit.state, anna.id, roll)
    pit.gm.do("edit_tokens", tokens=[lurker.id], hidden=False)
    assert harm.is_worth_rerolling(pit.state, anna.id, roll)


def test_a_wild_card_that_the_gm_hands_to_a_player_has_a_player_s_bennies():
    pit, anna, _, lich = three_cards()
    pit.gm.do("edit_tokens", tokens=[lich.id], owner=anna.person.seat.id)
    assert lich.sheet.bennies == 3
