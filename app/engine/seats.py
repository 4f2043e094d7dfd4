"""The people at a table."""

from enum import StrEnum

from app.engine.entities import Entity, entity


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    SPECTATOR = "spectator"


class Side(StrEnum):
    PARTY = "party"
    HOSTILE = "hostile"
    NEUTRAL = "neutral"
    TEAM_1 = "team1"
    TEAM_2 = "team2"
    TEAM_3 = "team3"
    TEAM_4 = "team4"
    TEAM_5 = "team5"
    TEAM_6 = "team6"


@entity("Seat")
class Seat(Entity):
    name: str
    role: Role
    side: Side = Side.PARTY
    sees_all: bool = False
    """A spectator who is shown the whole board, and so only ever its past."""
    replay_until: int | None = None
    """For a published replay's link: the last change that it shows."""
    published_under_delay: bool = False
    """Such a replay holds only those secret rolls that the delayed spectators got."""
