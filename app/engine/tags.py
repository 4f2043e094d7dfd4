"""The names that things are stored under. A tag is written out, so that renaming a class breaks no saved game."""

from typing import Generic, TypeVar

T = TypeVar("T")


class Tags(Generic[T]):
    """One family of stored things, such as entities or steps."""

    def __init__(self) -> None:
        self.by_tag: dict[str, T] = {}
        self._tags: dict[T, str] = {}

    def add(self, tag: str, thing: T) -> None:
        if tag in self.by_tag:
            raise TypeError(f"the tag {tag} is taken by {self.by_tag[tag]}")
        self.by_tag[tag], self._tags[thing] = thing, tag

    def of(self, thing: T) -> str:
        return self._tags[thing]
