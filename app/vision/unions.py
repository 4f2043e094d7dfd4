"""Joining many masks when most of them are those of the last time, as when one of a crowd walks."""

from collections.abc import Sequence

from app.grid import masks
from app.grid.masks import Mask

_FEW = 8
_KEPT = 6
_ById = dict[int, Mask]


class Unions:
    def __init__(self) -> None:
        self._asked: list[_ById] = []
        self._steady: list[tuple[_ById, Mask]] = []
        """Masks that were asked for together twice, with their union."""

    def of(self, parts: Sequence[Mask]) -> Mask:
        if len(parts) <= _FEW:
            return masks.union(parts)
        asked = {id(part): part for part in parts}
        usable = (known for known in self._steady if known[0].keys() <= asked.keys())
        steady, joined = max(usable, key=lambda known: len(known[0]), default=({}, {}))
        again = max((asked.keys() & earlier.keys() for earlier in self._asked), key=len, default=set())
        if len(again) > len(steady) + _FEW:
            steady = {key: asked[key] for key in again}
            joined = masks.union(steady.values())
            self._steady = [(steady, joined), *self._steady][:_KEPT]
        self._asked = [asked, *self._asked][:_KEPT]
        return masks.union([joined, *(part for key, part in asked.items() if key not in steady)])
