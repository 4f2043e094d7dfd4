"""Ranges of stored numbers, as types. Pydantic holds commands, archives and the database to them alike.

Play must never leave such a range, or its table would not load again. So a cap on what may be typed is the command's.
"""

from typing import Annotated

from annotated_types import Ge, Interval

MOST_DICE, MOST_SIDES = 100, 100
KILOGRAMS_IN_A_POUND = 0.454
"""As the editions' load limits were converted, so that those read as round numbers of pounds."""

Natural = Annotated[int, Ge(0)]
DiceCount = Annotated[int, Interval(ge=0, le=MOST_DICE)]
AnySides = Annotated[int, Interval(ge=2, le=MOST_SIDES)]
"""Of any die that can be rolled, not only a trait's."""
Hands = Annotated[int, Interval(ge=0, le=2)]
Kilograms = Annotated[float, Ge(0)]
MovePoints = Annotated[int, Interval(ge=0, le=10_000)]
