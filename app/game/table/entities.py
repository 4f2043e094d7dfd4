"""What is stored of the table, besides its seats and settings."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.engine.entities import Entity, Id, OnBoard, entity
from app.rules.cards import FULL_DECK, Card

LARGEST_COUNT = 99_999
Count = Annotated[int, Field(ge=-LARGEST_COUNT, le=LARGEST_COUNT)]
Goal = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]


@entity("Handout")
class Handout(Entity):
    title: str
    text: str = ""
    picture: Id | None = None
    public: bool = False
    shown_to: tuple[Id, ...] = ()


@dataclass(frozen=True)
class PresentCharacter:
    id: Id
    shown: bool = True
    withdrawn: bool = False
    """Hidden after being shown. Whoever was away must not find them in the past."""


@entity("table.backdrop")
class Backdrop(OnBoard):
    """A picture in place of the map, under the scene's id."""

    shown: bool = True
    picture: Id | None = None
    text: str = ""
    present: tuple[PresentCharacter, ...] = ()


@entity("table.counter")
class NamedCounter(Entity):
    name: str
    value: Count = 0
    goal: Goal = 0
    secret: bool = False


@entity("table.deck")
class TableDeck(Entity):
    """The cards not yet drawn."""

    id: Id = "deck"
    cards: tuple[Card, ...] = FULL_DECK
