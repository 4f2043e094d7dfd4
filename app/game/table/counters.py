"""Named counters, such as an alarm that rises or the days of food left."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.engine.commands import Command
from app.engine.draft import Draft
from app.engine.fields import Name, Reference
from app.engine.reports import LogMessage, Mention, Report
from app.engine.state import Result
from app.game.characters.logs import publish
from app.game.table.entities import LARGEST_COUNT, Count, Goal, NamedCounter
from app.rules.words import N_

MOST_COUNTERS = 50


def _as_typed(value: object) -> object:
    return "".join(value.replace("−", "-").split()) or 0 if isinstance(value, str) else value


TypedCount = Annotated[Count, BeforeValidator(_as_typed)]
TypedGoal = Annotated[Goal, BeforeValidator(_as_typed)]


class CounterMessage(LogMessage):
    COUNTER_SHOWN = "counter.shown", N_("{other}: {now}")
    COUNTER_CHANGED = "counter.changed", N_("{other}: {was} → {now}")


def _reading(counter: NamedCounter) -> str:
    value = str(counter.value).replace("-", "−")
    return f"{value}/{counter.goal}" if counter.goal else value


def _announce(draft: Draft, before: NamedCounter | None, after: NamedCounter) -> None:
    """What it stood at while it was secret is never told."""
    told = Report(deed=CounterMessage.COUNTER_SHOWN.key, other=Mention(after.name), now=_reading(after))
    if after.secret:
        return
    if before is None or before.secret:
        publish(draft, told, None)
    elif _reading(before) != told.now:
        publish(draft, replace(told, deed=CounterMessage.COUNTER_CHANGED.key, was=_reading(before)), None)


class AddCounter(Command):
    type: Literal["add_counter"] = "add_counter"
    name: Name
    value: TypedCount = 0
    goal: TypedGoal = Field(0, description="Shown as “2/6”; 0 for none.")
    secret: bool = Field(False, description="For the GMs alone.")

    def run(self, draft: Draft) -> Result:
        counter = NamedCounter(id=draft.new_id(), name=self.name, value=self.value, goal=self.goal, secret=self.secret)
        _announce(draft, None, draft.add(counter, MOST_COUNTERS))
        return {"counter": counter.id}


class EditCounter(Command):
    type: Literal["edit_counter"] = "edit_counter"
    counter: Reference
    name: Name | None = None
    value: TypedCount | None = None
    by: TypedCount = Field(0, description="Added to the value.")
    goal: TypedGoal | None = None
    secret: bool | None = None

    def run(self, draft: Draft) -> Result:
        before = draft.state.get(NamedCounter, self.counter)
        after = self.applied_to(before, "name", "value", "goal", "secret")
        after = replace(after, value=max(-LARGEST_COUNT, min(LARGEST_COUNT, after.value + self.by)))
        draft.put(after)
        _announce(draft, before, after)
        return {"value": after.value}


class RemoveCounter(Command):
    type: Literal["remove_counter"] = "remove_counter"
    counter: Reference

    def run(self, draft: Draft) -> None:
        draft.remove(draft.state.get(NamedCounter, self.counter))
