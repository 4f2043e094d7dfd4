from dataclasses import replace

import pytest

from app.engine.codec import dump_change
from app.engine.state import Edit, State
from app.formats.archive import check_archive, write_archive
from app.game.board.entities import Token
from app.game.characters.entities import Character
from app.render import screen
from app.render.json_view import json_view
from app.views.requests.form import request_form
from tests.game.requests.tables import CRITICAL, FAIL, PASS, RAISE, ask, card, gm, outcomes, party, roll, row
from tests.playing import refused


def shown(person):
    view = person.view
    return screen.whole(screen.Reader("en", person.id), view), json_view("en", view).model_dump_json()


def test_everyone_gets_one_button_and_the_results_gather_in_one_card():
    pit, anna, boris, guard = party()
    ask(pit, "ask_roll", 4, everyone=True, characters=[guard.id], trait="внимание", modifier="−1")
    assert [one.ways for one in card(anna.person).participants] == [("roll",), (), ()]
    roll(anna, PASS)
    with refused("no_roll_due"):
        roll(anna)
    with refused("not_yours"):
        roll(boris, by=anna.person)
    gm(pit, "roll_the_rest", RAISE, players_too=True)
    assert outcomes(pit.spectator) == {"Anna": "success", "Boris": "raise", "Guard": "failure"}
    assert row(anna, pit.spectator).result.roll.total == 4
    assert row(guard, anna.person).result.roll is None


def test_a_roll_counts_once_its_player_has_decided_about_a_benny_and_all_of_it_survives_an_archive(tmp_path):
    pit, anna, *_ = party(bennies=1)
    ask(pit, "ask_roll", characters=[anna.id])
    roll(anna, FAIL)
    with refused("waiting"):
        roll(anna)
    assert row(anna).result is None
    write_archive(tmp_path / "archive", map(dump_change, pit.history), [])
    archived = State().edited(Edit(None, entity) for entity in check_archive(tmp_path / "archive").entities)
    assert archived.groups == pit.state.groups
    pit.state = replace(pit.state, groups=archived.groups)
    anna.answer("reroll", PASS)
    assert outcomes(pit.gm) == {"Anna": "success"}


def test_a_character_with_no_token_is_asked_and_one_who_is_removed_leaves_the_card():
    pit, anna, _, guard = party()
    pit.state = pit.state.edited(
        [
            Edit(pit.state.get(Token, anna.id), None),
            Edit(None, replace(pit.state.get(Character, anna.id), lasting=True)),
        ]
    )
    ask(pit, "ask_roll", 4, characters=[anna.id, guard.id])
    pit.gm.do("remove_tokens", tokens=[guard.id])
    roll(anna, PASS)
    assert outcomes(anna.person) == outcomes(pit.gm) == {"Anna": "success"}


@pytest.mark.rule("E35")
@pytest.mark.parametrize(
    ("rules", "faces", "total"), [("adventure", RAISE, 7), ("adventure", CRITICAL, 3), ("deluxe", PASS, 6)]
)
def test_someone_who_was_not_asked_supports_once(rules, faces, total):
    pit, anna, boris, _ = party(rules)
    ask(pit, "ask_roll", characters=[anna.id])
    assert [helper.name for helper in row(anna, boris.person).supporters] == ["Boris"]
    roll(boris, faces, kind="support_request", ally=anna.id)
    with refused("has_supported"):
        roll(boris, kind="support_request", ally=anna.id)
    roll(anna, PASS)
    assert (row(anna).result.roll.total, anna.effects) == (total, [])


def test_closing_a_request_takes_back_support_and_spares_nobody_a_failed_fear_check():
    pit, anna, boris, _ = party(bennies=1)
    ask(pit, "ask_roll", characters=[anna.id])
    roll(boris, PASS, kind="support_request", ally=anna.id)
    gm(pit, "close_request")
    assert (anna.effects, pit.gm.view.requests) == ([], ())
    ask(pit, "ask_roll", kind="fear", characters=[anna.id], gore=True)
    roll(anna, FAIL)
    gm(pit, "close_request")
    anna.answer("accept")
    assert anna.sheet.fatigue == 1


@pytest.mark.rule("E50")
def test_a_fear_check_brings_its_effects():
    pit, anna, boris, _ = party()
    ask(pit, "ask_roll", kind="fear", everyone=True, gore=True, modifier=2)
    roll(anna, PASS)
    roll(boris, RAISE)
    assert outcomes(anna.person) == {"Anna": "failure", "Boris": "success"}
    assert (anna.sheet.shaken, anna.sheet.fatigue, boris.sheet.shaken) == (True, 1, False)


