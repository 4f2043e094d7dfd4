"""Names for a table's changes that a seat can neither count nor guess."""

from functools import lru_cache
from hashlib import blake2b

from app.engine.refusals import Reason, Refusal

BOOKMARK = "x"
"""Begins the mark of a place where a seat left off. Were it the same as a moment's, nothing hidden had come between."""


class MomentIds:
    def __init__(self, secret: str, place: str) -> None:
        self._salt = f"{secret} {place}"
        self._given: dict[str, int] = {}

    def _name(self, number: int, kind: str) -> str:
        return kind + blake2b(f"{self._salt} {kind}{number}".encode(), digest_size=8).hexdigest()

    def of(self, number: int, kind: str = "") -> str:
        mark = self._name(number, kind)
        self._given[mark] = number
        return mark

    def number_of(self, mark: str, latest: int) -> int:
        if mark not in self._given:
            # It may have been given by another server, or before a restart.
            kind = BOOKMARK if mark.startswith(BOOKMARK) else ""
            number = next((number for number in range(latest, 0, -1) if self._name(number, kind) == mark), None)
            if number is None:
                raise Refusal(Reason.NOT_FOUND)
            self._given[mark] = number
        return self._given[mark]


marks_for = lru_cache(32)(MomentIds)
