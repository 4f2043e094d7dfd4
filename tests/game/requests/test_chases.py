from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from app.game.requests.entities import RollRequest, awaited
from app.game.validation import check_entity
from app.render import screen
from app.rules.words import Refusal
from tests.game.requests.tables import FAIL, PASS, RAISE, ask, card, gm, party, roll, row
from tests.playing import refused

TRACK = [f"{value}♦" for value in range(2, 11)]


def chase(rules, *cards, **fields):
    """Anna flees from the guard."""
    pit, anna, _, guard = party(rules)
    cards = [*TRACK, *(cards or ("9♥", "5♥"))] if rules == "adventure" else ()
    ask(pit, "start_chase", cards=cards, quarry=[anna.id], pursuers=[guard.id], **fields)
    return pit, anna, guard


@pytest.mark.rule("E59")
@pytest.mark.parametrize(
    ("held", "reach", "targets"),
    [
        ("2♥", "Out of range", ()),
        ("9♥", "Long range", ()),
        ("10♦", "Long range", ("Guard",)),
        ("J♥", "Medium range", ("Guard",)),
        ("K♥", "Short range or melee", ("Guard",)),
        ("A♣", "Short range or melee", ()),
    ],
)
def test_in_deluxe_the_card_sets_the_range_and_who_may_be_attacked(held, reach, targets):
    _, anna, guard = chase("deluxe")
    roll(guard, 4, cards=["10♠"])
    roll(anna, PASS, cards=[held])
    assert (row(anna).range, row(anna).targets, row(anna).due) == (reach, targets, "nothing")


@pytest.mark.rule("E59")
def test_deluxe_has_no_track_and_the_quarry_is_away_after_five_rounds():
    pit, *_ = chase("deluxe")
    for _ in range(4):
        gm(pit, "next_request_round")
    assert (card(pit.gm).track, card(pit.gm).round, card(pit.gm).ending) == ((), 5, None)
    gm(pit, "next_request_round")
    assert card(pit.spectator).ending == "escaped"


@pytest.mark.rule("E60")
@pytest.mark.parametrize(("pace", "cards"), [(6, []), (7, ["7♥"]), (12, ["7♥", "4♥"])])
def test_in_deluxe_speed_helps_and_each_success_and_raise_draws_a_card(pace, cards):
    _, anna, guard = chase("deluxe")
    anna.edit(pace=pace)
    roll(anna, (4, 1) if pace == 12 else FAIL, cards=cards)
    assert (row(anna).card, row(guard).targets) == (cards[0] if cards else None, ())


@pytest.mark.rule("E60")
@pytest.mark.parametrize(
    ("club", "total", "fatigue", "ending"), [("2♣", -1, 0, "caught"), ("10♣", 1, 1, None), ("Q♣", 3, 1, None)]
)
def test_in_deluxe_a_club_is_a_complication(club, total, fatigue, ending):
    pit, anna, _ = chase("deluxe")
    roll(anna, PASS, cards=[club])
    roll(anna, (3, 1))
    assert (row(anna).result.roll.total, anna.sheet.fatigue, card(pit.gm).ending) == (total, fatigue, ending)


@pytest.mark.rule("E60")
def test_in_deluxe_a_lower_card_may_be_kept_over_a_club():
    _, anna, _ = chase("deluxe")
    roll(anna, RAISE, cards=["5♥", "Q♣"])
    assert row(anna, anna.person).drawn == ("Q♣", "5♥")
    roll(anna, kind="keep_card", card="5♥")
    assert (row(anna).card, row(anna).due) == ("5♥", "nothing")


@pytest.mark.rule("E59")
def test_adventure_edition_lays_nine_cards_and_deals_initiative():
    pit, anna, guard = chase("adventure", "5♥", "9♥", lead=3)
    assert list(card(pit.spectator).track) == TRACK
    assert [(one.name, one.card, one.place, one.cells) for one in card(anna.person).participants] == [
        ("Guard", "9♥", 1, 15),
        ("Anna", "5♥", 4, 15),
    ]
    gm(pit, "edit_participant", character=guard.id, place=4)
    assert row(anna).cells == 0


