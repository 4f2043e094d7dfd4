"""Lines of the log, kept as data because each reader has a language."""

from enum import StrEnum

from app.engine.entities import Entity, Id, entity
from app.engine.reports import Report


class Event(StrEnum):
    SAID = "said"
    WHISPERED = "whispered"
    DOOR_OPENED = "door_opened"
    DOOR_SHUT = "door_shut"
    REVEALED = "revealed"
    HANDOUT = "handout"
    PAUSED = "paused"
    RESUMED = "resumed"
    RULED = "ruled"
    UNDONE = "undone"
    """Or redone."""


@entity("Line")
class LogLine(Entity):
    order: int
    """Never shown: its gaps would betray hidden lines."""
    event: Event
    who: str | None = ""
    """A name; empty for a GM who has none, and None for a token whose name players don't know."""
    text: str = ""
    to: str = ""
    witnesses: tuple[Id, ...] | None = None
    """Seats, besides the GMs; None is everyone."""
    report: Report | None = None
    speaker: Id | None = None
    """The character in whose name it was said."""
    scene: Id | None = None
    """The scene without a map in which it was said aloud."""
