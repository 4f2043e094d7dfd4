"""What every stored thing is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeVar, dataclass_transform

from pydantic import StringConstraints

from app.engine.tags import Tags

# The length is not in the pattern, where it would compile to 9 MB.
Id = Annotated[str, StringConstraints(pattern=r"^[\w-]+$", max_length=80)]
_Class = TypeVar("_Class", bound=type["Entity"])
ENTITY_TAGS = Tags[type["Entity"]]()


@dataclass_transform(frozen_default=True, kw_only_default=True)
def entity(tag: str) -> Callable[[_Class], _Class]:
    """Makes a frozen dataclass that is stored under the tag. A new field needs a default."""

    def register(cls: _Class) -> _Class:
        ENTITY_TAGS.add(tag, dataclass(frozen=True, kw_only=True)(cls))
        return cls

    return register


@dataclass(frozen=True, kw_only=True)
class Entity:
    frees_caches: ClassVar[bool] = False
    """Removing one drops the table's caches, or all that was derived from it would stay in memory."""

    id: Id

    @property
    def group(self) -> str:
        """Entities are kept in groups that are read together."""
        return ""


@dataclass(frozen=True, kw_only=True)
class OnBoard(Entity):
    scene: Id

    @property
    def group(self) -> str:
        return self.scene
