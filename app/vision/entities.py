"""Explored ground, as it is stored."""

from app.engine.entities import Id, OnBoard, entity
from app.grid.masks import Chunk
from app.vision.patches import PackedPatch


@entity("Memory")
class Memory(OnBoard):
    mind: Id
    chunk: Chunk
    patch: PackedPatch
    heirs: tuple[Id, ...] = ()
    """In a side's memory: its players who remember just the same, and so keep none of their own."""

    @property
    def shelf(self) -> str:
        return memory_shelf(self.mind, self.scene)


def memory_shelf(mind: str, scene: str) -> str:
    return f"{mind}_{scene}"
