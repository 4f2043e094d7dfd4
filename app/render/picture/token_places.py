"""Where each token and its name are drawn, so that none lies under another. See also token-places.js."""

import re
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from math import ceil, sqrt
from typing import NamedTuple

from app.views.vocabulary import Status
from app.views.whole import View

_TITLES = frozenset(("sir", "lady", "lord", "the", "dr", "dr.", "сэр", "леди", "лорд"))


class TokenBox(NamedTuple):
    """In cells."""

    x: float
    y: float
    side: float

    @property
    def cells(self) -> Iterator[tuple[int, int]]:
        return product(range(int(self.x), ceil(self.x + self.side)), range(int(self.y), ceil(self.y + self.side)))


def boxes_of(view: View) -> dict[str, TokenBox]:
    """By id. The fallen, marks of where someone was last seen, and the big give way to the others."""
    wanted = [(Status.DOWN in one.statuses, one.size, one.id, one.cell) for one in view.tokens]
    wanted += [(True, one.size, one.id, one.cell) for one in view.last_seen]
    boxes: dict[str, TokenBox] = {}
    holders: dict[tuple[int, int], list[str]] = {}
    for is_down, size, key, (column, row) in sorted(wanted, key=lambda one: one[:2]):
        whole = TokenBox(column, row, size)
        if free := [cell for cell in whole.cells if cell not in holders]:
            boxes[key], sharers = whole if len(free) == size**2 else TokenBox(*free[0], 1), [key]
            holders |= dict.fromkeys(boxes[key].cells, sharers)
        elif is_down:
            boxes[key] = TokenBox(column, row + 0.45, 0.25)
        else:
            holders[column, row].append(key)
    for sharers in {one[0]: one for one in holders.values() if len(one) > 1}.values():
        (x, y, side), across = boxes[sharers[0]], ceil(sqrt(len(sharers)))
        for place, key in zip((0, 3) if len(sharers) == 2 else range(len(sharers)), sharers, strict=True):
            boxes[key] = TokenBox(
                x + place % across * side / across, y + place // across * side / across, side / across
            )
    return boxes


def room_for_names(boxes: Mapping[str, TokenBox]) -> dict[str, tuple[float, float]]:
    """From left to right, along a token's last row. A name reaches only into empty cells."""
    held = {cell for box in boxes.values() for cell in box.cells}

    def spare(box: TokenBox, beside: float, beyond: float) -> float:
        row = box.y + box.side - 1
        return 0 if (beside, row) in held else 0.5 if (beyond, row) in held else 0.75

    rights = {key: box.x + box.side for key, box in boxes.items() if box.side >= 1}
    return {
        key: (box.x - spare(box, box.x - 1, box.x - 2), right + spare(box, right, right + 1))
        for key, right in rights.items()
        for box in [boxes[key]]
    }


def short_name(name: str, fits: Callable[[str], bool]) -> str:
    """A number is always kept, as it tells namesakes apart.

    >>> [short_name(name, lambda text: len(text) < 8) for name in ("Sir Aldric", "Skeleton archer 2")]
    ['Aldric', 'Skel. 2']
    """
    name = " ".join(name.split())
    stem = re.sub(r" \d+$", "", name)
    word, number = next((word for word in stem.split() if word.lower() not in _TITLES), stem), name[len(stem) :]
    cuts = (f"{word[:length]}.{number}" for length in range(len(word) - 1, 0, -1))
    return next(filter(fits, (name, word + number, *cuts, number.strip())), "")
