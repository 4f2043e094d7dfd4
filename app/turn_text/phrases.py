"""Looking up typed words in a list of phrases. A star stands for any ending."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Generic, TypeVar

from app.turn_text.names import Word, skeleton

Meaning = TypeVar("Meaning")


class Phrases(Generic[Meaning]):
    def __init__(self, phrases: Mapping[Meaning, str]) -> None:
        listed = [
            (skeleton(phrase).split(), meaning) for meaning, all_ in phrases.items() for phrase in all_.split(",")
        ]
        listed.sort(key=lambda entry: -len(entry[0]))
        self._most_words = len(listed[0][0])
        self._by_letter: dict[str, list[tuple[list[str], Meaning]]] = {}
        for entry in listed:
            self._by_letter.setdefault(entry[0][0][0], []).append(entry)

    def at(self, words: Sequence[Word]) -> tuple[Meaning, int] | None:
        """What the first words mean, and how many they are. The longest phrase wins."""
        keys = [word.key for word in words[: self._most_words]]
        for parts, meaning in self._by_letter.get(keys[0][:1], ()) if keys else ():
            if len(parts) <= len(keys) and all(map(_fits, keys, parts)):
                return meaning, len(parts)
        return None

    def count(self, words: Sequence[Word]) -> int:
        """How many of the first words make a phrase, or 0."""
        return found[1] if (found := self.at(words)) else 0


def any_of(phrases: str) -> Phrases[bool]:
    return Phrases({True: phrases})


def _fits(key: str, part: str) -> bool:
    return key.startswith(part[:-1]) if part.endswith("*") else key == part


def every_phrase(*choices: str) -> str:
    """
    >>> every_phrase("go|walk", "up|", "stairs")
    'go up stairs,go stairs,walk up stairs,walk stairs'
    """
    return ",".join(" ".join(filter(None, words)) for words in product(*(one.split("|") for one in choices)))
