"""The limits that keep one command from holding its table for long. They are lowered here."""

import pytest

from app.engine import limits
from tests.game.combat.by_the_book import pit_under
from tests.game.combat.test_groups import acting, orcs, proposals
from tests.playing import refused


@pytest.fixture
def pit():
    pit = pit_under("adventure")
    pit.ann = pit.hero("Ann", "A1")
    pit.orcs = [orc.id for orc in orcs(pit, "Z1", "Z2", "Z3")]
    return pit


def test_a_fight_of_too_many_is_refused_and_a_full_one_takes_newcomers_as_others_leave(pit, monkeypatch):
    monkeypatch.setattr(limits, "FIGHTERS", 3)
    with refused("too_many_fighters"):
        pit.start()
    pit.gm.do("edit_tokens", tokens=pit.orcs[2:], hidden=True)
    pit.start()
    pit.gm.do("edit_tokens", tokens=pit.orcs[2:], hidden=False)
    with refused("too_many_fighters"):
        pit.gm.do("set_fighting", token=pit.orcs[2], fighting=True)
    assert {name for name, _ in pit.order} == {"Ann", "Orc", "Orc 2"}
    pit.gm.do("set_fighting", token=pit.orcs[0], fighting=False)
    assert {name for name, _ in pit.order} == {"Ann", "Orc 2", "Orc 3"}


def test_all_attack_plays_so_many_and_the_rest_keep_their_turn(pit, monkeypatch):
    monkeypatch.setattr(limits, "EXTRAS_AT_ONCE", 2)
    pit.start("2♣", "K♠")
    assert len(proposals(pit)) == 2
    with refused("too_many_at_once"):
        pit.gm.do("all_attack", tokens=pit.orcs)
    pit.gm.do("all_attack")
    assert acting(pit) == ["Orc 3"]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("duplicate_tokens", {}),
        ("send_tokens", {}),
        ("keep_tokens", {}),
        ("clear_token_art", {}),
        ("set_status", {"status": "shaken"}),
        ("give_sheet", {"fighter": "Thug", "confirmed": True}),
        ("edit_tokens", {"owner": True}),
    ],
)
def test_slow_work_is_done_to_so_many_tokens_at_a_time(pit, monkeypatch, kind, fields):
    monkeypatch.setattr(limits, "TOKENS_AT_ONCE", 2)
    fields = {"owner": pit.ann.person.id} if "owner" in fields else fields
    with refused("too_many_at_once"):
        pit.gm.do(kind, tokens=pit.orcs, **fields)
    pit.gm.do(kind, tokens=pit.orcs[:2], **fields)
