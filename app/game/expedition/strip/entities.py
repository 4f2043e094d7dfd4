"""A flight from a fight, as it is stored."""

from dataclasses import dataclass

from app.engine.entities import Entity, Id, entity
from app.rules.survival.strip import Pursuit


@dataclass(frozen=True)
class Pursuer:
    id: Id
    pursuit: Pursuit
    vigor: int
    run: int | None


@entity("chase")
class Chase(Entity):
    """The fight of this id waits until it is settled."""

    runner: Id
    passage: Id
    run: int | None = None
    """The runner's, in the latest stretch."""
    pursuers: tuple[Pursuer, ...] = ()
