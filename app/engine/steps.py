"""A rule's work as steps. They are stored while one of them waits for an answer: a new field needs a default."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple, Self, TypeVar, dataclass_transform

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from app.engine.draft import Draft
from app.engine.entities import Entity, Id, entity
from app.engine.reports import Report
from app.engine.state import State
from app.engine.tags import Tags
from app.rules.dice import Roll
from app.rules.sheet import Effect
from app.rules.words import Wording

_Class = TypeVar("_Class", bound=type["Step"])
STEP_TAGS = Tags[type["Step"]]()


@dataclass_transform(frozen_default=True, kw_only_default=True)
def step(tag: str) -> Callable[[_Class], _Class]:
    """Makes a frozen dataclass that is stored under the tag. A new field needs a default."""

    def register(cls: _Class) -> _Class:
        STEP_TAGS.add(tag, dataclass(frozen=True, kw_only=True)(cls))
        return cls

    return register


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    who: Id
    """A character. The step is dropped if anyone `involved` is gone."""

    @property
    def involved(self) -> tuple[str, ...]:
        return (self.who,)

    def is_moot(self, state: State) -> bool:
        """What it was to settle is settled already, as when the GM has healed the dying. It is then dropped."""
        return False

    @abstractmethod
    def run(self, draft: Draft) -> Iterable["Step"] | None:
        """Gives the steps that follow from this one, which go before any others."""


@dataclass(frozen=True, kw_only=True)
class AfterRoll(Step):
    """What is done with a trait roll, once it stands."""

    roll: Roll = Roll(())


class Question(NamedTuple):
    report: Report
    choices: tuple[Wording, ...]
    """The first costs nothing. If it is the only one, nobody is asked."""
    at_stake: tuple[Effect, ...] = ()
    for_gm: bool = False


@dataclass(frozen=True, kw_only=True)
class Prompt(Step):
    """A step that waits for the player of `who`, or for the GM."""

    @abstractmethod
    def question(self, state: State) -> Question: ...

    @abstractmethod
    def answered(self, draft: Draft, choice: Wording) -> Iterable[Step] | None: ...

    def amended(self, by: int) -> Self:
        """With the GM's correction to the figure in question."""
        return self

    def run(self, draft: Draft) -> Iterable[Step] | None:
        return self.answered(draft, self.question(draft.state).choices[0])


@cache
def _adapter(tag: str) -> TypeAdapter[Step]:
    return TypeAdapter(STEP_TAGS.by_tag[tag])


def _load(stored: Any) -> Step:
    if not isinstance(stored, dict) or str(stored.get("step")) not in STEP_TAGS.by_tag:
        raise ValueError("not a step")
    return _adapter(stored["step"]).validate_python(stored)


def _dump(one: Step) -> dict[str, Any]:
    tag = STEP_TAGS.of(type(one))
    return {"step": tag, **_adapter(tag).dump_python(one, mode="json")}


Kind = TypeVar("Kind", bound=Step)
Stored = Annotated[Kind, PlainValidator(_load), PlainSerializer(_dump)]
"""For a field that holds any step of a kind."""


@entity("Agenda")
class PendingSteps(Entity):
    """Steps still to be taken. The first is a `Prompt`."""

    steps: tuple[Stored[Step], ...]
    actor: Id | None = None
    """Whose action this is, who must wait for it. None for a matter on the side, which holds nobody else up."""
    order: int = 0

    @property
    def prompt(self) -> Prompt:
        first = self.steps[0]
        if not isinstance(first, Prompt):
            raise ValueError("pending steps start with a prompt")
        return first
