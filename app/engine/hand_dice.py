"""Dice that the GM rolled on a real table."""

from app.engine.entities import Entity, Id, entity


@entity("HandDice")
class HandDice(Entity):
    """Totals that the GM entered, which the next rolls use up."""

    id: Id = "dice"
    totals: tuple[int, ...]
