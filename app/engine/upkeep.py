"""Skipping a rule of upkeep that had nothing to do last time, for as long as all that it read is unchanged."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, NoReturn, TypeVar, cast

from app.engine.entities import Entity
from app.engine.state import Edit, State
from app.engine.state_cache import cached, refuse_closure

F = TypeVar("F", bound=Callable[..., None])


class _HasWorkError(Exception):
    pass


class _ReadOnlyDraft:
    """Stands in for the draft, and stops the rule at its first edit or at any use of more than the state."""

    def __init__(self, state: State) -> None:
        self.state = state

    def put(self, *entities: Entity) -> None:
        if any(self.state.find(type(entity), entity.id) != entity for entity in entities):
            raise _HasWorkError

    def remove(self, *entities: Entity | None) -> None:
        if any(entities):
            raise _HasWorkError

    def apply(self, edits: Iterable[Edit]) -> None:
        if any(edits):
            raise _HasWorkError

    def __getattr__(self, name: str) -> NoReturn:
        raise _HasWorkError


@cached(lambda rule, slot, *_: (rule, slot))
def _is_idle(state: State, rule: Callable[..., None], _slot: Hashable, *arguments: object) -> bool:
    try:
        rule(_ReadOnlyDraft(state), *arguments)
    except _HasWorkError:
        return False
    return True


def skipped_while_idle(slot: Callable[..., Hashable] = lambda *given: given) -> Callable[[F], F]:
    """For `rule(draft, *arguments)`, which mostly finds nothing to do. `slot` is as for `cached`.

    The rule is first tried on the state alone, so one that reads `draft.edits` or rolls is always run.
    """

    def decorate(rule: F) -> F:
        refuse_closure(rule)

        @wraps(rule)
        def run(draft: Any, *arguments: object) -> None:
            if not _is_idle(draft.state, rule, slot(*arguments), *arguments):
                rule(draft, *arguments)

        return cast(F, run)

    return decorate
