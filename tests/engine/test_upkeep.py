"""What lets the referee's upkeep run many times in one command, and cost little."""

from dataclasses import replace

import pytest

from app.engine.draft import Dependencies, Draft
from app.engine.log import Event
from app.engine.refusals import Reason
from app.engine.seats import Role, Seat
from app.engine.state import Edit, State
from app.engine.upkeep import skipped_while_idle
from app.game.board.entities import Light, Token
from app.grid.cells import Cell, Point
from app.rules.words import Refusal

RAT = Token(id="rat", scene="cellar", name="Rat", cell=Cell(0, 0))
BAT = replace(RAT, id="bat", name="Bat")
TORCH = Light(id="torch", scene="cellar", point=Point(0, 0), radius=4)
RUNS = []


@pytest.fixture
def draft():
    return Draft(State().edited([Edit(None, RAT)]), Seat(id="gm", name="", role=Role.GM), Dependencies())


@skipped_while_idle()
def uncover(draft):
    RUNS.append(draft)
    draft.put(*(replace(token, hidden=False) for token in draft.state.every(Token)))


def test_an_idle_rule_runs_again_only_when_what_it_read_has_changed(draft):
    uncover(draft)
    RUNS.clear()
    draft.put(TORCH)
    uncover(draft)
    assert not RUNS
    for _ in range(2):
        draft.put(replace(RAT, hidden=True))
        uncover(draft)
        assert draft.state.get(Token, "rat") == RAT


def test_putting_what_is_there_leaves_the_very_state(draft):
    state = draft.state
    draft.put(replace(RAT))
    draft.put(replace(RAT, name="Mouse"), RAT)
    assert draft.state is state


def test_a_rule_is_given_an_edit_again_only_if_it_was_touched_or_the_rule_was_taken_back(draft):
    def new_names():
        return [after.name for _, after in draft.edits_new_to("rule")]

    draft.put(BAT, replace(RAT, name="Mouse"))
    assert (new_names(), new_names()) == (["Bat", "Mouse"], [])
    draft.put(replace(RAT, name="Vole"))
    with pytest.raises(Refusal), draft.all_or_nothing():  # noqa: PT012
        assert new_names() == ["Vole"]
        raise Refusal(Reason.NOT_FOUND)
    assert "Vole" in new_names()
    draft.put(RAT)
    assert (new_names(), new_names()) == ([RAT.name], [])


def test_the_lines_of_one_change_all_come_before_those_of_the_next(draft):
    orders = [draft.log(Event.SAID).order for _ in range(1002)]
    assert orders[:1000] == list(range(1000, 2000))
    assert max(orders) < 2000
