"""Ids for a table's changes that a seat can neither count nor guess."""

import re
from functools import lru_cache
from hashlib import blake2b
from hmac import compare_digest

from app.engine.refusals import Reason
from app.rules.words import Refusal

BOOKMARK = "x"
"""The prefix of a bookmark's id. If that could equal a moment's, it would tell that nothing hidden came between."""
_TAG_DIGITS, _NUMBER_DIGITS = 9, 7
_MOMENT_ID = re.compile(rf"({BOOKMARK}?)([0-9a-f]{{{_TAG_DIGITS}}})([0-9a-f]{{{_NUMBER_DIGITS}}})")


class MomentIds:
    """An id is a keyed hash of the number, and then the number masked by a keyed hash of that. Nothing is stored."""

    def __init__(self, secret: str, place: str) -> None:
        self._salt = f"{secret} {place}"

    def _hash(self, text: str) -> str:
        return blake2b(f"{self._salt} {text}".encode(), digest_size=8).hexdigest()

    def _mask(self, tag: str) -> int:
        return int(self._hash(f"mask {tag}")[:_NUMBER_DIGITS], 16)

    def of(self, number: int, kind: str = "") -> str:
        tag = kind + self._hash(f"{kind}{number}")[:_TAG_DIGITS]
        return f"{tag}{number ^ self._mask(tag):0{_NUMBER_DIGITS}x}"

    def number_of(self, moment_id: str, latest: int) -> int:
        if parts := _MOMENT_ID.fullmatch(moment_id):
            kind, tag, masked = parts.groups()
            number = int(masked, 16) ^ self._mask(kind + tag)
            if compare_digest(self.of(number, kind), moment_id) and 0 < number <= latest:
                return number
        raise Refusal(Reason.NOT_FOUND)


moment_ids_for = lru_cache(32)(MomentIds)
