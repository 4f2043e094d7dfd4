"""What is stored of the table, besides its seats and settings."""

from app.engine.entities import Entity, Id, entity


@entity("Handout")
class Handout(Entity):
    title: str
    text: str = ""
    picture: Id | None = None
    public: bool = False
    shown_to: tuple[Id, ...] = ()
