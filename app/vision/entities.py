"""Explored ground, as it is stored."""

from app.engine.entities import Id, OnBoard, entity
from app.grid.masks import Chunk
from app.vision.patches import PackedPatch


@entity("Memory")
class Memory(OnBoard):
    viewpoint: Id
    chunk: Chunk
    patch: PackedPatch
    shared_with: tuple[Id, ...] = ()
    """In a side's memory: its players who remember just the same, and so keep none of their own."""

    @property
    def group(self) -> str:
        return memory_group(self.viewpoint, self.scene)


def memory_group(viewpoint: str, scene: str) -> str:
    return f"{viewpoint}_{scene}"