def test_the_opponent_rolls_once_and_each_resists():
    pit, anna, boris, guard = party()
    ask(pit, "ask_roll", 5, kind="opposed", everyone=True, opponent=guard.id, opponent_trait="Stealth")
    roll(anna, RAISE)
    roll(boris, FAIL)
    assert outcomes(anna.person) == {"Guard": "", "Anna": "wins_by_a_raise", "Boris": "loses"}


def test_against_a_player_the_others_wait_for_the_first_roll():
    pit, anna, boris, _ = party()
    with refused("no_opponent"):
        ask(pit, "ask_roll", kind="opposed", characters=[anna.id], opponent=anna.id)
    ask(pit, "ask_roll", kind="opposed", everyone=True, opponent=anna.id, trait="Strength")
    with refused("no_roll_due"):
        roll(boris)
    roll(anna, RAISE)
    roll(boris, FAIL)
    assert outcomes(pit.gm)["Boris"] == "loses_by_a_raise"


def test_the_gm_overrules_a_result_asks_again_and_undoes():
    pit, anna, boris, _ = party()
    ask(pit, "ask_roll", characters=[anna.id])
    roll(anna, FAIL)
    gm(pit, "edit_participant", character=anna.id, outcome="raise")
    gm(pit, "edit_participant", character=boris.id)
    assert outcomes(anna.person) == {"Anna": "raise", "Boris": None}
    gm(pit, "edit_participant", character=anna.id, again=True)
    gm(pit, "edit_request", modifier=2)
    roll(anna, FAIL)
    assert outcomes(pit.gm)["Anna"] == "success"
    pit.gm.do("undo")
    assert row(anna, anna.person).ways == ("roll",)


@pytest.mark.parametrize("secrecy", ["private", "blind"])
@pytest.mark.parametrize("kind", ["trait", "opposed"])
def test_a_secret_request_changes_no_byte_for_anyone_else(kind, secrecy):
    pit, anna, boris, guard = party()
    pit.rules(ties_are_rerolled=True)
    ask(pit, "ask_roll", 4, characters=[guard.id])
    before = [shown(boris.person), shown(pit.spectator)]
    is_opposed = kind == "opposed"
    ask(pit, "ask_roll", *[5] * is_opposed, kind=kind, characters=[anna.id], secrecy=secrecy, opponent=guard.id)
    with refused("not_found"):
        roll(boris, kind="support_request", ally=anna.id)
    roll(anna, PASS, *[3, PASS] * is_opposed)
    assert row(anna).result.outcome_code == ("wins" if is_opposed else "success")
    assert [shown(boris.person), shown(pit.spectator)] == before


@pytest.mark.parametrize("kind", ["trait", "opposed"])
def test_a_blind_roll_looks_the_same_to_its_player_however_it_falls(kind):
    def played(faces):
        pit, anna, _, guard = party(bennies=2)
        fields = {"kind": kind, "characters": [anna.id], "opponent": guard.id}
        ask(pit, "ask_roll", *[4] * (kind == "opposed"), secrecy="blind", **fields)
        roll(anna, faces)
        return shown(anna.person)

    assert played(FAIL) == played(RAISE) == played(CRITICAL)


def test_an_open_request_shows_nothing_of_a_hidden_token():
    def played(name, face):
        pit, anna, *_ = party()
        lurker = pit.extra(name, "H3", hidden=True, Stealth=6)
        ask(pit, "ask_roll", face, kind="opposed", everyone=True, opponent=lurker.id, opponent_trait="Stealth")
        roll(anna, (5, 1))
        return shown(anna.person), shown(pit.spectator)

    assert played("Ghoul", 3) == played("Thief", 4)


@pytest.mark.parametrize("moving_on", ["start_fight", "bring_players"])
def test_a_finished_card_goes_when_play_moves_on_but_a_waiting_or_secret_one_stays(moving_on):
    pit, anna, boris, _ = party()
    ask(pit, "ask_roll", characters=[boris.id], title="Waiting")
    for title, secrecy in (("Secret", "private"), ("Finished", "open")):
        ask(pit, "ask_roll", characters=[anna.id], title=title, secrecy=secrecy)
        roll(anna, PASS)
    if moving_on == "bring_players":
        pit.gm.do("add_scene", name="Cellar")
    assert len(pit.gm.view.requests) == 3
    pit.gm.do(moving_on)
    assert {one.title for one in pit.gm.view.requests} == {"Waiting", "Secret"}
    pit.gm.do("undo")
    assert len(pit.gm.view.requests) == 3


def test_the_form_offers_none_of_the_gms_fallen_and_no_name_twice():
    pit, _, _, guard = party()
    pit.gm.do("keep_tokens", tokens=[guard.id])
    pit.gm.do("set_status", tokens=[pit.extra("Corpse", "H7").id], status="down")
    assert [one.id for one in request_form(pit.state, pit.gm.seat).candidates if not one.is_played] == [guard.id]
