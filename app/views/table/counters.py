"""The named counters that a seat may see."""

from typing import NamedTuple

from app.engine.seats import Role, Seat
from app.engine.state import State
from app.game.table.entities import NamedCounter


class CounterView(NamedTuple):
    id: str
    name: str
    value: int
    goal: int
    secret: bool


def counters_of(state: State, seat: Seat) -> tuple[CounterView, ...]:
    shown = (one for one in state.by_id(NamedCounter).values() if seat.role is Role.GM or not one.secret)
    ordered = sorted(shown, key=lambda one: (one.name.casefold(), one.id))
    return tuple(CounterView(one.id, one.name, one.value, one.goal, one.secret) for one in ordered)
