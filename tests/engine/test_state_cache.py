from dataclasses import replace

import pytest

from app.engine.state import Edit, State
from app.engine.state_cache import cached
from app.game.board.entities import Light, Token
from app.grid.cells import Cell, Point

RAT = Token(id="rat", scene="cellar", name="Rat", cell=Cell(0, 0))
TORCH = Light(id="torch", scene="cellar", point=Point(0, 0), radius=4)


def having(state, *entities):
    return state.edited(Edit(state.find(type(entity), entity.id), entity) for entity in entities)


@cached(keeps_equal=True)
def names(state, scene):
    return [token.name for token in state.by_id(Token, scene).values()]


@cached()
def lit_names(state, scene):
    return [*names(state, scene)] if state.by_id(Light, scene) else []


@cached()
def all_names(state):
    return [token.name for token in state.every(Token)]


@cached()
def name_of(state, token_id):
    return [token.name] if (token := state.find(Token, token_id)) else []


@cached(lambda token: "one slot for all")
def shouted(state, token):
    return [token.name.upper()]


@pytest.mark.parametrize(
    "ask", [lambda state: names(state, "cellar"), all_names, lambda state: name_of(state, "rat")], ids=range(3)
)
def test_a_value_is_kept_until_something_that_it_read_changes(ask):
    empty = State()
    assert ask(empty) == []
    state = having(empty, RAT)
    first = ask(state)
    assert first == ["Rat"]
    assert ask(having(state, TORCH)) is first
    assert ask(having(state, replace(RAT, name="Bat"))) == ["Bat"]
    assert ask(state.edited([Edit(RAT, None)])) == []


def test_what_is_read_only_on_one_branch_counts_once_it_is_taken():
    dark = having(State(), RAT)
    assert lit_names(dark, "cellar") == []
    lit = having(dark, TORCH)
    assert lit_names(lit, "cellar") == ["Rat"]
    assert lit_names(having(lit, replace(RAT, name="Bat")), "cellar") == ["Bat"]


def test_a_caller_is_kept_while_the_function_that_it_calls_gives_an_equal_value():
    state = having(State(), RAT, TORCH)
    first = lit_names(state, "cellar")
    assert lit_names(having(state, replace(RAT, cell=Cell(1, 1))), "cellar") is first


def test_arguments_that_share_a_slot_do_not_share_a_value():
    state = State()
    assert [shouted(state, replace(RAT, name=name)) for name in "aba"] == [["A"], ["B"], ["A"]]


@pytest.mark.parametrize("field", ["groups", "number", "cursor", "stamp"])
def test_what_cannot_be_recorded_cannot_be_read(field):
    with pytest.raises(TypeError, match="only entities"):
        cached()(lambda state, name: getattr(state, name))(State(), field)


def test_the_state_cannot_be_read_after_the_function_has_returned():
    later = cached()(lambda state: (state.by_id(Token, scene) for scene in ["cellar"]))(State())
    with pytest.raises(AttributeError):
        next(later)


def test_a_closure_is_refused():
    outside = State()
    with pytest.raises(TypeError, match="closure"):
        cached()(lambda state: outside.settings)


@cached(keeps_equal=True)
def is_lit(state, scene):
    return not state.by_id(Token, scene) or bool(state.by_id(Light, scene))


@cached()
def described(state, scene):
    return ["lit" if is_lit(state, scene) else "dark"]


def test_a_caller_follows_a_function_that_comes_to_an_equal_value_from_other_kinds():
    lit = having(State(), TORCH)
    assert described(lit, "cellar") == ["lit"]
    occupied = having(lit, RAT)
    assert described(occupied, "cellar") == ["lit"]
    assert described(occupied.edited([Edit(TORCH, None)]), "cellar") == ["dark"]