@pytest.mark.rule("E60")
def test_a_success_moves_one_card_a_raise_two_and_a_pursuer_stops_at_the_quarry():
    pit, anna, guard = chase("adventure", lead=0)
    roll(anna, FAIL, how="action")
    roll(guard, 6, 3)
    assert (row(anna).place, row(guard).place) == (2, 2)
    gm(pit, "edit_participant", character=anna.id, place=9, again=True)
    roll(anna, RAISE)
    assert (row(anna).place, len(card(pit.gm).track)) == (11, 11)


@pytest.mark.rule("E60")
def test_a_club_forces_a_roll_before_the_turn():
    _, anna, _ = chase("adventure", "9♣", "5♥")
    assert row(anna, anna.person).ways == ("roll",)
    roll(anna, FAIL)
    assert (row(anna).place, row(anna).due) == (2, "roll")


@pytest.mark.rule("E60")
@pytest.mark.parametrize(("lead", "total", "ending"), [(5, 1, None), (6, 3, None), (7, 5, "escaped")])
def test_getting_away_is_easier_the_more_cards_lie_between(lead, total, ending):
    pit, anna, _ = chase("adventure", lead=lead)
    roll(anna, PASS, how="flee")
    assert (row(anna).result.roll.total, card(pit.gm).ending) == (total, ending)
    assert not {"flee", "action"} & set(row(anna).ways)


def test_a_quarry_who_has_been_brought_down_is_caught():
    pit, anna, _ = chase("adventure")
    anna.edit(health="incapacitated")
    gm(pit, "next_request_round")
    assert (card(pit.gm).round, card(pit.gm).ending) == (1, "caught")


def test_nobody_gets_away_from_close_by_or_chases_themselves():
    pit, anna, _ = chase("adventure", lead=4)
    with refused("too_close_to_flee"):
        roll(anna, how="flee")
    with refused("needs_two_sides"):
        ask(pit, "start_chase", quarry=[anna.id], pursuers=[anna.id])


@pytest.mark.parametrize("rules", ["deluxe", "adventure"])
def test_in_random_play_every_awaited_roll_has_a_button_or_a_question(rules):
    pit, anna, boris, guard = party(rules, bennies=9)
    chance, ids = Random(rules), [anna.id, boris.id, guard.id]
    pit.dependencies = replace(pit.dependencies, chance=chance)
    for kind in ("start_chase", "start_task", "ask_roll"):
        fields = {"characters": ids, "quarry": ids[:1], "pursuers": ids[1:], "opponent": guard.id, "needed": 30}
        ask(pit, kind, trait="Athletics", kind="opposed", rounds=20, **fields)
        for _ in range(50):
            view = pit.gm.view
            one = chance.choice(view.requests[-1].participants)
            moves = [
                *[("roll_request", {"how": how}) for how in one.ways] * 3,
                *[("keep_card", {"card": name}) for name in one.drawn],
                *[("answer", {"prompt": p.id, "choice": chance.choice(p.choices)[0]}) for p in view.prompts] * 5,
                ("support_request", {"ally": chance.choice(ids)}),
                (chance.choice(["roll_the_rest", "next_request_round", "edit_request"]), {"ending": "none"}),
                ("edit_participant", chance.choice([{"again": True}, {"out": False}, {"card": "2c"}, {"place": 7}])),
            ]
            command, more = chance.choice(moves)
            with suppress(Refusal):
                pit.gm.do(command, request=pit.request, character=one.id, **more)
            check_entity(request := pit.state.get(RollRequest, pit.request))
            offered = {one.id for one in card(pit.gm).participants if one.ways or one.drawn}
            assert pit.gm.view.prompts or offered >= {one.id for one in awaited(pit.state, request)}
        for person in (pit.gm, anna.person, pit.spectator):
            assert "Атлетика" in screen.contents(screen.Reader("ru", person.id), person.view)["requests"]
