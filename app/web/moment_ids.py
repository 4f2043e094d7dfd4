"""Names for a table's changes that a seat can neither count nor guess."""

import re
from functools import lru_cache
from hashlib import blake2b
from hmac import compare_digest

from app.engine.refusals import Reason
from app.rules.words import Refusal

BOOKMARK = "x"
"""Begins the mark of a place where a seat left off. Were it the same as a moment's, nothing hidden had come between."""
_TAG_DIGITS, _NUMBER_DIGITS = 9, 7
_MARK = re.compile(rf"({BOOKMARK}?)([0-9a-f]{{{_TAG_DIGITS}}})([0-9a-f]{{{_NUMBER_DIGITS}}})")


class MomentIds:
    """A mark is a keyed hash of the number, and then the number masked by a keyed hash of that. Nothing is stored."""

    def __init__(self, secret: str, place: str) -> None:
        self._salt = f"{secret} {place}"

    def _hash(self, text: str) -> str:
        return blake2b(f"{self._salt} {text}".encode(), digest_size=8).hexdigest()

    def _mask(self, tag: str) -> int:
        return int(self._hash(f"mask {tag}")[:_NUMBER_DIGITS], 16)

    def of(self, number: int, kind: str = "") -> str:
        tag = kind + self._hash(f"{kind}{number}")[:_TAG_DIGITS]
        return f"{tag}{number ^ self._mask(tag):0{_NUMBER_DIGITS}x}"

    def number_of(self, mark: str, latest: int) -> int:
        if parts := _MARK.fullmatch(mark):
            kind, tag, masked = parts.groups()
            number = int(masked, 16) ^ self._mask(kind + tag)
            if compare_digest(self.of(number, kind), mark) and 0 < number <= latest:
                return number
        raise Refusal(Reason.NOT_FOUND)


marks_for = lru_cache(32)(MomentIds)
