"""A table's settings for play by post. Stored as they are: a new field needs a default."""

from typing import Annotated

from annotated_types import Interval

from app.engine import limits
from app.engine.entities import Entity, Id, entity
from app.engine.state import State

WaitHours = Annotated[int, Interval(ge=0, le=limits.WAIT_HOURS)]


@entity("ByPost")
class ByPost(Entity):
    """While a table has this, its waits are timed and its notices are sent. Without it, a move costs nothing more."""

    id: Id = "by_post"
    reminder_hours: WaitHours = 0
    deadline_hours: WaitHours = 0
    """For both, 0 is never."""


def by_post_of(state: State) -> ByPost | None:
    return state.by_id(ByPost).get(ByPost.id)
