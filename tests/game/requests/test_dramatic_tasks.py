import pytest

from tests.game.requests.tables import CRITICAL, FAIL, PASS, RAISE, ask, card, gm, party, roll, row
from tests.playing import refused

pytestmark = pytest.mark.rule("E58")


def task(rules, *cards, both=False, bennies=0, **fields):
    pit, anna, boris, _ = party(rules, bennies)
    ask(pit, "start_task", cards=cards, characters=[anna.id, *[boris.id] * both], trait="Repair", **fields)
    return pit, anna, boris


def tally(pit):
    shown = card(pit.spectator)
    return shown.round, shown.successes, shown.ending


def test_deluxe_takes_five_successes_in_five_rounds_at_minus_two():
    pit, anna, _ = task("deluxe", "5♥")
    assert (card(pit.gm).needed, card(pit.gm).rounds) == (5, 5)
    roll(anna, PASS)
    assert tally(pit) == (2, 0, None)
    roll(anna, (6, 6, 2, 1))
    roll(anna, CRITICAL, cards=["3♥"])
    assert tally(pit) == (4, 3, None)
    roll(anna, (6, 4, 1))
    assert tally(pit) == (4, 5, "won")


def test_in_adventure_edition_a_critical_failure_loses_a_token_and_time_runs_out():
    pit, anna, _ = task("adventure", "5♥")
    assert (card(pit.gm).needed, card(pit.gm).rounds) == (4, 3)
    roll(anna, RAISE)
    roll(anna, CRITICAL)
    assert tally(pit) == (3, 1, None)
    roll(anna, PASS)
    assert tally(pit) == (3, 2, "lost")


@pytest.mark.parametrize("rules", ["deluxe", "adventure"])
def test_a_club_is_minus_two_and_failing_on_it_loses_the_task_unless_the_gm_says_otherwise(rules):
    pit, anna, _ = task(rules, "K♣", modifier=0)
    roll(anna, PASS)
    assert (row(anna).result.roll.total, tally(pit)) == (3, (1, 0, "lost"))
    gm(pit, "edit_request", ending="none", successes=2)
    assert tally(pit) == (2, 2, None)


def test_a_joker_adds_two_for_its_round_and_pays_bennies():
    pit, anna, boris = task("adventure", "★")
    assert (anna.sheet.bennies, boris.sheet.bennies) == (1, 1)
    roll(anna, FAIL)
    anna.answer("accept")
    assert (tally(pit), anna.effects) == ((2, 1, None), [])


def test_a_benny_buys_another_card():
    _, anna, _ = task("adventure", "K♣", bennies=1)
    roll(anna, how="redraw", cards=["4♥"])
    roll(anna, kind="keep_card", card="4♥")
    assert (row(anna).card, row(anna, anna.person).ways) == ("4♥", ("roll", "pass"))


def test_support_takes_a_workers_turn_and_a_late_press_does_nothing():
    pit, anna, boris = task("adventure", "5♥", "6♥", both=True)
    roll(boris, PASS, kind="support_request", ally=anna.id)
    roll(anna, (3, 1), round=1)
    assert tally(pit) == (2, 1, None)
    with refused("round_has_passed"):
        roll(anna, round=1)


def test_the_gm_changes_a_card_and_moves_on_past_a_player_who_is_away():
    pit, anna, _ = task("adventure", "K♣", bennies=1)
    with refused("not_a_card"):
        gm(pit, "edit_participant", character=anna.id, card="11x")
    gm(pit, "edit_participant", character=anna.id, card="д ч")
    assert (row(anna).card, row(anna).is_complicated) == ("Q♥", False)
    roll(anna, PASS)
    gm(pit, "next_request_round")
    assert (tally(pit), anna.choices) == ((2, 0, None), [])
