"""Who is on the expedition, with whom, and what they know. Stored as they are: a new field needs a default."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.engine.entities import Entity, Id, entity
from app.engine.state import State
from app.game.characters.entities import Character
from app.rules.bounds import Natural
from app.rules.sheet import Health, Sheet
from app.rules.survival.body import Body
from app.rules.survival.skills import Distraction


@entity("Party")
class Party(Entity):
    """One explorer or more, who share a place and a clock."""

    area: Id
    clock: int = 0
    came_by: Id | None = None
    fire: bool = False
    distraction: Distraction = Distraction()
    joining: Id | None = None
    """The party here that it has begun to join, and has not joined yet."""


@dataclass(frozen=True)
class LatestWounds:
    """The latest set of wounds."""

    wounds: int = 0
    since: int = 0
    treated_by: tuple[Id, ...] = ()

    def now(self, wounds: int, clock: int) -> "LatestWounds":
        return LatestWounds(wounds, clock) if wounds > self.wounds else replace(self, wounds=wounds)


@entity("Explorer")
class Explorer(Entity):
    """Under its character's id."""

    party: Id
    body: Body = Body()
    collapsed: Natural = 0
    """Hours of forced sleep to go."""
    hurt: LatestWounds = LatestWounds()
    spared: bool = False
    """Incapacitated only because the GM spared it a death by a meter or an illness."""
    noticed: tuple[tuple[Id, int], ...] = ()
    """The areas visited, each with its one Notice roll."""
    walked: tuple[Id, ...] = ()
    """The passages on its map: those that it or a companion has taken."""
    mapped: tuple[Id, ...] = ()
    """The areas on its map that only a companion has looked around."""
    spotted: tuple[Id, ...] = ()
    """Ambushers and anomalies."""
    hunches: tuple[tuple[Id, bool], ...] = ()
    """Whether an area hides anything, as last learned."""
    studied: tuple[tuple[str, int], ...] = ()
    """The successes of the one try at each species and each anomaly."""
    taught: tuple[tuple[str, int], ...] = ()
    """The same for its companions' tries, where they did better. These don't use up its own."""
    crossed: tuple[Id, ...] = ()
    """The anomalies of this area."""
    way_in: Id | None = None
    """Its own, once it has joined another party here: a passage, or this area if it began here."""
    completed: tuple[Id, ...] = ()

    @property
    def group(self) -> str:
        return self.party

    def notice_in(self, area: str) -> int | None:
        return dict(self.noticed).get(area)

    def study_of(self, subject: str) -> int | None:
        return dict(self.studied).get(subject)

    def lore_of(self, subject: str) -> int:
        """From its own try or a companion's."""
        return max(self.study_of(subject) or 0, dict(self.taught).get(subject, 0))

    def spotting(self, *ids: str) -> "Explorer":
        return replace(self, spotted=tuple(dict.fromkeys((*self.spotted, *ids))))

    def with_hunch(self, area: str, *, hides: bool) -> "Explorer":
        return replace(self, hunches=tuple((dict(self.hunches) | {area: hides}).items()))


@entity("Following")
class Following(Entity):
    """Whose page the seat of this id has open, where it plays several."""

    explorer: Id


class Member(NamedTuple):
    explorer: Explorer
    character: Character

    @property
    def id(self) -> str:
        return self.character.id

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    @property
    def is_alive(self) -> bool:
        return self.sheet.health is not Health.DEAD

    @property
    def is_able(self) -> bool:
        return self.sheet.is_fit and not self.explorer.collapsed


def member_of(state: State, character_id: str) -> Member:
    return Member(state.get(Explorer, character_id), state.get(Character, character_id))


def members_of(state: State, party: str) -> list[Member]:
    """Without anyone whose character has been deleted."""
    characters = state.by_id(Character)
    found = (Member(one, characters[one.id]) for one in state.by_id(Explorer, party).values() if one.id in characters)
    return sorted(found, key=lambda member: (member.character.name, member.id))
